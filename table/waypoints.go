package table

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/graph"
)

// RouteOptions adjust [Table.RouteThrough].
type RouteOptions struct {
	// Straight keeps a traveller on roads from turning round at a waypoint.
	Straight bool
}

// RouteThrough returns the shortest route that visits two places or more in their order,
// as a leg from each to the next. A leg without a way has the distance [bfs.Unreachable].
func (t *Table) RouteThrough(ctx context.Context, waypoints []Place, opts RouteOptions) (legs []*bfs.Route, err error) {
	if len(waypoints) < 2 {
		return nil, fmt.Errorf("a route needs two places or more, not %d: %w", len(waypoints), fs.ErrInvalid)
	}
	if opts.Straight && len(waypoints) > 2 && t.space.Roads() != nil {
		waypoints, err = t.chooseHeadings(ctx, waypoints)
	}
	for i := 1; i < len(waypoints) && err == nil; i++ {
		var leg *bfs.Route
		leg, err = t.route(ctx, waypoints[i-1], waypoints[i])
		legs = append(legs, leg)
	}
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	return legs, nil
}

// A pass is one heading through a waypoint, and the best route that ends so.
type pass struct {
	Place
	before *pass
	gaps   int          // legs without a way
	weight graph.Weight // of the others
}

func comparePasses(a, b *pass) int {
	return cmp.Or(cmp.Compare(a.gaps, b.gaps), cmp.Compare(a.weight, b.weight))
}

// chooseHeadings gives each waypoint between the ends the heading in which the best route
// passes it. That binds the next leg too, so none is settled until the last is known: this
// is Viterbi's algorithm.
func (t *Table) chooseHeadings(ctx context.Context, waypoints []Place) (chosen []Place, err error) {
	passes := []*pass{{Place: waypoints[0]}}
	for i := 1; i < len(waypoints) && err == nil; i++ {
		headings := waypoints[i:][:1]
		if i < len(waypoints)-1 {
			headings, err = t.space.Roads().Headings(waypoints[i])
		}
		if err == nil {
			passes, err = t.advance(ctx, passes, headings)
		}
	}
	if err != nil {
		return nil, err
	}
	for p := passes[0]; p != nil; p = p.before {
		chosen = append(chosen, p.Place)
	}
	slices.Reverse(chosen)
	return chosen, nil
}

// advance returns the best pass with each heading, given the passes through the waypoint before.
func (t *Table) advance(ctx context.Context, before []*pass, headings []Place) ([]*pass, error) {
	var sources, targets []Place
	for _, to := range headings {
		for _, from := range before {
			sources, targets = append(sources, from.Place), append(targets, to)
		}
	}
	weights := make([]graph.Weight, len(sources))
	if _, err := t.tripWeights(ctx, sources, targets, weights); err != nil {
		return nil, err
	}
	passes := make([]*pass, len(headings))
	for i, w := range weights {
		from, to := before[i%len(before)], i/len(before)
		next := &pass{headings[to], from, from.gaps, graph.Add(from.weight, max(w, 0))}
		if w == graph.Unreachable {
			next.gaps++
		}
		if passes[to] == nil || comparePasses(next, passes[to]) < 0 {
			passes[to] = next
		}
	}
	return passes, nil
}
