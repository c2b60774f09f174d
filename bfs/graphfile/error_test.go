package graphfile

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"example.com/hoptable/bfs"
)

func TestErrorsHaveFields(t *testing.T) {
	for _, c := range []struct {
		name, text string
		opts       Options
		line       int
		options    []Option
		wraps      error
	}{
		{text: "p q\nq p\nq r\n", options: []Option{optDirected, optUndirected}},
		{text: "p,q\nq,NULL\n", line: 2, options: []Option{optNoEdge, optExactNames}},
		{text: "a b c\nb c d\n", opts: Options{Format: EdgeList, Header: No}, line: 1,
			options: []Option{optColumns, optFormat, optHeader}},
		{name: "g.dot", text: "1 2\n", line: 1, options: []Option{optEdgeList}},
		{name: "g.dot", text: "graph { a -> b }", line: 1},
		{text: "p q 1e-12\nq r 1e9\n", opts: weighted, options: []Option{optDecimals}, wraps: bfs.ErrTooFar},
		{text: "<osm>", wraps: ErrOpenStreetMap},
		{name: "a.scen", text: "version 1\n", wraps: ErrScenario},
	} {
		_, _, err := Read(c.name, strings.NewReader(c.text), c.opts)
		e, ok := errors.AsType[*Error](err)
		switch {
		case !ok || !errors.Is(err, bfs.ErrSpace) || c.wraps != nil && !errors.Is(err, c.wraps):
			t.Errorf("%q gives another kind of error: %v", c.text, err)
		case e.File != c.name || e.Line != c.line || !slices.Equal(e.Options, c.options):
			t.Errorf("%q gives %+v", c.text, *e)
		}
	}
}

func TestSpellLeavesTheFilesWordsAlone(t *testing.T) {
	spell := func(o Option) string { return "<" + o.String() + ">" }
	check(t, []sample{
		{text: "from,to\np,q\n", opts: Options{Spell: spell, Weight: "Options.Weight"},
			note: `no column is called "Options.Weight": give <Weight> a name`},
		{text: "p q 2\n", opts: Options{Spell: spell, Directed: Yes}, graph: "p>q",
			note: "as <Directed> says; dropped the weights, so distances are hops: <Weighted> keeps them"},
	})
}
