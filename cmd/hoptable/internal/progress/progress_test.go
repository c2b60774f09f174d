package progress

import (
	"strings"
	"testing"
	"time"
)

func TestDescribe(t *testing.T) {
	const want = "25%: 25,000 of 100,000 sources, 1,250 a second, 1m0s left"
	if got := describe(25_000, 100_000, 20*time.Second); got != want {
		t.Errorf("got %q", got)
	}
}

func TestSilentWithoutATerminal(t *testing.T) {
	var out strings.Builder
	line := New(&out, "building")
	line.Update(1, 2)
	if line.Clear(); out.Len() > 0 {
		t.Errorf("it wrote %q", &out)
	}
}
