package answer

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/input/pairs"
	"example.com/hoptable/cmd/hoptable/internal/output"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/internal/reference"
	"example.com/hoptable/table"
)

func graphWith(t testing.TB, nodes bfs.Nodes, decimals int) *bfs.Space {
	space, _, err := bfs.FromGraph(bfs.Graph{Nodes: nodes, Edges: []bfs.Edge{{From: 0, To: 1}}, Costs: []float64{0}, Decimals: &decimals})
	if err != nil || space.Measure().Decimals != decimals {
		t.Fatal(err)
	}
	return space
}

func TestRowsAllocateNothing(t *testing.T) {
	text := make([]byte, 0, 100)
	for want, c := range map[string]struct {
		nodes  bfs.Nodes
		format *output.Format
	}{
		"1000,1001,12.5\n": {bfs.Numbered(1000, 2), output.CSV},
		"ann\tbob\t12.5\n": {bfs.Named([]string{"ann", "bob"}), output.TSV},
		`{"source":"0:0","target":"2:0","distance":12.5}` + "\n": {bfs.Cells(3, 1, []bool{true, false, true}), output.JSONL},
	} {
		e := newPairRows(Output{Format: c.format}, table.Live(graphWith(t, c.nodes, 2), table.Options{}), PairOptions{})
		first, _ := e.space.Bounds()
		b := &batch{pairs: []table.Pair{{Source: first, Target: first + 1}}, distances: []bfs.Distance{1250}}
		if n := testing.AllocsPerRun(10, func() { text = e.appendDistances(text[:0], b, 0, 1) }); n != 0 || string(text) != want {
			t.Errorf("%q with %v allocations, want %q", text, n, want)
		}
	}
}

// largest is a writer that keeps only the size of its largest write.
type largest int

func (l *largest) Write(b []byte) (int, error) {
	*l = max(*l, largest(len(b)))
	return len(b), nil
}

func TestLongPathsAreNotHeldTogether(t *testing.T) {
	const hi = walkStates/2 + 1
	space, _ := bfs.NewRange(0, hi, "x-1")
	r := pairs.NewReader(records.NewScanner("in", strings.NewReader(strings.Repeat("9999 0\n", 2*walkPairs))), space, pairs.Options{})
	var out largest
	totals, err := Stream(t.Context(), Output{Writer: &out, Format: output.Plain}, table.Live(space, table.Options{}), r, PairOptions{Path: true})
	if one := len("9999\n") + 10*2 + 90*3 + 900*4 + 9000*5; err != nil || totals.Live != 2*walkPairs || int(out) != one {
		t.Errorf("a write of %d bytes, where one answer has %d: %+v, %v", out, one, totals, err)
	}
}

// Every way through the stream must keep answers and placeholders in input order.
func TestOrderAcrossBatches(t *testing.T) {
	const hi, lines = 600, 3*chunkSize + 5
	space, _ := bfs.NewRange(0, hi, "x-1, x+1, 2*x")
	var input, want, wantRows strings.Builder
	var wantTotals Totals
	for i := range lines {
		if source, target := i*7%(hi+1), i*i%(hi+1); i%chunkSize > 1 && i != lines-1 {
			fmt.Fprintln(&input, source, target)
			fmt.Fprintln(&want, reference.Classic(source, target))
			fmt.Fprintln(&wantRows, source, target, reference.Classic(source, target))
			wantTotals.Stored++
		} else {
			fmt.Fprintln(&input, source, hi+1)
			fmt.Fprintln(&want, "error")
			fmt.Fprintln(&wantRows, source, hi+1, "error")
			wantTotals.Bad++
		}
	}
	for name, c := range map[string]struct {
		sources []bfs.State
		cache   int64
		jobs    int
		rows    bool
	}{
		"stored": {nil, 1 << 30, 3, false}, "one job": {nil, 1 << 30, 1, false}, "beyond the cache": {nil, 1, 3, false},
		"live": {[]bfs.State{}, 1 << 30, 3, false}, "rows": {nil, 1 << 30, 3, true}, "live rows": {[]bfs.State{}, 1 << 30, 3, true},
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
		var sheet *pairs.Sheet
		want := want.String()
		if c.rows {
			sheet, _ = r.Keep(0)
			want = wantRows.String()
		}
		totals, err := Stream(t.Context(), Output{Writer: &out, Format: output.Plain}, stored, r, PairOptions{Sheet: sheet, Jobs: c.jobs, BadLine: func(*records.Error) {}})
		if c.sources != nil {
			totals.Stored, totals.Live = totals.Live, totals.Stored
		}
		if err != nil || out.String() != want || [3]int64{totals.Stored, totals.Live, totals.Bad} != [3]int64{wantTotals.Stored, wantTotals.Live, wantTotals.Bad} {
			t.Errorf("%s: the output differs, or the totals %+v, or %v", name, totals, err)
		}
	}
}
