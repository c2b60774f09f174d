package export

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/sources"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/table"
)

// npy returns the file that numpy.save writes for some cells.
func npy(descr string, rows, columns int, cells any) string {
	header := fmt.Sprintf("\x93NUMPY\x01\x00v\x00{'descr': '%s', 'fortran_order': False, 'shape': (%d, %d), }", descr, rows, columns)
	data, _ := binary.Append(nil, binary.LittleEndian, cells)
	return header + strings.Repeat(" ", 127-len(header)) + "\n" + string(data)
}

func exported(t *testing.T, m *Matrix, name string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := m.Write(t.Context(), path, false); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(path)
	return string(data)
}

func TestNPYHasTheSmallestType(t *testing.T) {
	space, _ := bfs.NewRange(0, 40000, "x+1")
	for far, want := range map[bfs.State]string{
		127:   npy("|i1", 2, 2, []int8{127, 0, 126, -1}),
		128:   npy("<i2", 2, 2, []int16{128, 0, 127, -1}),
		32767: npy("<i2", 2, 2, []int16{32767, 0, 32766, -1}),
		32768: npy("<i4", 2, 2, []int32{32768, 0, 32767, -1}),
	} {
		m, _ := Pairs(table.Live(space, table.Options{}), sources.List{States: []bfs.State{0, 1}}, sources.List{States: []bfs.State{far, 0}}, 0)
		if got := exported(t, m, "m.npy"); got != want {
			t.Errorf("up to %d: %q", far, got)
		}
	}
}

func TestNarrowingSeesEveryColumn(t *testing.T) {
	const n = 19
	for i := range n {
		for _, d := range []bfs.Distance{Blocked, 127, 128, 256, 32767, 32768, 65536, math.MaxInt32, math.MaxInt32 + 1, math.MaxInt64} {
			for size, largest := range map[int]bfs.Distance{1: 127, 2: 32767, 4: math.MaxInt32, 8: math.MaxInt64} {
				row, cells := make([]bfs.Distance, n), make([]byte, size*n)
				row[i] = d
				if putCells(cells, row, bfs.Measure{}) != (d <= largest) || !bytes.Equal(cells[size*i:][:size], binary.LittleEndian.AppendUint64(nil, uint64(d))[:size]) {
					t.Errorf("%d in column %d, in %d bytes", d, i, size)
				}
			}
		}
	}
}

func TestCellsWidenWithoutASecondPass(t *testing.T) {
	const rows, columns = 60, 11
	for seed := range uint64(20) {
		r := rand.New(rand.NewPCG(seed, 0))
		cells := make([]bfs.Distance, rows*columns)
		for i := range cells {
			cells[i] = bfs.Distance(r.IntN(130) - 2)
		}
		cells[r.IntN(len(cells))] = 30000
		cells[r.IntN(len(cells))] = 70000
		order, passes := r.Perm(rows), 0
		m := &Matrix{rows: axis{n: rows, name: strconv.Itoa}, columns: axis{n: columns, name: strconv.Itoa}, read: func(ctx context.Context, _, _ int, visit func(int, []bfs.Distance) error) error {
			passes++
			return pipeline.For(ctx, 4, rows, func(_, i int) error {
				return visit(order[i], cells[order[i]*columns:][:columns])
			})
		}}
		var want []int32
		for _, d := range cells {
			want = append(want, int32(d))
		}
		if got := exported(t, m, "m.npy"); got != npy("<i4", rows, columns, want) || passes != 1 {
			t.Fatalf("seed %d: after %d passes: %q", seed, passes, got)
		}
	}
}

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
	m, err := Grid(t.Context(), table.Live(space, table.Options{}), 0)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"m.npy": npy("<f8", 2, 3, []float64{0, 0.5, -2, -2, 1.75, -1}),
		"m.csv": "row,0,1,2\n0,0,0.5,-2\n1,-2,1.75,-1\n",
		"m.TSV": "row\t0\t1\t2\n0\t0\t0.5\t-2\n1\t-2\t1.75\t-1\n",
	} {
		if got := exported(t, m, name); got != want {
			t.Errorf("%s is %q", name, got)
		}
	}
}

// BenchmarkNPY leaves out the table: it is what the export itself costs.
func BenchmarkNPY(b *testing.B) {
	const n = 8000
	for _, largest := range []int{100, 1000} {
		b.Run(fmt.Sprint("below", largest), func(b *testing.B) {
			row := make([]bfs.Distance, n)
			for i := range row {
				row[i] = bfs.Distance(i % largest)
			}
			m := &Matrix{measure: bfs.Measure{}, corner: "", rows: axis{n: n, name: strconv.Itoa}, columns: axis{n: n, name: strconv.Itoa}, read: func(ctx context.Context, _, _ int, visit func(int, []bfs.Distance) error) error {
				return pipeline.For(ctx, 1, n, func(_, i int) error { return visit(i, row) })
			}}
			b.ReportAllocs()
			for path := filepath.Join(b.TempDir(), "m.npy"); b.Loop(); {
				if err := m.Write(b.Context(), path, true); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/(n*n), "ns/cell")
		})
	}
}
