package graphfile

import (
	"slices"
	"strconv"
	"strings"

	"example.com/hoptable/internal/records"
)

// A matrix is the shape of an adjacency matrix, as its first lines show it.
type matrix struct {
	delimiter records.Delimiter
	first     int        // the number of the line of its first row
	names     []string   // of the columns, if it has a header
	labelled  bool       // each row begins with its name
	n         int        // columns
	cells     [][]string // of the first rows
}

// findMatrix returns the shape under which the first lines are a table of numbers.
func (r *reader) findMatrix() (m matrix, ok bool) {
	lines := r.sample()
	if isCounted(lines) {
		lines = lines[1:]
	}
	for _, d := range records.Delimiters {
		top := splitAll(lines[:min(len(lines), 1)], d)
		if widest(top) < 2 {
			continue
		}
		m = shapeOf(splitAll(lines[:min(len(lines), widest(top)+3)], d))
		if len(m.cells) > 0 && every(m.cells[0], isCell) {
			m.delimiter, m.first = d, lines[min(len(m.names), 1)].Number
			return m, true
		}
	}
	return m, false
}

func shapeOf(rows [][]string) matrix {
	top, below := rows[0], rows[1:]
	labels := column(below, 0)
	namedBy := func(names []string) bool {
		named := setOf(names)
		return len(labels) > 0 && isDistinct(labels) && every(labels, func(label string) bool { return named[label] && label != "" })
	}
	m := matrix{cells: below}
	switch {
	case namedBy(top[1:]) && !records.IsNumber(top[0]):
		m.names, m.labelled = top[1:], true
	case namedBy(top) && widest(below) == len(top)+1: // R leaves out the corner
		m.names, m.labelled = top, true
	case !slices.ContainsFunc(top, isCell), isSequence(top) && len(below) == len(top):
		m.names = top
	default:
		m.cells, m.labelled = rows, !slices.ContainsFunc(column(rows, 0), isCell)
	}
	if m.labelled {
		for i, row := range m.cells {
			m.cells[i] = row[1:]
		}
	}
	if m.n = len(m.names); m.n == 0 {
		m.n = widest(m.cells)
	}
	return m
}

func isCell(text string) bool { return text == "" || isQuantity(text) }

// isNoEdge knows 0, and the ways to write that there is no number.
func isNoEdge(cell string) bool {
	return strings.Trim(cell, "+-0.,eE") == "" || !strings.ContainsAny(cell, "0123456789") && isCell(cell)
}

func isBit(cell string) bool {
	value, err := strconv.ParseFloat(cell, 64)
	return cell == "" || err == nil && (value == 0 || value == 1)
}

// isMatrix tells a matrix from an edge list, which is a table of numbers too. It
// refuses a square that could be either.
func (r *reader) isMatrix() bool {
	m, ok := r.findMatrix()
	if !ok || !every(m.cells, func(row []string) bool { return every(row, isCell) }) {
		return false
	}
	rows := len(m.cells)
	square := rows == m.n || r.more && rows < m.n
	bits := every(m.cells, func(row []string) bool { return every(row, isBit) })
	hollow := true // no node is joined to itself
	for i, row := range m.cells {
		hollow = hollow && isNoEdge(field(row, i))
	}
	header, familiar, _ := records.Columns{}.Header(r.body[0].Text)
	switch {
	case !m.labelled && (familiar && (header.Certain || m.n < 5) || strings.EqualFold(field(m.names, 2), "weight")):
	case m.labelled && m.names != nil && !slices.ContainsFunc(m.names, records.IsNumber):
		return rows > 1
	case m.labelled && m.names != nil:
		return square && (m.n > 3 || hollow || bits) || m.n >= 5
	case square && m.n >= 3 && (bits || hollow), rows >= 3 && (bits && m.n >= 4 || hollow && m.n >= 5) && !m.labelled:
		return true
	case square && m.n >= 5:
		r.refusef("this square table could be an adjacency matrix or an edge list: choose with --graph-format matrix or --graph-format edgelist")
	}
	return false
}

// readMatrix reads a row for each source and a column for each target. Without
// names, the nodes are numbered from 0.
func (r *reader) readMatrix() {
	m, ok := r.findMatrix()
	switch {
	case !ok:
		r.refusef("a matrix is a table of numbers, with the same names for its rows and its columns, or none")
	case !isDistinct(m.names):
		r.failAt(r.body[0], "two columns have the same name")
	}
	columns := make([]node, m.n)
	for i := range columns {
		switch {
		case m.names != nil:
			columns[i] = r.node(m.names[i])
		case !m.labelled:
			columns[i] = r.nodes.number(int64(i))
		default:
			columns[i] = ^node(i) // the labels of the rows are words, and will come in this order
		}
	}
	seen := map[node]bool{}
	var cells []string
	for r.next() {
		if r.line.Number < m.first {
			continue
		}
		var err error
		if cells, err = m.delimiter.Split(r.line.Text, cells); err != nil {
			r.failf("%v", err)
			break
		}
		from, row := columns[min(len(seen), m.n-1)], cells
		if m.labelled {
			if label := field(cells, 0); m.names != nil && !r.nodes.has(label) || m.names == nil && isCell(label) {
				r.failf("no column is called %s: a matrix has the same names for its rows and its columns", records.Quote(label))
			}
			from, row = r.node(field(cells, 0)), cells[min(1, len(cells)):]
		}
		switch full := m.delimiter.IsSpace() || strings.Count(r.line.Text, string(m.delimiter))+1 < m.n+len(cells)-len(row); {
		case len(seen) == m.n:
			r.failf("the matrix is not square: it has %d columns, and more rows; for an edge list, use --graph-format edgelist", m.n)
		case seen[from]:
			r.failf("two rows have the same name")
		case len(row) > m.n || len(row) < m.n && full:
			r.failf("the row has %d cells, and the matrix %d columns", len(row), m.n)
		default:
			seen[from] = true
			r.readRow(from, row, columns)
		}
	}
	if len(seen) < m.n {
		r.refusef("the matrix is not square: it has %d columns and %d rows, and may be cut short; for an edge list, use --graph-format edgelist", m.n, len(seen))
	}
	if _, lopsided := r.edges[unsaid].lopsided(); lopsided {
		r.said[oneWay], r.why = m.first, "as the matrix is not symmetric"
	} else {
		r.doubled, r.why = true, "as the matrix is symmetric"
	}
	r.notef("read as an adjacency matrix, in which 0 is no edge")
}

func (r *reader) readRow(from node, row []string, columns []node) {
	for i, cell := range row {
		switch {
		case isNoEdge(cell):
		case !isCell(cell):
			r.failf("the cell %s is not a number", records.Quote(cell))
		case cell[0] == '-':
			r.failf("the cell %s is negative: where there is no edge, write 0 or nothing", records.Quote(cell))
		case !r.weighted && isBit(cell): // no weight to miss
			r.link(from, columns[i], unsaid, 1)
		default:
			r.link(from, columns[i], unsaid, r.cost(cell))
		}
	}
}
