package space

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Names tie states to the text that users know them by.
type Names interface {
	// Bounds returns the lowest and the highest state. All between are states too.
	Bounds() (lo, hi State)
	// Outside returns the error about a number that is not among them.
	Outside(x State) error

	// All lists what "all states" means, and Len counts that, up to math.MaxInt32.
	All() ([]State, error)
	Len() int

	Append(b []byte, x State) []byte
	// Parse is the inverse of Append. An unknown name is an error that wraps ErrState.
	Parse(name string) (State, error)
	Equal(other Names) bool
}

// A span is consecutive states, all of which are listed.
type span struct{ lo, hi State }

func (s span) Bounds() (lo, hi State) { return s.lo, s.hi }

func (s span) Len() int {
	if s.hi < s.lo {
		return 0
	}
	return int(min(uint64(s.hi-s.lo), math.MaxInt32-1)) + 1
}

func (s span) Outside(x State) error {
	return fmt.Errorf("%w: %d is outside the range %d..%d", ErrState, x, s.lo, s.hi)
}

func (s span) All() ([]State, error) {
	if s.Len() > MaxStates {
		return nil, errTooMany(s)
	}
	states := make([]State, s.Len())
	for i := range states {
		states[i] = s.lo + State(i)
	}
	return states, nil
}

// Integers name the states of a range, in any spelling that Go reads.
type Integers struct{ span }

// Append implements [Names].
func (Integers) Append(b []byte, x State) []byte { return strconv.AppendInt(b, int64(x), 10) }

// Equal implements [Names].
func (n Integers) Equal(other Names) bool { return other == Names(n) }

// Parse implements [Names].
func (n Integers) Parse(name string) (State, error) {
	x, err := strconv.ParseInt(name, 10, 64)
	switch {
	case err != nil:
		return 0, fmt.Errorf("%w: %q is not an integer in %d..%d", ErrState, strings.Clone(name), n.lo, n.hi)
	case State(x) < n.lo || State(x) > n.hi:
		return State(x), n.Outside(State(x))
	}
	return State(x), nil
}

// Numbers name the nodes of a graph with consecutive numbers, which are also their
// states. They have one spelling: 007 is not 7.
type Numbers struct{ span }

// NewNumbers returns n names from first on.
func NewNumbers(first int64, n int) (Numbers, error) {
	if n <= 0 {
		return Numbers{span{0, -1}}, nil
	}
	if first > math.MaxInt64-int64(n-1) {
		return Numbers{}, fmt.Errorf("%w: %d numbers from %d do not fit in 64 bits", ErrSpace, n, first)
	}
	return Numbers{span{State(first), State(first) + State(n-1)}}, nil
}

// Append implements [Names].
func (Numbers) Append(b []byte, x State) []byte { return strconv.AppendInt(b, int64(x), 10) }

// Equal implements [Names].
func (n Numbers) Equal(other Names) bool { return other == Names(n) }

// Outside implements [Names].
func (Numbers) Outside(x State) error { return errNoNode(strconv.FormatInt(int64(x), 10)) }

// Parse implements [Names].
func (n Numbers) Parse(name string) (State, error) {
	if x, ok := parseNumber(name); ok && n.lo <= State(x) && State(x) <= n.hi {
		return State(x), nil
	}
	return 0, errNoNode(name)
}

func errNoNode(name string) error {
	return fmt.Errorf("%w: the graph has no node named %q", ErrState, strings.Clone(name))
}

// parseNumber takes only the spelling that strconv prints.
func parseNumber(name string) (int64, bool) {
	digits := strings.TrimPrefix(name, "-")
	if name != "0" && (digits == "" || digits[0] < '1' || digits[0] > '9') {
		return 0, false
	}
	x, err := strconv.ParseInt(name, 10, 64)
	return x, err == nil
}
