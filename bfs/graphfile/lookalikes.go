package graphfile

import (
	"slices"
	"strings"

	"example.com/hoptable/internal/records"
)

// refuseLookalikes makes sure that an edge list looks like one, unless the user
// has said that it is.
func (l *edgeList) refuseLookalikes() {
	rows := l.Rows
	if len(rows) > 1 && l.Names == nil && l.opts.Header == Auto && !l.konect && l.startsOddly() {
		l.refusef("the first line could be an edge, a title or a header: choose with %v or %v", optNoHeader, optHeader)
	}
	if l.opts.Format == EdgeList || l.opts.Columns != "" || len(rows) == 0 {
		return
	}
	const overrule = "; if it is an edge list as it stands, use %v"
	sources, targets := records.Cells(rows, l.Source), records.Cells(rows, l.Target)
	switch {
	case l.isTGF():
		l.refusef(tgf+overrule, optEdgeList)
	case every(sources, opens) || every(targets, endsInMark):
		l.refusef("the names are wrapped in the brackets or punctuation of a list: "+
			"remove them, to leave two names a line"+overrule, optEdgeList)
	case slices.ContainsFunc(targets, isList) && !slices.ContainsFunc(sources, isList):
		l.refusef("the second node looks like a list of nodes: put one edge on each line, or use %v"+overrule,
			optFormat.With(string(AdjacencyList)), optEdgeList)
	case l.isCrossTable() || l.isExport():
		l.refusef("this looks like a matrix with other names for its rows than for its columns: "+
			"give them the same, or save it as an edge list"+overrule, optEdgeList)
	case l.bare && l.Width > 2 && (every(targets, isArrow) || isTyped(sources, targets, records.Cells(rows, 2))):
		l.refusef("the second column could be an arrow or a type, and the third a node: "+
			"choose with %v 1,3 or 1,2, or use %v", optColumns, optFormat.With(string(SIF)))
	}
}

// isTyped knows the columns of "1 likes 2": words between whole numbers.
func isTyped(first, second, third []string) bool {
	return every(first, records.IsDigits) && every(third, records.IsDigits) &&
		!slices.ContainsFunc(second, records.IsNumber)
}

// startsOddly knows first rows that may be no edges: the numbers that pandas
// gives to columns, a column's name above numbers, and two words above longer rows.
func (l *edgeList) startsOddly() bool {
	first, rest := l.Rows[0], l.Rows[1:]
	strange := !records.Overlap(first[:min(2, len(first))], slices.Concat(rest...))
	numbered := first[0] == "0" && records.IsSequence(first) && !l.Delimiter.IsSpace()
	named := (records.Side(first[0]) >= 0 || records.IsID(first[0])) && records.AreNumbers(records.Cells(rest, 0))
	isLonger := func(row []string) bool { return len(row) > 2 }
	titled := len(first) == 2 && !records.IsNumber(first[0]) && every(rest, isLonger)
	return numbered && len(first) > 2 || strange && (numbered || named || titled)
}

// opens knows the start of "(1, 2)".
func opens(name string) bool {
	return strings.IndexAny(name, "([{<") == 0 && countAny(name, "([{<") > countAny(name, ")]}>")
}

// endsInMark knows the end of "1 2;".
func endsInMark(name string) bool { return strings.TrimRight(name, ",;") != name }

func isArrow(name string) bool { return strings.Trim(name, "<->=:→") == "" }

// isList knows "[b, c]" and "2,3,4".
func isList(name string) bool {
	if strings.HasPrefix(name, "[") && strings.HasSuffix(name, "]") {
		return strings.Contains(name, ",")
	}
	numbers := name != "" && strings.Trim(name, "0123456789,;| ") == "" && !records.IsDigits(name)
	return numbers && (!records.IsQuantity(name) || records.IsNumber(name))
}

// isExport knows what the export command writes for some targets: their names
// beside its corner, and below them distances, of which a node's own is 0.
func (l *edgeList) isExport() bool {
	top, rows := l.Names, l.Rows
	if top == nil {
		top, rows = rows[0], rows[1:]
	} else if len(top) < 4 && records.AreNumbers(records.Cells(rows, 0)) {
		return false // numbers on both sides, under a word, are nodes
	}
	if field(top, 0) != exportCorner || len(rows) == 0 || l.Delimiter.IsSpace() || l.opts.Header != Auto ||
		(records.Columns{}).AreIn(top) || slices.ContainsFunc(top, records.Called("weight", "cost")) {
		return false
	}
	return every(rows, func(row []string) bool {
		own := slices.Index(top, row[0])
		return len(row) == len(top) && every(row[1:], records.IsNumber) && (own < 0 || row[own] == "0")
	})
}

// isCrossTable knows rows of a label and then only numbers, under names that say
// nothing of nodes: 0s and 1s, or a square with an empty diagonal.
func (l *edgeList) isCrossTable() bool {
	rows := l.Rows
	ofNodes := l.Name(0) != "" && (records.Columns{}).AreIn(l.Names) || records.IsHeader(l.Header.Text)
	if len(rows) < 2 || ofNodes || !records.IsDistinct(records.Cells(rows, 0)) ||
		!every(rows, func(row []string) bool { return len(row) > 3 && every(row[1:], isCell) }) {
		return false
	}
	return len(rows) == l.Width-1 && isHollow(rows, 1) ||
		every(rows, func(row []string) bool { return every(row[1:], isBit) })
}
