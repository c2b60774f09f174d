package move

import "slices"

// A written is a move whose loops are yet to be expanded.
type written struct {
	Move
	loops []loop
}

func (p *parser) move() written {
	first := p.peek()
	if first.label != "" {
		p.pos++
	}
	p.counters = p.findCounters()
	m := written{Move: Move{Name: first.label, states: p.states, values: p.values(), cost: number(1)}}
	if p.accept("if") {
		m.guard = p.typed(precOr, true)
	}
	if p.accept("cost") {
		m.cost = p.cost()
	}
	symbols, copies := m.guard.size()+m.cost.size(), int64(1)
	for _, value := range m.values {
		symbols += value.size()
	}
	for copies <= maxExpandedMoves && p.accept("for") {
		l := p.loop(len(m.loops))
		m.loops, copies = append(m.loops, l), copies*int64(len(l.values))
	}
	p.expandedMoves += copies
	p.expandedSymbols += copies * int64(symbols+len(m.loops))
	if p.expandedMoves > maxExpandedMoves || p.expandedSymbols > maxExpandedSymbols {
		p.failExpansion(first)
	}
	if t := p.peek(); t.text == "if" || t.text == "cost" {
		p.fail(t, "a move has at most one guard, then its cost, and then its loops")
	}
	return m
}

// state returns the variables as a move that stays in place would list them.
func (p *parser) state() string {
	if len(p.states) == 1 {
		return p.states[0].Name
	}
	var variables []*expr
	for _, v := range p.states {
		variables = append(variables, &expr{op: opVariable, name: v.Name})
	}
	return tuple(variables)
}

// values reads the state that a move leads to.
func (p *parser) values() []*expr {
	if len(p.states) == 1 {
		p.supplyX()
		return []*expr{p.number()}
	}
	start := p.peek()
	if p.accept("(") {
		if values := p.list(")", p.number); len(values) == len(p.states) {
			return values
		}
	}
	p.fail(start, "a move gives a value to each variable, as in "+p.state())
	return nil
}

func (p *parser) cost() *expr {
	start := p.peek()
	e := p.number()
	fixed := e.fold(nil)
	if fixed.op != opNumber {
		return e
	}
	if fixed.number < 0 {
		p.fail(start, "a cost cannot be negative")
	}
	return fixed
}

// supplyX expands shorthand such as "*2" and "-1" by putting x in front. A
// sign stays a sign where x follows, as in "-x".
func (p *parser) supplyX() {
	first := p.peek()
	if prec := ops[first.op].prec; prec < precXor || prec > precMul {
		return
	}
	endsValue := func(t token) bool { return t.text == "" || t.op == opNone && t.depth == 0 && t.text != ")" }
	isX := func(t token) bool { return p.states.index(t.text) == 0 }
	value := p.tokens[p.pos:]
	value = value[:slices.IndexFunc(value, endsValue)]
	if isSign := first.op == opAdd || first.op == opSub; isSign && slices.ContainsFunc(value, isX) {
		return
	}
	for i, t := range value[1:] {
		if prec := ops[t.op].prec; (prec == precAdd || prec == precMul) && !value[i].touches(t) && i > 0 {
			p.fail(t, `this could be one move or two: put a comma between moves, or write the x, as in "x*2 + 1"`)
			return
		}
	}
	p.tokens = slices.Insert(p.tokens, p.pos, token{text: p.state(), op: opVariable, column: first.column})
}
