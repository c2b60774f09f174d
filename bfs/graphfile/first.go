package graphfile

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/records"
)

// judgeFirst decides, with the rest of the graph in hand, whether the first
// record is an edge, a header or a line of counts.
func (g *reader) judgeFirst(form *edgeList) error {
	line := form.first
	counts, more := integers(strings.Map(func(r rune) rune {
		if strings.ContainsRune(`,;|"`, r) {
			return ' '
		}
		return r
	}, line.Text), 3)
	if len(counts) > 0 && !more && len(g.edges) > 0 {
		if done, err := g.judgeCounts(line, counts, form.Width); done || err != nil {
			return err
		}
	}
	if g.opts.Header == Yes {
		g.dropped(line, "a header")
		return nil
	}

	fields, _ := form.Delimiter.Split(line.Text, nil)
	known := slices.ContainsFunc(fields[:min(len(fields), max(form.Source, form.Target)+1)], g.has)
	_, familiar, _ := g.opts.Columns.Header(line.Text)
	numbered := len(g.names) > 0 && !slices.ContainsFunc(g.names, func(name string) bool { return !records.IsNumber(name) })
	wordsOnly := !slices.ContainsFunc(fields, records.IsNumber)
	edge, err := g.split(line, form, nil)
	namesWeight := err != nil && len(fields) == form.Width && form.Width > 2
	if !known && wordsOnly && len(g.edges) > 0 && (familiar || numbered || namesWeight) {
		g.dropped(line, "a header; if it is an edge, use --header no")
		return nil
	}
	if e := (*records.Error)(nil); errors.As(err, &e) {
		e.Reason += "; if the line is a title or a header, use --header yes"
	}
	if err != nil {
		return err
	}
	from, to := edge[form.Source], edge[form.Target]
	namesColumn := func(name string) bool {
		return slices.Contains([]string{"source", "target", "weight"}, records.Key(name))
	}
	if familiar && form.Source > form.Target || !known && g.opts.Header == Auto && slices.ContainsFunc(fields, namesColumn) {
		return g.in.Fatalf(line, "this could be a header or an edge: choose with --header yes or --header no")
	}
	if familiar || len(g.edges) > 0 && !known || numbered && (!records.IsNumber(from) || !records.IsNumber(to)) {
		g.notef("read line %d, %s, as an edge; if it is not one, use --header yes", line.Number, records.Quote(line.Text))
	}
	return g.edge(line, from, to)
}

func (g *reader) has(name string) bool {
	_, ok := g.states[name]
	return ok
}

// judgeCounts recognizes "NODES", "EDGES", "NODES EDGES" and "NODES NODES EDGES".
func (g *reader) judgeCounts(line records.Line, counts []int64, width int) (done bool, err error) {
	nodes, edges := counts[0], counts[len(counts)-1]
	haveNodes, haveEdges := int64(len(g.names)), int64(len(g.edges))
	if len(counts) == 3 && counts[1] != nodes {
		return false, nil
	}
	// A file may list both directions of the edges that it counts.
	edgesFit := edges == haveEdges || 2*edges == haveEdges && g.isSymmetric()
	first, fits := g.numberedWithin(nodes)
	switch {
	case len(counts) == 1 && edgesFit:
		g.dropped(line, "a count")
		return true, nil
	case len(counts) == 1 && (nodes == haveNodes || fits):
		g.dropped(line, "a count of nodes")
	case len(counts) > 1 && (g.opts.Header == Yes || edgesFit && (nodes == haveNodes || fits)):
		g.dropped(line, "counts of nodes and edges; if it is an edge, use --header no")
	case g.opts.Header == Yes:
		return false, nil
	case len(counts) != width || edgesFit && nodes > haveNodes || nodes == haveNodes && edges > nodes && !g.has(strconv.FormatInt(edges, 10)):
		return true, g.in.Fatalf(line, "this looks like counts, but %d nodes and %d edges follow: "+
			"the file may be cut short; use --header yes to drop the line, or --header no if it is an edge", haveNodes, haveEdges)
	default:
		if nodes == haveNodes || edgesFit || fits && edges > nodes {
			g.notef("read line %d, %s, as an edge; if it counts nodes and edges, use --header yes", line.Number, records.Quote(line.Text))
		}
		return false, nil
	}
	if fits && nodes > haveNodes {
		g.notef("added %d nodes without edges, to make the nodes %d..%d", nodes-haveNodes, first, first+nodes-1)
		for n := first; n < first+nodes && err == nil; n++ {
			_, err = g.node(line, strconv.FormatInt(n, 10))
		}
	}
	return true, err
}

// numberedWithin reports whether the nodes are all among 0..n-1, or else among
// 1..n, and n is not so far above their number as to be no count of them.
func (g *reader) numberedWithin(n int64) (first int64, ok bool) {
	if !g.has("0") {
		first = 1
	}
	if n > min(bfs.MaxStates, 100*int64(len(g.names))+100_000) {
		return first, false
	}
	return first, !slices.ContainsFunc(g.names, func(name string) bool {
		v, err := strconv.ParseInt(name, 10, 64)
		return err != nil || v < first || v >= first+n || strconv.FormatInt(v, 10) != name
	})
}

func (g *reader) isSymmetric() bool {
	listed := make(map[bfs.Edge]bool, len(g.edges))
	for _, e := range g.edges {
		listed[e] = true
	}
	return !slices.ContainsFunc(g.edges, func(e bfs.Edge) bool { return !listed[bfs.Edge{From: e.To, To: e.From}] })
}
