package container

import (
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"
	"sync"

	"github.com/edsrzf/mmap-go"
)

// A mapping is the bytes of a table, mapped or in memory. What is decoded is
// copied out first, so that what was checked cannot change or vanish afterwards. It
// is safe for concurrent use.
type mapping struct {
	size int64

	mu     sync.RWMutex
	data   []byte
	mapped bool
	closed bool
}

func mapFile(path string) (*mapping, error) {
	// Look before opening, which would block on a named pipe.
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, fmt.Errorf("%s is a folder, not a table: %w", path, fs.ErrInvalid)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is a pipe or a device, and a table must be a file: %w", path, fs.ErrInvalid)
	case info.Size() == 0:
		return &mapping{}, nil // cannot be mapped
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }() // the mapping outlives it
	data, err := mmap.Map(f, mmap.RDONLY, 0)
	if err != nil {
		return nil, &fs.PathError{Op: "map", Path: path, Err: err}
	}
	return &mapping{size: int64(len(data)), data: data, mapped: true}, nil
}

var errVanished = Damaged("the file was cut short, or became unreadable, while it was open")

// read appends n bytes from an offset to buf.
func (m *mapping) read(buf []byte, offset, n int64) ([]byte, error) {
	err := m.look(offset, n, func(b []byte) { buf = append(buf, b...) })
	return buf, err
}

// look lends see n bytes from an offset.
func (m *mapping) look(offset, n int64, see func([]byte)) (err error) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	if m.closed {
		return ErrClosed
	}
	if offset < 0 || n < 0 || n > m.size-offset {
		return Damaged("the file is cut short")
	}
	// Touching a mapping beyond the end of a file that has shrunk is a fault.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		switch r := recover(); r.(type) {
		case nil:
		case interface{ Addr() uintptr }:
			err = errVanished
		default:
			panic(r)
		}
	}()
	see(m.data[offset : offset+n])
	return nil
}

func (m *mapping) close() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	data, mapped := mmap.MMap(m.data), m.mapped
	m.data, m.mapped, m.closed = nil, false, true
	if mapped {
		return data.Unmap()
	}
	return nil
}
