package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestAFileThatCannotBeSyncedIsKept(t *testing.T) {
	null, err := os.Open(os.DevNull)
	if err != nil || !errors.Is(null.Sync(), syscall.EINVAL) {
		t.Skip("there is no file that refuses to sync")
	}
	defer func() { _ = null.Close() }()
	path := filepath.Join(t.TempDir(), "file")
	err = Write(path, false, func(f *os.File) error {
		return errors.Join(text("whole")(f), syscall.Dup3(int(null.Fd()), int(f.Fd()), 0))
	})
	if got, _ := os.ReadFile(path); err != nil || string(got) != "whole" {
		t.Errorf("got %q, %v", got, err)
	}
}
