package output

import (
	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/output/digits"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/internal/space"
)

// Names writes the states of a space.
type Names struct {
	space *bfs.Space
	own   space.Names
	kind  nameKind
}

// A nameKind says what names may hold, and so what a format must do to keep them text.
type nameKind uint8

const (
	integers nameKind = iota // of a range: numbers in every format
	tokens                   // digits and colons
	points                   // two numbers with a comma between
	words                    // anything
)

// NamesOf returns those of a space.
func NamesOf(s *bfs.Space) Names {
	n := Names{space: s, own: space.Open(s).Names, kind: words}
	switch n.own.(type) {
	case space.Integers:
		n.kind = integers
	case space.Numbers, *space.Cells:
		n.kind = tokens
	case *space.Roads:
		n.kind = points
	}
	return n
}

// appendBare appends a name that is not of words.
func (n *Names) appendBare(b []byte, x bfs.State) []byte {
	if n.kind == integers {
		return digits.AppendInt(b, int64(x))
	}
	return n.own.Append(b, x)
}

func (n *Names) appendQuoted(b []byte, x bfs.State) []byte {
	return append(n.appendBare(append(b, '"'), x), '"')
}

// AppendPlain appends states with spaces between, quoting names that have any.
func (n Names) AppendPlain(b []byte, states ...bfs.State) []byte {
	for i, x := range states {
		if i > 0 {
			b = append(b, ' ')
		}
		if n.kind == words {
			b = records.AppendField(b, n.space.Name(x), records.AnySpace)
		} else {
			b = n.appendBare(b, x)
		}
	}
	return b
}

// AppendJSON appends an integer of a range as a number, and any other name as a string.
func (n Names) AppendJSON(b []byte, x bfs.State) []byte {
	switch n.kind {
	case integers:
		return n.appendBare(b, x)
	case words:
		return AppendJSON(b, n.space.Name(x))
	}
	return n.appendQuoted(b, x)
}
