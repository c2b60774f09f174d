package output

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/output/digits"
)

// A Writer turns rows with the same columns into text. It is safe for concurrent use, so
// that rows can be made in parallel.
type Writer struct {
	frame
	syntax       syntax
	measures     []digits.Printer
	decimalComma bool
	keptKeys     []string // stand before the cells that rows keep; nil if the format keeps none
}

// New returns the Writer of rows about a space.
func New(format *Format, space *bfs.Space, columns []Column, opts Options) *Writer {
	w := &Writer{syntax: format.newSyntax(NamesOf(space), opts), decimalComma: opts.DecimalComma}
	w.frame = w.syntax.frame(columns)
	if format.Shapes {
		if opts.MayFail {
			columns = slices.Concat(columns, failureColumns)
		}
		w.keptKeys = keptKeys(columns, opts.Kept)
	}
	for _, m := range space.Measures() {
		w.measures = append(w.measures, digits.New(m, w.noWay))
	}
	return w
}

// NoWay returns the text that stands for a pair without a way.
func (w *Writer) NoWay() string { return w.noWay }

// AppendLines appends a line for each distance of the first measure. In [Plain] those are
// whole rows, many times faster than one at a time.
func (w *Writer) AppendLines(b []byte, distances []bfs.Distance) []byte {
	return w.measures[0].AppendAll(b, distances, '\n')
}

// Enclose writes what comes before and after the rows, which rows writes whole. After an
// error it leaves the end out, so that a part cannot pass for the whole.
func (w *Writer) Enclose(dst io.Writer, rows func(io.Writer) error) error {
	out := &body{dst: dst}
	if _, err := io.WriteString(out, w.head); err != nil {
		return err
	}
	out.skip = len(w.separator)
	if err := rows(out); err != nil {
		return err
	}
	out.skip = 0
	_, err := io.WriteString(out, w.tail)
	return err
}

// Enclosed is Enclose for rows that are at hand.
func (w *Writer) Enclosed(rows []byte) []byte {
	rows = rows[min(len(w.separator), len(rows)):]
	if w.head == "" && w.tail == "" {
		return rows
	}
	return slices.Concat([]byte(w.head), rows, []byte(w.tail))
}

// Print is Enclose for rows that come one at a time. Those before an error are written.
func (w *Writer) Print(dst io.Writer, rows func(*bufio.Writer) error) error {
	return w.Enclose(dst, func(dst io.Writer) error {
		out := bufio.NewWriterSize(dst, 1<<16)
		err := rows(out)
		return cmp.Or(out.Flush(), err)
	})
}

// A body drops the separator that the first row begins with, as all do.
type body struct {
	dst  io.Writer
	skip int
}

func (b *body) Write(text []byte) (int, error) {
	if len(text) == 0 {
		return 0, nil
	}
	skipped := min(b.skip, len(text))
	b.skip -= skipped
	n, err := b.dst.Write(text[skipped:])
	if err != nil {
		err = fmt.Errorf("cannot write the answers: %w", err)
	}
	return skipped + n, err
}
