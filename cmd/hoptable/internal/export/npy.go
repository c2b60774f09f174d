package export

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

// npyTypes are the types of whole cells by their size in bytes.
var npyTypes = [...]string{1: "|i1", 2: "<i2", 4: "<i4", 8: "<i8"}

// An npyFile takes rows in any order, and from several goroutines at once. Its
// cells start narrow and widen when a row needs it, so no row is asked for twice.
type npyFile struct {
	*Matrix
	file    *os.File
	buffers sync.Pool
	writing sync.Mutex // the system takes one write at a time too, but spins while it waits

	mu      sync.RWMutex // held for reading while a row is written
	size    int          // of a cell
	written []bool
}

func (m *Matrix) writeNPY(ctx context.Context, file *os.File) error {
	f := &npyFile{Matrix: m, file: file, size: 1, written: make([]bool, m.rows.n)}
	f.buffers.New = func() any { return new([]byte) }
	if m.measure.Decimals > 0 {
		f.size = 8
	}
	if err := reserve(file, f.offset(m.rows.n, f.size)); err != nil {
		return err
	}
	if err := m.read(ctx, 0, m.rows.n, f.add); err != nil {
		return err
	}
	descr := npyTypes[f.size]
	if m.measure.Decimals > 0 {
		descr = "<f8"
	}
	_, err := file.WriteAt(NPYHeader(descr, m.rows.n, m.columns.n), 0)
	return err
}

func (f *npyFile) offset(row, size int) int64 {
	return npyHeaderSize + int64(row)*int64(f.columns.n)*int64(size)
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
	cells := *buffer
	if !putCells(cells, row, f.measure) {
		return 2 * f.size, nil
	}
	f.writing.Lock()
	defer f.writing.Unlock()
	f.written[i] = true
	_, err = f.file.WriteAt(cells, f.offset(i, f.size))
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
	if err := reserve(f.file, f.offset(f.rows.n, size)); err != nil {
		return err
	}
	narrow, wide := make([]byte, f.size*f.columns.n), make([]byte, size*f.columns.n)
	for i, written := range slices.Backward(f.written) {
		if !written {
			continue
		}
		if _, err := f.file.ReadAt(narrow, f.offset(i, f.size)); err != nil {
			return err
		}
		for j := range f.columns.n {
			from, to := narrow[j*f.size:][:f.size], wide[j*size:][:size]
			for k := copy(to, from); k < size; k++ {
				to[k] = byte(int8(from[f.size-1]) >> 7) // the sign
			}
		}
		if _, err := f.file.WriteAt(wide, f.offset(i, size)); err != nil {
			return err
		}
	}
	f.size = size
	return nil
}
