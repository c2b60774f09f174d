package output

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"
)

func TestReserveSetsRoomAside(t *testing.T) {
	f, err := os.Create(filepath.Join(t.TempDir(), "matrix"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = f.Close() }()
	if errors.Is(unix.Fallocate(int(f.Fd()), 0, 0, 1), errors.ErrUnsupported) {
		t.Skip("this file system cannot")
	}
	const size = 1 << 20
	var stat unix.Stat_t
	if err := errors.Join(reserve(f, size), unix.Fstat(int(f.Fd()), &stat)); err != nil || stat.Size != size || stat.Blocks*512 < size {
		t.Errorf("%d bytes in %d blocks: %v", stat.Size, stat.Blocks, err)
	}
}
