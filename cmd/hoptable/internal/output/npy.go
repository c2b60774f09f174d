package output

import (
	"context"
	"encoding/binary"
	"fmt"
	"os"
	"slices"
	"sync"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/memory"
)

const npyHeaderSize = 128

// NPYHeader returns the start of a matrix in NumPy's format, version 1.0. The
// cells follow it row by row, in the type that descr names, such as "<f8".
func NPYHeader(descr string, rows, columns int) []byte {
	const magic = "\x93NUMPY\x01\x00"
	const length = npyHeaderSize - len(magic) - 2
	text := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%d, %d), }", descr, rows, columns)
	return fmt.Appendf(binary.LittleEndian.AppendUint16([]byte(magic), uint16(length)), "%-*s\n", length-1, text)
}

// An npyFile takes rows in any order, and from several goroutines at once. Its
// cells start narrow and widen when a row needs it, so no row is asked for twice.
type npyFile struct {
	*Matrix
	file    *os.File
	cells   cells
	buffers sync.Pool
	writing sync.Mutex // the system takes one write at a time too, but spins while it waits

	mu      sync.RWMutex // held for reading while a row is written
	size    int          // of a cell
	written []bool
}

func (m *Matrix) writeNPY(ctx context.Context, file *os.File) error {
	cells, err := newCells(m.Measure, m.NoWayText())
	if err != nil {
		return err
	}
	f := &npyFile{Matrix: m, file: file, cells: cells, size: cells.narrowest(), written: make([]bool, m.Rows.Len)}
	f.buffers.New = func() any { return new([]byte) }
	if err := reserve(file, f.offset(m.Rows.Len, f.size)); err != nil {
		return err
	}
	if err := m.Read(ctx, 0, m.Rows.Len, f.add); err != nil {
		return err
	}
	_, err = file.WriteAt(NPYHeader(cells.descr(f.size), m.Rows.Len, m.Columns.Len), 0)
	return err
}

func (f *npyFile) offset(row, size int) int64 {
	return npyHeaderSize + int64(row)*int64(f.Columns.Len)*int64(size)
}

func (f *npyFile) add(i int, row []bfs.Distance) error {
	for {
		need, err := f.write(i, row)
		if need == 0 {
			return err
		}
		if err := f.widen(need); err != nil {
			return err
		}
	}
}

// write writes a row, unless it returns a wider size of cell that the row needs.
func (f *npyFile) write(i int, row []bfs.Distance) (need int, err error) {
	f.mu.RLock()
	defer f.mu.RUnlock()
	buffer := f.buffers.Get().(*[]byte)
	defer f.buffers.Put(buffer)
	*buffer = memory.Resize(*buffer, f.size*len(row))
	switch fits := f.cells.put(*buffer, row); {
	case !fits && f.size == widest:
		return 0, errInexact
	case !fits:
		return 2 * f.size, nil
	}
	f.writing.Lock()
	defer f.writing.Unlock()
	f.written[i] = true
	_, err = f.file.WriteAt(*buffer, f.offset(i, f.size))
	return 0, err
}

// widen rewrites the rows so far with cells of a larger size. It goes from the
// last row to the first, so none is overwritten before it has moved.
func (f *npyFile) widen(size int) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if size <= f.size {
		return nil // another row was first
	}
	if err := reserve(f.file, f.offset(f.Rows.Len, size)); err != nil {
		return err
	}
	narrow, wide := make([]byte, f.size*f.Columns.Len), make([]byte, size*f.Columns.Len)
	for i, written := range slices.Backward(f.written) {
		if !written {
			continue
		}
		if _, err := f.file.ReadAt(narrow, f.offset(i, f.size)); err != nil {
			return err
		}
		for j := range f.Columns.Len {
			f.cells.widen(wide[j*size:][:size], narrow[j*f.size:][:f.size])
		}
		if _, err := f.file.WriteAt(wide, f.offset(i, size)); err != nil {
			return err
		}
	}
	f.size = size
	return nil
}
