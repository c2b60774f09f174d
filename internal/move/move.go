// Package move parses and evaluates move rules such as "x/2 if x%2==0".
package move

import (
	"fmt"
	"math"
)

// A List is the moves of a range. It is immutable.
type List struct {
	Texts []string // the moves as they were written, in a normal spelling that Parse reads back
	Moves []Move   // with their loops written out
	Named bool     // whether any has a name
}

// A Move takes one state of a range to another.
type Move struct {
	Name  string // may be empty
	Place int    // of its text in the list

	states Range
	values []*expr // one for each variable
	guard  *expr   // nil if the move has none
	cost   *expr
	exact  bool // it is x/k if x%k==0
}

// Apply returns the number of the state that the move reaches from the one with the
// given values. It reports false if the guard fails, if the move leaves the range, or if
// an expression has no value, as after an overflow.
func (m *Move) Apply(state []int64) (to uint64, cost int64, ok bool) {
	if m.guard != nil && !m.guard.holds(state) {
		return 0, 0, false
	}
	for i, e := range m.values {
		value, ok := e.eval(state)
		if ok {
			to, ok = m.states[i].Extend(to, value)
		}
		if !ok {
			return 0, 0, false
		}
	}
	if m.cost.op == opNumber { // as most are, which saves a call
		return to, m.cost.number, true
	}
	cost, ok = m.cost.eval(state)
	return to, cost, ok
}

// String returns the move in its normal spelling.
func (m *Move) String() string {
	s := m.values[0].String()
	if len(m.values) > 1 || s[0] == '-' && !m.values[0].usesX() { // a bare -1 is short for x-1
		s = tuple(m.values)
	}
	if m.guard != nil {
		s += " if " + m.guard.String()
	}
	if !m.costsOne() {
		s += " cost " + m.cost.String()
	}
	switch {
	case m.Name == "":
		return s
	case firstWord(m.Name) == m.Name:
		return m.Name + ": " + s
	}
	return `"` + m.Name + `": ` + s
}

func (m *Move) costsOne() bool { return m.cost.op == opNumber && m.cost.number == 1 }

// Key returns a string that moves share if they differ only in spelling, as
// 2*x and x+x do.
func (m *Move) Key() string {
	a, b, ok := m.affine()
	if !ok {
		return m.String()
	}
	return fmt.Sprintln(a, b, m.guard, m.cost, m.Name)
}

// Line reports whether the move is a*x+b on all of its range, with no overflow on the
// way, no guard, and a cost of 1.
func (m *Move) Line() (a, b int64, ok bool) {
	a, b, ok = m.affine()
	return a, b, ok && m.guard == nil && m.costsOne()
}

func (m *Move) affine() (a, b int64, ok bool) {
	if len(m.values) > 1 {
		return 0, 0, false
	}
	return m.values[0].affine(m.states[0].Lo, m.states[0].Hi)
}

// A Condition is true of some states of a range.
type Condition struct{ root *expr }

// Holds reports whether it is true of the state with the given values. Where an
// expression in it has no value, it is not.
func (c Condition) Holds(state []int64) bool { return c.root.holds(state) }

func (e *expr) affine(lo, hi int64) (a, b int64, ok bool) {
	// Every part of a linear expression is monotonic, so it overflows at an
	// end of the range or nowhere.
	_, okLo := e.eval([]int64{lo})
	_, okHi := e.eval([]int64{hi})
	b, ok0 := e.eval([]int64{0})
	ab, ok1 := e.eval([]int64{1})
	a, okA := arithmetic(opSub, ab, b)
	return a, b, e.linear() && okLo && okHi && ok0 && ok1 && okA && a != math.MinInt64
}

func (e *expr) linear() bool {
	switch e.op {
	case opVariable:
		return true
	case opNeg:
		return e.right.linear()
	case opAdd, opSub:
		return e.left.linear() && e.right.linear()
	case opMul:
		return e.left.linear() && !e.right.usesX() || !e.left.usesX() && e.right.linear()
	default:
		return !e.usesX()
	}
}
