package container

import (
	"encoding/binary"
	"math"
	"strings"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/move"
	"example.com/hoptable/internal/space"
	"example.com/hoptable/internal/wire"
)

func appendRule(b []byte, rule *space.Rule) []byte {
	b = wire.AppendNumber(b, len(rule.Variables))
	for _, v := range rule.Variables {
		b = binary.AppendUvarint(wire.AppendText(b, v.Name), uint64(v.Lo))
		b = binary.AppendUvarint(b, uint64(v.Hi-v.Lo+1))
	}
	b = wire.AppendText(b, strings.Join(rule.Texts, ", "))
	return binary.AppendUvarint(b, uint64(rule.Outline().Longest))
}

func (f *File) readRule(c *wire.Cursor) (err error) {
	var variables move.Range
	if f.Version < Sections {
		variables = append(variables, readVariable(c, "x"))
	} else {
		for range c.UpTo(move.MaxVariables) {
			variables = append(variables, readVariable(c, c.Text()))
		}
	}
	f.Space, err = space.NewPuzzle(variables, c.Text())
	if err != nil || f.Space.Moves.Outline().Wide || f.Kind != Tiles {
		return errSpace
	}
	outline := f.Space.Moves.Outline()
	if f.Version >= Sections { // the tiles are packed by the writer's bound, which may not be ours
		longest := graph.Weight(c.Number(uint64(graph.MaxWeight)))
		c.Require(outline.Weighted || longest == outline.Longest)
		outline.Longest = longest
	}
	f.Numbering = NewNumbering(outline.Nodes, nil)
	return nil
}

func readVariable(c *wire.Cursor, name string) move.Variable {
	lo, n := int64(c.Number(math.MaxUint64)), c.UpTo(space.MaxStates)
	return move.Variable{Name: name, Lo: lo, Hi: lo + int64(n) - 1}
}
