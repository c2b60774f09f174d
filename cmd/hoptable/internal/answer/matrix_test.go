package answer

import (
	"strings"
	"testing"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/output"
	"example.com/hoptable/table"
)

func TestAMapKeepsItsShapeAndItsUnits(t *testing.T) {
	// . . #
	// # . .   The last cell has no edge.
	space, _, err := bfs.FromGraph(bfs.Graph{
		Nodes: bfs.Cells(3, 2, []bool{true, true, false, false, true, true}),
		Edges: []bfs.Edge{{From: 0, To: 1}, {From: 1, To: 2}}, Costs: []float64{0.5, 1.25},
	})
	if err != nil {
		t.Fatal(err)
	}
	live := table.Live(space, table.Options{})
	corner, _ := live.Places(t.Context(), table.LocateOptions{}, "0:0")
	for format, want := range map[*output.Format]string{
		output.CSV: "row,0,1,2\n0,0,0.5,-2\n1,-2,1.75,inf\n",
		output.TSV: "row\t0\t1\t2\n0\t0\t0.5\t-2\n1\t-2\t1.75\tinf\n",
	} {
		m, err := Grid(t.Context(), live, corner[0])
		if err != nil {
			t.Fatal(err)
		}
		var got strings.Builder
		if err := m.WriteText(t.Context(), &got, format); err != nil || got.String() != want || m.NoWayPairs.Load() != 1 {
			t.Errorf("%s is %q, with %d pairs without a way: %v", format.Name, &got, m.NoWayPairs.Load(), err)
		}
	}
}
