package space

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/move"
)

// MaxStates is the most states that a space can have, unless it is wide.
const MaxStates = graph.MaxDenseNodes

func (s span) String() string { return fmt.Sprintf("%d..%d", s.lo, s.hi) }

func errTooMany(r fmt.Stringer) error {
	return fmt.Errorf("%w: the range %s has more than the limit of %d states", ErrSpace, r, MaxStates)
}

// A Rule is the moves of a range. Its lowest state is node 0.
type Rule struct {
	span
	Variables move.Range
	*move.List

	outline  graph.Outline
	wide     error // why the range is wide
	forward  func() (*graph.Graph, error)
	backward func() *graph.Graph
	names    func() []string
}

// NewRange is [NewPuzzle] for x alone.
func NewRange(lo, hi State, moves string) (*Space, error) {
	return NewPuzzle(move.Range{{Name: "x", Lo: int64(lo), Hi: int64(hi)}}, moves)
}

// NewPuzzle returns the space of some variables under a list of moves. A mistake in the
// list is a [*move.Error].
func NewPuzzle(variables move.Range, moves string) (*Space, error) {
	last, err := variables.Last()
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrSpace, err)
	}
	r := &Rule{Variables: variables}
	if r.List, err = move.Parse(moves, variables); err != nil {
		return nil, err
	}
	s := &Space{Moves: r, Units: Hops}
	if len(variables) == 1 {
		r.span = span{State(variables[0].Lo), State(variables[0].Hi)}
		s.Names = Integers{r.span}
	} else {
		if last > math.MaxInt64 {
			r.lo = math.MinInt64
		}
		r.hi = r.lo + State(last)
		s.Names = &Tuples{r.span, variables}
	}
	r.names = sync.OnceValue(r.listNames)
	r.forward = sync.OnceValues(r.apply)
	r.backward = sync.OnceValue(func() *graph.Graph {
		g, _ := r.forward() // only a wide range has none
		return g.Reverse()
	})
	if err := r.makeOutline(); err != nil {
		return nil, err
	}
	return s, nil
}

func (r *Rule) makeOutline() error {
	switch {
	case r.Len() > MaxStates:
		r.wide = errTooMany(r.Variables)
	case int64(r.Len())*int64(len(r.Moves)) > graph.MaxEdges:
		const format = "%w: %d states times %d moves is over the limit of %d"
		r.wide = fmt.Errorf(format, ErrSpace, r.Len(), len(r.Moves), graph.MaxEdges)
	}
	steps := int64(math.MaxInt64)
	if r.wide != nil {
		steps = 1 << 20
	}
	free, most, err := r.Costs(steps)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrSpace, err)
	}
	o := &r.outline
	*o = graph.Outline{
		Nodes: r.Len(), Wide: r.wide != nil, Weighted: most > 1, Free: free, Regular: true, Longest: graph.TooFar,
	}
	o.OneWay = slices.ContainsFunc(r.Moves, func(m move.Move) bool { return !m.Reversible() })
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
		return errCosts(fmt.Sprint(slices.Min(g.Weights)), fmt.Sprint(slices.Max(g.Weights)), "use smaller costs")
	}
	return nil
}

// lines returns the moves as lines, or nil if one of them is something else.
func (r *Rule) lines() (lines []graph.Line) {
	const limit = 1 << 31 // keeps Slope*v+Offset far from overflow
	for _, m := range r.Moves {
		a, b, ok := m.Line()
		if !ok || a == 0 || max(a, -a) >= limit || b <= -limit || b >= limit {
			return nil
		}
		if a != 1 && (r.lo <= -limit || r.lo >= limit) {
			return nil
		}
		lines = append(lines, graph.Line{Slope: a, Offset: (a-1)*int64(r.lo) + b})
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
		case dir == graph.Forward && r.outline.Lines != nil:
			return r.appendLinesFrom(steps, v), nil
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

// appendFrom leaves out a move that stays in place.
func (r *Rule) appendFrom(steps []graph.Step, v graph.Node) []graph.Step {
	var buf [8]int64
	state := r.Variables.Values(buf[:], v)
	for i := range r.Moves {
		if to, cost, ok := r.Moves[i].Apply(state); ok && to != v {
			steps = append(steps, graph.Step{Node: to, Weight: graph.Weight(cost)})
		}
	}
	return steps
}

// appendInto needs moves that can be reversed, so the range has a single variable.
func (r *Rule) appendInto(steps []graph.Step, v graph.Node) []graph.Step {
	var buf [4]int64
	for i := range r.Moves {
		for _, x := range r.Moves[i].Origins(buf[:0], int64(r.lo+State(v))) {
			from, inRange := r.Variables[0].Extend(0, x)
			if to, cost, ok := r.Moves[i].Apply([]int64{x}); ok && inRange && to == v && from != v {
				steps = append(steps, graph.Step{Node: from, Weight: graph.Weight(cost)})
			}
		}
	}
	return steps
}

// appendLinesFrom is appendFrom, sooner.
func (r *Rule) appendLinesFrom(steps []graph.Step, v graph.Node) []graph.Step {
	for _, l := range r.outline.Lines {
		if to := graph.Node(l.Slope*int64(v) + l.Offset); to <= graph.Node(r.hi-r.lo) && to != v {
			steps = append(steps, graph.Step{Node: to, Weight: 1})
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
	const likely = 8 // moves from a state; of a long list, most have guards that fail
	g := &graph.Graph{First: make([]int32, 1, r.Len()+1), Heads: make([]int32, 0, r.Len()*min(len(r.Moves), likely))}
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

func (r *Rule) equal(other graph.Moves) bool {
	q, ok := other.(*Rule)
	return ok && slices.Equal(r.Variables, q.Variables) && slices.Equal(r.keys(), q.keys())
}

func (r *Rule) keys() []string {
	keys := make([]string, len(r.Moves))
	for i, m := range r.Moves {
		keys[i] = m.Key()
	}
	slices.Sort(keys)
	return keys
}
