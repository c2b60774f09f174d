package export

import (
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"slices"
	"sync"

	"example.com/hoptable/bfs"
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

// npyTypes are the types of cell by their size in bytes.
var npyTypes = [...]string{1: "|i1", 2: "<i2", 4: "<i4", 8: "<f8"}

// An npyFile takes rows in any order, and from several goroutines at once. Its
// cells start narrow and widen when a row needs it, so no row is asked for twice.
type npyFile struct {
	*Matrix
	file    *os.File
	buffers sync.Pool

	mu      sync.RWMutex // held for reading while a row is written
	size    int          // of a cell
	written []bool
}

func (m *Matrix) writeNPY(ctx context.Context, file *os.File) error {
	f := &npyFile{Matrix: m, file: file, size: 1, written: make([]bool, m.rows.n)}
	f.buffers.New = func() any { return new([]byte) }
	if m.space.Decimals() > 0 {
		f.size = 8
	}
	if err := m.read(ctx, 0, m.rows.n, f.add); err != nil {
		return err
	}
	_, err := file.WriteAt(NPYHeader(npyTypes[f.size], m.rows.n, m.columns.n), 0)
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

// write writes a row, unless it returns the wider size of cell that the row needs.
func (f *npyFile) write(i int, row []bfs.Distance) (need int, err error) {
	f.mu.RLock()
	defer f.mu.RUnlock()
	buffer := f.buffers.Get().(*[]byte)
	defer f.buffers.Put(buffer)
	*buffer = slices.Grow((*buffer)[:0], f.size*len(row))[:f.size*len(row)]
	cells, largest := *buffer, bfs.Distance(0)
	switch f.size {
	case 1:
		largest = narrowTo8(cells, row)
	case 2:
		largest = narrowTo16(cells, row)
	case 4:
		for j, d := range row {
			binary.LittleEndian.PutUint32(cells[4*j:], uint32(d))
		}
	default:
		for j, d := range row {
			value := float64(d)
			if d > 0 {
				value = f.space.Float(d)
			}
			binary.LittleEndian.PutUint64(cells[8*j:], math.Float64bits(value))
		}
	}
	switch {
	case largest > math.MaxInt16:
		return 4, nil
	case largest > math.MaxInt8 && f.size == 1:
		return 2, nil
	}
	f.written[i] = true
	_, err = f.file.WriteAt(cells, f.offset(i, f.size))
	return 0, err
}

func narrowTo8(cells []byte, row []bfs.Distance) (largest bfs.Distance) {
	for ; len(row) >= 4 && len(cells) >= 4; row, cells = row[4:], cells[4:] {
		a, b, c, d := row[0], row[1], row[2], row[3]
		cells[0], cells[1], cells[2], cells[3] = byte(a), byte(b), byte(c), byte(d)
		largest = max(largest, max(max(a, b), max(c, d)))
	}
	for j, d := range row {
		cells[j], largest = byte(d), max(largest, d)
	}
	return largest
}

func narrowTo16(cells []byte, row []bfs.Distance) (largest bfs.Distance) {
	le := binary.LittleEndian
	for ; len(row) >= 4 && len(cells) >= 8; row, cells = row[4:], cells[8:] {
		a, b, c, d := row[0], row[1], row[2], row[3]
		le.PutUint16(cells, uint16(a))
		le.PutUint16(cells[2:], uint16(b))
		le.PutUint16(cells[4:], uint16(c))
		le.PutUint16(cells[6:], uint16(d))
		largest = max(largest, max(max(a, b), max(c, d)))
	}
	for j, d := range row {
		le.PutUint16(cells[2*j:], uint16(d))
		largest = max(largest, d)
	}
	return largest
}

// widen rewrites the rows so far with cells of a larger size. It goes from the
// last row to the first, so none is overwritten before it has moved.
func (f *npyFile) widen(size int) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if size <= f.size {
		return nil // another row was first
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
