package memory

import (
	"syscall"
	"testing"
)

func TestResourceLimit(t *testing.T) {
	var old syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_DATA, &old); err != nil {
		t.Fatal(err)
	}
	const limit = 1 << 30
	if err := syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: limit, Max: old.Max}); err != nil {
		t.Skip(err)
	}
	available := Available()
	if err := syscall.Setrlimit(syscall.RLIMIT_DATA, &old); err != nil {
		t.Fatal(err)
	}
	if available <= 0 || available >= limit {
		t.Errorf("%d bytes are available under a limit of %d", available, limit)
	}
}
