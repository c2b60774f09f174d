// Package move parses and evaluates move rules such as "x/2 if x%2==0".
package move

import (
	"fmt"
	"math"
)

// A Move takes a state x to another. It is immutable.
type Move struct {
	value *expr
	guard *expr // nil if the move has none
	exact bool  // it is x/k if x%k==0
	Cost  int64
}

// Apply returns the state that the move reaches from x. It reports false if
// the guard fails, or if the arithmetic overflows or divides by zero.
func (m Move) Apply(x int64) (int64, bool) {
	if m.guard != nil {
		if holds, ok := m.guard.eval(x); !ok || holds == 0 {
			return 0, false
		}
	}
	return m.value.eval(x)
}

// String returns the move in a normal spelling, which Parse reads back.
func (m Move) String() string {
	s := m.value.String()
	if s[0] == '-' && !m.value.usesX() {
		s = "(" + s + ")" // a bare -1 is short for x-1
	}
	if m.guard != nil {
		s += " if " + m.guard.String()
	}
	if m.Cost != 1 {
		s += fmt.Sprint(" cost ", m.Cost)
	}
	return s
}

// Key returns a string that moves share if they differ only in spelling, as
// 2*x and x+x do on the states lo..hi.
func (m Move) Key(lo, hi int64) string {
	a, b, ok := m.value.affine(lo, hi)
	if !ok {
		return m.String()
	}
	return fmt.Sprint(a, b, m.guard, m.Cost)
}

// Affine reports whether the move is a*x+b on all of lo..hi, with no guard and
// no overflow on the way.
func (m Move) Affine(lo, hi int64) (a, b int64, ok bool) {
	if m.guard != nil {
		return 0, 0, false
	}
	return m.value.affine(lo, hi)
}

func (e *expr) affine(lo, hi int64) (a, b int64, ok bool) {
	// Every part of a linear expression is monotonic, so it overflows at an
	// end of the range or nowhere.
	_, okLo := e.eval(lo)
	_, okHi := e.eval(hi)
	b, ok0 := e.eval(0)
	ab, ok1 := e.eval(1)
	a, okA := arithmetic(opSub, ab, b)
	return a, b, e.linear() && okLo && okHi && ok0 && ok1 && okA && a != math.MinInt64
}

func (e *expr) linear() bool {
	switch e.op {
	case opX:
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
