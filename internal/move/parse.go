package move

import (
	"fmt"
	"slices"
)

// Limits on a list, which also bound the depth of recursion and the work that
// one state can cost.
const (
	maxMoves  = 256
	maxTokens = 4096
)

// Parse reads a list of moves. Its errors have type [*Error].
//
//	list = move { separator move } [ separator ]
//	separator = "," | ";" | newline
//	move = value [ "if" condition ] [ "cost" number ]
func Parse(list string) ([]Move, error) {
	tokens, err := lex(list)
	if err != nil {
		return nil, err
	}
	if len(tokens) > maxTokens {
		return nil, &Error{tokens[maxTokens].column, fmt.Sprintf("the list has more than %d symbols", maxTokens)}
	}
	p := parser{tokens: tokens}
	moves := []Move{p.move()}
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
	return moves, nil
}

// A parser keeps its first error and then sees only the end of the list, so
// its methods need not check for failure.
type parser struct {
	tokens []token
	pos    int
	err    *Error
}

func (p *parser) peek() token { return p.tokens[p.pos] }

func (p *parser) accept(text string) bool {
	found := p.peek().text == text
	if found {
		p.pos++
	}
	return found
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

func (p *parser) move() Move {
	p.supplyX()
	m := Move{value: p.typed(precOr, false), Cost: 1}
	if p.accept("if") {
		m.guard = p.typed(precOr, true)
		m.exact = m.dividesExactly()
	}
	if p.accept("cost") {
		if t := p.peek(); t.op == opNumber {
			m.Cost, p.pos = t.number, p.pos+1
		} else {
			p.expected("a whole cost of 0 or more")
		}
	}
	return m
}

// supplyX expands shorthand such as "*2" and "-1" by putting x in front. A
// sign stays a sign where x follows, as in "-x".
func (p *parser) supplyX() {
	first := p.peek()
	if prec := ops[first.op].prec; prec < precXor || prec > precMul {
		return
	}
	value := p.tokens[p.pos:]
	value = value[:slices.IndexFunc(value, func(t token) bool { return t.op == opNone && t.text != "(" && t.text != ")" })]
	if (first.op == opAdd || first.op == opSub) && slices.ContainsFunc(value, func(t token) bool { return t.op == opX }) {
		return
	}
	for i, t := range value[1:] {
		if prec := ops[t.op].prec; (prec == precAdd || prec == precMul) && !value[i].touches(t) && i > 0 {
			p.fail(t, `this could be one move or two: put a comma between moves, or write the x, as in "x*2 + 1"`)
			return
		}
	}
	p.tokens = slices.Insert(p.tokens, p.pos, token{text: "x", op: opX, column: first.column})
}

// typed parses an expression that must be a condition, or must be a number.
func (p *parser) typed(prec int, condition bool) *expr {
	start := p.peek()
	e := p.binary(prec)
	p.checkType(start, e, condition)
	return e
}

func (p *parser) checkType(at token, e *expr, condition bool) {
	switch {
	case condition && !e.isCondition():
		p.fail(at, `expected a comparison, such as "x%2==0"`)
	case !condition && e.isCondition():
		p.fail(at, `expected a number, found a comparison; a guard reads "x+1 if x>0 && x<9"`)
	}
}

// binary parses operators that bind at least as strongly as prec.
func (p *parser) binary(prec int) *expr {
	start := p.peek()
	left := p.unary()
	for {
		t := p.peek()
		o, implied := t.op, false
		if p.err == nil && p.impliesProduct() {
			o, implied = opMul, true
		}
		if ops[o].prec < prec || ops[o].prec > precMul {
			return left
		}
		if !implied {
			p.pos++
		} else if left.op == opDiv || left.op == opMod {
			p.fail(t, `"a/2x" can be read two ways: add * or parentheses`)
		}
		logical := ops[o].prec < precCompare
		p.checkType(start, left, logical)
		left = &expr{op: o, left: left, right: p.typed(ops[o].prec+1, logical)}
	}
}

// impliesProduct reports whether the next token multiplies what it touches,
// as in "2x" and "3(x+1)". With a space between, a comma is as likely missing.
func (p *parser) impliesProduct() bool {
	before, t := p.tokens[p.pos-1], p.peek()
	return before.touches(t) && (t.text == "(" || t.op == opX && before.op != opX)
}

func (p *parser) unary() *expr {
	t := p.peek()
	switch {
	case t.op == opNumber || t.op == opX:
		p.pos++
		return &expr{op: t.op, number: t.number}
	case (t.op == opAdd || t.op == opSub) && p.tokens[p.pos+1].op == t.op:
		p.fail(t, `there is no ++ or --: write "x+1" or "x-1"`)
		return &expr{op: opX}
	case t.op == opAdd:
		p.pos++
		return p.typed(precUnary, false)
	case t.op == opSub:
		p.pos++
		return &expr{op: opNeg, right: p.typed(precUnary, false)}
	case p.accept("("):
		e := p.binary(precOr)
		if !p.accept(")") {
			p.expected(`")"`)
		}
		return e
	}
	p.expected(`x, a number or "("`)
	return &expr{op: opX}
}
