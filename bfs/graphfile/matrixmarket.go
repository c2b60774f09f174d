package graphfile

import (
	"slices"
	"strings"

	"example.com/hoptable/internal/records"
)

func bannerOf(line records.Line) []string {
	text, isComment := line.Comment()
	words := strings.Fields(strings.ToLower(text[:min(len(text), 200)]))
	if isComment && field(words, 0) == "matrixmarket" {
		return words
	}
	return nil
}

func (r *reader) isMatrixMarket() bool {
	r.sample()
	at := slices.IndexFunc(r.top, func(line records.Line) bool { return line.IsRecord() || bannerOf(line) != nil })
	return at >= 0 && !r.top[at].IsRecord()
}

// readMatrixMarket reads a square coordinate matrix. Its nodes are 1..n, whether
// or not they have edges, and every entry is an edge.
func (r *reader) readMatrixMarket() {
	var banner []string
	for banner == nil && r.nextLine() && !r.line.IsRecord() {
		banner = bannerOf(r.line)
	}
	values, symmetry := field(banner, 3), field(banner, 4)
	switch {
	case len(banner) != 5 || banner[1] != "matrix" || banner[2] != "coordinate":
		r.failf(`only "%%%%MatrixMarket matrix coordinate FIELD SYMMETRY" is a graph: save the matrix as a sparse one`)
	case !slices.Contains([]string{"general", "symmetric", "skew-symmetric", "hermitian"}, symmetry):
		r.failf("unknown symmetry %s", records.Quote(symmetry))
	case r.weight.wanted && (values == "complex" || symmetry == "skew-symmetric"):
		r.failf("the values are complex, or half of them negative, so they are not costs")
	}
	w := wayOf(symmetry == "general")
	r.declare(w)
	r.halved = w == twoWay

	if !r.next() {
		return
	}
	sizeLine, size := r.line, r.words()
	if len(size) < 3 {
		r.failf(`expected the size line, "ROWS COLUMNS ENTRIES"`)
	}
	n, entries := r.count(field(size, 0), "rows"), r.count(field(size, 2), "entries")
	if r.count(field(size, 1), "columns") != n {
		r.failf("the matrix is not square, so its rows and columns are not the same nodes")
	}
	r.addNumbers(1, n)

	// Programs differ on a repeated entry: most add the values, and some keep the last.
	var cells []int64
	remember := func(row, column int64) bool {
		if w == twoWay {
			row, column = max(row, column), min(row, column)
		}
		if r.weight.wanted && row != column {
			cells = append(cells, column<<32|row)
		}
		return true
	}
	width := 0 // of the first entry
	for r.next() {
		entry := r.words()
		if width == 0 {
			width = len(entry)
			take := r.takeNumbered(w, width)
			takeAndRemember := func(n []int64) bool { return take(n) && remember(n[0], n[1]) }
			r.fast = shortcut{delimiter: records.Space, take: takeAndRemember}
		}
		if len(entry) < width && values != "pattern" {
			r.failf("the entry has no value: the file is cut short or was edited")
		}
		row, column := r.numbered(field(entry, 0)), r.numbered(field(entry, 1))
		r.link(row, column, w, r.cost(field(entry, 2)))
		remember(int64(row), int64(column))
	}
	r.checkCount(sizeLine, entries, r.listed, "entries")
	slices.Sort(cells)
	for i := 1; i < len(cells); i++ {
		if cells[i] == cells[i-1] {
			const format = "row %d has two entries for column %d, which could be a sum or parallel edges: keep one"
			r.refusef(format, int32(cells[i]), cells[i]>>32)
		}
	}
}
