package memory

import (
	"errors"
	"runtime/debug"
	"strings"
	"testing"
)

func TestCheck(t *testing.T) {
	if err := Check(1<<60, "an exabyte"); !errors.Is(err, ErrTooLarge) || !strings.Contains(err.Error(), "an exabyte needs about 1.0 EiB, and ") {
		t.Errorf("an exabyte gives %v", err)
	}
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(128 << 20))
	if err := Check(32<<20, "a quarter of the limit"); err != nil {
		t.Error(err)
	}
	if err := Check(128<<20, "all of the limit"); !errors.Is(err, ErrTooLarge) {
		t.Errorf("all of the limit gives %v", err)
	}
}

func TestACacheShrinksWithTheMemory(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(400 << 20))
	if got := Cache(256 << 20); got < 32<<20 || got > 50<<20 {
		t.Errorf("a cache gets %d bytes of 400 MiB", got)
	}
	if got := Cache(1 << 20); got != 1<<20 {
		t.Errorf("a cache that wants 1 MiB gets %d bytes", got)
	}
}

func TestFewerJobsRunWhereMemoryIsShort(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(400 << 20))
	for each, want := range map[int64]int{1 << 10: 8, 80 << 20: 2, 300 << 20: 1, 500 << 20: 0} {
		got, err := Jobs(8, each, "a job")
		if got != want || errors.Is(err, ErrTooLarge) != (want == 0) {
			t.Errorf("%d jobs of %d bytes fit in 400 MiB (%v), want %d", got, each, err, want)
		}
	}
}
