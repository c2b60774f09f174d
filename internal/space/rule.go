package space

import (
	"fmt"
	"slices"
	"sync"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/move"
)

// MaxStates is the most states that a space can have, unless it is wide.
const MaxStates = graph.MaxNodes

func errTooMany(s span) error {
	return fmt.Errorf("%w: the range %d..%d has more than the limit of %d states", ErrSpace, s.lo, s.hi, MaxStates)
}

// A Rule is the moves of a range of integers. The lowest is node 0.
type Rule struct {
	span
	List []move.Move

	outline  graph.Outline
	wide     error // why the range is wide
	forward  func() (*graph.Graph, error)
	backward func() *graph.Graph
}

// NewRange returns the space of lo..hi under a list of moves. A mistake in the list is
// a [*move.Error].
func NewRange(lo, hi State, moves string) (*Space, error) {
	if lo > hi {
		return nil, fmt.Errorf("%w: the range %d..%d is empty: put the lower end first", ErrSpace, lo, hi)
	}
	list, err := move.Parse(moves)
	if err != nil {
		return nil, err
	}
	r := &Rule{span: span{lo, hi}, List: list}
	r.forward = sync.OnceValues(r.apply)
	r.backward = sync.OnceValue(func() *graph.Graph {
		g, _ := r.forward() // only a wide range has none
		return g.Reverse()
	})
	if err := r.makeOutline(); err != nil {
		return nil, err
	}
	return &Space{Moves: r, Names: Integers{r.span}, Units: Hops}, nil
}

func (r *Rule) makeOutline() error {
	switch {
	case r.Len() > MaxStates:
		r.wide = errTooMany(r.span)
	case int64(r.Len())*int64(len(r.List)) > graph.MaxEdges:
		r.wide = fmt.Errorf("%w: %d states times %d moves is over the limit of %d", ErrSpace, r.Len(), len(r.List), graph.MaxEdges)
	}
	least, most := r.List[0].Cost, r.List[0].Cost
	for _, m := range r.List {
		least, most = min(least, m.Cost), max(most, m.Cost)
	}
	o := &r.outline
	*o = graph.Outline{Nodes: r.Len(), Wide: r.wide != nil, Weighted: most > 1, Free: least == 0, Regular: true, Longest: graph.TooFar}
	o.OneWay = slices.ContainsFunc(r.List, func(m move.Move) bool { return !m.Reversible() })
	if o.Wide {
		return nil
	}
	o.Lines = r.lines()
	if most <= int64(graph.MaxWeight)/int64(r.Len()) {
		o.Longest = graph.Weight(max(most, 1)) * graph.Weight(r.Len()-1)
		return nil
	}
	g, _ := r.forward()
	if o.Longest = g.CloseBound(); o.Longest == graph.TooFar {
		return errCosts(fmt.Sprint(least), fmt.Sprint(most), "use smaller costs")
	}
	return nil
}

// lines returns the moves as lines, or nil if one of them is something else.
func (r *Rule) lines() []graph.Line {
	const limit = 1 << 31 // keeps Slope*v+Offset far from overflow
	lines := make([]graph.Line, len(r.List))
	for i, m := range r.List {
		a, b, ok := m.Affine(int64(r.lo), int64(r.hi))
		if !ok || m.Cost != 1 || a == 0 || max(a, -a) >= limit || b <= -limit || b >= limit {
			return nil
		}
		if a != 1 && (r.lo <= -limit || r.lo >= limit) {
			return nil
		}
		lines[i] = graph.Line{Slope: a, Offset: (a-1)*int64(r.lo) + b}
	}
	return lines
}

// Outline implements [graph.Moves].
func (r *Rule) Outline() *graph.Outline { return &r.outline }

// Graph implements [graph.Moves].
func (r *Rule) Graph() (*graph.Graph, error) { return r.forward() }

// Stepper implements [graph.Moves].
func (r *Rule) Stepper(dir graph.Direction) graph.Stepper {
	return func(v graph.Node, steps []graph.Step) ([]graph.Step, error) {
		switch {
		case dir == graph.Forward:
			return r.appendFrom(steps, v), nil
		case r.outline.Lines != nil:
			return r.appendLinesInto(steps, v), nil
		case !r.outline.OneWay:
			return r.appendInto(steps, v), nil
		case r.wide != nil:
			return nil, r.wide
		}
		return r.backward().AppendSteps(steps, int32(v)), nil
	}
}

// appendStep leaves out a move that leaves the range, or stays in place.
func (r *Rule) appendStep(steps []graph.Step, v graph.Node, other int64, m *move.Move) []graph.Step {
	if x := State(other); r.lo <= x && x <= r.hi && graph.Node(x-r.lo) != v {
		return append(steps, graph.Step{Node: graph.Node(x - r.lo), Weight: graph.Weight(m.Cost)})
	}
	return steps
}

func (r *Rule) appendFrom(steps []graph.Step, v graph.Node) []graph.Step {
	for i := range r.List {
		if y, ok := r.List[i].Apply(int64(r.lo + State(v))); ok {
			steps = r.appendStep(steps, v, y, &r.List[i])
		}
	}
	return steps
}

func (r *Rule) appendInto(steps []graph.Step, v graph.Node) []graph.Step {
	var buf [4]int64
	for i := range r.List {
		for _, x := range r.List[i].Origins(buf[:0], int64(r.lo+State(v))) {
			steps = r.appendStep(steps, v, x, &r.List[i])
		}
	}
	return steps
}

// appendLinesInto is appendInto, sooner.
func (r *Rule) appendLinesInto(steps []graph.Step, v graph.Node) []graph.Step {
	for _, l := range r.outline.Lines {
		rise := int64(v) - l.Offset
		if from := graph.Node(rise / l.Slope); rise%l.Slope == 0 && from <= graph.Node(r.hi-r.lo) && from != v {
			steps = append(steps, graph.Step{Node: from, Weight: 1})
		}
	}
	return steps
}

// apply makes every move from every state.
func (r *Rule) apply() (*graph.Graph, error) {
	if r.wide != nil {
		return nil, r.wide
	}
	g := &graph.Graph{First: make([]int32, 1, r.Len()+1), Heads: make([]int32, 0, r.Len()*len(r.List))}
	if r.outline.Weighted || r.outline.Free {
		g.Weights = make([]graph.Weight, 0, cap(g.Heads))
	}
	var steps []graph.Step
	for v := range graph.Node(r.Len()) {
		steps = r.appendFrom(steps[:0], v)
		for _, s := range steps {
			g.Heads = append(g.Heads, int32(s.Node))
			if g.Weights != nil {
				g.Weights = append(g.Weights, s.Weight)
			}
		}
		g.First = append(g.First, int32(len(g.Heads)))
	}
	return g, nil
}

// Texts returns the moves in their normal spelling.
func (r *Rule) Texts() []string {
	texts := make([]string, len(r.List))
	for i, m := range r.List {
		texts[i] = m.String()
	}
	return texts
}

// cheapest is [Space.Move]. Of moves that tie it takes the first.
func (r *Rule) cheapest(from, to State) (place int, weight graph.Weight, ok bool) {
	for i, m := range r.List {
		if y, legal := m.Apply(int64(from)); legal && State(y) == to && (!ok || graph.Weight(m.Cost) < weight) {
			place, weight, ok = i, graph.Weight(m.Cost), true
		}
	}
	return place, weight, ok
}

func (r *Rule) equal(other graph.Moves) bool {
	q, ok := other.(*Rule)
	return ok && slices.Equal(r.keys(), q.keys())
}

func (r *Rule) keys() []string {
	keys := make([]string, len(r.List))
	for i, m := range r.List {
		keys[i] = m.Key(int64(r.lo), int64(r.hi))
	}
	slices.Sort(keys)
	return keys
}
