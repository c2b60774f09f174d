package move

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
)

// MaxVariables lets a set of them be one word.
const MaxVariables = 64

// A Variable has the values Lo to Hi.
type Variable struct {
	Name   string
	Lo, Hi int64
}

// size is 0 for 2⁶⁴.
func (v Variable) size() uint64 { return uint64(v.Hi-v.Lo) + 1 }

// A Range is the variables of a state. Its states are numbered from 0, in order of
// the first variable, then of the second, and so on.
type Range []Variable

// Plain reports whether the only variable is x, which needs no declaring.
func (r Range) Plain() bool { return len(r) == 1 && r[0].Name == "x" }

// String returns the range as users write it.
func (r Range) String() string {
	if r.Plain() {
		return fmt.Sprintf("%d..%d", r[0].Lo, r[0].Hi)
	}
	parts := make([]string, len(r))
	for i, v := range r {
		parts[i] = fmt.Sprintf("%s=%d..%d", v.Name, v.Lo, v.Hi)
	}
	return strings.Join(parts, ", ")
}

// index returns the place of a variable, in whatever case it is spelled, or -1.
func (r Range) index(name string) int {
	return slices.IndexFunc(r, func(v Variable) bool { return strings.EqualFold(v.Name, name) })
}

// Last returns the number of the last state, or what is wrong with the range.
func (r Range) Last() (uint64, error) {
	if len(r) == 0 || len(r) > MaxVariables {
		return 0, fmt.Errorf("a range has 1 to %d variables, not %d", MaxVariables, len(r))
	}
	one, states := big.NewInt(1), big.NewInt(1)
	for i, v := range r {
		switch {
		case !isName(strings.ToLower(v.Name)):
			return 0, fmt.Errorf("%.40q cannot be a variable: choose a word that is no function or keyword", v.Name)
		case r.index(v.Name) < i:
			return 0, fmt.Errorf("the range has the variable %s twice", v.Name)
		case v.Lo > v.Hi:
			return 0, fmt.Errorf("the range %s is empty: put the lower end first", r[i:i+1])
		}
		size := new(big.Int).SetUint64(v.size() - 1)
		states.Mul(states, size.Add(size, one))
	}
	if !states.Sub(states, one).IsUint64() {
		return 0, errors.New("the variables together have more than 2⁶⁴ states")
	}
	return states.Uint64(), nil
}

// Values returns the variables of the state with a number, in buf if it has room.
func (r Range) Values(buf []int64, number uint64) []int64 {
	if len(r) == 1 { // the usual case, sooner
		return append(buf[:0], r[0].Lo+int64(number))
	}
	values := slices.Grow(buf[:0], len(r))[:len(r)]
	for i := len(r) - 1; i >= 0; i-- {
		offset, rest := number, uint64(0)
		if size := r[i].size(); i > 0 && size != 0 {
			offset, rest = number%size, number/size
		}
		values[i], number = r[i].Lo+int64(offset), rest
	}
	return values
}

// Extend takes the number that the earlier variables make, and adds a value of v to it.
// It reports false if v cannot have that value.
func (v Variable) Extend(number uint64, value int64) (uint64, bool) {
	return number*v.size() + uint64(value-v.Lo), v.Lo <= value && value <= v.Hi
}
