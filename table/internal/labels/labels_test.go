package labels

import (
	"bytes"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/table/internal/container"
)

// forms are the plans that make the table of a small graph full, partial, and partial with
// enough nodes in every tier.
var forms = map[string]plan{
	"full":    usualPlan,
	"partial": {coreFactor: usualPlan.coreFactor, topTier: usualPlan.topTier, localTier: usualPlan.localTier},
	"tiers":   {coreFactor: 0.5, topTier: tierSize{15, 32}, localTier: tierSize{3, 12}, shortcuts: true},
}

var weights = []struct {
	name      string
	alongBits int
	draw      func(*rand.Rand) int64
}{
	{"hops", 0, func(*rand.Rand) int64 { return 1 }},
	{"ties", 0, func(r *rand.Rand) int64 { return r.Int64N(3) }},
	{"nearly wide", 0, func(r *rand.Rand) int64 { return r.Int64N(1 << 23) }},
	{"wide", 0, func(r *rand.Rand) int64 { return r.Int64N(2 << r.IntN(55)) }},
	{"two measures", 31, func(r *rand.Rand) int64 { return r.Int64N(9)<<31 + r.Int64N(5000) }},
	{"two narrow measures", 14, func(r *rand.Rand) int64 { return r.Int64N(9)<<14 + r.Int64N(20) }},
}

func TestAnswersMatchANaiveSearch(t *testing.T) {
	for seed := range 4 * len(weights) {
		random, kind := rand.New(rand.NewPCG(1, uint64(seed))), weights[seed/4]
		directed, ofTurns := seed%4 > 0, seed%4 == 3
		side := []int{18, 15, 1 + random.IntN(4), 9}[seed%4]
		nodes, edges := side*side, streets(random, side, func() graph.Weight { return graph.Weight(kind.draw(random)) })
		if ofTurns {
			nodes, edges = len(edges), turns(edges)
		}
		s := spaceOf(t, nodes, edges, directed, kind.alongBits)
		g, err := s.Moves.Graph()
		check(t, err)
		q := newQuestions(random, g, []int{1, 5, 75}[random.IntN(3)], seed%3 > 0)
		for form, plan := range forms {
			t.Run(fmt.Sprint(kind.name, " ", seed, " ", form), func(t *testing.T) {
				data := written(t, s, plan, Job{Jobs: 1})
				if !bytes.Equal(data, written(t, s, plan, Job{Jobs: 3})) {
					t.Error("the bytes depend on the number of jobs")
				}
				for _, cacheBytes := range []int64{1 << 30, 1 << 14} {
					table := open(t, data, cacheBytes)
					q.askPairs(t, table)
					q.askTrips(t, table)
					q.askFrom(t, table)
					q.askRows(t, table)
					q.askPaths(t, table, g)
					if want := plan.shortcuts && !table.outline.Free; table.Unpacks() != want {
						t.Errorf("Unpacks is not %v", want)
					}
				}
				table := open(t, data, 1<<30)
				q.askNear(t, table, graph.Unreachable, 3)
				q.askNear(t, table, q.want(0, 0), 0)
				q.askNear(t, table, q.want(0, 1), 20)
			})
		}
	}
}

type questions struct {
	sources, targets graph.Places
	rows             [][]graph.Weight // from each source to all nodes
	nodeRows         [][]graph.Weight // the same, from its first node alone
}

func newQuestions(random *rand.Rand, g *graph.Graph, sources int, points bool) *questions {
	place := func() (ends []graph.End) {
		if !points {
			return []graph.End{{Node: random.Uint64N(uint64(g.Nodes()))}}
		}
		for range 1 + random.IntN(4) {
			offset := graph.Weight(random.Int64N(1 << (20 * random.IntN(1+g.Nodes()%2+g.Edges()%2))))
			ends = append(ends, graph.End{Node: random.Uint64N(uint64(g.Nodes())), Offset: offset})
		}
		return ends
	}
	q := new(questions)
	for i := range sources {
		q.sources.Add(place()...)
		q.rows = append(q.rows, naive(g, q.sources.At(i)))
		q.nodeRows = append(q.nodeRows, naive(g, []graph.End{{Node: q.sources.At(i)[0].Node}}))
	}
	for range 270 {
		q.targets.Add(place()...)
	}
	return q
}

func (q *questions) want(source, target int) graph.Weight {
	return graph.Nearest(q.targets.At(target), q.rows[source])
}

func (q *questions) askPairs(t *testing.T, table *Table) {
	pairs := container.Pairs{First: 7}
	var want []graph.Weight
	for j := range q.targets.Len() {
		i := j % q.sources.Len()
		source, target := q.sources.At(i)[0].Node, q.targets.At(j)[0].Node
		pairs.List, want = append(pairs.List, [2]int64{int64(source) + 7, int64(target) + 7}), append(want, q.nodeRows[i][target])
		if got, err := table.Distance(t.Context(), source, target); got != want[j] || err != nil {
			t.Fatalf("from %d to %d: got %d, %v, want %d", source, target, got, err, want[j])
		}
	}
	got := make([]graph.Weight, len(want))
	if _, err := table.Lookup(t.Context(), pairs, got); err != nil || !slices.Equal(got, want) {
		t.Fatalf("Lookup gave %v, %v, want %v", got, err, want)
	}
}

func (q *questions) askTrips(t *testing.T, table *Table) {
	var sources graph.Places
	var want []graph.Weight
	for j := range q.targets.Len() {
		sources.Add(q.sources.At(j % q.sources.Len())...)
		want = append(want, q.want(j%q.sources.Len(), j))
	}
	got := make([]graph.Weight, len(want))
	if err := table.Trips(t.Context(), &sources, &q.targets, got); err != nil || !slices.Equal(got, want) {
		t.Fatalf("Trips gave %v, %v, want %v", got, err, want)
	}
}

// askFrom lets two sources and other questions take turns, since they share scratch space.
func (q *questions) askFrom(t *testing.T, table *Table) {
	sources := []int{0, q.sources.Len() - 1}
	weighers := []container.Weigher{table.From(q.sources.At(sources[0])), table.From(q.sources.At(sources[1]))}
	for v := range graph.Node(min(len(q.rows[0]), 100)) {
		turn := v / 8 % 2
		if got, err := weighers[turn](v); got != q.rows[sources[turn]][v] || err != nil {
			t.Fatalf("from source %d to %d: got %d, %v, want %d", sources[turn], v, got, err, q.rows[sources[turn]][v])
		}
		if v%3 == 0 {
			_, err := table.Distance(t.Context(), v, v)
			check(t, err)
		}
	}
}

func (q *questions) askRows(t *testing.T, table *Table) {
	rowsTo := func(targets *graph.Places) [][]graph.Weight {
		columns, err := table.Columns(t.Context(), targets)
		check(t, err)
		if many, ok := columns.(*nearer); ok && q.sources.Len() > 1 { // as if it had made many rows before
			many.rows.Store(pruningRows)
		}
		rows := make([][]graph.Weight, q.sources.Len())
		check(t, columns.Rows(t.Context(), &q.sources, func(i int, row []graph.Weight) error {
			rows[i] = slices.Clone(row)
			return nil
		}))
		return rows
	}
	all, some := rowsTo(nil), rowsTo(&q.targets)
	for i := range q.rows {
		if !slices.Equal(all[i], q.rows[i]) {
			t.Fatalf("the row of %v is %v, want %v", q.sources.At(i), all[i], q.rows[i])
		}
		for j := range q.targets.Len() {
			if some[i][j] != q.want(i, j) {
				t.Fatalf("from %v to %v: got %d, want %d", q.sources.At(i), q.targets.At(j), some[i][j], q.want(i, j))
			}
		}
	}
}

// askPaths adds up each path from the graph's own edges.
func (q *questions) askPaths(t *testing.T, table *Table, g *graph.Graph) {
	for j := 0; j < q.targets.Len() && table.Unpacks(); j++ {
		i := j % q.sources.Len()
		path, err := table.Unpack(q.sources.At(i), q.targets.At(j))
		check(t, err)
		if got := weigh(g, q.sources.At(i), path, q.targets.At(j)); got != q.want(i, j) {
			t.Fatalf("from %v to %v: %v weighs %d, want %d", q.sources.At(i), q.targets.At(j), path, got, q.want(i, j))
		}
	}
}

func (q *questions) askNear(t *testing.T, table *Table, within graph.Weight, nearest int) {
	columns, err := table.Columns(t.Context(), &q.targets)
	check(t, err)
	for i := range min(q.sources.Len(), 10) {
		near, err := columns.(container.Nearer).Near(t.Context(), nil, q.sources.At(i), within, nearest)
		check(t, err)
		var want []container.Hit
		for j := range q.targets.Len() {
			if d := q.want(i, j); d != graph.Unreachable && !graph.Less(within, d) {
				want = append(want, container.Hit{Target: j, Weight: d})
			}
		}
		slices.SortFunc(want, func(a, b container.Hit) int { return cmp.Compare(a.Weight, b.Weight) })
		bits := table.outline.AlongBits
		for k, hit := range want {
			needed := nearest == 0 || k < nearest || hit.Weight>>bits == want[nearest-1].Weight>>bits
			if needed && !slices.Contains(near, hit) {
				t.Fatalf("source %d lacks %v", i, hit)
			}
		}
		for k, hit := range near {
			if !slices.Contains(want, hit) || slices.Contains(near[:k], hit) {
				t.Fatalf("source %d has %v wrongly, or twice", i, hit)
			}
		}
	}
}

// The bounds are about a fifth above what the order gives. Every answer stays right
// with any order, so only this test can tell that it has become worse.
func TestLabelsAreShort(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	grid := streets(random, 50, func() graph.Weight { return 1 + graph.Weight(random.IntN(100)) })
	for _, c := range []struct {
		name     string
		nodes    int
		edges    []graph.Edge
		directed bool
		most     float64
	}{
		{"streets", 50 * 50, grid, false, 28},
		{"turns", len(grid), turns(grid), true, 55},
	} {
		table := open(t, written(t, spaceOf(t, c.nodes, c.edges, c.directed, 0), forms["full"], Job{}), 1<<30)
		if mean := float64(table.entries) / float64(c.nodes*len(table.sides)); mean > c.most {
			t.Errorf("%s: a label has %.1f hubs, want at most %.1f", c.name, mean, c.most)
		}
	}
}

// From a node with many upward arcs, a search comes to hundreds of labels, and a pair is slow.
func TestNodesWithManyArcsGetLabels(t *testing.T) {
	const side, radius = 40, 3
	random := rand.New(rand.NewPCG(1, 1))
	var edges []graph.Edge
	for v := range int32(side * side) {
		for dy := range min(radius, side-v/side) {
			for dx := range min(radius, side-v%side) {
				if dx+dy > 0 {
					edges = append(edges, graph.Edge{From: v, To: v + dy*side + dx, Weight: 50 + graph.Weight(random.IntN(50))})
				}
			}
		}
	}
	table := open(t, written(t, spaceOf(t, side*side, edges, false, 0), forms["partial"], Job{}), 1<<30)
	nodes, arcs := 0, 0
	for v := range int32(side * side) {
		p, err := table.store.pageAt(from, v)
		check(t, err)
		if i := table.main.within(v); p.Content.starts[i]&hasArcs != 0 {
			heads, _ := p.Content.list(i)
			nodes, arcs = nodes+1, arcs+len(heads)
		}
	}
	if arcs > usualPlan.localTier.arcs*nodes {
		t.Errorf("%d nodes have %d upward arcs", nodes, arcs)
	}
}

// A large batch takes other paths through the code than a small one: groups, and corridors between them.
func TestManyTrips(t *testing.T) {
	const side, sources, trips = 24, 60, 26_000
	for i, kind := range weights {
		random := rand.New(rand.NewPCG(2, uint64(i)))
		edges := streets(random, side, func() graph.Weight { return graph.Weight(kind.draw(random)) })
		s := spaceOf(t, side*side, edges, i%3 > 0, kind.alongBits)
		g, err := s.Moves.Graph()
		check(t, err)
		q := newQuestions(random, g, sources, i%2 == 0)
		var from, to graph.Places
		want := make([]graph.Weight, trips)
		for k := range want {
			source, target := random.IntN(sources), random.IntN(q.targets.Len())
			from.Add(q.sources.At(source)...)
			to.Add(q.targets.At(target)...)
			want[k] = q.want(source, target)
		}
		table, got := open(t, written(t, s, forms["tiers"], Job{}), 1<<30), make([]graph.Weight, trips)
		if err := table.Trips(t.Context(), &from, &to, got); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: the answers differ: %v", kind.name, err)
		}
	}
}

func TestAnImpossibleDistanceIsDamage(t *testing.T) {
	edges := []graph.Edge{{From: 0, To: 1, Weight: 5}, {From: 1, To: 2, Weight: 5}}
	for form, plan := range forms {
		table := open(t, written(t, spaceOf(t, 3, edges, true, 0), plan, Job{}), 1<<30)
		table.longest = 5 // as if the labels held too much
		weigh := table.From([]graph.End{{Node: 0, Offset: 100}, {Node: 0, Offset: 101}})
		if got, err := weigh(1); got != 105 || err != nil {
			t.Errorf("%s: a possible distance gave %d, %v, want 105", form, got, err)
		}
		if got, err := weigh(2); !errors.Is(err, container.ErrImpossible) {
			t.Errorf("%s: From gave %d, %v", form, got, err)
		}
		if got, err := table.Distance(t.Context(), 0, 2); !errors.Is(err, container.ErrImpossible) {
			t.Errorf("%s: Distance gave %d, %v", form, got, err)
		}
	}
}

var update = flag.Bool("update", false, "rewrite testdata")

// Package table reads this one by the manual, and damages it.
func TestTheSampleIsUpToDate(t *testing.T) {
	const path = "testdata/partial.hop"
	random := rand.New(rand.NewPCG(3, 3))
	weight := func() graph.Weight { return graph.Weight(1+random.IntN(90))<<31 + graph.Weight(random.IntN(900)) }
	edges := streets(random, 18, weight)
	want := written(t, spaceOf(t, 18*18, edges, true, 31), forms["tiers"], Job{})
	if *update {
		check(t, os.WriteFile(path, want, 0o644))
	}
	got, err := os.ReadFile(path)
	if err != nil || !bytes.Equal(got, want) {
		t.Errorf("%s is not what a build writes now (%v): run this test with -update", path, err)
	}
}

// With hardly any labels, a search has more nodes than its memo and its set of hubs begin with.
func TestLargeUpwardSearches(t *testing.T) {
	const side = 60
	random := rand.New(rand.NewPCG(4, 4))
	edges := streets(random, side, func() graph.Weight { return 10 + graph.Weight(random.IntN(3)) })
	s := spaceOf(t, side*side, edges, true, 0)
	g, err := s.Moves.Graph()
	check(t, err)
	none := tierSize{oneIn: side * side, arcs: 100}
	p := plan{coreFactor: 0.1, topTier: none, localTier: none, shortcuts: true}
	table := open(t, written(t, s, p, Job{}), 1<<30)
	q := newQuestions(random, g, 5, true)
	q.askTrips(t, table)
	q.askRows(t, table)
	q.askPaths(t, table, g)
}
