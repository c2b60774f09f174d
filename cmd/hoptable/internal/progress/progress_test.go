package progress

import (
	"strings"
	"testing"
	"time"
)

func TestTheRateFollowsTheLatestCount(t *testing.T) {
	var out strings.Builder
	start := time.Now()
	line := Line{w: &out, verb: "building", start: start}
	for _, step := range []struct {
		second, done, total int
		want                string
	}{
		{0, 0, 0, "0%: 0 of 0 sources"},
		{20, 25_000, 100_000, "25%: 25,000 of 100,000 sources, 1,250 a second, 1m0s left"},
		{22, 1000, 100_000, "1%: 1,000 of 100,000 sources, 500 a second, 3m18s left"},
		{30, 0, 100, "0%: 0 of 100 sources"},
		{35, 50, 100, "50%: 50 of 100 sources, 10 a second, 5s left"},
	} {
		out.Reset()
		line.update(step.done, step.total, start.Add(time.Duration(step.second)*time.Second))
		if got := strings.TrimSpace(out.String()); got != "building "+step.want {
			t.Errorf("after %d seconds: %q", step.second, got)
		}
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
