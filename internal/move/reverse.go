package move

import "fmt"

// maxOrigins is the most states that a reversible move may take to one.
const maxOrigins = 64

// Reversible reports whether [Move.Origins] works: the move only adds,
// subtracts, multiplies, divides and xors a single variable with constants, and any
// division is small or exact.
func (m *Move) Reversible() bool {
	return m.exact || len(m.values) == 1 && m.values[0].fanIn() <= maxOrigins
}

// Origins appends every value that a reversible move takes to y, and perhaps others.
func (m *Move) Origins(values []int64, y int64) []int64 {
	if m.exact {
		return append(values, y*m.values[0].right.number)
	}
	return m.values[0].undo(values, y)
}

// dividesExactly reports whether the move is x/k if x%k==0.
func (m *Move) dividesExactly() bool {
	e := m.values[0]
	return len(m.values) == 1 && m.guard != nil && e.op == opDiv && e.left.op == opVariable && e.right.op == opNumber &&
		m.guard.String() == fmt.Sprintf("%s%%%d==0", e.left, e.right.number)
}

// split returns the operand that has x in it, and the value of the other. It
// reports false unless just one has.
func (e *expr) split() (inner *expr, c int64, ok bool) {
	inner, other := e.left, e.right
	if other.usesX() {
		inner, other = other, inner
	}
	if !inner.usesX() || other.usesX() {
		return nil, 0, false
	}
	if other == nil { // a negation
		return inner, 0, true
	}
	c, ok = other.eval(nil)
	return inner, c, ok
}

// fanIn returns how many values of x may give one value of e, or something
// above maxOrigins.
func (e *expr) fanIn() int64 {
	const many = maxOrigins + 1
	if e.op == opVariable {
		return 1
	}
	switch inner, c, ok := e.split(); {
	case !ok || e.op == opMod || e.op == opMul && c == 0:
		return many
	case e.op != opDiv:
		return inner.fanIn()
	case inner == e.left && 0 < c && c < many:
		return min(c*inner.fanIn(), many)
	}
	return many
}

// undo appends every x that gives e the value y, and perhaps others: its
// arithmetic wraps around, which is right whenever the result fits.
func (e *expr) undo(states []int64, y int64) []int64 {
	if e.op == opVariable {
		return append(states, y)
	}
	switch inner, c, _ := e.split(); {
	case e.op == opXor:
		return inner.undo(states, y^c)
	case e.op == opAdd:
		return inner.undo(states, y-c)
	case e.op == opSub && inner == e.left:
		return inner.undo(states, y+c)
	case e.op == opSub || e.op == opNeg:
		return inner.undo(states, c-y)
	case e.op == opMul && y%c == 0:
		return inner.undo(states, y/c)
	case e.op == opDiv:
		for remainder := range c {
			states = inner.undo(states, y*c+remainder)
		}
	}
	return states
}
