package bfs

import (
	"cmp"
	"fmt"
	"sort"
	"strings"
	"sync"
	"sync/atomic"
)

// Named returns nodes with the given names, which must differ. It keeps the slice.
func Named(names []string) Nodes {
	if first, ok := countsUp(names); ok {
		return Numbered(first, len(names))
	}
	nodes := StoredNames(len(names), func(piece int) ([]string, error) {
		return names[piece*PieceLen : min((piece+1)*PieceLen, len(names))], nil
	})
	_, nodes.err = nodes.naming.(*nameList).states()
	return nodes
}

func countsUp(names []string) (first int64, ok bool) {
	for i, name := range names {
		v, isNumber := parseNumber(name)
		if i == 0 {
			first = v
		}
		if !isNumber || v < first || v-first != int64(i) {
			return 0, false
		}
	}
	return first, len(names) > 0
}

// StoredNames returns n named nodes for a [Stored] graph. It calls read at most
// once for the names of each piece, when it needs one of them.
func StoredNames(n int, read func(piece int) ([]string, error)) Nodes {
	l := &nameList{len: n, pieces: lazily(n, read)}
	l.states = sync.OnceValues(l.index)
	return Nodes{naming: l, len: n}
}

type nameList struct {
	len    int
	pieces []func() ([]string, error)
	states func() (map[string]State, error)
	asked  atomic.Int64
}

func (l *nameList) name(x State) string {
	names, err := l.pieces[x/PieceLen]()
	if err != nil {
		return fmt.Sprintf("(node %d: %v)", x, err)
	}
	return names[x%PieceLen]
}

// state bisects for the first few names, which reads only a few pieces. That
// finds them if the list is sorted, as a graph file's is.
func (l *nameList) state(name string) (State, error) {
	const few = 1 << 10
	if l.asked.Load() < few {
		l.asked.Add(1)
		if i, found := sort.Find(l.len, func(i int) int { return compareNames(name, l.name(State(i))) }); found {
			return State(i), nil
		}
	}
	states, err := l.states()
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

func (l *nameList) index() (map[string]State, error) {
	states := map[string]State{}
	for i, read := range l.pieces {
		names, err := read()
		if err != nil {
			return nil, err
		}
		if i == 0 && len(names) == PieceLen {
			states = make(map[string]State, min(l.len, 1<<22)) // a damaged count must not cost more
		}
		for _, name := range names {
			x := len(states)
			if states[name] = State(x); len(states) == x {
				return nil, fmt.Errorf("%w: two nodes are named %q", ErrSpace, name)
			}
		}
	}
	return states, nil
}

func (l *nameList) equal(other naming) bool {
	m, ok := other.(*nameList)
	for x := State(0); ok && x < State(l.len); x++ {
		ok = l.name(x) == m.name(x)
	}
	return ok
}
