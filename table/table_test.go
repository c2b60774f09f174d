package table

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/internal/reference"
)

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
	if s := must(table.Stats(t.Context())); s.Sum().String() != "194459611340418" || s.Longest != (Pair{100000, 0}) {
		t.Errorf("the sum is %v, and the longest pair %v", s.Sum(), s.Longest)
	}
}

func TestWarmLookupDoesNotAllocate(t *testing.T) {
	table := must(Load(encoded(classicUpTo(2000), BuildOptions{}), Options{}))
	for _, n := range []int{10, 5000} { // paged, then flat
		pairs, out := randomPairs(n, 2001), make([]bfs.Distance, n)
		if allocs := testing.AllocsPerRun(10, func() { must(table.Lookup(t.Context(), pairs, out)) }); allocs != 0 {
			t.Errorf("a batch of %d allocates %v times", n, allocs)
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

func TestEveryPairMatchesReference(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		m := reference.Unweighted(300).Draw(t, "space")
		sources, n := drawSources(t, m), m.Space.Len()
		data := encoded(m.Space, BuildOptions{Sources: sources, Jobs: 1})
		if !bytes.Equal(data, encoded(m.Space, BuildOptions{Sources: sources, Jobs: 3})) {
			t.Fatal("the bytes depend on the jobs")
		}
		var want []bfs.Distance
		for source := range n {
			want = append(want, m.Row(source)...)
		}
		table := must(Load(data, Options{CacheBytes: rapid.SampledFrom([]int64{0, 1}).Draw(t, "cache")}))
		if !table.Space().Equal(m.Space) || sources != nil && !slices.Equal(table.Sources(), slices.Sorted(slices.Values(sources))) {
			t.Fatalf("the table has %v and the sources %v", table.Space(), table.Sources())
		}
		pairs := allPairs(m.Space)
		got, live, err := lookUp(table, pairs)
		if err != nil || !slices.Equal(got, want) || live != (n-table.Info().Sources)*n {
			t.Fatalf("Lookup differs, with %d live answers and the error %v", live, err)
		}

		i := rapid.IntRange(0, len(pairs)-1).Draw(t, "pair")
		p := pairs[i]
		path, livePath := must(must(table.From(p.Source)).Path(p.Target)), must(must(m.Space.Search(p.Source)).Path(p.Target))
		if d := must(table.Distance(p.Source, p.Target)); d != want[i] || !slices.Equal(path, livePath) {
			t.Fatalf("%v is %d by %v, want %d by %v", p, d, path, want[i], livePath)
		}
		checkRows(t, table, m, want)
		checkStats(t, table, pairs, want)
		if r := must(table.Verify(t.Context(), VerifyOptions{})); r.Wrong != 0 || r.Sources != table.Info().Sources {
			t.Fatalf("Verify reports %+v", r)
		}
	})
}

func checkRows(t *rapid.T, table *Table, m reference.Model, want []bfs.Distance) {
	n := m.Space.Len()
	var states []bfs.State
	for _, i := range reference.Random(t).Perm(n) {
		states = append(states, m.Lo+bfs.State(i))
	}
	got := make([]bfs.Distance, n*n)
	err := table.Rows(t.Context(), states, states, func(i int, row []bfs.Distance) error {
		for j, d := range row {
			got[int(states[i]-m.Lo)*n+int(states[j]-m.Lo)] = d
		}
		return nil
	})
	if err != nil || !slices.Equal(got, want) {
		t.Fatalf("Rows differs: %v", err)
	}
}

func checkStats(t *rapid.T, table *Table, pairs []Pair, distances []bfs.Distance) {
	var want Stats
	for i, p := range pairs {
		if d := int(distances[i]); d >= 0 && p.Source != p.Target && table.Has(p.Source) {
			for len(want.Histogram) <= d {
				want.Histogram, want.Longest = append(want.Histogram, 0), p
			}
			want.Histogram[d]++
		}
	}
	if got := must(table.Stats(t.Context())); !slices.Equal(got.Histogram, want.Histogram) || got.Longest != want.Longest {
		t.Fatalf("Stats gives %v, want %v", got, want)
	}
}

// tangle is a range whose distances hardly repeat, and a graph with its moves.
func tangle(n int) (*bfs.Space, *bfs.Space) {
	rules := must(bfs.NewRange(0, bfs.State(n-1), strings.ReplaceAll("(x*x+1)%N, (7*x+3)%N, (x+1)%N", "N", strconv.Itoa(n))))
	var names []string
	var edges []bfs.Edge
	for from := range int32(n) {
		names = append(names, strconv.Itoa(int(from)))
		for _, arc := range rules.Adjacency().From(from) {
			edges = append(edges, bfs.Edge{From: bfs.State(from), To: bfs.State(arc.To())})
		}
	}
	return rules, must(bfs.NewGraph(names, edges, false))
}

func TestConcurrentReadersUnderEveryCache(t *testing.T) {
	t.Parallel()
	rules, graph := tangle(1500)
	for _, space := range []*bfs.Space{rules, graph} {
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
			if table.pager.room < 0 && len(table.pager.resident) > minResident {
				t.Errorf("the cache is %d bytes over its budget of %d", -table.pager.room, cache)
			}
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
		for i, err := range use(table, stored) {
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
	_, stats := t.Stats(ctx)
	rows := t.Rows(ctx, []bfs.State{p.Source}, []bfs.State{p.Target}, func(int, []bfs.Distance) error { return nil })
	tree, path := t.From(p.Source)
	if path == nil {
		_, path = tree.Path(p.Target)
	}
	return []error{single, batch, verify, stats, rows, path}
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
