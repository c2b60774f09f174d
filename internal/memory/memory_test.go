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
