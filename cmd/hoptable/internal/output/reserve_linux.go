package output

import (
	"errors"
	"io"
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

// reserve sets aside the room for a file. Writes in random order then take a third
// less time, and a disk that is too small is found out at once.
func reserve(f *os.File, size int64) error {
	if err := unix.Fallocate(int(f.Fd()), 0, 0, size); errors.Is(err, unix.ENOSPC) {
		return &fs.PathError{Op: "write", Path: f.Name(), Err: err}
	}
	// Reading has the system cache the file in large pieces, which are quicker to
	// fill and to sync. It would write those of a larger file out many times over.
	if size <= 128<<20 {
		_, _ = io.Copy(io.Discard, io.NewSectionReader(f, 0, size)) // only a hint
	}
	return nil // not every file system can
}
