package output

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
	"example.com/hoptable/internal/pipeline"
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

// literal returns the matrix of a graph's distances with two columns.
func literal(decimals int, noWay *string, cells ...bfs.Distance) *Matrix {
	graph, _ := bfs.NewGraph([]string{"a"}, nil, false)
	m := &Matrix{Space: graph, Measure: bfs.Measure{Decimals: decimals}, Options: Options{NoWay: noWay}}
	m.Rows, m.Columns = Axis{Len: len(cells) / 2, Name: strconv.Itoa}, Axis{Len: 2, Name: strconv.Itoa}
	m.Read = func(ctx context.Context, _, _ int, visit func(int, []bfs.Distance) error) error {
		return pipeline.For(ctx, 1, m.Rows.Len, func(_, i int) error { return visit(i, cells[2*i:][:2]) })
	}
	return m
}

func TestNPYHasTheSmallestType(t *testing.T) {
	inf := math.Inf(1)
	for want, m := range map[string]*Matrix{
		npy("|i1", 2, 2, []int8{127, 0, 126, -1}):               literal(0, new("-1"), 127, 0, 126, -1),
		npy("<i2", 2, 2, []int16{128, 0, 127, -1}):              literal(0, new("-1"), 128, 0, 127, -1),
		npy("<i2", 2, 2, []int16{32767, 0, 32766, -1}):          literal(0, new("-1"), 32767, 0, 32766, -1),
		npy("<i4", 2, 2, []int32{32768, 0, 32767, -1}):          literal(0, new("-1"), 32768, 0, 32767, -1),
		npy("<i4", 2, 2, []int32{1, 0, 2, 99999}):               literal(0, new("99999"), 1, 0, 2, -1),
		npy("<f8", 1, 2, []float64{0.5, -1}):                    literal(1, new("-1"), 5, -1),
		npy("<f4", 1, 2, []float32{1 << 24, float32(inf)}):      literal(0, nil, 1<<24, -1),
		npy("<f4", 1, 2, []float32{0.5, -2}):                    literal(1, nil, 5, -2),
		npy("<f8", 2, 2, []float64{3, inf, 1<<24 + 1, 0}):       literal(0, nil, 3, -1, 1<<24+1, 0),
		npy("<f8", 3, 2, []float64{0.5, inf, 1, 2.5, 0.1, inf}): literal(1, nil, 5, -1, 10, 25, 1, -1),
	} {
		if got := exported(t, m, "m.npy"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestNPYRefusesWhatItCannotHold(t *testing.T) {
	for want, m := range map[string]*Matrix{"more digits": literal(0, nil, 1<<53+1, 0), "needs a number": literal(0, new("NA"), 1, 0)} {
		dir := t.TempDir()
		err := m.Write(t.Context(), filepath.Join(dir, "m.npy"), false)
		if left, _ := os.ReadDir(dir); !strings.Contains(fmt.Sprint(err), want) || len(left) > 0 {
			t.Errorf("got %v and the files %v, want %q", err, left, want)
		}
	}
}

func TestNarrowingSeesEveryColumn(t *testing.T) {
	const n = 19
	for i := range n {
		for _, d := range []bfs.Distance{-2, 127, 128, 256, 32767, 32768, 65536, math.MaxInt32, math.MaxInt32 + 1, math.MaxInt64} {
			for size, largest := range map[int]bfs.Distance{1: 127, 2: 32767, 4: math.MaxInt32, 8: math.MaxInt64} {
				row, cells := make([]bfs.Distance, n), make([]byte, size*n)
				row[i] = d
				if putWhole(cells, row) != (d <= largest) || !bytes.Equal(cells[size*i:][:size], binary.LittleEndian.AppendUint64(nil, uint64(d))[:size]) {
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
		m := &Matrix{Space: bfs.Classic(), Rows: Axis{Len: rows, Name: strconv.Itoa}, Columns: Axis{Len: columns, Name: strconv.Itoa}, Read: func(ctx context.Context, _, _ int, visit func(int, []bfs.Distance) error) error {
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

// BenchmarkNPY leaves out the table: it is what the export itself costs.
func BenchmarkNPY(b *testing.B) {
	const n = 8000
	for _, largest := range []int{100, 1000} {
		b.Run(fmt.Sprint("below", largest), func(b *testing.B) {
			row := make([]bfs.Distance, n)
			for i := range row {
				row[i] = bfs.Distance(i % largest)
			}
			m := &Matrix{Space: bfs.Classic(), Rows: Axis{Len: n, Name: strconv.Itoa}, Columns: Axis{Len: n, Name: strconv.Itoa}, Read: func(ctx context.Context, _, _ int, visit func(int, []bfs.Distance) error) error {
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
