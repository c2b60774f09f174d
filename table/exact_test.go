package table

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/reference"
)

// An exact is both measures of a way, in units of 10⁻⁸ and without any limit. Nil is no way.
type exact *[2]big.Int

func sumOf(a, b exact) exact {
	if a == nil || b == nil {
		return nil
	}
	sum := new([2]big.Int)
	sum[0].Add(&a[0], &b[0])
	sum[1].Add(&a[1], &b[1])
	return sum
}

func better(a, b exact) exact {
	if a == nil || b != nil && (b[0].Cmp(&a[0]) < 0 || b[0].Cmp(&a[0]) == 0 && b[1].Cmp(&a[1]) < 0) {
		return b
	}
	return a
}

func spelled(e exact) string {
	if e == nil {
		return "none"
	}
	return e[0].String() + " " + e[1].String()
}

// A network is a graph with two measures and zones, and its answers by Floyd and Warshall.
type network struct {
	bfs.Graph
	space       *bfs.Space
	edges, best [][]exact
}

func (n *network) GoString() string { return fmt.Sprintf("%+v", n.Graph) }

// drawCost returns a cost from 10⁻⁸ to 10⁹, as a float and in units of 10⁻⁸.
func drawCost(texts []string, i int) (float64, *big.Int) {
	text := texts[i%len(texts)]
	units, _ := new(big.Rat).SetString(text)
	return must(strconv.ParseFloat(text, 64)), units.Mul(units, big.NewRat(1e8, 1)).Num()
}

var costSets = [][]string{
	{"1"}, {"0", "1", "2"}, {"0.1", "0.2", "0.3"}, {"1.25", "700.5", "31", "1e9"},
	{"1e-8", "2e-8", "1e9", "0.5"}, {"0", "1234.56789012", "0.00000007", "999999999.999"},
}

func drawNetwork(t *rapid.T) *network {
	size, random := rapid.IntRange(1, 30).Draw(t, "nodes"), reference.Random(t)
	n := &network{Graph: bfs.Graph{Nodes: bfs.Numbered(1, size), Directed: rapid.Bool().Draw(t, "directed"), AlongName: "metres", Costs: []float64{}, Along: []float64{}}}
	costs, along := rapid.SampledFrom(costSets).Draw(t, "costs"), rapid.SampledFrom(costSets).Draw(t, "along")
	for range size {
		n.edges, n.best = append(n.edges, make([]exact, size)), append(n.best, make([]exact, size))
	}
	for range rapid.IntRange(0, 4).Draw(t, "degree") * size {
		from, to := random.IntN(size), random.IntN(size)
		cost, costUnits := drawCost(costs, random.Int())
		length, lengthUnits := drawCost(along, random.Int())
		n.Edges, n.Costs, n.Along = append(n.Edges, bfs.Edge{From: bfs.State(from), To: bfs.State(to)}), append(n.Costs, cost), append(n.Along, length)
		n.edges[from][to] = better(n.edges[from][to], &[2]big.Int{*costUnits, *lengthUnits})
		if !n.Directed {
			n.edges[to][from] = n.edges[from][to]
		}
	}
	for range rapid.IntRange(0, 2).Draw(t, "zones") * size / 4 {
		n.NoThrough = append(n.NoThrough, bfs.State(random.IntN(size)))
	}
	for v := range size {
		copy(n.best[v], n.edges[v])
		n.best[v][v] = new([2]big.Int)
	}
	for via := range size {
		for i := 0; i < size*size && !slices.Contains(n.NoThrough, bfs.State(via)); i++ {
			from, to := i/size, i%size
			n.best[from][to] = better(n.best[from][to], sumOf(n.best[from][via], n.best[via][to]))
		}
	}
	n.space = spaceOf(n.Graph)
	return n
}

// check holds both measures of a pair against the reference.
func (n *network) check(t *rapid.T, what string, p Pair, distances ...bfs.Distance) {
	var got exact
	if distances[0] != bfs.Unreachable || distances[1] != bfs.Unreachable {
		got = new([2]big.Int)
		for i, m := range n.space.Measures() {
			units, _ := new(big.Rat).SetString(string(m.Append(nil, distances[i])))
			got[i].Set(units.Mul(units, big.NewRat(1e8, 1)).Num())
		}
	}
	if want := n.best[p.Source-1][p.Target-1]; spelled(got) != spelled(want) {
		t.Errorf("%s gives %s for %v, want %s", what, spelled(got), p, spelled(want))
	}
}

func (n *network) checkPath(t *rapid.T, p Pair, path []bfs.State) {
	var sum exact
	if path != nil && path[0] == p.Source && path[len(path)-1] == p.Target {
		sum = new([2]big.Int)
	}
	for i := 1; i < len(path); i++ {
		sum = sumOf(sum, n.edges[path[i-1]-1][path[i]-1])
		if i > 1 && slices.Contains(n.NoThrough, path[i-1]-1) {
			t.Fatalf("the path %v passes through a zone", path)
		}
	}
	if want := n.best[p.Source-1][p.Target-1]; spelled(sum) != spelled(want) {
		t.Fatalf("the path %v of %v adds up to %s, want %s", path, p, spelled(sum), spelled(want))
	}
}

func (n *network) checkRoute(t *rapid.T, table *Table, p Pair) {
	route := must(table.Route(t.Context(), p.Source, p.Target))
	n.check(t, "Route", p, route.Distance(), route.Along())
	n.checkPath(t, p, must(route.Path()))
	if route.Distance() == bfs.Unreachable {
		return
	}
	walked := []bfs.State{p.Source}
	for at := p.Source; at != p.Target && len(walked) <= len(n.best); walked = append(walked, at) {
		next, _, err := table.Next(t.Context(), at, p.Target)
		at = must(next, err)
	}
	n.checkPath(t, p, walked)
}

func (n *network) checkTable(t *rapid.T, table *Table) {
	ctx, pairs, all := t.Context(), allPairs(n.space), must(n.space.States())
	out, along := make([]bfs.Distance, len(pairs)), make([]bfs.Distance, len(pairs))
	must(table.LookupAlong(ctx, pairs, out, along))
	for i, p := range pairs {
		n.check(t, "LookupAlong", p, out[i], along[i])
		if i%41 == 0 {
			n.checkRoute(t, table, p)
		}
	}
	var rows [2][]bfs.Distance
	rows[0], rows[1] = make([]bfs.Distance, len(pairs)), make([]bfs.Distance, len(pairs))
	must(0, must(table.Matrix(nil)).RowsAlong(ctx, all, func(i int, row, along []bfs.Distance) error {
		copy(rows[0][i*len(all):], row)
		copy(rows[1][i*len(all):], along)
		return nil
	}))
	if !slices.Equal(rows[0], out) || !slices.Equal(rows[1], along) {
		t.Fatalf("the rows are %v, want %v and %v", rows, out, along)
	}
	for _, opts := range []NearOptions{{}, {Nearest: 3, Targets: all}} {
		must(0, table.Near(ctx, all, opts, func(source bfs.State, near []bfs.Neighbor) error {
			row := slices.Sorted(slices.Values(out[int(source-1)*len(all):][:len(all)]))
			row = row[slices.Index(row, 0):]
			if opts.Nearest > 0 {
				row = row[:min(len(row), opts.Nearest)]
			}
			for _, neighbor := range near {
				n.check(t, "Near", Pair{source, neighbor.State}, neighbor.Distance, neighbor.Along)
			}
			if !slices.EqualFunc(near, row, func(n bfs.Neighbor, d bfs.Distance) bool { return n.Distance == d }) {
				t.Errorf("near %d are %v, want the distances %v", source, near, row)
			}
			return nil
		}))
	}
	if r := must(table.Verify(ctx, VerifyOptions{})); r.Wrong != 0 || r.Sources != table.Info().Sources {
		t.Fatalf("Verify reports %+v", r)
	}
}

func TestTwoMeasuresAndZonesAreExact(t *testing.T) {
	t.Parallel()
	apart := map[bool]int{}
	rapid.Check(t, func(t *rapid.T) {
		n := drawNetwork(t)
		n.checkTable(t, Live(n.space, Options{}))
		for _, opts := range []BuildOptions{{Layout: Tiles}, {Layout: Labels}, {Shard: Shard{1, 2}}} {
			table := must(Load(encoded(n.space, opts), Options{}))
			n.checkTable(t, table)
			apart[table.space.Units.Apart()]++
			if !table.Space().Equal(n.space) {
				t.Fatalf("%v has become %v", n.space, table.Space())
			}
		}
	})
	if len(apart) < 2 && !testing.Short() { // a few draws may all be of one kind
		t.Errorf("the measures were kept in only one way: %v", apart)
	}
}

func TestANumberIsThatNodeOrAnError(t *testing.T) {
	for names, want := range map[[3]string]error{{"1", "2", "3"}: nil, {"1", "2", "7"}: bfs.ErrState, {"x", "2", "1"}: bfs.ErrState} {
		space := spaceOf(bfs.Graph{Nodes: bfs.Named(names[:]), Edges: []bfs.Edge{{From: 0, To: 1}, {From: 1, To: 2}}, Costs: []float64{5, 9}})
		for _, table := range []*Table{Live(space, Options{}), must(Load(encoded(space, BuildOptions{}), Options{}))} {
			if d, err := table.Distance(1, 2); !errors.Is(err, want) || err == nil && d != 5 {
				t.Errorf("among %v, 1 to 2 is %d, %v", names, d, err)
			}
		}
	}
}

func TestWideTilesAreOnlyAsWideAsTheirDistances(t *testing.T) {
	for moves, planes := range map[string]byte{"x+1, x-1, 2*x cost 4000000000": 1, "x+1 cost 4000000000": 2, "x+1 cost 400000000000000000": 3} {
		if got := skeletonOf(encoded(must(bfs.NewRange(0, 20, moves)), BuildOptions{})).fields[0]; got != planes {
			t.Errorf("%s takes %d planes", moves, got)
		}
	}
}
