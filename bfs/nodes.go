package bfs

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Nodes says how many nodes a graph has, and what they are called. It comes from
// [Named], [Numbered], [Cells] or [StoredNames].
type Nodes struct {
	naming naming
	len    int
	err    error // for the constructor of the space to return
}

// A naming ties states to names. Graphs with the same names have the same kind
// of naming, maps apart.
type naming interface {
	name(x State) string
	state(name string) (State, error)
	equal(other naming) bool
}

func errNoNode(name string) error {
	return fmt.Errorf("%w: the graph has no node named %q", ErrState, strings.Clone(name))
}

// Numbered returns n nodes named first, first+1 and so on, in decimal.
func Numbered(first int64, n int) Nodes {
	nodes := Nodes{naming: numbers{first, n}, len: n}
	if n > 0 && first > math.MaxInt64-int64(n-1) {
		nodes.err = fmt.Errorf("%w: %d numbers from %d do not fit in 64 bits", ErrSpace, n, first)
	}
	return nodes
}

// Numbered reports whether s is a graph whose node i is named first+i.
func (s *Space) Numbered() (first int64, ok bool) {
	n, ok := s.names.(numbers)
	return n.first, ok
}

type numbers struct {
	first int64
	len   int
}

func (n numbers) name(x State) string     { return strconv.FormatInt(n.first+int64(x), 10) }
func (n numbers) equal(other naming) bool { return other == naming(n) }

func (n numbers) state(name string) (State, error) {
	if v, ok := parseNumber(name); ok && v >= n.first && uint64(v-n.first) < uint64(n.len) {
		return State(v - n.first), nil
	}
	return 0, errNoNode(name)
}

// parseNumber takes only the spelling that strconv prints: 007 is not 7.
func parseNumber(name string) (int64, bool) {
	v, err := strconv.ParseInt(name, 10, 64)
	return v, err == nil && name[0] != '+' && (name == "0" || strings.TrimPrefix(name, "-")[0] != '0')
}
