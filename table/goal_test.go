package table

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/reference"
)

func when(holds bool, states ...[2]int) [][2]int {
	if holds {
		return states
	}
	return nil
}

// The parts of random puzzles in a and b, as text and as code.
var (
	puzzleMoves = []struct {
		text string
		from func(a, b int) [][2]int
	}{
		{"(a+1,b) COST", func(a, b int) [][2]int { return when(true, [2]int{a + 1, b}) }},
		{"Swap: (b,a) COST", func(a, b int) [][2]int { return when(true, [2]int{b, a}) }},
		{"(max(0,a+b-5),min(5,a+b)) COST", func(a, b int) [][2]int { return when(true, [2]int{max(0, a+b-5), min(5, a+b)}) }},
		{"(a,b+d) COST for d in [-1,2,2]", func(a, b int) [][2]int { return [][2]int{{a, b - 1}, {a, b + 2}, {a, b + 2}} }},
		{"(abs(a-b),pow(b,2)%7) if a!=b COST", func(a, b int) [][2]int { return when(a != b, [2]int{max(a-b, b-a), b * b % 7}) }},
		{"(a+i,b+j) if i*j!=0 && a>=j COST for i in -1..0 for j in -1..1", func(a, b int) [][2]int {
			return append(when(a >= -1, [2]int{a - 1, b - 1}), when(a >= 1, [2]int{a - 1, b + 1})...)
		}},
		{"(a,swap(b,0,1)) if b>0 COST", func(a, b int) [][2]int { return when(b > 0, [2]int{a, b%10*10 + b/10}) }},
	}
	puzzleCosts = []struct {
		text string
		at   func(a, b int) int64
	}{
		{"", func(_, _ int) int64 { return 1 }},
		{"cost 1+a*a%2", func(a, _ int) int64 { return int64(1 + a*a%2) }},
		{"cost abs(a-b)", func(a, b int) int64 { return int64(max(a-b, b-a)) }},
		{"cost b*b%2", func(_, b int) int64 { return int64(b * b % 2) }},
		{"cost pow(2,40)+a*b", func(a, b int) int64 { return 1<<40 + int64(a*b) }},
	}
	puzzleGoals = []struct {
		text  string
		holds func(a, b int) bool
	}{
		{"a==3 || b==3", func(a, b int) bool { return a == 3 || b == 3 }},
		{"a+b>=7", func(a, b int) bool { return a+b >= 7 }},
		{"prime(a) && 6/b==3", func(a, b int) bool { return slices.Contains([]int{2, 3, 5, 7, 11}, a) && b == 2 }},
		{"a*b%3==0", func(a, b int) bool { return a*b%3 == 0 }},
	}
)

// A puzzle is a model whose states are the pairs a and b, in order.
type puzzle struct {
	reference.Model
	states [][2]int
	moves  string
}

func drawPuzzle(t *rapid.T) (p puzzle) {
	var variables []bfs.Variable
	for _, name := range []string{"a", "b"} {
		variables = append(variables, bfs.Variable{Name: name, Lo: rapid.Int64Range(-2, 1).Draw(t, "lo"), Hi: 12 - rapid.Int64Range(0, 11).Draw(t, "hi")})
	}
	for a := variables[0].Lo; a <= variables[0].Hi; a++ {
		for b := variables[1].Lo; b <= variables[1].Hi; b++ {
			p.states = append(p.states, [2]int{int(a), int(b)})
		}
	}
	costs := puzzleCosts[:rapid.IntRange(1, len(puzzleCosts)).Draw(t, "costs")]
	for range rapid.IntRange(1, 5).Draw(t, "moves") {
		move, cost := rapid.SampledFrom(puzzleMoves).Draw(t, "move"), rapid.SampledFrom(costs).Draw(t, "cost")
		p.moves += strings.Replace(move.text, "COST", cost.text, 1) + ", "
		for from, s := range p.states {
			for _, next := range move.from(s[0], s[1]) {
				if to := slices.Index(p.states, next); to >= 0 {
					p.Steps = append(p.Steps, reference.Step{From: from, To: to, Cost: bfs.Distance(cost.at(s[0], s[1]))})
				}
			}
		}
	}
	p.Space = must(bfs.NewPuzzle(variables, p.moves))
	return p
}

func TestPuzzlesMatchReference(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		p := drawPuzzle(t)
		for i, s := range p.states {
			if name := fmt.Sprint(s[0], ":", s[1]); p.Space.Name(bfs.State(i)) != name || must(p.Space.State(name)) != bfs.State(i) {
				t.Fatalf("state %d is not %s", i, name)
			}
		}
		checkBuild(t, p.Model, BuildOptions{Sources: drawSources(t, p.Model)})
	})
}

func TestSeekMatchesReference(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		p, goal := drawPuzzle(t), rapid.SampledFrom(puzzleGoals).Draw(t, "goal")
		holds := func(x bfs.State) bool { return goal.holds(p.states[x][0], p.states[x][1]) }
		checkSeek(t, p.Model, must(p.Space.Where(goal.text)), holds)
	})
	rapid.Check(t, func(t *rapid.T) {
		every := bfs.State(rapid.IntRange(2, 40).Draw(t, "every"))
		holds := func(x bfs.State) bool { return x%every == 1 }
		checkSeek(t, reference.Any(80).Draw(t, "space"), holds, holds)
	})
}

// checkSeek asks a stored table, a live one, and one whose budget leaves no room for a row.
func checkSeek(t *rapid.T, m reference.Model, goal, holds func(bfs.State) bool) {
	tables := []*Table{must(Load(encoded(m.Space, BuildOptions{}), Options{})), Live(m.Space, Options{}), Live(m.Space, Options{Budget: max(m.Space.Len()-1, 1)})}
	for range 3 {
		from := reference.Random(t).IntN(m.Space.Len())
		source, row := m.Lo+bfs.State(from), m.Row(from)
		match, want, count := source, bfs.Unreachable, new(big.Int)
		nearest := func(row []bfs.Distance) (at int, d bfs.Distance) {
			at, d = -1, bfs.Unreachable
			for i := range row {
				if holds(m.Lo+bfs.State(i)) && uint64(row[i]) < uint64(d) {
					at, d = i, row[i]
				}
			}
			return at, d
		}
		if at, d := nearest(row); at >= 0 {
			if want = d; !holds(source) {
				match = m.Lo + bfs.State(at)
			}
		}
		if want != bfs.Unreachable && !m.Space.HasFreeMoves() {
			ways := m.Ways(from)
			for i := range row {
				if row[i] == want && holds(m.Lo+bfs.State(i)) {
					count.Add(count, &ways[i])
				}
			}
		}
		var answers []string
		for i, table := range tables {
			got, route, err := table.Seek(t.Context(), source, goal)
			if i == 2 && errors.Is(err, bfs.ErrBudget) {
				continue
			}
			if err != nil || got != match || route.Distance() != want || !m.Space.HasFreeMoves() && must(route.Count()).Cmp(count) != 0 {
				t.Fatalf("table %d from %d gives %d (%v), want %d at %d in %v ways", i, source, got, err, match, want, count)
			}
			if path := must(route.Path()); want == bfs.Unreachable && path != nil || want != bfs.Unreachable && !slices.Equal(path, must(must(m.Space.Search(source)).Path(match))) {
				t.Fatalf("table %d from %d gives the path %v", i, source, path)
			}
			answers = append(answers, fmt.Sprint(route.Next()))
			if next := must(route.Next()); want != bfs.Unreachable && match != source {
				move, legal := m.Space.Move(source, next)
				if _, left := nearest(m.Row(int(next - m.Lo))); !legal || move.Cost+left != want {
					t.Fatalf("table %d from %d goes on to %d", i, source, next)
				}
			}
		}
		if len(slices.Compact(answers)) > 1 {
			t.Fatalf("from %d the next states differ: %v", source, answers)
		}
	}
}

func TestAPuzzleMayFill64Bits(t *testing.T) {
	const half = 1 << 31
	variables := []bfs.Variable{{Name: "a", Lo: -half, Hi: half - 1}, {Name: "b", Lo: 0, Hi: 2*half - 1}}
	space := must(bfs.NewPuzzle(variables, "(a+1,b), (a,b+1)"))
	match, route, err := Live(space, Options{}).Seek(t.Context(), must(space.State("2147483645:4294967293")), must(space.Where("a+b==6442450942")))
	if err != nil || space.Name(match) != "2147483647:4294967295" || route.Distance() != 4 || must(route.Count()).Int64() != 6 {
		t.Errorf("got %s, %v", space.Name(match), err)
	}
	variables[1].Hi++
	if _, err := bfs.NewPuzzle(variables, "(a,b)"); !errors.Is(err, bfs.ErrSpace) {
		t.Errorf("one more value gives %v", err)
	}
	space = must(bfs.NewPuzzle([]bfs.Variable{{Name: "a", Lo: 7, Hi: 7}, {Name: "b", Lo: math.MinInt64, Hi: math.MaxInt64}}, "(a,-b)"))
	if d, err := Live(space, Options{}).Between(t.Context(), "7:-9223372036854775807", "7:9223372036854775807"); d != 1 {
		t.Errorf("got %v, %v", d, err)
	}
}
