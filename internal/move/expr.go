package move

import (
	"math"
	"strconv"
)

type op uint8

const (
	opNone op = iota
	opOr
	opAnd
	opEq
	opNe
	opLt
	opLe
	opGt
	opGe
	opXor
	opAdd
	opSub
	opMul
	opDiv
	opMod
	opNeg
	opNumber
	opX
)

// Binding strengths, weakest first. They are Python's.
const (
	precOr = iota + 1
	precAnd
	precCompare
	precXor
	precAdd
	precMul
	precUnary
	precAtom
)

var ops = [...]struct {
	text string
	prec int
}{
	opOr: {" || ", precOr}, opAnd: {" && ", precAnd},
	opEq: {"==", precCompare}, opNe: {"!=", precCompare},
	opLt: {"<", precCompare}, opLe: {"<=", precCompare},
	opGt: {">", precCompare}, opGe: {">=", precCompare},
	opXor: {" xor ", precXor},
	opAdd: {"+", precAdd}, opSub: {"-", precAdd},
	opMul: {"*", precMul}, opDiv: {"/", precMul}, opMod: {"%", precMul},
	opNeg: {"-", precUnary}, opNumber: {"", precAtom}, opX: {"x", precAtom},
}

// An expr is a node of a syntax tree. Conditions evaluate to 0 or 1.
type expr struct {
	op          op
	number      int64
	left, right *expr // negation has only right
}

func (e *expr) prec() int         { return ops[e.op].prec }
func (e *expr) isCondition() bool { return e.prec() <= precCompare }

func (e *expr) usesX() bool {
	return e != nil && (e.op == opX || e.left.usesX() || e.right.usesX())
}

func (e *expr) String() string {
	switch e.op {
	case opNumber:
		return strconv.FormatInt(e.number, 10)
	case opX:
		return "x"
	case opNeg:
		return "-" + e.right.operand(precAtom)
	default:
		return e.left.operand(e.prec()) + ops[e.op].text + e.right.operand(e.prec()+1)
	}
}

// operand spells e for a place that needs at least the given binding strength.
func (e *expr) operand(prec int) string {
	if e.prec() < prec {
		return "(" + e.String() + ")"
	}
	return e.String()
}

func (e *expr) eval(x int64) (int64, bool) {
	switch e.op {
	case opNumber:
		return e.number, true
	case opX:
		return x, true
	case opNeg:
		v, ok := e.right.eval(x)
		return -v, ok && v != math.MinInt64
	}
	a, ok := e.left.eval(x)
	if !ok || e.op == opAnd && a == 0 || e.op == opOr && a != 0 {
		return a, ok
	}
	b, ok := e.right.eval(x)
	switch {
	case !ok || e.op == opAnd || e.op == opOr:
		return b, ok
	case !e.isCondition():
		return arithmetic(e.op, a, b)
	case compare(e.op, a, b):
		return 1, true
	default:
		return 0, true
	}
}

func compare(o op, a, b int64) bool {
	switch {
	case a < b:
		return o == opNe || o == opLt || o == opLe
	case a > b:
		return o == opNe || o == opGt || o == opGe
	default:
		return o == opEq || o == opLe || o == opGe
	}
}

// arithmetic reports false on overflow and on division by zero.
func arithmetic(o op, a, b int64) (int64, bool) {
	switch o {
	case opXor:
		return a ^ b, true
	case opAdd:
		return a + b, (a+b > a) == (b > 0)
	case opSub:
		return a - b, (a-b < a) == (b > 0)
	case opMul:
		small := a == int64(int32(a)) && b == int64(int32(b))
		return a * b, small || a == 0 || a*b/a == b && (a != -1 || b != math.MinInt64)
	}
	if b == 0 {
		return 0, false
	}
	q, r := a/b, a%b
	if r != 0 && (r < 0) != (b < 0) { // Go truncates; moves round down
		q, r = q-1, r+b
	}
	if o == opMod {
		return r, true
	}
	return q, a != math.MinInt64 || b != -1
}
