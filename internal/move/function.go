package move

import (
	"math"
	"math/big"
)

// call evaluates a function.
func (e *expr) call(state []int64) (int64, bool) {
	var buf [3]int64
	args := buf[:0]
	for _, arg := range e.args {
		value, ok := arg.leaf(state)
		if !ok {
			value, ok = arg.eval(state)
		}
		if !ok {
			return 0, false
		}
		args = append(args, value)
	}
	x := args[0]
	switch e.op {
	case opAbs:
		return max(x, -x), x != math.MinInt64
	case opPrime:
		return truth(isPrime(x)), true
	case opDigits:
		return countDigits(magnitude(x)), true
	case opDigit:
		return digit(magnitude(x), args[1]), args[1] >= 0
	case opSetDigit:
		n, ok := setDigit(magnitude(x), args[1], args[2])
		return withSign(n, x, ok)
	case opSwap:
		n, i, j := magnitude(x), args[1], args[2]
		half, okI := setDigit(n, i, digit(n, j))
		whole, okJ := setDigit(half, j, digit(n, i))
		return withSign(whole, x, okI && okJ)
	}
	ok := true
	for _, y := range args[1:] {
		x, ok = arithmetic(e.op, x, y)
	}
	return x, ok
}

func power(base, exponent int64) (result int64, ok bool) {
	if exponent > 64 {
		exponent = 64 + exponent%2 // only -1, 0 and 1 have such powers
	}
	result, ok = 1, exponent >= 0
	for ; ok && exponent > 0; exponent-- {
		result, ok = arithmetic(opMul, result, base)
	}
	return result, ok
}

func isPrime(n int64) bool {
	for d := int64(2); d*d <= n; d += 1 + d%2 {
		if n%d == 0 {
			return false
		}
		if d > 1000 {
			return big.NewInt(n).ProbablyPrime(0) // which is exact below 2⁶⁴
		}
	}
	return n > 1
}

// The digits of a number are those of its magnitude, with endless zeros in front.

var tens = [...]uint64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9,
	1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18,
}

const maxDigits = int64(len(tens))

func magnitude(x int64) uint64 { return uint64(max(x, -x)) }

// withSign gives n the sign of x. It passes ok on, unless the result overflows.
func withSign(n uint64, x int64, ok bool) (int64, bool) {
	if x < 0 {
		return -int64(n), ok && n <= 1<<63
	}
	return int64(n), ok && n < 1<<63
}

func countDigits(n uint64) int64 {
	count := int64(1)
	for count < maxDigits && n >= tens[count] {
		count++
	}
	return count
}

func digit(n uint64, place int64) int64 {
	if place < 0 || place >= maxDigits {
		return 0
	}
	return int64(n / tens[place] % 10)
}

func setDigit(n uint64, place, d int64) (uint64, bool) {
	if place < 0 || place >= maxDigits {
		return n, place >= 0 && d == 0
	}
	return n + uint64(d-digit(n, place))*tens[place], 0 <= d && d <= 9
}
