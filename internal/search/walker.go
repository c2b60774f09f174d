package search

import (
	"cmp"
	"slices"

	"example.com/hoptable/internal/graph"
)

// A walker is the scratch space of one walk back along a route.
type walker struct {
	*Route
	stepper graph.Stepper
	steps   []graph.Step
	queue   []graph.Node
}

func (r *Route) walker() *walker {
	if r.into != nil {
		return &walker{Route: r, stepper: r.into}
	}
	return &walker{Route: r, stepper: r.Moves.Stepper(graph.Backward)}
}

// parents returns the steps by which shortest paths enter a stop, lowest node first.
// The next call overwrites the result.
func (w *walker) parents(at stop) (_ []graph.Step, err error) {
	if w.steps, err = w.stepper(at.node, w.steps[:0]); err != nil {
		return nil, err
	}
	found := w.steps[:0]
	for _, s := range w.steps {
		if s.Weight > at.weight {
			continue
		}
		before, err := w.Distance(s.Node)
		if err != nil {
			return nil, err
		}
		if before == at.weight-s.Weight {
			found = append(found, s)
		}
	}
	slices.SortFunc(found, func(a, b graph.Step) int { return cmp.Compare(a.Node, b.Node) })
	return found, nil
}

// descend extends a backward path that ends at start, until it reaches the source or
// a lower weight. It goes breadth-first through free edges, which may form cycles.
func (w *walker) descend(path []graph.Node, start stop) ([]graph.Node, stop, error) {
	var next map[graph.Node]graph.Node // the way forward, for nodes behind free edges
	extend := func(v graph.Node) []graph.Node {
		n := len(path)
		for ; v != start.node; v = next[v] {
			path = append(path, v)
		}
		slices.Reverse(path[n:])
		return path
	}
	w.queue = append(w.queue[:0], start.node)
	for head := 0; head < len(w.queue); head++ {
		at := stop{w.queue[head], start.weight}
		if w.beginsAt(at) {
			return extend(at.node), at, nil
		}
		parents, err := w.parents(at)
		if err != nil {
			return nil, at, err
		}
		if paid := slices.IndexFunc(parents, func(s graph.Step) bool { return s.Weight > 0 }); paid >= 0 {
			p := parents[paid]
			return append(extend(at.node), p.Node), stop{p.Node, at.weight - p.Weight}, nil
		}
		if next == nil {
			next = map[graph.Node]graph.Node{}
		}
		for _, p := range parents {
			if _, seen := next[p.Node]; !seen && p.Node != start.node {
				next[p.Node] = at.node
				w.queue = append(w.queue, p.Node)
			}
		}
	}
	return nil, start, w.inconsistent(start.node)
}
