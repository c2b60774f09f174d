package pairs

import (
	"bytes"
	"context"
	"strings"

	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/table"
)

// groupSize is how many lines of points one job reads at a time.
const groupSize = 64

// readTrips is readClean for columns of coordinates, which are too much work for one
// thread. It stops at the first line that is no pair. So that such lines waste little, it
// takes no more at once than have been good since the last.
func (r *Reader) readTrips(dst []table.Pair) int {
	buffered, size := r.in.Buffered(), 0
	var ends []int
	for len(ends) < min(len(dst), r.trip.good+1) {
		length := bytes.IndexByte(buffered[size:], '\n') + 1
		if length == 0 {
			break
		}
		size += length
		ends = append(ends, size)
	}
	text, rows, good := string(buffered[:size]), make([]string, len(ends)), make([]bool, len(ends))
	groups := (len(ends) + groupSize - 1) / groupSize
	_ = pipeline.For(context.Background(), r.opts.Jobs, groups, func(_, group int) error { // it cannot fail
		fields := make([]string, r.columns.Width)
		for i := group * groupSize; i < min((group+1)*groupSize, len(ends)); i++ {
			start := 0
			if i > 0 {
				start = ends[i-1]
			}
			dst[i], rows[i], good[i] = r.cleanTrip(strings.TrimSuffix(text[start:ends[i]-1], "\r"), fields)
		}
		return nil
	})
	n := 0
	for size = 0; n < len(ends) && good[n]; n++ {
		size = ends[n]
		r.keep(rows[n])
		r.lines = append(r.lines, r.in.Lines()+n+1)
	}
	r.in.Skip(size, n)
	r.cases += int64(n)
	r.trip.good += n
	if n < len(ends) {
		r.trip.good = 0
	}
	return n
}

// cleanTrip reads a line that is a whole pair, and returns the row to keep of it.
func (r *Reader) cleanTrip(text string, buf []string) (p table.Pair, row string, ok bool) {
	for i := range len(text) {
		if text[i] < ' ' && text[i] != '\t' {
			return p, "", false
		}
	}
	cells, err := r.columns.Delimiter.Split(text, buf)
	if err != nil || !(records.Line{Text: text}).IsRecord() || r.columns.Check(cells) != nil {
		return p, "", false
	}
	p, err = r.pointPair(cells)
	return p, r.row(cells), err == nil
}
