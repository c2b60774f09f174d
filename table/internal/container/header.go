package container

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"example.com/hoptable/bfs"
)

// A Header says what a table holds.
type Header struct {
	Layout    Layout
	Numbering *Numbering
	Fields    []byte // the layout's own
}

// In version 1, this many bytes of the fields stand before the space.
const leadingFields = 3

// Kinds of space.
const (
	kindRange = iota
	kindUndirected
	kindDirected
)

// version returns the oldest that can hold the table.
func (h Header) version() int {
	space := h.Numbering.Space
	if _, _, isMap := space.Map(); isMap || space.Weighted() || h.Layout != Tiles {
		return 2
	}
	return 1
}

// encode gives emit the header a little at a time, since in version 1 it holds
// the whole graph.
func (h Header) encode(places *Places, emit func([]byte)) {
	space, b, fields := h.Numbering.Space, []byte{byte(h.Layout)}, h.Fields
	if h.version() == 1 {
		b, fields = slices.Clone(fields[:leadingFields]), fields[leadingFields:]
	}
	kind := kindUndirected
	if space.Directed() {
		kind = kindDirected
	}
	switch lo, _ := space.Bounds(); {
	case !space.IsGraph():
		b = binary.AppendUvarint(append(b, kindRange), uint64(lo))
		b = appendText(AppendNumber(b, space.Len()), strings.Join(space.Moves(), ", "))
	case h.version() == 1:
		b = appendWholeGraph(AppendNumber(b, kind), space, places, emit)
	default:
		b = appendOutline(AppendNumber(b, kind), space)
	}
	emit(append(b, fields...))
}

// decodeHeader needs the directory, to find the pieces of a graph.
func (f *File) decodeHeader(payload []byte) (err error) {
	c := &Cursor{Rest: payload}
	if f.Version == 1 {
		f.Fields = slices.Clone(c.Bytes(leadingFields))
	} else {
		f.Layout = Layout(c.UpTo(int(Labels)))
	}
	switch kind := c.UpTo(kindDirected); {
	case kind == kindRange:
		c.Require(f.Layout == Tiles && f.Pages(edgeArray)+f.Pages(nameArray)+f.Pages(positionArray) == 0)
		lo, n := bfs.State(c.Number(math.MaxUint64)), c.UpTo(bfs.MaxStates)
		if space, err := bfs.NewRange(lo, lo+bfs.State(n)-1, c.text()); err == nil {
			f.Numbering = numberingOf(space, nil)
		}
	case f.Version == 1:
		f.Numbering = readWholeGraph(c, kind == kindDirected)
	default:
		if f.Numbering, err = f.readOutline(c, kind == kindDirected); err != nil {
			return err
		}
	}
	if f.Numbering == nil || c.Bad {
		return Damaged("the header does not describe a valid space")
	}
	f.Fields = append(f.Fields, c.Rest...)
	return nil
}

// appendWholeGraph appends a graph as version 1 has it, and emits b whenever it is long.
func appendWholeGraph(b []byte, space *bfs.Space, places *Places, emit func([]byte)) []byte {
	drain := func(b []byte) []byte {
		if len(b) < 1<<16 {
			return b
		}
		emit(b)
		return b[:0]
	}
	b = AppendNumber(b, space.Len())
	for i := range space.Len() {
		b = appendText(drain(b), space.Name(bfs.State(i)))
	}
	for i := range int32(space.Len()) {
		arcs := space.Adjacency().From(i)
		for !space.Directed() && len(arcs) > 0 && arcs[0].To() < i { // listed at its lower end
			arcs = arcs[1:]
		}
		b = AppendNumber(drain(b), len(arcs))
		previous := int32(0)
		for _, arc := range arcs {
			b, previous = AppendNumber(b, int(arc.To()-previous)), arc.To()
		}
	}
	for _, index := range places.order {
		b = AppendNumber(drain(b), int(index))
	}
	return b
}

// readWholeGraph returns nil if the graph is not valid.
func readWholeGraph(c *Cursor, directed bool) *Numbering {
	names := make([]string, c.Count())
	for i := range names {
		names[i] = c.text()
	}
	var edges []bfs.Edge
	for from := range names {
		to := 0
		for range c.Count() {
			to += c.UpTo(len(names) - 1 - to)
			edges = append(edges, bfs.Edge{From: bfs.State(from), To: bfs.State(to)})
		}
	}
	order := make([]int32, len(names))
	for i := range order {
		order[i] = int32(c.UpTo(len(order) - 1))
	}
	space, _, err := bfs.FromGraph(bfs.Graph{Nodes: bfs.Named(names), Edges: edges, Directed: directed})
	if err != nil || invert(order) == nil {
		return nil
	}
	return numberingOf(space, order)
}
