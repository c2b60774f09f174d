package move

import (
	"fmt"
	"slices"
	"strings"
)

// A loop gives its counter each of some values.
type loop struct {
	text   string // in its normal spelling
	values []int64
}

// findCounters returns the names that the loops of the next move declare. They
// stand after their uses.
func (p *parser) findCounters() (names []string) {
	for i := p.pos; !p.tokens[i].endsMove(); i++ {
		if p.tokens[i].text == "for" {
			names = append(names, p.tokens[i+1].text)
		}
	}
	return names
}

// loop reads what follows the "for" with that number in its move.
func (p *parser) loop(number int) (l loop) {
	name := p.peek()
	switch {
	case name.op != opVariable:
		p.expected("a name for the loop's value")
	case p.states.index(name.text) >= 0 || slices.Index(p.counters, name.text) < number:
		p.fail(name, fmt.Sprintf("the name %.40q is taken: choose another for this loop", name.text))
	default:
		p.pos++
	}
	p.require("in")
	if p.accept("[") {
		for _, e := range p.list("]", p.constant) {
			l.values = append(l.values, e.number)
		}
		l.text = fmt.Sprintf(" for %s in %s", name.text, strings.ReplaceAll(fmt.Sprint(l.values), " ", ","))
		return l
	}
	start := p.peek()
	lo := p.constant().number
	p.require("..")
	hi := p.constant().number
	switch {
	case lo > hi:
		p.fail(start, "the loop is empty: put the lower end first")
	case uint64(hi-lo) >= maxExpandedMoves:
		p.failExpansion(start)
	}
	for i := int64(0); p.err == nil && i <= hi-lo; i++ {
		l.values = append(l.values, lo+i)
	}
	l.text = fmt.Sprintf(" for %s in %d..%d", name.text, lo, hi)
	return l
}

// constant reads an expression without names, and returns its value.
func (p *parser) constant() *expr {
	start := p.peek()
	e := p.number().fold(nil)
	if e.op != opNumber {
		p.fail(start, `a loop takes fixed numbers of 64 bits; a guard can leave some out, as in "if i<x"`)
	}
	return e
}

func (p *parser) failExpansion(at token) {
	const format = "the loops make more than %d moves, or more than %d symbols"
	p.fail(at, fmt.Sprintf(format, maxExpandedMoves, maxExpandedSymbols))
}

// expand appends the move for each value of each loop, where the earlier loops have
// the given ones. It leaves out those whose guard can never hold.
func (m Move) expand(moves []Move, loops []loop, counters []int64) []Move {
	if len(counters) < len(loops) {
		for _, value := range loops[len(counters)].values {
			moves = m.expand(moves, loops, append(counters, value))
		}
		return moves
	}
	if len(loops) > 0 {
		m.values, m.guard, m.cost = foldAll(m.values, counters), m.guard.fold(counters), m.cost.fold(counters)
	}
	if m.guard != nil && m.guard.op == opNumber {
		if m.guard.number == 0 {
			return moves
		}
		m.guard = nil
	}
	m.exact = m.dividesExactly()
	return append(moves, m)
}

// fold returns e with the values of the counters in it, and with all that then is
// constant worked out.
func (e *expr) fold(counters []int64) *expr {
	switch {
	case e == nil || e.op == opNumber || e.op == opVariable || e.op == opCounter && counters == nil:
		return e
	case e.op == opCounter:
		return number(counters[e.number])
	}
	f := &expr{op: e.op, left: e.left.fold(counters), right: e.right.fold(counters), args: foldAll(e.args, counters)}
	if (f.op == opAnd || f.op == opOr) && f.left.op == opNumber {
		if (f.left.number == 0) == (f.op == opAnd) {
			return f.left
		}
		return f.right
	}
	varies := func(operand *expr) bool { return operand != nil && operand.op != opNumber }
	if varies(f.left) || varies(f.right) || slices.ContainsFunc(f.args, varies) {
		return f
	}
	if value, ok := f.eval(nil); ok {
		return number(value)
	}
	return f
}

func foldAll(list []*expr, counters []int64) (folded []*expr) {
	for _, e := range list {
		folded = append(folded, e.fold(counters))
	}
	return folded
}
