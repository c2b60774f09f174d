package graphfile

import (
	"slices"
	"strconv"
	"strings"

	"example.com/hoptable/internal/records"
)

// judgeFirst decides, with the rest of the graph in hand, whether the first
// record, which is the current line, is counts, a header or an edge.
func (l *edgeList) judgeFirst() {
	switch {
	case l.judgeCounts():
	case l.opts.Header == Yes:
		l.noteDropped(l.line, "a header")
	default:
		l.judgeHeader()
	}
}

func (l *edgeList) judgeHeader() {
	columns, _ := records.ParseColumns(l.opts.Columns)
	_, familiar, _ := columns.Header(l.line.Text)
	cells, _ := l.Delimiter.Split(l.line.Text, nil)
	if every(strings.Fields(l.line.Text), records.IsNumber) {
		cells, _ = l.cut(l.line.Text, nil)
	}
	edge, err := l.split(l.line.Text, nil)
	var (
		known       = slices.ContainsFunc(cells[:min(len(cells), max(l.Source, l.Target)+1)], l.nodes.has)
		stranger    = l.listed > 0 && !known // none of its names is a node elsewhere
		numbered    = l.nodes.len > 0 && every(l.nodes.words, records.IsNumber)
		namesWeight = len(cells) == l.Width && l.Width > 2 && (err != nil || l.weighted && !isQuantity(l.weight(edge)))
		namesColumn = slices.ContainsFunc(cells, func(cell string) bool {
			return slices.Contains([]string{"source", "target", "weight"}, records.Key(cell))
		})
	)
	switch {
	case stranger && !slices.ContainsFunc(cells, records.IsNumber) && (familiar || numbered || namesWeight):
		l.noteDropped(l.line, "a header; if it is an edge, use --header no")
	case err != nil:
		l.failf("%v; if the line is a title or a header, use --header yes", err)
	case stranger && len(edge) != l.Width && !l.widths[min(len(edge)-2, 1)]:
		l.failf("this could be a title, counts or an edge unlike the others: choose with --header yes or --header no")
	case familiar && l.Source > l.Target, namesColumn && !known:
		l.failf("this could be a header or an edge: choose with --header yes or --header no")
	case familiar, stranger, numbered && (!records.IsNumber(edge[l.Source]) || !records.IsNumber(edge[l.Target])):
		l.notef("read line %d, %s, as an edge; if it is not one, use --header yes", l.line.Number, records.Quote(l.line.Text))
		fallthrough
	default:
		l.readEdge()
	}
}

// judgeCounts reports whether the line is "NODES", "EDGES", "NODES EDGES" or "NODES NODES EDGES".
func (l *edgeList) judgeCounts() bool {
	counts := parseCounts(l.line.Text)
	// Where the comments have the counts, as KONECT's do, the first record does not.
	commented := l.promised == l.listed+1 || l.konect && len(counts) == l.Width && len(l.nodes.words) == 0
	if counts == nil || l.listed == 0 || commented && len(counts) > 1 && l.opts.Header == Auto {
		return false
	}
	nodes, edges, have := counts[0], counts[len(counts)-1], int64(l.nodes.len)
	first, spanned := l.spannedBy(nodes)
	nodesFit := nodes == have || spanned
	edgesFit := edges == l.listed
	if 2*edges == l.listed { // a file may list both directions of the edges that it counts
		_, lopsided := l.edges[unsaid].lopsided()
		edgesFit = !lopsided
	}
	lone := len(counts) == 1
	switch {
	case lone && edgesFit:
		l.noteDropped(l.line, "a count")
		return true
	case lone && nodesFit:
		l.noteDropped(l.line, "a count of nodes")
	case !lone && (l.opts.Header == Yes || edgesFit && nodesFit):
		l.noteDropped(l.line, "counts of nodes and edges; if it is an edge, use --header no")
	case l.opts.Header == Yes:
		return false
	case lone, len(counts) != l.Width && (nodesFit || edgesFit) && edges >= l.listed && !l.widths[len(counts)-2],
		edgesFit && nodes > have, nodes == have && edges > nodes && !l.nodes.has(strconv.FormatInt(edges, 10)):
		l.failf("this looks like counts, but %d nodes and %d edges follow: "+
			"the file may be cut short; use --header yes to drop the line, or --header no if it is an edge", have, l.listed)
		return true
	default:
		if nodes == have || edgesFit || spanned && edges > nodes {
			l.notef("read line %d, %s, as an edge; if it counts nodes and edges, use --header yes", l.line.Number, records.Quote(l.line.Text))
		}
		return false
	}
	if spanned && nodes > have {
		l.notef("added %d nodes without edges, to make the nodes %d..%d", nodes-have, first, first+nodes-1)
		l.addNumbers(first, nodes)
	}
	return true
}

func parseCounts(text string) (counts []int64) {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(" \t\u00a0,;|\"", r) }) {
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
