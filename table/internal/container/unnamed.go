package container

import (
	"math"
	"slices"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/space"
	"example.com/hoptable/internal/wire"
)

// The versions before Sections know a section by its number, and keep the layout's
// fields in the header and two totals in the directory. This file reads them into the
// form of today, with the totals after the fields.

var unnamedSections = [...][]string{
	Tiles:  {"top", "block", "leaf", edgeSection, nameSection, positionSection},
	Labels: {"label", "reverse label", "unused", edgeSection, nameSection, positionSection},
}

func (f *File) readUnnamed(header, directory *wire.Cursor, start, end int64) error {
	names, bits := unnamedSections[Tiles][:3], 2
	if f.Version == WholeGraph {
		f.Fields = slices.Clone(header.Bytes(3)) // the sizes of the pages stand before the space
	} else {
		f.Kind = Kind(header.UpTo(int(Labels)))
		names, bits = unnamedSections[f.Kind], 3
	}
	for _, name := range names {
		f.sections = append(f.sections, &Section{Name: name, file: f})
	}
	whole := directory.Rest
	directory.Number(math.MaxUint64)
	directory.Number(math.MaxUint64)
	totals := whole[:len(whole)-len(directory.Rest)]
	if err := f.readEntries(directory, bits, start, end); err != nil {
		return err
	}
	if err := f.readSpace(header); err != nil {
		return err
	}
	f.Fields = slices.Concat(f.Fields, header.Rest, totals)
	return nil
}

// readWholeGraph reads the graph of a file of version WholeGraph.
func (f *File) readWholeGraph(c *wire.Cursor, directed bool) (err error) {
	names := make([]string, c.Count())
	for i := range names {
		names[i] = c.Text()
	}
	list := space.EdgeList{Directed: directed}
	for from := range names {
		to := 0
		for range c.Count() {
			to += c.UpTo(len(names) - 1 - to)
			list.Edges = append(list.Edges, space.Edge{From: space.State(from), To: space.State(to)})
		}
	}
	order := make([]int32, len(names))
	for i := range order {
		order[i] = int32(c.UpTo(len(order) - 1))
	}
	if list.Names, err = space.Named(names); err == nil {
		f.Space, _, err = list.Space()
	}
	if err != nil || c.Bad || graph.Invert(order) == nil {
		return errSpace
	}
	f.Numbering = NewNumbering(len(order), order)
	return nil
}

// oldLongest restores the bound of a graph of version Pieces, which stopped at 31 bits.
func oldLongest(longest graph.Weight, nodes int) graph.Weight {
	if longest >= graph.MaxNarrow {
		return graph.MaxNarrow * graph.Weight(max(nodes-1, 1))
	}
	return longest
}

// anyNumber looks through the names of a file of version Pieces, which does not say.
func (p *pieces) anyNumber() bool {
	for piece := range p.names.Pages() {
		if names, _ := p.readNames(piece); space.AnyNumber(names) { // whoever needs a damaged one will say so
			return true
		}
	}
	return false
}
