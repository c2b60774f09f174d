package answer

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"testing"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/pairs"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/internal/reference"
	"example.com/hoptable/table"
)

func TestAppendLines(t *testing.T) {
	distances := []bfs.Distance{math.MaxInt32}
	for d := bfs.Distance(-1); d < 1_100_000; d += 1 + d/10_000*7 {
		distances = append(distances, d, 999_999, 1_000_000)
	}
	want := []byte("before\n")
	for _, d := range distances {
		want = fmt.Appendln(want, d)
	}
	if !bytes.Equal(appendLines([]byte("before\n"), distances), want) {
		t.Error("the lines differ from fmt's")
	}
}

// Every way through the stream must keep answers and placeholders in input order.
func TestOrderAcrossBatches(t *testing.T) {
	const hi, lines = 600, 3*chunkSize + 5
	space, _ := bfs.NewRange(0, hi, "x-1, x+1, 2*x")
	var input, want strings.Builder
	var wantTotals Totals
	for i := range lines {
		if source, target := i*7%(hi+1), i*i%(hi+1); i%chunkSize > 1 && i != lines-1 {
			fmt.Fprintln(&input, source, target)
			fmt.Fprintln(&want, reference.Classic(source, target))
			wantTotals.Stored++
		} else {
			fmt.Fprintln(&input, source, hi+1)
			fmt.Fprintln(&want, "error")
			wantTotals.Bad++
		}
	}
	for name, c := range map[string]struct {
		sources []bfs.State
		cache   int64
		jobs    int
	}{
		"stored": {nil, 1 << 30, 3}, "one job": {nil, 1 << 30, 1}, "beyond the cache": {nil, 1, 3}, "live": {[]bfs.State{}, 1 << 30, 3},
	} {
		var file, out bytes.Buffer
		if _, err := table.Write(t.Context(), &file, space, table.BuildOptions{Sources: c.sources}); err != nil {
			t.Fatal(err)
		}
		stored, err := table.Load(file.Bytes(), table.Options{CacheBytes: c.cache})
		if err != nil {
			t.Fatal(err)
		}
		r := pairs.NewReader(records.NewScanner("in", strings.NewReader(input.String())), space, pairs.Options{})
		totals, err := Stream(t.Context(), &out, stored, r, Options{Format: Plain, Jobs: c.jobs, CacheBytes: c.cache, BadLine: func(*records.Error) {}})
		if c.sources != nil {
			totals.Stored, totals.Live = totals.Live, totals.Stored
		}
		if err != nil || out.String() != want.String() || totals != wantTotals {
			t.Errorf("%s: the output differs, or the totals %+v, or %v", name, totals, err)
		}
	}
}
