package move

import (
	"fmt"
	"slices"
	"strings"
)

func (p *parser) number() *expr { return p.typed(precOr, false) }

// typed parses an expression that must be a condition, or must be a number.
func (p *parser) typed(prec int, condition bool) *expr {
	start := p.peek()
	e := p.binary(prec)
	p.checkType(start, e, condition)
	return e
}

func (p *parser) checkType(at token, e *expr, condition bool) {
	switch {
	case condition && !e.isCondition() && e.op != opPrime:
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
	return before.touches(t) && (t.text == "(" || t.op >= opVariable && before.op != opVariable)
}

func (p *parser) unary() *expr {
	t := p.peek()
	switch {
	case t.op == opNumber:
		p.pos++
		return number(t.number)
	case t.op == opVariable:
		return p.name()
	case t.op >= opMin:
		return p.call()
	case (t.op == opAdd || t.op == opSub) && p.tokens[p.pos+1].op == t.op:
		p.fail(t, `there is no ++ or --: write "x+1" or "x-1"`)
		return number(0)
	case t.op == opAdd:
		p.pos++
		return p.typed(precUnary, false)
	case t.op == opSub:
		p.pos++
		return &expr{op: opNeg, right: p.typed(precUnary, false)}
	case p.accept("("):
		e := p.binary(precOr)
		p.require(")")
		return e
	}
	p.expected(`a variable, a number or "("`)
	return number(0)
}

func (p *parser) name() *expr {
	t := p.peek()
	p.pos++
	if i := p.states.index(t.text); i >= 0 {
		return &expr{op: opVariable, number: int64(i), name: p.states[i].Name}
	}
	if i := slices.Index(p.counters, t.text); i >= 0 {
		return &expr{op: opCounter, number: int64(i), name: t.text}
	}
	p.fail(t, fmt.Sprintf("unknown name %.40q: the state is called %s", t.text, p.state()))
	return number(0)
}

func (p *parser) call() *expr {
	t := p.peek()
	p.pos++
	p.require("(")
	e := &expr{op: t.op, args: p.list(")", p.number)}
	extra := len(e.args) - len(strings.Split(parameters[t.op], ","))
	if extra < 0 || extra > 0 && t.op != opMin && t.op != opMax {
		p.fail(t, fmt.Sprintf("this function is written %s(%s)", t.text, parameters[t.op]))
		return number(0)
	}
	return e
}

// list reads items with commas between, and the bracket that closes them.
func (p *parser) list(bracket string, item func() *expr) []*expr {
	items := []*expr{item()}
	for p.accept(",") {
		if strings.HasPrefix(p.peek().text, "0") { // (3,100) is two numbers
			p.refuseThousands()
		}
		items = append(items, item())
	}
	p.require(bracket)
	return items
}
