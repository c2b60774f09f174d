package space

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/hoptable/internal/move"
)

// Tuples name the states of several variables by their values, as in 3:2. States
// rise with the first variable, then with the second, and so on.
type Tuples struct {
	span
	variables move.Range
}

// Append implements [Names].
func (t *Tuples) Append(b []byte, x State) []byte {
	var buf [8]int64
	for _, value := range t.variables.Values(buf[:], uint64(x-t.lo)) {
		b = append(strconv.AppendInt(b, value, 10), ':')
	}
	return b[:len(b)-1]
}

// Parse implements [Names].
func (t *Tuples) Parse(name string) (State, error) {
	number, rest := uint64(0), name
	for i, v := range t.variables {
		text, after, more := strings.Cut(rest, ":")
		value, err := strconv.ParseInt(text, 10, 64)
		if err != nil || more != (i < len(t.variables)-1) {
			const format = "%w: %q is not an integer for each variable with colons between, such as %s"
			return 0, fmt.Errorf(format, ErrState, strings.Clone(name), t.Append(nil, t.hi))
		}
		next, ok := v.Extend(number, value)
		if !ok {
			return 0, fmt.Errorf("%w: %s is outside the range %s", ErrState, strings.Clone(name), t.variables)
		}
		number, rest = next, after
	}
	return t.lo + State(number), nil
}

// All implements [Names].
func (t *Tuples) All() ([]State, error) {
	if t.Len() > MaxStates {
		return nil, errTooMany(t.variables)
	}
	return t.span.All()
}

// Equal implements [Names].
func (t *Tuples) Equal(other Names) bool {
	u, ok := other.(*Tuples)
	return ok && slices.Equal(t.variables, u.variables)
}
