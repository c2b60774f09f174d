package move

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
)

// A search stops once its answer is proved, and that proof holds only if no cost is
// negative, even among the states that it never saw. So costs are checked beforehand,
// without listing the states: bounds on the variables give bounds on an expression,
// and a part of the range that these leave in doubt is halved until they do not.

// Costs bounds the costs of the moves. It fails if one is negative, or may be for all
// that can be shown in so many steps.
func (l *List) Costs(steps int64) (free bool, most int64, err error) {
	for i := range l.Moves {
		m := &l.Moves[i]
		most = max(most, m.cost.bounds(m.states).hi)
		free = free || m.cost.op == opNumber && m.cost.number == 0
		switch state, sure := m.findBelow(0, m.states, &steps); {
		case state != nil:
			_, cost, _ := m.Apply(state)
			const format = "the move %s has the negative cost %d where %s"
			return false, 0, fmt.Errorf(format, m, cost, m.states.describe(state))
		case !sure:
			const format = "the move %s may have a negative cost, and the range is too wide to try every state: " +
				"write max(0,%s)"
			return false, 0, fmt.Errorf(format, m, m.cost)
		}
	}
	for i := 0; i < len(l.Moves) && !free; i++ {
		state, sure := l.Moves[i].findBelow(1, l.Moves[i].states, &steps)
		free = state != nil || !sure
	}
	return free, most, nil
}

func (r Range) describe(state []int64) (text string) {
	for i, v := range r {
		text += fmt.Sprintf(", %s=%d", v.Name, state[i])
	}
	return text[len(", "):]
}

// findBelow looks in a part of the range for a state from which the move is available
// and costs less than limit. It is not sure if it runs out of steps.
func (m *Move) findBelow(limit int64, part Range, steps *int64) (state []int64, sure bool) {
	if m.cost.bounds(part).lo >= limit || !m.mayApply(part) {
		return nil, true
	}
	i := widest(part, m.cost.variables()|m.guard.variables())
	if part[i].Lo == part[i].Hi {
		state = part.Values(nil, 0)
		cost, ok := m.cost.eval(state)
		if !ok || cost >= limit || m.guard != nil && !m.guard.holds(state) {
			return nil, true
		}
		if _, _, ok := m.Apply(state); ok {
			return state, true
		}
		i = widest(part, math.MaxUint64)
	}
	*steps--
	if part[i].Lo == part[i].Hi || *steps < 0 {
		return nil, *steps >= 0
	}
	half, middle := slices.Clone(part), part[i].Lo+int64((part[i].size()-1)/2)
	half[i].Hi = middle
	if state, sure = m.findBelow(limit, half, steps); state != nil || !sure {
		return state, sure
	}
	half[i].Lo, half[i].Hi = middle+1, part[i].Hi
	return m.findBelow(limit, half, steps)
}

// widest returns the variable of a set that has the most values.
func widest(r Range, set uint64) int {
	best := bits.TrailingZeros64(set) % MaxVariables
	for i, v := range r {
		if set>>i&1 == 1 && v.size()-1 > r[best].size()-1 {
			best = i
		}
	}
	return best
}

func (m *Move) mayApply(part Range) bool {
	for i, value := range m.values {
		if to := value.bounds(part); to.hi < m.states[i].Lo || to.lo > m.states[i].Hi {
			return false
		}
	}
	return m.guard.mayHold(part)
}

func (e *expr) mayHold(part Range) bool {
	switch {
	case e == nil || !e.isCondition():
		return true
	case e.op == opAnd:
		return e.left.mayHold(part) && e.right.mayHold(part)
	case e.op == opOr:
		return e.left.mayHold(part) || e.right.mayHold(part)
	}
	a, b := e.left.bounds(part), e.right.bounds(part)
	return compare(e.op, a.lo, b.hi) || compare(e.op, a.hi, b.lo) || e.op == opEq && a.lo <= b.hi && b.lo <= a.hi
}

type interval struct{ lo, hi int64 }

func (a interval) abs() interval {
	negated := combine(opSub, interval{}, a)
	return interval{max(a.lo, negated.lo, 0), max(a.hi, negated.hi)}
}

// bounds returns an interval that has all the values of e in a part of the range.
func (e *expr) bounds(part Range) interval {
	switch e.op {
	case opNumber:
		return interval{e.number, e.number}
	case opVariable:
		return interval{part[e.number].Lo, part[e.number].Hi}
	case opNeg:
		return combine(opSub, interval{}, e.right.bounds(part))
	case opAbs:
		return e.args[0].bounds(part).abs()
	case opPrime:
		return interval{0, 1}
	case opDigits:
		return interval{1, maxDigits}
	case opDigit:
		return interval{0, 9}
	}
	if e.args == nil {
		return combine(e.op, e.left.bounds(part), e.right.bounds(part))
	}
	all := e.args[0].bounds(part)
	for _, arg := range e.args[1:] {
		all = combine(e.op, all, arg.bounds(part))
	}
	return all
}

// combine bounds an operation on two intervals.
func combine(o op, a, b interval) interval {
	if o == opPow {
		if b.lo == b.hi && b.lo%2 == 0 {
			a = a.abs()
		}
		b = interval{max(b.lo, 0), max(b.hi, 0)}
	}
	bitsOrDigits := o == opXor || o == opSetDigit || o == opSwap
	erratic := bitsOrDigits || o == opPow && a.lo < 0 || o == opDiv && b.lo <= 0 && b.hi >= 0
	switch {
	case o == opMod:
		return interval{min(b.lo, -1) + 1, max(b.hi, 1) - 1}
	case erratic && min(a.lo, b.lo) >= 0:
		return interval{0, math.MaxInt64}
	case erratic:
		return interval{math.MinInt64, math.MaxInt64}
	}
	// The others only rise or only fall with each operand, so their extremes are at the ends.
	p, q, r, s := saturate(o, a.lo, b.lo), saturate(o, a.lo, b.hi), saturate(o, a.hi, b.lo), saturate(o, a.hi, b.hi)
	return interval{min(p, q, r, s), max(p, q, r, s)}
}

// saturate gives the nearest number that fits in place of an overflow.
func saturate(o op, a, b int64) int64 {
	value, ok := arithmetic(o, a, b)
	switch {
	case ok:
		return value
	case (o == opAdd || o == opSub) && a < 0, o == opMul && (a < 0) != (b < 0):
		return math.MinInt64
	}
	return math.MaxInt64
}
