package move

import (
	"fmt"
	"slices"
	"strings"
)

// Limits on a list, which also bound the depth of recursion and the work that
// one state can cost.
const (
	maxMoves  = 256
	maxTokens = 4096

	// With its loops written out.
	maxExpandedMoves  = 100_000
	maxExpandedTokens = 2_000_000
)

// Parse reads a list of moves for a valid range. Its errors have type [*Error].
//
//	list = move { separator move } [ separator ]
//	separator = "," | ";" | newline
//	move = [ name ":" ] state [ "if" condition ] [ "cost" value ] { loop }
//	state = value | "(" value { "," value } ")"
//	loop = "for" name "in" ( value ".." value | "[" value { "," value } "]" )
func Parse(list string, states Range) (*List, error) {
	tokens, err := lex(list, states)
	if err != nil {
		return nil, err
	}
	p := parser{tokens: tokens, states: states}
	moves := []written{p.move()}
	for (p.accept(",") || p.accept(";")) && p.peek().text != "" {
		if len(moves) == maxMoves {
			p.fail(p.peek(), fmt.Sprintf("the list has more than %d moves", maxMoves))
		}
		p.refuseThousands()
		moves = append(moves, p.move())
	}
	if p.peek().text != "" {
		p.expected("an operator or a comma")
	}
	if p.err != nil {
		return nil, p.err
	}
	l := new(List)
	for place, m := range moves {
		m.Place, l.Named = place, l.Named || m.Name != ""
		text := m.String()
		for _, loop := range m.loops {
			text += loop.text
		}
		l.Texts, l.Moves = append(l.Texts, text), m.expand(l.Moves, m.loops, nil)
	}
	return l, nil
}

// ParseCondition reads a condition on the states of a valid range. Its errors have
// type [*Error].
func ParseCondition(text string, states Range) (Condition, error) {
	tokens, err := lex(strings.ReplaceAll(text, "\n", " "), states)
	if err != nil {
		return Condition{}, err
	}
	p := parser{tokens: tokens, states: states}
	root := p.typed(precOr, true)
	if p.peek().text != "" {
		p.expected("an operator, such as && or ||")
	}
	if p.err != nil {
		return Condition{}, p.err
	}
	return Condition{root}, nil
}

// A written is a move whose loops are yet to be expanded.
type written struct {
	Move
	loops []loop
}

// A parser keeps its first error and then sees only the end of the list, so
// its methods need not check for failure.
type parser struct {
	tokens []token
	pos    int
	err    *Error

	states   Range
	counters []string // of the loops of the move being read

	expandedMoves, expandedTokens int64
}

func (p *parser) peek() token { return p.tokens[p.pos] }

func (p *parser) accept(text string) bool {
	found := p.peek().text == text
	if found {
		p.pos++
	}
	return found
}

func (p *parser) require(text string) {
	if !p.accept(text) {
		p.expected(`"` + text + `"`)
	}
}

func (p *parser) fail(at token, reason string) {
	if p.err == nil {
		p.err = &Error{at.column, reason}
	}
	p.pos = len(p.tokens) - 1
}

func (p *parser) expected(what string) {
	found := "the end"
	if t := p.peek(); t.text != "" {
		found = fmt.Sprintf("%.40q", t.text)
	}
	p.fail(p.peek(), "expected "+what+", found "+found)
}

// refuseThousands stops "x+1,000" from being read as two moves.
func (p *parser) refuseThousands() {
	before, comma, after := p.tokens[p.pos-2], p.tokens[p.pos-1], p.peek()
	touching := before.touches(comma) && comma.touches(after)
	if before.op == opNumber && after.op == opNumber && len(after.text) == 3 && touching {
		p.fail(after, "write numbers without commas, or put a space after a comma between moves")
	}
}

func (p *parser) move() written {
	first := p.peek()
	if first.label != "" {
		p.pos++
	}
	start := p.pos
	p.counters = p.findCounters()
	m := written{Move: Move{Name: first.label, states: p.states, values: p.values(), cost: number(1)}}
	if p.accept("if") {
		m.guard = p.typed(precOr, true)
	}
	if p.accept("cost") {
		m.cost = p.cost()
	}
	tokens, copies := p.pos-start, int64(1)
	for copies <= maxExpandedMoves && p.accept("for") {
		l := p.loop(len(m.loops))
		m.loops, copies = append(m.loops, l), copies*int64(len(l.values))
	}
	p.expandedMoves += copies
	p.expandedTokens += copies * int64(tokens+len(m.loops))
	if p.expandedMoves > maxExpandedMoves || p.expandedTokens > maxExpandedTokens {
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
	value := p.tokens[p.pos:]
	value = value[:slices.IndexFunc(value, func(t token) bool { return t.text == "" || t.op == opNone && t.depth == 0 && t.text != ")" })]
	if (first.op == opAdd || first.op == opSub) && slices.ContainsFunc(value, func(t token) bool { return p.states.index(t.text) == 0 }) {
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
