package graphfile

import (
	"slices"
	"strings"

	"example.com/hoptable/internal/records"
)

// exportCorner is the first cell of a matrix that the export command writes. In
// that, -1 is no edge, and 0 is a distance like any other.
const exportCorner = "source"

// readMatrix reads a row for each source and a column for each target. Without
// names, the nodes are numbered from 0.
func (r *reader) readMatrix() {
	m, ok := r.findMatrix()
	switch {
	case !ok:
		r.refusef("a matrix is a table of numbers, with the same names for its rows and its columns, or none")
	case !records.IsDistinct(m.names) || slices.Contains(m.names, ""):
		r.failAt(r.body[len(m.titles)], "every column needs a name of its own")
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
			columns[i] = r.node(m.name(m.names[i]))
		case !m.labelled:
			columns[i] = r.nodes.number(int64(i))
		default:
			columns[i] = ^node(i) // the labels of the rows are words, and will come in this order
		}
	}
	seen, triangle := map[node]bool{}, m.isTriangle()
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
			label := field(cells, 0)
			if m.names != nil && !r.nodes.has(m.name(label)) || m.names == nil && isCell(label) {
				r.failf("no column is called %s: a matrix has the same names for its rows and its columns",
					records.Quote(label))
			}
			from, row = r.node(m.name(label)), cells[min(1, len(cells)):]
		}
		full := m.delimiter.IsSpace() || strings.Count(r.line.Text, string(m.delimiter))+1 < m.n+len(cells)-len(row)
		switch {
		case len(seen) == m.n:
			r.failf("the matrix is not square: it has %d columns, and more rows; for an edge list, use %v",
				m.n, optEdgeList)
		case seen[from]:
			r.failf("two rows have the same name")
		case len(row) > m.n || len(row) < m.n && full && !triangle:
			r.failf("the row has %d cells, and the matrix %d columns", len(row), m.n)
		default:
			seen[from] = true
			m.readRow(r, from, row, columns)
		}
	}
	if len(seen) < m.n {
		r.refusef("the matrix is not square: it has %d columns and %d rows, and may be cut short; "+
			"for an edge list, use %v", m.n, len(seen), optEdgeList)
	}
	m.linkZeros(r)
	if triangle && r.opts.Directed == Auto {
		r.refusef("only one half of the matrix is filled in: choose with %v or %v", optUndirected, optDirected)
	}
	if _, lopsided := r.edges[unsaid].lopsided(); lopsided {
		r.said[oneWay], r.why = m.first, "as the matrix is not symmetric"
	} else {
		r.doubled, r.why = true, "as the matrix is symmetric"
	}
	r.notef("read as an adjacency matrix")
}

// name takes off the formula guard that export puts on.
func (m *matrix) name(cell string) string {
	if bare, guarded := m.delimiter.Unguard(cell); guarded && m.corner == exportCorner {
		return bare
	}
	return cell
}

// isTriangle reports whether the first rows are blank on one side of the diagonal, and full on the other.
func (m *matrix) isTriangle() bool {
	lower, upper := m.n > 2, m.n > 2
	for i, row := range m.cells {
		for j := 0; j < m.n && (lower || upper); j++ {
			blank := field(row, j) == "" || records.IsMissing(field(row, j))
			lower, upper = lower && (i == j || blank == (j > i)), upper && (i == j || blank == (j < i))
		}
	}
	return lower || upper
}

// linkZeros adds the edges of cost 0, if the matrix is known to have another mark for none.
func (m *matrix) linkZeros(r *reader) {
	if len(m.zeros) > 0 && !m.unreached && r.opts.NoEdge == nil {
		r.refusef("a cell of 0 could be no edge, or a distance as export writes it: choose with %v or %v",
			optNoEdge.With("0"), optNoEdge.With("-1"))
	}
	for _, e := range m.zeros {
		r.link(e.from, e.to, unsaid, cost{})
	}
}

func (m *matrix) readRow(r *reader, from node, row []string, columns []node) {
	for i, cell := range row {
		switch {
		case r.isMark(cell):
		case m.corner == exportCorner && (cell == "-1" || cell == "inf"):
			m.unreached = true
		case m.corner == exportCorner && cell == "0" && from != columns[i] && r.weight.wanted:
			m.zeros = append(m.zeros, edge{from: from, to: columns[i]})
		case isNoEdge(cell):
		case !isCell(cell):
			r.failf("the cell %s is not a number", records.Quote(cell))
		case cell[0] == '-':
			r.failf("the cell %s is negative: where there is no edge, write 0 or nothing, or give the mark to %v",
				records.Quote(cell), optNoEdge)
		case !r.weight.wanted && isBit(cell): // no weight to miss
			r.link(from, columns[i], unsaid, hop)
		default:
			r.link(from, columns[i], unsaid, r.cost(cell))
		}
	}
}
