package table

import (
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"
	"sync"

	"github.com/edsrzf/mmap-go"
)

// A file is the bytes of a table, mapped or in memory. They are only ever
// copied out, so that what was checked cannot change or vanish afterwards. It
// is safe for concurrent use.
type file struct {
	size int64

	mu     sync.RWMutex
	data   []byte
	mapped bool
	closed bool
}

func mapFile(path string) (*file, error) {
	// Look before opening, which would block on a named pipe.
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, fmt.Errorf("%s is a folder, not a table: %w", path, fs.ErrInvalid)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is a pipe or a device, and a table must be a file: %w", path, fs.ErrInvalid)
	case info.Size() == 0:
		return &file{}, nil // cannot be mapped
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
	return &file{size: int64(len(data)), data: data, mapped: true}, nil
}

// read appends n bytes from an offset to buf.
func (f *file) read(buf []byte, offset, n int64) (_ []byte, err error) {
	f.mu.RLock()
	defer f.mu.RUnlock()
	if f.closed {
		return nil, ErrClosed
	}
	if offset < 0 || n < 0 || n > f.size-offset {
		return nil, damaged("the file is cut short")
	}
	// Touching a mapping beyond the end of a file that has shrunk is a fault.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		switch r := recover(); r.(type) {
		case nil:
		case interface{ Addr() uintptr }:
			err = damaged("the file was cut short, or became unreadable, while it was open")
		default:
			panic(r)
		}
	}()
	return append(buf, f.data[offset:offset+n]...), nil
}

func (f *file) close() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	data, mapped := mmap.MMap(f.data), f.mapped
	f.data, f.mapped, f.closed = nil, false, true
	if mapped {
		return data.Unmap()
	}
	return nil
}
