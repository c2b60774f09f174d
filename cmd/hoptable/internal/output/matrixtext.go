package output

import (
	"bufio"
	"context"
	"io"
	"slices"
	"sync"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/output/digits"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/internal/simd"
)

// A block of rows is held as text, since the table gives them in its own order. Tiles and
// searches are read in large blocks, which means fewer passes. Labels are read in small
// ones, of which several are in the making while one is written.
const largeBlock, smallBlock = 16 << 20, 1 << 18 // cells

// WriteText writes the matrix in a spreadsheet's format, with its names.
func (m *Matrix) WriteText(ctx context.Context, w io.Writer, format *Format) error {
	delimiter := format.Delimiter
	out, header := bufio.NewWriterSize(w, 1<<16), []byte(m.Corner)
	for i := range m.Columns.Len {
		header = m.appendName(append(header, byte(delimiter)), m.Columns, i, delimiter)
	}
	if _, err := out.Write(append(header, '\n')); err != nil {
		return err
	}
	step, jobs, err := m.blocks()
	if err != nil {
		return err
	}
	spare := sync.Pool{New: func() any { return new(make([][]byte, min(step, m.Rows.Len))) }}
	fill := func(ctx context.Context, block int) (*[][]byte, error) {
		lines := spare.Get().(*[][]byte)
		*lines = (*lines)[:min(step, m.Rows.Len-block*step)] // only the last is short
		return lines, m.fill(ctx, *lines, block*step, delimiter)
	}
	blocks := pipeline.Map(jobs, pipeline.Count((m.Rows.Len+step-1)/step), pipeline.Shared(fill))
	err = blocks(ctx, func(lines *[][]byte) error {
		defer spare.Put(lines)
		for _, line := range *lines {
			if _, err := out.Write(line); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return out.Flush()
}

// blocks returns the rows in a block, and how many blocks are made at once.
func (m *Matrix) blocks() (rows, jobs int, err error) {
	const cellBytes = 12 // as text, with room to grow
	rows, jobs = largeBlock/m.Columns.Len, 1
	if m.AnyRows {
		rows, jobs = (smallBlock/m.Columns.Len/simd.Lanes+1)*simd.Lanes, pipeline.Jobs(0)
	}
	rowBytes := cellBytes * int64(m.Columns.Len)
	fitting := memory.Available() / 8 / rowBytes
	rows = max(1, int(min(int64(rows), int64(m.Rows.Len), fitting)))
	jobs, err = memory.Jobs(jobs, int64(rows)*rowBytes, "a block of the matrix")
	return rows, jobs, err
}

// fill sets lines to the text of the rows from first on.
func (m *Matrix) fill(ctx context.Context, lines [][]byte, first int, d records.Delimiter) error {
	const piece = 256 // cells, for each of which the printer makes more room than most need
	printer := digits.New(m.Measure, string(d.AppendCell(nil, m.NoWayText())))
	return m.Read(ctx, first, first+len(lines), func(i int, row []bfs.Distance) error {
		line := append(m.appendName(lines[i][:0], m.Rows, first+i, d), byte(d))
		for cells := range slices.Chunk(row, piece) {
			line = printer.AppendAll(line, cells, byte(d))
		}
		line[len(line)-1] = '\n'
		lines[i] = line
		return nil
	})
}

func (m *Matrix) appendName(b []byte, a Axis, i int, d records.Delimiter) []byte {
	if a.States && NamesOf(m.Space).kind == points { // a minus sign begins no formula here
		return records.AppendField(b, a.Name(i), d)
	}
	return d.AppendCell(b, a.Name(i))
}
