package table

import (
	"context"
	"fmt"
	"io/fs"
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/memory"
)

// SpreadOptions say how far [Table.Spread] looks, and in which direction.
type SpreadOptions struct {
	Within  bfs.Distance // see [bfs.Space.Within]
	Inbound bool         // the trips lead to the sources
	// MaxBytes, unless 0, is about the most memory that the search may take. Beyond it, the error
	// is [ErrMaxBytes].
	MaxBytes int64
}

// ErrMaxBytes means that a question needs more memory than its options allow.
var ErrMaxBytes = memory.ErrAllowance

// A ReachedRoad is all or some of a stretch of road.
type ReachedRoad struct {
	Way   int64 // OpenStreetMap's id
	Ferry bool
	Shape []bfs.State
	// Near and Far are the distances of the first point of the shape and of the last.
	// Between them the distance rises evenly.
	Near, Far bfs.Distance
}

// Spread visits the roads within a limit of the nearest source. A stretch is cut at the limit, and
// where the trips from its two ends meet. A shape is valid until visit returns. The cost follows
// the answer, and not the map.
func (t *Table) Spread(ctx context.Context, sources []Place, opts SpreadOptions, visit func(ReachedRoad)) error {
	spread, err := t.spread(ctx, sources, opts)
	if err != nil {
		return err
	}
	defer spread.Release()
	var shape []bfs.State
	return spread.Reached(opts.Within, func(p geo.Part) {
		shape = appendStates(shape[:0], p.Shape)
		if p.Last < p.First {
			slices.Reverse(shape)
		}
		near, far := min(p.First, p.Last)>>geo.AlongBits, max(p.First, p.Last)>>geo.AlongBits
		visit(ReachedRoad{Way: p.Way, Ferry: p.NoStop, Shape: shape, Near: near, Far: min(far, opts.Within)})
	})
}

// spread searches the roads around some sources. Its caller releases the result.
func (t *Table) spread(ctx context.Context, sources []Place, opts SpreadOptions) (*geo.Spread, error) {
	if _, err := t.roads(); err != nil {
		return nil, err
	}
	if opts.Within < 0 {
		return nil, fmt.Errorf("a limit may not be negative: %w", fs.ErrInvalid)
	}
	scope := geo.Scope{Limit: opts.Within, Memory: &memory.Allowance{Max: opts.MaxBytes}}
	if opts.Inbound {
		scope.Direction = graph.Backward
	}
	return t.space.Spread(ctx, sources, scope)
}

func appendStates(states []bfs.State, points []geo.Point) []bfs.State {
	for _, p := range points {
		states = append(states, bfs.State(p))
	}
	return states
}
