package table

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/reference"
)

func TestTilesMatchReference(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		m := reference.Any(300).Draw(t, "space")
		checkBuild(t, m, BuildOptions{Layout: Tiles, Sources: drawSources(t, m)})
	})
}

func TestLabelsMatchReference(t *testing.T) {
	t.Parallel()
	for _, nodes := range []int{12, 300} {
		rapid.Check(t, func(t *rapid.T) {
			checkBuild(t, reference.AnyGraph(nodes).Draw(t, "space"), BuildOptions{Layout: Labels})
		})
	}
}

func TestLiveMatchesReference(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		m := reference.Any(300).Draw(t, "space")
		checkTable(t, m, Live(m.Space, Options{}))
	})
}

// A graph of several pieces is searched without being read whole.
func TestAGraphInPieces(t *testing.T) {
	t.Parallel()
	space := lattice(100)
	for _, opts := range []BuildOptions{{Layout: Labels}, {Sources: []bfs.State{7}}} {
		table := must(Load(encoded(space, opts), Options{}))
		for _, p := range randomPairs(20, space.Len()) {
			for _, target := range []bfs.State{p.Target, p.Source ^ 1} {
				if got, want := must(must(table.Route(t.Context(), p.Source, target)).Path()), must(must(space.Search(p.Source)).Path(target)); !slices.Equal(got, want) {
					t.Fatalf("got %v, want %v", got, want)
				}
			}
		}
		if !table.Space().Equal(space) {
			t.Error("the graph has changed")
		}
	}
}

func checkBuild(t *rapid.T, m reference.Model, opts BuildOptions) {
	opts.Jobs = 1
	data := encoded(m.Space, opts)
	if opts.Jobs = 3; !bytes.Equal(data, encoded(m.Space, opts)) {
		t.Fatal("the bytes depend on the jobs")
	}
	table := must(Load(data, Options{CacheBytes: rapid.SampledFrom([]int64{0, 1, 20000}).Draw(t, "cache")}))
	checkTable(t, m, table)
	if !table.Space().Equal(m.Space) || opts.Sources != nil && !slices.Equal(table.Sources(), slices.Compact(slices.Sorted(slices.Values(opts.Sources)))) {
		t.Fatalf("the table has %v and the sources %v", table.Space(), table.Sources())
	}
}

// A matrix is the reference's distances.
type matrix struct {
	reference.Model
	rows [][]bfs.Distance
}

func (m matrix) at(source, target bfs.State) bfs.Distance { return m.rows[source-m.Lo][target-m.Lo] }

// draw returns a few states or many, with repeats.
func (m matrix) draw(t *rapid.T) []bfs.State {
	random, states := reference.Random(t), make([]bfs.State, rapid.SampledFrom([]int{1, 5, 40, 2 * len(m.rows)}).Draw(t, "states"))
	for i := range states {
		states[i] = m.Lo + bfs.State(random.IntN(len(m.rows)))
	}
	return states
}

// drawTargets also returns what they stand for.
func (m matrix) drawTargets(t *rapid.T) (given, meant []bfs.State) {
	if rapid.Bool().Draw(t, "chosen targets") {
		given = m.draw(t)
		return given, given
	}
	for i := range m.rows {
		meant = append(meant, m.Lo+bfs.State(i))
	}
	return nil, meant
}

func checkTable(t *rapid.T, model reference.Model, table *Table) {
	m, n := matrix{Model: model}, model.Space.Len()
	for source := range n {
		m.rows = append(m.rows, m.Row(source))
	}
	pairs := allPairs(m.Space)
	first := pairs[reference.Random(t).IntN(len(pairs))] // which tiles read in a way of its own
	if d := must(table.Distance(first.Source, first.Target)); d != m.at(first.Source, first.Target) {
		t.Fatalf("the first pair, %v, is %d", first, d)
	}
	got, live, err := lookUp(table, pairs)
	if err != nil || !slices.Equal(got, slices.Concat(m.rows...)) || live != (n-table.Info().Sources)*n {
		t.Fatalf("Lookup differs, with %d live answers and the error %v", live, err)
	}
	for range 3 {
		checkPair(t, m, table, pairs[reference.Random(t).IntN(len(pairs))])
	}
	checkRows(t, m, table)
	checkNear(t, m, table)
	checkCentrality(t, m, table)
	checkStats(t, m, table, pairs)
	if r := must(table.Verify(t.Context(), VerifyOptions{})); r.Wrong != 0 || r.Sources != table.Info().Sources {
		t.Fatalf("Verify reports %+v", r)
	}
}

func checkPair(t *rapid.T, m matrix, table *Table, p Pair) {
	want, route := must(must(m.Space.Search(p.Source)).Route(p.Target)), must(table.Route(t.Context(), p.Source, p.Target))
	next, d, err := table.Next(t.Context(), p.Source, p.Target)
	if err != nil || next != must(want.Next()) || d != m.at(p.Source, p.Target) || must(table.Distance(p.Source, p.Target)) != d || route.Distance() != d {
		t.Fatalf("%v is %d by way of %d (%v), want %d", p, d, next, err, m.at(p.Source, p.Target))
	}
	for _, path := range [][]bfs.State{must(route.Path()), must(must(table.From(p.Source)).Path(p.Target))} {
		if !slices.Equal(path, must(want.Path())) {
			t.Fatalf("got the path %v, want %v", path, must(want.Path()))
		}
	}
}

func checkRows(t *rapid.T, m matrix, table *Table) {
	sources, targets := m.draw(t), m.draw(t)
	got := make([][]bfs.Distance, len(sources))
	must(0, must(table.Matrix(targets)).Rows(t.Context(), sources, func(i int, row []bfs.Distance) error {
		got[i] = slices.Clone(row)
		clear(row) // it is the visitor's
		return nil
	}))
	for i, source := range sources {
		if !slices.EqualFunc(got[i], targets, func(d bfs.Distance, target bfs.State) bool { return d == m.at(source, target) }) {
			t.Fatalf("from %d to %v, Rows gives %v", source, targets, got[i])
		}
	}
}

func checkNear(t *rapid.T, m matrix, table *Table) {
	sources := m.draw(t)
	given, targets := m.drawTargets(t)
	opts := NearOptions{Targets: given, Nearest: rapid.SampledFrom([]int{0, 1, 2, 30}).Draw(t, "nearest")}
	if rapid.Bool().Draw(t, "bounded") {
		opts.Within = new(max(0, m.at(sources[0], min(sources[0]+2, m.Lo+bfs.State(len(m.rows)-1)))))
	}
	must(0, table.Near(t.Context(), sources, opts, func(source bfs.State, got []bfs.Neighbor) error {
		var want []bfs.Neighbor
		for i, target := range targets {
			if d := m.at(source, target); d >= 0 && (opts.Within == nil || d <= *opts.Within) {
				want = append(want, bfs.Neighbor{Index: i, State: target, Distance: d})
			}
		}
		slices.SortStableFunc(want, func(a, b bfs.Neighbor) int {
			return cmp.Or(cmp.Compare(a.Distance, b.Distance), cmp.Compare(a.State, b.State))
		})
		if want = want[:min(len(want), cmp.Or(opts.Nearest, len(want)))]; source != sources[0] || !slices.Equal(got, want) {
			t.Fatalf("near %d are %v, want %v near %d", source, got, want, sources[0])
		}
		sources = sources[1:]
		return nil
	}))
	if len(sources) > 0 {
		t.Fatalf("Near left out %v", sources)
	}
}

func checkCentrality(t *rapid.T, m matrix, table *Table) {
	sources := m.draw(t)
	given, targets := m.drawTargets(t)
	must(0, table.Centrality(t.Context(), sources, given, func(got Centrality) error {
		want, sum := Centrality{Source: sources[0], Sum: got.Sum}, int64(0)
		for _, target := range targets {
			if d := m.at(want.Source, target); d >= 0 && target != want.Source {
				want.Reach, sum, want.Eccentricity = want.Reach+1, sum+int64(d), max(want.Eccentricity, d)
				want.Closeness, want.Harmonic = float64(want.Reach)/float64(sum), want.Harmonic+1/float64(d)
			}
		}
		if math.Abs(got.Harmonic/want.Harmonic-1) < 1e-12 {
			want.Harmonic = got.Harmonic
		}
		if sources = sources[1:]; got != want || got.Sum.Int64() != sum {
			t.Fatalf("got %+v, want %+v and the sum %d", got, want, sum)
		}
		return nil
	}))
	if len(sources) > 0 {
		t.Fatalf("Centrality left out %v", sources)
	}
}

func checkStats(t *rapid.T, m matrix, table *Table, pairs []Pair) {
	got, want := must(table.Stats(t.Context(), 0, 0)), Stats{longest: bfs.Unreachable}
	sum := int64(0)
	for _, p := range pairs {
		if d := m.at(p.Source, p.Target); d >= 0 && p.Source != p.Target && table.Has(p.Source) {
			if sum += int64(d); d > want.longest {
				want.longest, want.Longest = d, p
				want.Histogram = append(want.Histogram, make([]int64, int(d/got.Step)+1-len(want.Histogram))...)
			}
			want.Histogram[d/got.Step]++
		}
	}
	if !slices.Equal(got.Histogram, want.Histogram) || got.Longest != want.Longest || got.Max() != want.longest || got.Sum().Int64() != sum {
		t.Fatalf("Stats gives %v and %v, want %v and %v", got.Longest, got.Sum(), want.Longest, sum)
	}
	if len(got.Histogram) > 100_000 || got.Step > 1 && len(got.Histogram) <= 10_000 {
		t.Fatalf("there are %d counts of %d distances", len(got.Histogram), got.Step)
	}
}

// Rows of a long range are made in another way than short ones.
func TestLongRows(t *testing.T) {
	sources, space := []bfs.State{9, 5, 6, 7, 8, 300}, classicUpTo(20000)
	for _, table := range []*Table{must(Load(encoded(space, BuildOptions{Sources: sources}), Options{})), Live(space, Options{})} {
		var rows atomic.Int32
		must(0, must(table.Matrix(nil)).Rows(t.Context(), sources, func(i int, row []bfs.Distance) error {
			rows.Add(1)
			for target, d := range row {
				if d != reference.Classic(int(sources[i]), target) {
					return fmt.Errorf("%d to %d is not %d", sources[i], target, d)
				}
			}
			return nil
		}))
		if int(rows.Load()) != len(sources) {
			t.Errorf("got %d rows", rows.Load())
		}
	}
}
