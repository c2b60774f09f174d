package labels

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/table/internal/container"
)

// forms are the limits in bytes that make the table of a small graph full, and partial.
var forms = map[string]int64{"full": fullBytes, "partial": 0}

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
		for form, limit := range forms {
			t.Run(fmt.Sprint(kind.name, " ", seed, " ", form), func(t *testing.T) {
				data := build(t, s, limit, Job{Jobs: 1})
				if !bytes.Equal(data, build(t, s, limit, Job{Jobs: 3})) {
					t.Error("the bytes depend on the number of jobs")
				}
				for _, cacheBytes := range []int64{1 << 30, 1 << 14} {
					table := open(t, data, cacheBytes)
					q.askPairs(t, table)
					q.askTrips(t, table)
					q.askFrom(t, table)
					q.askRows(t, table)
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
		table := open(t, build(t, spaceOf(t, c.nodes, c.edges, c.directed, 0), fullBytes, Job{}), 1<<30)
		if mean := float64(table.hubs) / float64(c.nodes*len(table.sides)); mean > c.most {
			t.Errorf("%s: a label has %.1f hubs, want at most %.1f", c.name, mean, c.most)
		}
	}
}

// From a node with many ways, a climb comes to hundreds of labels, and a pair is slow.
func TestNodesWithManyWaysGetLabels(t *testing.T) {
	const side, reach = 40, 3
	random := rand.New(rand.NewPCG(1, 1))
	var edges []graph.Edge
	for v := range int32(side * side) {
		for dy := range min(reach, side-v/side) {
			for dx := range min(reach, side-v%side) {
				if dx+dy > 0 {
					edges = append(edges, graph.Edge{From: v, To: v + dy*side + dx, Weight: 50 + graph.Weight(random.IntN(50))})
				}
			}
		}
	}
	table := open(t, build(t, spaceOf(t, side*side, edges, false, 0), forms["partial"], Job{}), 1<<30)
	m, climbers, ways := table.merger(), 0, 0
	defer m.release()
	for v := range uint32(side * side) {
		heads, _, hasWays, err := entriesAt[uint32](m, from, v)
		check(t, err)
		if hasWays {
			climbers, ways = climbers+1, ways+len(heads)
		}
	}
	if ways > fewWays*climbers {
		t.Errorf("%d nodes have %d ways", climbers, ways)
	}
}

func TestAnImpossibleDistanceIsDamage(t *testing.T) {
	edges := []graph.Edge{{From: 0, To: 1, Weight: 5}, {From: 1, To: 2, Weight: 5}}
	for form, limit := range forms {
		table := open(t, build(t, spaceOf(t, 3, edges, true, 0), limit, Job{}), 1<<30)
		table.outline.Longest = 5 // as if the labels held too much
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
