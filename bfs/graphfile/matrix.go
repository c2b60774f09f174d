package graphfile

import (
	"strings"

	"example.com/hoptable/internal/records"
)

// readMatrix reads a row for each source and a column for each target. Without
// names, the nodes are numbered from 0.
func (r *reader) readMatrix() {
	m, ok := r.findMatrix()
	switch {
	case !ok:
		r.refusef("a matrix is a table of numbers, with the same names for its rows and its columns, or none")
	case !isDistinct(m.names):
		r.refusef("two columns have the same name")
	}
	if r.err != nil {
		return
	}
	for _, title := range m.titles {
		r.noteDropped(title, "a title")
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
	r.notef("read as an adjacency matrix, in which 0 is no edge; if it is an edge list, use --graph-format edgelist")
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
