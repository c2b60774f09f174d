package container

import (
	"encoding/binary"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/space"
	"example.com/hoptable/internal/wire"
)

// The header describes the space. A rule is there whole. Of a graph it has only the
// outline, and the rest is in pieces, which are decoded when they are needed.

// Kinds of moves.
const (
	movesRule = iota
	movesUndirected
	movesDirected
)

// Kinds of weights.
const (
	weightsNone = iota
	weightsPositive
	weightsSomeFree
)

var errSpace = Damaged("the header does not describe a valid space")

func appendSpace(b []byte, s *space.Space) []byte {
	if rule, ok := s.Moves.(*space.Rule); ok {
		return appendRule(append(b, movesRule), rule)
	}
	outline, moves, weights := s.Moves.Outline(), movesUndirected, weightsNone
	if s.Directed {
		moves = movesDirected
	}
	if outline.Free {
		weights = weightsSomeFree
	} else if outline.Weighted {
		weights = weightsPositive
	}
	for _, n := range []int{moves, outline.Nodes, s.Edges, weights} {
		b = wire.AppendNumber(b, n)
	}
	b = appendUnits(b, s.Units)
	b = binary.AppendUvarint(b, uint64(outline.Longest))
	b = appendZones(b, s.Zones())
	return appendNames(b, s.Names)
}

// readSpace sets the file's space and numbering.
func (f *File) readSpace(c *wire.Cursor) error {
	switch moves := c.UpTo(movesDirected); {
	case moves == movesRule:
		return f.readRule(c)
	case f.Version == WholeGraph:
		return f.readWholeGraph(c, moves == movesDirected)
	default:
		return f.readGraph(c, moves == movesDirected)
	}
}

func (f *File) readGraph(c *wire.Cursor, directed bool) error {
	s := &space.Space{Directed: directed}
	nodes := c.UpTo(graph.MaxNodes)
	c.Require(f.Kind == Labels || nodes <= graph.MaxDenseNodes)
	s.Edges = c.UpTo(graph.MaxEdges)
	weights := c.UpTo(weightsSomeFree)
	s.Units = f.readUnits(c)
	longest := graph.Weight(c.Number(uint64(graph.MaxWeight)))
	c.Require(nodes > 0 && (weights != weightsNone || longest == graph.Weight(nodes-1) && len(s.Units.Measures) == 1))
	var zones []int32
	if f.Version < Sections {
		s.Units.Measures[0].Rounded = longest > graph.MaxNarrow/10 // there was no room for another decimal
		longest = oldLongest(longest, nodes)
	} else {
		zones = readZones(c, nodes)
	}
	p := f.newPieces(s.Units, graph.Outline{
		Nodes: nodes, Symmetric: !directed && zones == nil,
		Weighted: weights != weightsNone, Free: weights == weightsSomeFree,
		Longest: longest, AlongBits: s.Units.AlongBits,
	})
	s.Moves = p
	s.Names = p.readNameKind(c, nodes-len(zones))
	if c.Bad || !p.complete() {
		return errSpace
	}
	s.Sites = space.ZoneSites(s.Names, zones)
	if roads := s.Roads(); roads != nil {
		s.Sites = roads
	}
	f.Space, f.Numbering = s, p.numbering()
	return p.keepNames()
}

func appendUnits(b []byte, u space.Units) []byte {
	b = wire.AppendNumber(b, len(u.Measures))
	for _, m := range u.Measures {
		b = wire.AppendNumber(wire.AppendText(b, m.Name), m.Decimals)
		b = append(b, 0)
		if m.Rounded {
			b[len(b)-1] = 1
		}
	}
	return wire.AppendNumber(b, u.AlongBits)
}

func (f *File) readUnits(c *wire.Cursor) space.Units {
	if f.Version < Sections {
		return space.Units{Measures: []space.Measure{{Name: space.FirstMeasure, Decimals: c.UpTo(space.MaxDecimals)}}}
	}
	u := space.Units{Measures: make([]space.Measure, c.UpTo(2))}
	for i := range u.Measures {
		u.Measures[i] = space.Measure{Name: c.Text(), Decimals: c.UpTo(space.MaxDecimals), Rounded: c.UpTo(1) == 1}
	}
	u.AlongBits = c.UpTo(62 * (len(u.Measures) - 1))
	return u
}

func appendZones(b []byte, zones []int32) []byte {
	b = wire.AppendNumber(b, len(zones))
	next := int32(0)
	for _, v := range zones {
		b, next = wire.AppendNumber(b, int(v-next)), v+1
	}
	return b
}

// readZones is given the number of nodes, which has a copy of each zone in it.
func readZones(c *wire.Cursor, nodes int) (zones []int32) {
	count, next := c.Count(), 0
	for range count {
		v := next + c.UpTo(nodes-count-1-next)
		zones, next = append(zones, int32(v)), v+1
	}
	return zones
}
