package graphfile

import (
	"slices"
	"strconv"
	"strings"

	"example.com/hoptable/internal/records"
)

// This file judges an edge list's first line, with the rest of the graph in hand.

// judgeHeader takes a header such as "node1 node2" as an edge after all, if its
// names have turned out to be nodes.
func (l *edgeList) judgeHeader() {
	l.line = l.Header
	switch {
	case l.line.Number == 0:
	case l.opts.Header == Yes, l.opts.Columns != "", records.IsHeader(l.line.Text),
		!l.nodes.has(l.Name(l.Source)) && !l.nodes.has(l.Name(l.Target)),
		l.mark >= 0, records.HasName(l.Names, l.weight.name), l.along.wanted && records.HasName(l.Names, l.along.name),
		slices.ContainsFunc(l.Names, records.IsAmount) && len(l.Names) > 2:
		l.noteDropped(l.line, "a header")
	case len(l.Names) != 2 || l.Source != 0 || len(l.Titles) > 0:
		l.failf("this could be a header or an edge: choose with %v or %v", optHeader, optNoHeader)
	default:
		l.Names, l.natural, l.notes = nil, false, nil
		l.readEdge()
	}
}

// judgeFirst reads a first line that was held back. Two words that no other edge
// has, in a graph whose other edges meet, may as well be a header.
func (l *edgeList) judgeFirst(line records.Line) {
	l.line = line
	switch {
	case parseCounts(line.Text) != nil:
		if l.takeCounts(line) {
			return
		}
	case !slices.ContainsFunc(l.Rows[0], l.nodes.has) && 2*l.rows > int64(l.nodes.len):
		l.failf("this could be a header or an edge: choose with %v or %v", optHeader, optNoHeader)
	}
	l.readEdge()
}

// takeCounts reports whether a line is "NODES", "EDGES", "NODES EDGES" or "NODES
// NODES EDGES". It refuses one that may be, but does not fit the file.
func (l *edgeList) takeCounts(line records.Line) bool {
	counts := parseCounts(line.Text)
	lone := len(counts) == 1
	if !lone && (l.konect || l.promised == l.rows+1) { // the comments have the counts
		return false
	}
	nodes, edges, have := counts[0], counts[len(counts)-1], int64(l.nodes.len)
	first, spanned := l.spannedBy(nodes)
	nodesFit, edgesFit := nodes == have || spanned, edges == l.rows
	if 2*edges == l.rows { // a file may list both directions of the edges that it counts
		_, lopsided := l.edges[unsaid].lopsided()
		edgesFit = !lopsided
	}
	switch {
	case lone && edgesFit:
		spanned = false
	case nodesFit && (lone || edgesFit):
	case lone, edgesFit && nodes > have, edges > l.rows && (nodes == have || spanned && edges > nodes+1):
		l.failf("this looks like counts, but %d nodes and %d edges follow: "+
			"the file may be cut short; use %v to drop the line, or %v if it is an edge",
			have, l.rows, optHeader, optNoHeader)
	default:
		return false
	}
	l.noteDropped(line, "counts")
	if spanned && nodes > have {
		l.notef("added %d nodes without edges, to make the nodes %d..%d", nodes-have, first, first+nodes-1)
		l.addNumbers(first, nodes)
	}
	return true
}

func parseCounts(text string) (counts []int64) {
	isSeparator := func(r rune) bool { return strings.ContainsRune(" \t\u00a0,;|\"", r) }
	for word := range strings.FieldsFuncSeq(text, isSeparator) {
		n, err := strconv.ParseUint(word, 10, 62)
		if err != nil || len(counts) == 3 {
			return nil
		}
		counts = append(counts, int64(n))
	}
	if len(counts) == 3 && counts[0] != counts[1] {
		return nil
	}
	return counts
}

// spannedBy reports whether the nodes are all among 0..n-1, or else among 1..n,
// and n is not so far above their number as to be no count of them.
func (l *edgeList) spannedBy(n int64) (first int64, ok bool) {
	least, last, ok := l.nodes.span()
	first = min(least, 1)
	return first, ok && last < first+n && n <= min(maxNumber, 100*int64(l.nodes.len)+100_000)
}
