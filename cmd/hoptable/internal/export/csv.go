package export

import (
	"bufio"
	"context"
	"io"
	"slices"
	"strconv"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/records"
)

// csvCells is how many cells are held as text at a time. The table gives rows in
// its own order, and more at once means fewer passes over it.
const csvCells = 16 << 20

func (m *Matrix) writeCSV(ctx context.Context, w io.Writer) error {
	space, out := m.Table.Space(), bufio.NewWriterSize(w, 1<<16)
	header := []byte("source")
	for _, target := range m.Targets {
		header = records.Comma.AppendCell(append(header, ','), space.Name(target))
	}
	if _, err := out.Write(append(header, '\n')); err != nil {
		return err
	}
	lines := make([][]byte, max(1, min(len(m.Sources), csvCells/len(m.Targets))))
	for sources := range slices.Chunk(m.Sources, len(lines)) {
		err := m.Table.Rows(ctx, sources, m.Targets, func(i int, row []bfs.Distance) error {
			line := records.Comma.AppendCell(lines[i][:0], space.Name(sources[i]))
			for _, d := range row {
				line = strconv.AppendInt(append(line, ','), int64(d), 10)
			}
			lines[i] = append(line, '\n')
			return nil
		})
		if err != nil {
			return err
		}
		for _, line := range lines[:len(sources)] {
			if _, err := out.Write(line); err != nil {
				return err
			}
		}
	}
	return out.Flush()
}
