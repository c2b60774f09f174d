package export

import (
	"bufio"
	"context"
	"io"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/digits"
	"example.com/hoptable/internal/records"
)

// textCells is how many cells are held as text at a time. The table gives rows in
// its own order, and more at once means fewer passes over it.
const textCells = 16 << 20

// WriteText writes the matrix in the format "csv" or "tsv", with its names.
func (m *Matrix) WriteText(ctx context.Context, w io.Writer, format string) error {
	delimiter := records.Comma
	if format == "tsv" {
		delimiter = records.Tab
	}
	out, header := bufio.NewWriterSize(w, 1<<16), []byte(m.corner)
	for i := range m.columns.n {
		header = delimiter.AppendCell(append(header, byte(delimiter)), m.columns.name(i))
	}
	if _, err := out.Write(append(header, '\n')); err != nil {
		return err
	}
	printer := digits.New(m.measure)
	lines := make([][]byte, max(1, min(m.rows.n, textCells/m.columns.n)))
	for first := 0; first < m.rows.n; first += len(lines) {
		end := min(first+len(lines), m.rows.n)
		err := m.read(ctx, first, end, func(i int, row []bfs.Distance) error {
			line := delimiter.AppendCell(lines[i][:0], m.rows.name(first+i))
			line = printer.AppendAll(append(line, byte(delimiter)), row, byte(delimiter))
			line[len(line)-1] = '\n'
			lines[i] = line
			return nil
		})
		if err != nil {
			return err
		}
		for _, line := range lines[:end-first] {
			if _, err := out.Write(line); err != nil {
				return err
			}
		}
	}
	return out.Flush()
}
