package container

import (
	"encoding/binary"
	"math"

	"example.com/hoptable/bfs"
)

// From version 2, the header has only the outline of a graph. Its edges, names
// and positions are in pieces, which are decoded when they are needed.

// Kinds of costs.
const (
	costsNone = iota
	costsPositive
	costsSomeFree
)

// Kinds of names.
const (
	namesListed = iota
	namesNumbered
	namesCells
)

// maxCells bounds the memory that a map's outline can claim.
const maxCells = math.MaxInt32

func appendOutline(b []byte, space *bfs.Space) []byte {
	costs := costsNone
	if space.HasFreeMoves() {
		costs = costsSomeFree
	} else if space.Weighted() {
		costs = costsPositive
	}
	for _, n := range []int{space.Len(), space.Edges(), costs, space.Decimals(), int(space.Longest())} {
		b = AppendNumber(b, n)
	}
	if first, ok := space.Numbered(); ok {
		return binary.AppendUvarint(append(b, namesNumbered), uint64(first))
	}
	width, height, isMap := space.Map()
	if !isMap {
		return append(b, namesListed)
	}
	b = AppendNumber(AppendNumber(append(b, namesCells), width), height)
	cell := func(x int) int {
		column, row := space.Cell(bfs.State(x))
		return row*width + column
	}
	for x, end := 0, 0; x < space.Len(); {
		first, open := cell(x), 0
		for ; x < space.Len() && cell(x) == first+open; x++ {
			open++
		}
		b, end = AppendNumber(AppendNumber(b, first-end), open), first+open
	}
	return b
}

// readOutline returns nil if the outline is not valid.
func (f *File) readOutline(c *Cursor, directed bool) (*Numbering, error) {
	n, edges, costs := c.UpTo(bfs.MaxStates), c.UpTo(math.MaxInt32), c.UpTo(costsSomeFree)
	p := &pieces{file: f, nodes: n, graph: bfs.Stored{
		Edges: edges, Directed: directed, Weighted: costs != costsNone, FreeMoves: costs == costsSomeFree,
		Decimals: c.UpTo(bfs.MaxDecimals), Longest: bfs.Distance(c.UpTo(math.MaxInt32)),
	}}
	count, namePages := CeilDiv(n, bfs.PieceLen), 0
	c.Require(p.graph.Weighted || p.graph.Decimals == 0 && int(p.graph.Longest) == n-1)
	switch c.UpTo(namesCells) {
	case namesListed:
		p.graph.Nodes, namePages = bfs.StoredNames(n, p.names), count
	case namesNumbered:
		p.graph.Nodes = bfs.Numbered(int64(c.Number(math.MaxUint64)), n)
	default:
		p.graph.Nodes = readCells(c, n)
	}
	c.Require(f.Pages(edgeArray) == count && f.Pages(positionArray) == count && f.Pages(nameArray) == namePages)
	p.graph.Read = p.edges
	space, err := bfs.FromStored(p.graph)
	if c.Require(err == nil); c.Bad {
		return nil, nil
	}
	f.pieces = p
	return lazyNumbering(space, p.positions), p.open()
}

func readCells(c *Cursor, nodes int) bfs.Nodes {
	width := c.UpTo(maxCells)
	height := c.UpTo(maxCells / max(width, 1))
	open, end := make([]bool, width*height), 0
	for nodes > 0 && !c.Bad {
		end += c.UpTo(len(open) - end)
		run := c.UpTo(min(nodes, len(open)-end))
		for range run {
			open[end], end, nodes = true, end+1, nodes-1
		}
	}
	return bfs.Cells(width, height, open)
}
