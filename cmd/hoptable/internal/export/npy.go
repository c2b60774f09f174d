package export

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"example.com/hoptable/bfs"
)

var errTooWide = errors.New("a distance does not fit the cell")

// writeNPY writes NumPy's format, version 1.0, with the narrowest cells that
// hold every distance. Wider ones overwrite all of a narrower attempt.
func (m *Matrix) writeNPY(ctx context.Context, w io.WriterAt) error {
	for size := 1; ; size *= 2 {
		if err := m.writeCells(ctx, w, size); !errors.Is(err, errTooWide) {
			return err
		}
	}
}

func (m *Matrix) writeCells(ctx context.Context, w io.WriterAt, size int) error {
	header := NPYHeader(map[int]string{1: "|i1", 2: "<i2", 4: "<i4"}[size], len(m.Sources), len(m.Targets))
	if _, err := w.WriteAt(header, 0); err != nil {
		return err
	}
	largest := bfs.Distance(math.MaxInt32 >> (32 - 8*size))
	return m.Table.Rows(ctx, m.Sources, m.Targets, func(i int, row []bfs.Distance) error {
		if slices.Max(row) > largest {
			return errTooWide
		}
		cells := make([]byte, size*len(row)+3)
		for j, d := range row {
			binary.LittleEndian.PutUint32(cells[size*j:], uint32(d)) // the next cell overwrites the excess
		}
		_, err := w.WriteAt(cells[:size*len(row)], int64(len(header))+int64(i)*int64(size*len(row)))
		return err
	})
}

// NPYHeader returns the start of a matrix in NumPy's format, version 1.0. The
// cells follow it row by row, in the type that descr names, such as "<f8".
func NPYHeader(descr string, rows, columns int) []byte {
	const prefix, length = "\x93NUMPY\x01\x00\x76\x00", 0x76 // makes 128 bytes in all
	text := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%d, %d), }", descr, rows, columns)
	return fmt.Appendf(nil, "%s%-*s\n", prefix, length-1, text)
}
