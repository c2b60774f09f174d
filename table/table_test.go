package table

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/internal/reference"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func encoded(space *bfs.Space, opts BuildOptions) []byte {
	var buf bytes.Buffer
	must(Write(context.Background(), &buf, space, opts))
	return buf.Bytes()
}

func classicUpTo(hi bfs.State) *bfs.Space { return must(bfs.NewRange(0, hi, "x-1, x+1, 2*x")) }

func saved(t *testing.T, data []byte) string {
	path := filepath.Join(t.TempDir(), "t.hop")
	must(0, os.WriteFile(path, data, 0o666))
	return path
}

func allPairs(space *bfs.Space) (pairs []Pair) {
	lo, hi := space.Bounds()
	for s := lo; s <= hi; s++ {
		for t := lo; t <= hi; t++ {
			pairs = append(pairs, Pair{s, t})
		}
	}
	return pairs
}

func randomPairs(n, states int) []Pair {
	random, pairs := rand.New(rand.NewPCG(1, 1)), make([]Pair, n)
	for i := range pairs {
		pairs[i] = Pair{bfs.State(random.IntN(states)), bfs.State(random.IntN(states))}
	}
	return pairs
}

func lookUp(t *Table, pairs []Pair) ([]bfs.Distance, int, error) {
	out := make([]bfs.Distance, len(pairs))
	live, err := t.Lookup(context.Background(), pairs, out)
	return out, live, err
}

// drawSources returns nil, for all, or a random share of the states.
func drawSources(t *rapid.T, m reference.Model) []bfs.State {
	percent := rapid.SampledFrom([]int{100, 100, 90, 30, 2}).Draw(t, "percent")
	if percent == 100 {
		return nil
	}
	sources := []bfs.State{}
	for _, i := range reference.Random(t).Perm(m.Space.Len())[:m.Space.Len()*percent/100] {
		sources = append(sources, m.Lo+bfs.State(i))
	}
	return sources
}

func TestFullClassicTable(t *testing.T) {
	if testing.Short() {
		t.Skip("ten billion pairs")
	}
	t.Parallel()
	data := encoded(bfs.Classic(), BuildOptions{})
	if len(data) > 100_000 {
		t.Errorf("the table takes %d bytes", len(data))
	}
	table, pairs := must(Load(data, Options{NoFallback: true})), randomPairs(100_000, 100001)
	out, _, err := lookUp(table, pairs)
	for i, p := range pairs {
		if want := reference.Classic(int(p.Source), int(p.Target)); err != nil || out[i] != want {
			t.Fatalf("%v is %d (%v), want %d", p, out[i], err, want)
		}
	}
	// The sum is from a C++ queue BFS of every source.
	if s := must(table.Stats(t.Context(), 0, 0)); s.Sum().String() != "194459611340418" || s.Longest != (Pair{100000, 0}) {
		t.Errorf("the sum is %v, and the longest pair %v", s.Sum(), s.Longest)
	}
}

func TestWarmLookupDoesNotAllocate(t *testing.T) {
	_, graph := tangle(2001)
	for _, data := range [][]byte{encoded(classicUpTo(2000), BuildOptions{}), encoded(lattice(45), BuildOptions{Layout: Labels})} {
		table := must(Load(data, Options{}))
		for _, n := range []int{10, 5000} { // of tiles: paged, then flat
			pairs, out := randomPairs(n, 2001), make([]bfs.Distance, n)
			if allocs := testing.AllocsPerRun(10, func() { must(table.Lookup(t.Context(), pairs, out)) }); allocs != 0 {
				t.Errorf("%s: a batch of %d allocates %v times", table.Info().Layout, n, allocs)
			}
		}
	}
	if testing.Short() {
		return // the race detector empties pools at random
	}
	for _, data := range [][]byte{encoded(graph, BuildOptions{}), encoded(lattice(45), BuildOptions{Layout: Labels})} {
		table, pairs := must(Load(data, Options{CacheBytes: 100_000})), randomPairs(2000, 2001)
		ask := func() {
			for _, p := range pairs {
				must(table.Distance(p.Source, p.Target))
			}
		}
		if ask(); table.Info().DecodedBytes < 300_000 || testing.AllocsPerRun(2, ask) > 20 {
			t.Errorf("%+v: %d lookups that miss the cache allocate %v times", table.Info(), len(pairs), testing.AllocsPerRun(2, ask))
		}
	}
}

func TestCacheBytesBoundsWhatIsDecoded(t *testing.T) {
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // empties pools
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	_, graph := tangle(3000) // its flat form takes eight times what its pages do
	for _, data := range [][]byte{encoded(graph, BuildOptions{}), encoded(lattice(150), BuildOptions{Layout: Labels})} {
		size, pairs := must(Load(data, Options{})).Info().DecodedBytes, randomPairs(50_000, 3000)
		for _, budget := range []int64{size / 4, size * 2, size * 8} {
			table := must(Load(data, Options{CacheBytes: budget}))
			before := heap()
			for _, n := range []int{len(pairs), 100} {
				_, _, err := lookUp(table, pairs[:n])
				must(0, err)
			}
			if held := heap() - before; held > budget+1<<20 {
				t.Errorf("%s: a cache of %d holds %d bytes", table.Info().Layout, budget, held)
			}
			runtime.KeepAlive(table)
		}
	}
}

func TestPublishedAnswers(t *testing.T) {
	for _, set := range strings.Split(string(must(os.ReadFile("testdata/published.txt"))), "\n\n")[1:] {
		head, body, _ := strings.Cut(set, "\n")
		about := strings.Split(head, " | ")
		t.Run(about[0], func(t *testing.T) {
			lo, hi, _ := records.Range(about[1])
			space := must(bfs.NewRange(bfs.State(lo), bfs.State(hi), about[2]))
			var cases [][]int64
			var sources []bfs.State
			for word := range strings.FieldsSeq(body) {
				var c []int64
				for _, number := range strings.FieldsFunc(word, func(r rune) bool { return r < '0' || r > '9' }) {
					c = append(c, must(strconv.ParseInt(number, 10, 64)))
				}
				cases, sources = append(cases, c), append(sources, bfs.State(c[0]))
			}
			stored := must(Load(encoded(space, BuildOptions{Sources: sources}), Options{NoFallback: true}))
			for _, table := range []*Table{stored, Live(space, Options{})} {
				for _, c := range cases {
					if got := must(table.Distance(bfs.State(c[0]), bfs.State(c[1]))); int64(got) != c[2] {
						t.Errorf("%v: got the distance %d", c, got)
					}
					if len(c) == 4 {
						if got := must(must(table.From(bfs.State(c[0]))).Count(bfs.State(c[1]))); got.Int64() != c[3] {
							t.Errorf("%v: got the count %v", c, got)
						}
					}
				}
			}
		})
	}
}

// tangle is a range whose distances hardly repeat, and a graph with its moves.
func tangle(n int) (*bfs.Space, *bfs.Space) {
	rules := must(bfs.NewRange(0, bfs.State(n-1), strings.ReplaceAll("(x*x+1)%N, (7*x+3)%N, (x+1)%N", "N", strconv.Itoa(n))))
	var names []string
	var edges []bfs.Edge
	for from := range int32(n) {
		names = append(names, strconv.Itoa(int(from)))
		for _, to := range []int32{from*from + 1, 7*from + 3, from + 1} {
			edges = append(edges, bfs.Edge{From: bfs.State(from), To: bfs.State(to % int32(n))})
		}
	}
	return rules, must(bfs.NewGraph(names, edges, false))
}

// lattice is a square of streets with costs, some of them one-way.
func lattice(side int) *bfs.Space {
	g := bfs.Graph{Nodes: bfs.Numbered(0, side*side), Directed: true}
	for v := range side * side {
		for _, w := range []int{v + 1, v + side} {
			if w < side*side && (w%side != 0 || w > v+1) {
				g.Edges, g.Costs = append(g.Edges, bfs.Edge{From: bfs.State(v), To: bfs.State(w)}), append(g.Costs, float64(1+v*w%17)/4)
				if (v+w)%7 != 0 {
					g.Edges, g.Costs = append(g.Edges, bfs.Edge{From: bfs.State(w), To: bfs.State(v)}), append(g.Costs, float64(1+v*w%13))
				}
			}
		}
	}
	return spaceOf(g)
}

func spaceOf(g bfs.Graph) *bfs.Space {
	space, _, err := bfs.FromGraph(g)
	return must(space, err)
}

func TestConcurrentReadersUnderEveryCache(t *testing.T) {
	t.Parallel()
	rules, graph := tangle(1500)
	for _, space := range []*bfs.Space{rules, graph, lattice(39)} {
		data, pairs := encoded(space, BuildOptions{}), randomPairs(3000, 1500)
		var want []bfs.Distance
		searcher := bfs.NewSearcher(space)
		for _, p := range pairs {
			want = append(want, must(searcher.From(p.Source))[p.Target])
		}
		for _, cache := range []int64{1, 1 << 20, 4 << 20, 0} {
			table := must(Load(data, Options{CacheBytes: cache}))
			var wg sync.WaitGroup
			for _, size := range []int{1, 100, 257, 3000} {
				wg.Go(func() {
					for at := 0; at+size <= min(len(pairs), 200*size); at += size {
						if got, _, err := lookUp(table, pairs[at:][:size]); err != nil || !slices.Equal(got, want[at:][:size]) {
							t.Errorf("%v, cache %d: the batch of %d at %d differs: %v", space, cache, size, at, err)
						}
					}
				})
			}
			wg.Wait()
		}
	}
}

func TestErrorsCanBeTested(t *testing.T) {
	path := saved(t, encoded(classicUpTo(600), BuildOptions{Sources: []bfs.State{5}}))
	stored := slices.Repeat([]Pair{{5, 17}}, 1000)
	for _, cache := range []int64{0, 1} {
		table := must(Open(path, Options{NoFallback: true, CacheBytes: cache}))
		for last, want := range map[Pair]error{{5, 601}: bfs.ErrState, {-1, 0}: bfs.ErrState, {6, 0}: ErrNotStored, {5, 0}: nil} {
			_, single := table.Distance(last.Source, last.Target)
			if _, _, batch := lookUp(table, append(stored, last)); !errors.Is(single, want) || !errors.Is(batch, want) {
				t.Errorf("%v: got %v and %v, want %v", last, single, batch, want)
			}
		}
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if _, err := table.Lookup(ctx, stored, make([]bfs.Distance, len(stored))); !errors.Is(err, context.Canceled) {
			t.Errorf("after cancelling: %v", err)
		}
		must(0, errors.Join(table.Close(), table.Close()))
		_, from := table.From(5)
		for i, err := range append(use(table, stored), from) {
			if !errors.Is(err, ErrClosed) {
				t.Errorf("call %d after Close: %v", i, err)
			}
		}
	}
}

// use calls everything that reads pages, and returns each error.
func use(t *Table, pairs []Pair) []error {
	ctx, p := context.Background(), pairs[len(pairs)-1]
	_, single := t.Distance(p.Source, p.Target)
	_, _, batch := lookUp(t, pairs)
	_, verify := t.Verify(ctx, VerifyOptions{Sample: 3})
	_, stats := t.Stats(ctx, 0, 0)
	matrix, rows := t.Matrix([]bfs.State{p.Target})
	if rows == nil {
		rows = matrix.RowsAlong(ctx, []bfs.State{p.Source}, func(_ int, _, _ []bfs.Distance) error { return nil })
	}
	tree, path := t.From(p.Source)
	if path == nil {
		_, path = tree.Path(p.Target)
	}
	route, count := t.Route(ctx, p.Source, p.Target)
	if count == nil && !t.Space().HasFreeMoves() {
		_, count = route.Count()
	}
	_, _, next := t.Next(ctx, p.Source, p.Target)
	near := t.Near(ctx, []bfs.State{p.Source}, NearOptions{}, func(bfs.State, []bfs.Neighbor) error { return nil })
	centrality := t.Centrality(ctx, []bfs.State{p.Source}, nil, func(Centrality) error { return nil })
	return []error{single, batch, verify, stats, rows, path, count, next, near, centrality}
}

func TestCloseWhileReading(t *testing.T) {
	table := must(Open(saved(t, encoded(classicUpTo(2000), BuildOptions{})), Options{CacheBytes: 1}))
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			for i, p := range randomPairs(200, 2001) {
				if i == 100 {
					must(0, table.Close())
				}
				d, err := table.Distance(p.Source, p.Target)
				if !errors.Is(err, ErrClosed) && (i >= 100 || d != reference.Classic(int(p.Source), int(p.Target))) {
					t.Errorf("lookup %d, of %v, gave %d, %v", i, p, d, err)
				}
			}
		})
	}
	wg.Wait()
}

func TestAContextStopsALiveSearch(t *testing.T) {
	space := must(bfs.NewRange(0, 1<<22, "x-1, x+1, 2*x"))
	for _, pairs := range [][]Pair{{{1 << 22, 0}}, {{1 << 22, 0}, {1 << 22, 1}}, {{1 << 22, 0}, {1<<22 - 1, 0}}} {
		// Looks at the context, not a clock, decide when it ends: in mid-search.
		ctx := &endingContext{Context: t.Context()}
		ctx.left.Store(50)
		if _, err := Live(space, Options{}).Lookup(ctx, pairs, make([]bfs.Distance, 2)); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%v: got %v", pairs, err)
		}
	}
}

type endingContext struct {
	context.Context
	left atomic.Int64
}

func (c *endingContext) Err() error {
	if c.left.Add(-1) < 0 {
		return context.DeadlineExceeded
	}
	return nil
}

func TestLiveSearchCostsWhatTheAnswerNeeds(t *testing.T) {
	for _, space := range []*bfs.Space{classicUpTo(1e8), must(bfs.NewRange(-1e18, 1e18, "x-1, x+1, 2*x"))} {
		table, pairs := Live(space, Options{}), []Pair{{5, 17}, {1, 1e8}, {5, 18}, {7e7, 7e7 - 9}}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		got, live, err := lookUp(table, pairs)
		path := must(must(table.Route(t.Context(), 5, 17)).Path())
		for i, p := range pairs {
			if want := reference.Classic(int(p.Source), int(p.Target)); err != nil || live != len(pairs) || got[i] != want {
				t.Errorf("%v is %d (%v), want %d", p, got[i], err, want)
			}
		}
		if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 8<<20 || !slices.Equal(path, []bfs.State{5, 4, 8, 16, 17}) {
			t.Errorf("found %v with %d bytes", path, after.TotalAlloc-before.TotalAlloc)
		}
	}
}

func TestABudgetIsAnErrorAndNeverAnAnswer(t *testing.T) {
	table := Live(bfs.Classic(), Options{Budget: 1000})
	if d, err := table.Distance(100000, 0); !errors.Is(err, bfs.ErrBudget) || must(table.Distance(5, 17)) != 4 {
		t.Errorf("got %d, %v", d, err)
	}
	// Only the pair that is asked has to fit.
	table = Live(must(bfs.NewRange(0, 1e9, "x+1 cost 4000000000000000000")), Options{})
	got, _, err := lookUp(table, []Pair{{0, 2}, {1, 2}})
	if _, far := table.Distance(0, 3); err != nil || !slices.Equal(got, []bfs.Distance{8e18, 4e18}) || !errors.Is(far, bfs.ErrTooFar) {
		t.Errorf("got %v, %v and %v", got, err, far)
	}
}

func TestOnlyWhatIsAskedHasToFit(t *testing.T) {
	table := Live(must(bfs.NewRange(0, 1e9, "x+1 cost 9000000000000000000")), Options{})
	if d, err := table.Distance(10, 9); d != bfs.Unreachable || err != nil {
		t.Errorf("backwards it is %d, %v", d, err)
	}
	must(0, must(table.Matrix([]bfs.State{1})).Rows(t.Context(), []bfs.State{0}, func(_ int, row []bfs.Distance) error {
		if row[0] != 9e18 {
			t.Errorf("the row is %v", row)
		}
		return nil
	}))
	for _, opts := range []NearOptions{{Nearest: 2}, {Within: new(bfs.Distance(9e18))}} {
		var got []bfs.Neighbor
		err := table.Near(t.Context(), []bfs.State{1}, opts, func(_ bfs.State, near []bfs.Neighbor) error {
			got = near
			return nil
		})
		if err != nil || !slices.Equal(got, []bfs.Neighbor{{Index: 1, State: 1}, {Index: 2, State: 2, Distance: 9e18}}) {
			t.Errorf("got %v, %v", got, err)
		}
	}
}
