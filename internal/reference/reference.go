// Package reference gives tests their expected values. It shares no code with
// the searches, and is written to be obviously right, not fast.
package reference

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"pgregory.net/rapid"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/space"
)

// Classic returns the distance in the classic space, or any like it that ends at
// an even number, by formula: a shortest way up ends in a doubling and at most
// one step, or has no doubling at all.
func Classic(n, k int) bfs.Distance {
	switch {
	case k <= n:
		return bfs.Distance(n - k)
	case k == 1:
		return 1
	case k%2 == 0:
		return min(bfs.Distance(k-n), 1+Classic(n, k/2))
	default:
		return 1 + min(Classic(n, k-1), Classic(n, k+1))
	}
}

// A Step is a move between two indexes.
type Step struct {
	From, To int
	Cost     bfs.Distance
}

// A Model is a space, and its moves worked out independently.
type Model struct {
	Space *bfs.Space
	Lo    bfs.State
	Steps []Step
}

// Graph returns what the searches make of the space.
func (m Model) Graph() graph.Moves { return space.Open(m.Space).Moves }

// GoString describes the model when a property fails.
func (m Model) GoString() string {
	if m.Space.IsGraph() {
		return fmt.Sprint(m.Space, m.Steps)
	}
	return m.Space.String()
}

// Row returns the distances from an index, by relaxing until nothing changes, as
// Bellman and Ford do.
func (m Model) Row(source int) []bfs.Distance {
	row := make([]bfs.Distance, m.Space.Len())
	for i := range row {
		row[i] = bfs.Unreachable
	}
	row[source] = 0
	for changed := true; changed; {
		changed = false
		for i := range 2 * len(m.Steps) { // up and then down, to need few rounds
			s := m.Steps[min(i, 2*len(m.Steps)-1-i)]
			if d := row[s.From] + s.Cost; row[s.From] >= 0 && d >= 0 && (row[s.To] < 0 || d < row[s.To]) {
				row[s.To], changed = d, true
			}
		}
	}
	return row
}

// Ways returns the number of shortest move sequences to each index. No move may be free.
func (m Model) Ways(source int) []big.Int {
	row, ways := m.Row(source), make([]big.Int, m.Space.Len())
	ways[source].SetInt64(1)
	steps := slices.Clone(m.Steps)
	slices.SortFunc(steps, func(a, b Step) int { return cmp.Compare(row[a.From], row[b.From]) })
	for _, s := range steps {
		if row[s.From] >= 0 && row[s.To] >= 0 && row[s.From]+s.Cost == row[s.To] {
			ways[s.To].Add(&ways[s.To], &ways[s.From])
		}
	}
	return ways
}

func mod(a, b int) int { return (a%b + b) % b }

// rules are moves with two parameters, a from 2 and b of either sign, as text and as code.
var rules = []struct {
	text  string
	apply func(x, a, b int) (int, bool)
}{
	{"x+1", func(x, _, _ int) (int, bool) { return x + 1, true }},
	{"x-1", func(x, _, _ int) (int, bool) { return x - 1, true }},
	{"x+B", func(x, _, b int) (int, bool) { return x + b, true }},
	{"A*x", func(x, a, _ int) (int, bool) { return a * x, true }},
	{"B*x+A", func(x, a, b int) (int, bool) { return b*x + a, true }},
	{"x/A", func(x, a, _ int) (int, bool) { return (x - mod(x, a)) / a, true }},
	{"x/A if x%A==0", func(x, a, _ int) (int, bool) { return x / a, x%a == 0 }},
	{"x xor A", func(x, a, _ int) (int, bool) { return x ^ a, true }},
	{"(x*x+B)%(50*A)", func(x, a, b int) (int, bool) { return mod(x*x+b, 50*a), true }},
	{"x-A if x>B && x%2==1 || x<0", func(x, a, b int) (int, bool) { return x - a, x > b && mod(x, 2) == 1 || x < 0 }},
}

// Range generates ranges of up to maxStates states, with random moves.
func Range(maxStates int) *rapid.Generator[Model] { return ranges(maxStates, false) }

func ranges(maxStates int, weighted bool) *rapid.Generator[Model] {
	return rapid.Custom(func(t *rapid.T) Model {
		n := size(t, maxStates)
		lo := rapid.IntRange(-n, 5).Draw(t, "lo")
		costs := drawCosts(t, n, weighted)
		if !weighted && rapid.IntRange(0, 3).Draw(t, "free") == 0 {
			costs = []bfs.Distance{1, 0}
		}
		m := Model{Lo: bfs.State(lo)}
		var texts []string
		for range rapid.IntRange(1, 4).Draw(t, "moves") {
			rule := rapid.SampledFrom(rules).Draw(t, "rule")
			a, b := rapid.IntRange(2, 7).Draw(t, "a"), rapid.IntRange(-5, 5).Draw(t, "b")
			text := strings.NewReplacer("A", strconv.Itoa(a), "B", fmt.Sprintf("(0+%d)", b)).Replace(rule.text)
			cost := rapid.SampledFrom(costs).Draw(t, "cost")
			texts = append(texts, fmt.Sprint(text, " cost ", cost))
			for x := lo; x < lo+n; x++ {
				if y, ok := rule.apply(x, a, b); ok && lo <= y && y < lo+n {
					m.Steps = append(m.Steps, Step{x - lo, y - lo, cost})
				}
			}
		}
		var err error
		if m.Space, err = bfs.NewRange(m.Lo, m.Lo+bfs.State(n-1), strings.Join(texts, ", ")); err != nil {
			t.Fatal(err)
		}
		return m
	})
}

// drawCosts returns what the moves among n states may cost: all the same, free,
// tied, varied, as large as surely fits 31 bits, or far larger.
func drawCosts(t *rapid.T, n int, weighted bool) []bfs.Distance {
	if !weighted {
		return []bfs.Distance{1}
	}
	huge := bfs.Distance(math.MaxInt32 / max(n-1, 1))
	const wide = 1<<40 + 12345
	choices := [][]bfs.Distance{
		{0, 0, 2}, {1, 2}, {0, 1, 7, 300}, {3, 17, 99, 1000, 70000}, {huge}, {1, huge}, {2, wide, 5 * wide},
	}
	return rapid.SampledFrom(choices).Draw(t, "costs")
}

// Graph generates graphs of up to maxStates nodes, from long chains to tangles.
func Graph(maxStates int) *rapid.Generator[Model] { return graphs(maxStates, false) }

func graphs(maxStates int, weighted bool) *rapid.Generator[Model] {
	return rapid.Custom(func(t *rapid.T) Model {
		n, g := size(t, maxStates), bfs.Graph{Directed: rapid.Bool().Draw(t, "directed")}
		reach, random := rapid.SampledFrom([]int{1, 3, 12, n}).Draw(t, "reach"), Random(t)
		if g.Nodes = bfs.Numbered(1, n); rapid.Bool().Draw(t, "named") {
			names := make([]string, n)
			for i := range names {
				names[i] = "n" + strconv.Itoa(i)
			}
			g.Nodes = bfs.Named(names)
		}
		var m Model
		costs, places := drawCosts(t, n, weighted), map[[2]int]int{}
		gaps := rapid.SampledFrom([]int{0, 0, 3}).Draw(t, "tenths left out")
		for i := range rapid.SampledFrom([]int{2, 1, 3, 8, 0}).Draw(t, "degree") * n {
			from, to, cost := i%n, (i+1+random.IntN(reach))%n, costs[random.IntN(len(costs))]
			if random.IntN(10) < gaps {
				continue
			}
			if g.Edges = append(g.Edges, bfs.Edge{From: bfs.State(from), To: bfs.State(to)}); weighted {
				g.Costs = append(g.Costs, float64(cost))
			}
			for side, ends := range [][2]int{{from, to}, {to, from}} {
				if from == to || side == 1 && g.Directed {
					break
				}
				if _, seen := places[ends]; !seen {
					places[ends], m.Steps = len(m.Steps), append(m.Steps, Step{ends[0], ends[1], cost})
				}
				m.Steps[places[ends]].Cost = min(m.Steps[places[ends]].Cost, cost)
			}
		}
		var err error
		if m.Space, _, err = bfs.FromGraph(g); err != nil {
			t.Fatal(err)
		}
		m.Lo, _ = m.Space.Bounds()
		return m
	})
}

// Unweighted generates ranges and graphs whose moves cost 0 or 1.
func Unweighted(maxStates int) *rapid.Generator[Model] {
	return rapid.OneOf(Range(maxStates), Graph(maxStates))
}

// AnyGraph generates graphs with and without costs.
func AnyGraph(maxStates int) *rapid.Generator[Model] {
	return rapid.OneOf(Graph(maxStates), graphs(maxStates, true))
}

// Any generates ranges and graphs, with and without costs.
func Any(maxStates int) *rapid.Generator[Model] {
	return rapid.OneOf(Unweighted(maxStates), ranges(maxStates, true), graphs(maxStates, true))
}

// size favours both ends, where rapid alone would favour the small one.
func size(t *rapid.T, maxStates int) int {
	n := rapid.IntRange(1, maxStates).Draw(t, "states")
	if rapid.Bool().Draw(t, "large") {
		return maxStates + 1 - n
	}
	return n
}

// Random returns a source of bulk randomness, seeded by the property's own.
func Random(t *rapid.T) *rand.Rand { return rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)) }
