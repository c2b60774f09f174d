package graphfile

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"example.com/hoptable/internal/records"
)

// A matrix is the shape of an adjacency matrix, as its first lines show it.
type matrix struct {
	delimiter records.Delimiter
	titles    []records.Line
	first     int      // the number of the line of its first row
	names     []string // of the columns, if it has a header
	labelled  bool     // each row begins with its name
	corner    string
	n         int        // columns
	cells     [][]string // of the first rows

	// What a matrix that export may have written has shown so far.
	zeros     []edge // off the diagonal
	unreached bool   // a cell is -1
}

// findMatrix returns the shape under which the first lines are a table of
// numbers. A count may stand above it, or titles if it has names on both sides.
func (r *reader) findMatrix() (m matrix, ok bool) {
	sample := r.sample()
	if isCounted(sample) {
		sample = sample[1:]
	}
	for titles := range min(len(sample), 4) {
		lines := sample[titles:]
		for _, d := range records.Delimiters {
			width := d.Width(lines[0].Text)
			inLast := d.IsSpace() || strings.ContainsRune(lines[len(lines)-1].Text, rune(d))
			if width < 2 && r.opts.Format != Matrix || !inLast || len(d.SplitAll(lines[:1])) == 0 {
				continue
			}
			m = shapeOf(d.SplitAll(lines[:min(len(lines), max(width+3, 200))]))
			startsWithCells := titles == 0 && len(m.cells) > 0 && every(m.cells[0], isCell)
			if startsWithCells || m.isNamed() && mostly(slices.Concat(m.cells...), isCell) {
				m.delimiter, m.titles, m.first = d, sample[:titles], lines[min(len(m.names), 1)].Number
				return m, true
			}
		}
	}
	return m, false
}

// isCounted reports whether a lone number stands above wider lines.
func isCounted(lines []records.Line) bool {
	isRow := func(line records.Line) bool { return strings.ContainsAny(strings.TrimSpace(line.Text), " \t,;|") }
	return len(lines) > 1 && len(parseCounts(lines[0].Text)) == 1 && lines[0].Text[0] != '0' &&
		every(lines[1:], isRow)
}

// isNamed reports whether words on both sides show that this is meant as a
// matrix, even if it has faults.
func (m *matrix) isNamed() bool {
	return m.labelled && m.names != nil && len(m.cells) > 1 && !slices.ContainsFunc(m.names, records.IsNumber)
}

func shapeOf(rows [][]string) matrix {
	top, below := rows[0], rows[1:]
	labels := records.Cells(below, 0)
	namedBy := func(names []string) bool {
		named := map[string]bool{}
		for _, name := range names {
			named[strings.ToLower(name)] = true
		}
		distinct := len(slices.Compact(slices.Sorted(slices.Values(labels))))
		isName := func(label string) bool { return label != "" && named[strings.ToLower(label)] }
		return 2*distinct > len(labels)+1 && mostly(labels, isName)
	}
	m := matrix{cells: below}
	switch {
	case namedBy(top[1:]) && !records.IsNumber(top[0]):
		m.corner, m.names, m.labelled = top[0], top[1:], true
	case namedBy(top) && widest(below) == len(top)+1: // R leaves out the corner
		m.names, m.labelled = top, true
	case !slices.ContainsFunc(top, isCell), records.IsSequence(top) && len(below) == len(top):
		m.names = top
	default:
		m.cells, m.labelled = rows, !slices.ContainsFunc(records.Cells(rows, 0), isCell)
	}
	if m.labelled {
		for i, row := range m.cells {
			m.cells[i] = row[1:]
		}
	}
	m.n = cmp.Or(len(m.names), widest(m.cells))
	return m
}

func isCell(text string) bool { return text == "" || records.IsQuantity(text) }

// isNoEdge knows 0, and the ways to write that there is no number.
func isNoEdge(cell string) bool {
	return strings.Trim(cell, "+-0.,eE") == "" || !strings.ContainsAny(cell, "0123456789") && isCell(cell)
}

func isBit(cell string) bool {
	value, err := strconv.ParseFloat(cell, 64)
	return cell == "" || err == nil && (value == 0 || value == 1)
}

// isHollow reports whether there is no edge on the diagonal that starts in the given column.
func isHollow(rows [][]string, first int) bool {
	for i, row := range rows {
		if !isNoEdge(field(row, first+i)) {
			return false
		}
	}
	return true
}

// isMirrored reports whether a square of three is symmetric.
func isMirrored(c [][]string) bool {
	return field(c[0], 1) == field(c[1], 0) && field(c[0], 2) == field(c[2], 0) && field(c[1], 2) == field(c[2], 1)
}

func widest(rows [][]string) (width int) {
	for _, row := range rows {
		width = max(width, len(row))
	}
	return width
}

func mostly(cells []string, holds func(string) bool) bool {
	return 2*len(slices.DeleteFunc(slices.Clone(cells), holds)) < len(cells)
}

// isMatrix tells a matrix from an edge list, which is a table of numbers too. It
// refuses a square that could be either.
func (r *reader) isMatrix() bool {
	m, ok := r.findMatrix()
	if !ok || m.isNamed() || !every(slices.Concat(m.cells...), isCell) {
		return ok && m.isNamed()
	}
	rows := len(m.cells)
	square := rows == m.n || r.more && rows < m.n
	bits, hollow := every(slices.Concat(m.cells...), isBit), isHollow(m.cells, 0)
	switch {
	case r.begins("", `%\s*a?sym`): // KONECT
	case !m.labelled && (records.IsHeader(r.body[0].Text) || m.namesEdges()):
	case m.labelled && m.names != nil:
		return square && (m.n > 3 || hollow || bits) || m.n >= 5
	case square && m.n >= 3 && (bits || hollow), rows >= 3 && (bits && m.n >= 4 || hollow && m.n >= 5) && !m.labelled:
		return true
	case square && (m.n >= 5 || m.isSmallWithGaps()):
		r.refusef("this square table could be an adjacency matrix or the columns of an edge list: choose with %v or %v",
			optFormat.With(string(Matrix)), optEdgeList)
	}
	return false
}

// namesEdges reports whether the names are those of an edge list's columns.
func (m *matrix) namesEdges() bool {
	return m.n < 5 && records.Columns{}.AreIn(m.names) || strings.EqualFold(field(m.names, 2), "weight")
}

// isSmallWithGaps knows four columns, or three that are mirrored, with no names and a cell for no edge.
func (m *matrix) isSmallWithGaps() bool {
	if m.names != nil || m.labelled || !slices.ContainsFunc(slices.Concat(m.cells...), isNoEdge) {
		return false
	}
	return m.n == 4 || m.n == 3 && isMirrored(m.cells)
}
