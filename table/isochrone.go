package table

import (
	"context"
	"fmt"
	"io/fs"
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/isochrone"
	"example.com/hoptable/internal/pipeline"
)

// IsochroneOptions say which areas [Table.Isochrones] finds.
type IsochroneOptions struct {
	// Within has one limit or more, in any order. See [bfs.Space.Within].
	Within []bfs.Distance
	// Inbound asks for the trips to a source, instead of those from it.
	Inbound bool
	// Merge makes one area of all sources: that within the limit of any.
	Merge bool
	// MaxBytes, unless 0, is about the most memory that the areas of one source, or of all that are
	// merged, may take to find. Beyond it, the error is [ErrMaxBytes].
	MaxBytes int64
	// AtOnce, unless 0, is the most sources that are worked on at a time. Each may take MaxBytes.
	AtOnce int
}

// An Area is polygons that do not overlap, and that are cut at the 180th meridian. It is empty,
// and not nil, if nothing is reached. A polygon is an outer ring, which runs anticlockwise, and then
// its holes, which run clockwise. A ring is points, and ends where it begins.
type Area = [][][]bfs.State

// Isochrones calls visit for each source in turn, with its index and the area within each limit. With
// Merge it calls visit once, with 0. An area holds those of all shorter limits. The cost follows the
// areas, and not the map.
//
// Land is within a limit if the nearest road at which an address could lie is, with the walk from there
// if the profile counts that. An outline is traced from pixels of about a sixtieth of the mean trip.
func (t *Table) Isochrones(
	ctx context.Context, sources []Place, opts IsochroneOptions, visit func(i int, areas []Area) error,
) error {
	if _, err := t.roads(); err != nil {
		return err
	}
	if len(opts.Within) == 0 || slices.Min(opts.Within) < 0 {
		return fmt.Errorf("an isochrone needs a limit, and none may be negative: %w", fs.ErrInvalid)
	}
	groups := slices.Chunk(sources, 1)
	if opts.Merge {
		groups = slices.Values([][]Place{sources})
	}
	find := func(ctx context.Context, group []Place) ([]Area, error) { return t.areas(ctx, group, opts) }
	jobs := pipeline.Jobs(t.opts.Jobs)
	if opts.AtOnce > 0 {
		jobs = min(jobs, opts.AtOnce)
	}
	i := -1
	return pipeline.Map(jobs, pipeline.From(groups), pipeline.Shared(find))(ctx, func(areas []Area) error {
		i++
		return visit(i, areas)
	})
}

// areas returns that of each limit, around some sources together.
func (t *Table) areas(ctx context.Context, sources []Place, opts IsochroneOptions) ([]Area, error) {
	rising := slices.Compact(slices.Sorted(slices.Values(opts.Within)))
	horizon := isochrone.Horizon(slices.Max(rising))
	spread, err := t.spread(ctx, sources, SpreadOptions{horizon, opts.Inbound, opts.MaxBytes})
	if err != nil {
		return nil, err
	}
	defer spread.Release()
	found, err := isochrone.Areas(ctx, spread, rising)
	if err != nil {
		return nil, err
	}
	areas := make([]Area, len(opts.Within))
	for i, limit := range opts.Within {
		k, _ := slices.BinarySearch(rising, limit)
		areas[i] = found[k]
	}
	return areas, nil
}
