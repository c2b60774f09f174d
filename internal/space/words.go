package space

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"
	"sync"
	"sync/atomic"
)

// PieceLen is the number of nodes in a piece of a graph that is read as it is needed.
// Piece i begins at node i*PieceLen, and only the last may be shorter.
const PieceLen = 1 << 12

// Lazily returns a function for each piece of n nodes, which reads it once.
func Lazily[T any](n int, read func(piece int) (T, error)) []func() (T, error) {
	pieces := make([]func() (T, error), (max(n, 0)+PieceLen-1)/PieceLen)
	for i := range pieces {
		pieces[i] = sync.OnceValues(func() (T, error) { return read(i) })
	}
	return pieces
}

// Words name the nodes of a graph by a list. Their states count from 0, unless a name
// is a number. Then they lie far from any number that a person would take for a name.
type Words struct {
	span
	pieces []func() ([]string, error)
	states func() (map[string]State, error)
	asked  atomic.Int64
}

const farFromNames State = -1 << 62

// Named returns the given names, which must differ. It keeps the slice.
func Named(names []string) (Names, error) {
	if first, ok := countsUp(names); ok {
		return NewNumbers(first, len(names))
	}
	w := StoredWords(len(names), AnyNumber(names), func(piece int) ([]string, error) {
		return names[piece*PieceLen : min((piece+1)*PieceLen, len(names))], nil
	})
	_, err := w.states()
	return w, err
}

func countsUp(names []string) (first int64, ok bool) {
	for i, name := range names {
		x, isNumber := parseNumber(name)
		if i == 0 {
			first = x
		}
		if !isNumber || x < first || x-first != int64(i) {
			return 0, false
		}
	}
	return first, len(names) > 0
}

// AnyNumber reports whether one of the names is a number.
func AnyNumber(names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, ok := parseNumber(name)
		return ok
	})
}

// StoredWords returns n names, given whether any is a number. It calls read at most
// once for the names of each piece, when it needs one of them.
func StoredWords(n int, anyNumber bool, read func(piece int) ([]string, error)) *Words {
	w := &Words{pieces: Lazily(n, read)}
	if anyNumber {
		w.lo = farFromNames
	}
	w.hi = w.lo + State(n) - 1
	w.states = sync.OnceValues(w.index)
	return w
}

// AnyNumber reports whether one of the names is a number.
func (w *Words) AnyNumber() bool { return w.lo == farFromNames }

// Word returns the name of node i.
func (w *Words) Word(i int) string {
	names, err := w.pieces[i/PieceLen]()
	if err != nil {
		return fmt.Sprintf("(node %d: %v)", i, err)
	}
	return names[i%PieceLen]
}

// Append implements [Names].
func (w *Words) Append(b []byte, x State) []byte { return append(b, w.Word(int(x-w.lo))...) }

// Outside implements [Names].
func (w *Words) Outside(x State) error {
	const format = "%w: %d is not a state of this graph, whose states are not its names: look them up by name"
	return fmt.Errorf(format, ErrState, x)
}

// Parse bisects for the first few names, which reads only a few pieces. That finds
// them if the list is sorted, as a graph file's is.
func (w *Words) Parse(name string) (State, error) {
	const few = 1 << 10
	if w.asked.Load() < few {
		w.asked.Add(1)
		if i, found := sort.Find(w.Len(), func(i int) int { return compareNames(name, w.Word(i)) }); found {
			return w.lo + State(i), nil
		}
	}
	states, err := w.states()
	if x, ok := states[name]; ok || err != nil {
		return x, err
	}
	return 0, errNoNode(name)
}

// compareNames puts numbers first, by value, and then other names in byte order.
func compareNames(a, b string) int {
	x, aIsNumber := parseNumber(a)
	y, bIsNumber := parseNumber(b)
	switch {
	case aIsNumber && bIsNumber:
		return cmp.Compare(x, y)
	case aIsNumber:
		return -1
	case bIsNumber:
		return 1
	}
	return strings.Compare(a, b)
}

func (w *Words) index() (map[string]State, error) {
	states := map[string]State{}
	for i, read := range w.pieces {
		names, err := read()
		if err != nil {
			return nil, err
		}
		if i == 0 && len(names) == PieceLen {
			states = make(map[string]State, min(w.Len(), 1<<22)) // a damaged count must not cost more
		}
		for _, name := range names {
			before := len(states)
			states[name] = w.lo + State(before)
			if len(states) == before {
				return nil, fmt.Errorf("%w: two nodes are named %q", ErrSpace, name)
			}
		}
	}
	return states, nil
}

// Equal implements [Names].
func (w *Words) Equal(other Names) bool {
	v, same := other.(*Words)
	same = same && w.Len() == v.Len()
	for i := 0; same && i < w.Len(); i++ {
		same = w.Word(i) == v.Word(i)
	}
	return same
}
