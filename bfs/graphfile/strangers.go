package graphfile

import (
	"slices"
	"strings"

	"example.com/hoptable/internal/records"
)

// strangers are kinds of text that are not read, and that might pass for an edge
// list. Archives and workbooks are refused as the text is decoded.
var strangers = []struct{ extensions, signature, reason string }{
	{"", `version https://git-lfs`, "this is a Git LFS pointer, not the file itself: run git lfs pull, or download the raw file"},
	{".html .htm", `<!doctype html|<html|<head>|<table`, "this is an HTML page, not a graph: download the raw file"},
	{".json .jsonl .geojson .cyjs", `[\[{]\s*(?:"[^"]*"\s*:|[\[{\r\n])`,
		"this is JSON, which has no one form for graphs: save the graph as GraphML, or as CSV with the columns source,target"},
	{".tntp", `<number of (?:zones|nodes|links)>`, "this is a TNTP file: save its links as CSV with the columns source,target and any weights"},
	{".tgf", "", tgf},
	{".gdf", `nodedef>`, "this is a GDF file: " + convert},
	{".dl", `dl[\s,]+n\s*=`, "this is a UCINET DL file: " + convert},
	{".scen", "", "this is a scenario, a list of pairs: give it to query with -i, and its map with --graph"},
}

const (
	convert = "save the graph as GraphML, or as an edge list"
	tgf     = "this is a TGF file: " + convert + ", which is the part below its # line"
)

func (r *reader) refuseStrangers() {
	if r.opts.Format == EdgeList {
		return
	}
	for _, s := range strangers {
		named := r.opts.Format == "" && slices.Contains(strings.Fields(s.extensions), extension(r.in.Name()))
		if named || s.signature != "" && r.begins(`<!--(?s:.*?)-->`, s.signature) {
			r.refusef("%s", s.reason)
		}
	}
	if r.opts.Format == "" && r.begins("", `<\?xml`) && r.begins(xmlProlog, `<[a-z]`) && !r.isGraphML() && !r.isGEXF() {
		r.refusef("this XML is neither GraphML nor GEXF: %s", convert)
	}
}

// isTGF looks for a list of nodes, a line with # alone, and edges between those nodes.
func (r *reader) isTGF() bool {
	nodes, edges, below := map[string]bool{}, 0, false
	for _, line := range r.top {
		switch fields := strings.Fields(line.Text); {
		case len(fields) == 1 && fields[0] == "#" && len(nodes) > 0:
			below = true
		case !line.IsRecord():
		case !below && !nodes[fields[0]]:
			nodes[fields[0]] = true
		case below && len(fields) > 1 && nodes[fields[0]] && nodes[fields[1]]:
			edges++
		default:
			return false
		}
	}
	return edges > 0
}

// refuseLookalikes makes sure that an edge list looks like one, unless the user
// has said that it is. first is its first record if that may be a header, and
// rows are the next ones.
func (l *edgeList) refuseLookalikes(first []string, rows [][]string) {
	if l.opts.Format == EdgeList || l.opts.Columns != "" || len(rows) == 0 {
		return
	}
	const overrule = "; if it is an edge list as it stands, use --graph-format edgelist"
	switch {
	case every(rows, func(row []string) bool { return isWrapped(row[l.Source], row[l.Target]) }):
		l.failf("the names are wrapped in the brackets or punctuation of a list: remove them, to leave two names a line" + overrule)
	case hasLists(l.rows(l.body), l.Source, l.Target):
		l.failf("the second node looks like a list of nodes: put one edge on each line, or use --graph-format adjlist" + overrule)
	case (l.unnamed || l.Source == 1 && !records.IsSource(field(l.titles, 1))) && isCrossTable(rows):
		l.failf("this looks like a matrix with other names for its rows than for its columns: give them the same, or save it as an edge list" + overrule)
	case !l.unnamed:
	case every(rows, func(row []string) bool { return len(row) > 2 && strings.Trim(row[1], "<->=:→") == "" }):
		l.failf("the second column is an arrow, not a node: choose the nodes with --columns 1,3")
	case every(rows, func(row []string) bool {
		return len(row) > 2 && records.IsDigits(row[0]) && !records.IsNumber(row[1]) && records.IsDigits(row[2])
	}) && (l.Width == 3 || slices.ContainsFunc(append(column(rows, 1), field(first, 1)), isInteraction)):
		l.failf("the nodes could be columns 1 and 2, or 1 and 3: choose with --columns, or use --graph-format sif")
	case len(first) > 2 && !slices.ContainsFunc(first, records.IsNumber) && !isMeasure(first[2]) && hasEdgeIDs(rows):
		l.failf("the first column could be nodes or the edges' ids: choose with --columns 1,2 or --columns 2,3")
	}
}

// isWrapped knows the ends of "(1, 2)" and "1 2;".
func isWrapped(source, target string) bool {
	return countAny(source[:1], "([{<") > 0 && countAny(source, "([{<") > countAny(source, ")]}>") || countAny(target[len(target)-1:], ",;") > 0
}

// hasLists knows targets such as "[b, c]" and "2,3,4", where no source is like that.
func hasLists(rows [][]string, source, target int) bool {
	if len(rows) > 1 && !strings.ContainsAny(rows[0][target], "[0123456789") {
		rows = rows[1:] // a header
	}
	sources, targets := column(rows, source), column(rows, target)
	bracketed := func(name string) bool { return name[0] == '[' && name[len(name)-1] == ']' }
	listed := func(name string) bool { return strings.Trim(name, "0123456789,;| ") == "" }
	return every(targets, bracketed) && !slices.ContainsFunc(sources, bracketed) ||
		every(sources, records.IsDigits) && every(targets, listed) && slices.ContainsFunc(targets, func(name string) bool {
			_, err := records.Integer(name, records.Space)
			return strings.ContainsAny(name, ",;| ") && err != nil
		})
}

// isCrossTable knows rows of a label and then only 0s and 1s, or a square with an empty diagonal.
func isCrossTable(rows [][]string) bool {
	if len(rows) < 2 || !isDistinct(column(rows, 0)) || !every(rows, func(row []string) bool { return len(row) > 3 }) {
		return false
	}
	return len(rows) == widest(rows)-1 && isHollow(rows, 1) || every(rows, func(row []string) bool { return every(row[1:], isBit) }) &&
		slices.ContainsFunc(rows, func(row []string) bool { return slices.Contains(row[2:], "0") })
}

// hasEdgeIDs reports whether columns 2 and 3 could be nodes, and column 1 counts
// the rows, or at least never repeats while the others meet.
func hasEdgeIDs(rows [][]string) bool {
	if len(rows) < 2 || !every(rows, func(row []string) bool { return len(row) > 2 && records.IsDigits(row[1]) && records.IsDigits(row[2]) }) {
		return false
	}
	ids, a, b := column(rows, 0), column(rows, 1), column(rows, 2)
	return isSequence(ids) || isDistinct(ids) && overlap(a, b)
}

// isMeasure knows the names that people give to a column of weights.
func isMeasure(name string) bool {
	key := records.Key(name)
	return slices.Contains([]string{"w", "d", "n", "km", "m"}, key) || slices.ContainsFunc(
		[]string{"weight", "cost", "len", "dist", "time", "minute", "second", "mile", "score", "count", "value", "rating", "capacity", "freq", "strength", "amount", "year", "date"},
		func(word string) bool { return strings.Contains(key, word) })
}
