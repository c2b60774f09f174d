package move

import (
	"math"
	"strconv"
	"strings"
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
	opVariable
	opCounter // of a loop

	// Functions.
	opMin
	opMax
	opAbs
	opPow
	opPrime
	opDigits
	opDigit
	opSetDigit
	opSwap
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
	opNeg: {"-", precUnary}, opNumber: {"", precAtom}, opVariable: {"", precAtom}, opCounter: {"", precAtom},
	opMin: {"min", precAtom}, opMax: {"max", precAtom}, opAbs: {"abs", precAtom}, opPow: {"pow", precAtom},
	opPrime: {"prime", precAtom}, opDigits: {"digits", precAtom}, opDigit: {"digit", precAtom},
	opSetDigit: {"setdigit", precAtom}, opSwap: {"swap", precAtom},
}

// parameters are those of each function, with a letter for each. Min and max may have more.
var parameters = [...]string{
	opMin: "a,b", opMax: "a,b", opAbs: "x", opPow: "x,n", opPrime: "x",
	opDigits: "x", opDigit: "x,i", opSetDigit: "x,i,d", opSwap: "x,i,j",
}

// An expr is a node of a syntax tree. Conditions evaluate to 0 or 1.
type expr struct {
	op          op
	number      int64   // or the place of a variable or a counter
	name        string  // of a variable or a counter
	left, right *expr   // negation has only right
	args        []*expr // of a function
}

func number(value int64) *expr { return &expr{op: opNumber, number: value} }

func (e *expr) prec() int         { return ops[e.op].prec }
func (e *expr) isCondition() bool { return e.prec() <= precCompare }

// variables returns the set of those that e uses, with a bit for each.
func (e *expr) variables() uint64 {
	switch {
	case e == nil:
		return 0
	case e.op == opVariable:
		return 1 << e.number
	}
	set := e.left.variables() | e.right.variables()
	for _, arg := range e.args {
		set |= arg.variables()
	}
	return set
}

// size counts the numbers, names and operators in e, however it is spelled.
func (e *expr) size() int {
	if e == nil {
		return 0
	}
	n := 1 + e.left.size() + e.right.size()
	for _, arg := range e.args {
		n += arg.size()
	}
	return n
}

func (e *expr) usesX() bool { return e.variables() != 0 }

func (e *expr) String() string {
	switch {
	case e.op == opNumber:
		return strconv.FormatInt(e.number, 10)
	case e.name != "":
		return e.name
	case e.args != nil:
		return ops[e.op].text + tuple(e.args)
	case e.op == opNeg:
		return "-" + e.right.operand(precAtom)
	default:
		return e.left.operand(e.prec()) + ops[e.op].text + e.right.operand(e.prec()+1)
	}
}

func tuple(list []*expr) string {
	texts := make([]string, len(list))
	for i, e := range list {
		texts[i] = e.String()
	}
	return "(" + strings.Join(texts, ",") + ")"
}

// operand spells e for a place that needs at least the given binding strength.
func (e *expr) operand(prec int) string {
	if e.prec() < prec {
		return "(" + e.String() + ")"
	}
	return e.String()
}

// holds reports whether a condition is true.
func (e *expr) holds(state []int64) bool {
	value, ok := e.eval(state)
	return ok && value != 0
}

// leaf returns the value of a number or a variable. Most operands are one, and this
// saves a call.
func (e *expr) leaf(state []int64) (int64, bool) {
	if e.op == opVariable {
		return state[e.number], true
	}
	return e.number, e.op == opNumber
}

// eval reports false if e has no value in a state.
func (e *expr) eval(state []int64) (int64, bool) {
	switch e.op {
	case opNumber:
		return e.number, true
	case opVariable:
		return state[e.number], true
	case opNeg:
		v, ok := e.right.eval(state)
		return -v, ok && v != math.MinInt64
	}
	if e.args != nil {
		return e.call(state)
	}
	a, ok := e.left.leaf(state)
	if !ok {
		a, ok = e.left.eval(state)
	}
	if !ok || e.op == opAnd && a == 0 || e.op == opOr && a != 0 {
		return a, ok
	}
	b, ok := e.right.leaf(state)
	if !ok {
		b, ok = e.right.eval(state)
	}
	switch {
	case !ok || e.op == opAnd || e.op == opOr:
		return b, ok
	case !e.isCondition():
		return arithmetic(e.op, a, b)
	default:
		return truth(compare(e.op, a, b)), true
	}
}

func truth(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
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
	case opMin:
		return min(a, b), true
	case opMax:
		return max(a, b), true
	case opPow:
		return power(a, b)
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
