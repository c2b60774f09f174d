package table

import (
	"context"
	"fmt"
	"io/fs"
	"math"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/graph"
)

// A View is a map of the box between two points, which is so many pixels wide. If the box
// spans the 180th meridian, its western corner has the higher longitude.
type View struct {
	SouthWest, NorthEast bfs.State
	Width                int
}

// A Rank says how much a road matters on a map. Its String is trunk, primary, ferry,
// secondary, tertiary, local, service or path, from rank 0 to [LastRank].
type Rank = geo.Rank

// LastRank is that of the roads that matter least.
const LastRank = geo.Path

// A Road is the part of a way between two junctions. Its arrays have an entry for the
// direction of the way, and one for the opposite.
type Road struct {
	Way int64 // OpenStreetMap's id
	// Name, Class and Speeds are those of a [bfs.Stretch]. They are zero in a table before format version 4.
	Name, Class string
	Speeds      [2]float64
	Open        [2]bool
	Rank        Rank
	Island      bool // it cannot be both reached from a large network and left for one
	OffGround   bool // it is in a tunnel or on a bridge
	Shape       []bfs.State
	// Samples is how many distances [Drawing.Distances] has for it. They are those of spots
	// that are evenly spaced, from its start to its end.
	Samples int
}

// Metres returns the length of the road's shape, to a tenth.
func (r *Road) Metres() (metres float64) {
	for i := 1; i < len(r.Shape); i++ {
		metres += geo.Distance(geo.Point(r.Shape[i-1]), geo.Point(r.Shape[i]))
	}
	return math.Round(10*metres) / 10
}

func newRoad(r geo.Drawn, shape []bfs.State) Road {
	road := Road{
		Way: r.Way, Name: r.Street.Name, Class: r.Street.Class, Rank: r.Rank,
		Island: r.Island, OffGround: r.OffGround, Shape: shape, Samples: r.Samples,
	}
	for side, weight := range r.Weights {
		road.Open[side] = weight != graph.Unreachable
		road.Speeds[side] = math.Round(10*float64(r.Street.Speeds[side])) / 10
	}
	return road
}

// A Drawing is the roads that a view shows. It is safe for concurrent use.
type Drawing struct {
	table *Table
	roads *geo.Drawing
}

// Draw chooses the roads of a view. It takes rank after rank while they leave the map legible,
// and no road that stays within one pixel, so a drawing's size follows its pixels and not the table.
func (t *Table) Draw(ctx context.Context, view View) (*Drawing, error) {
	roads, err := t.roads()
	if err != nil {
		return nil, err
	}
	box := geo.Box{SouthWest: geo.Point(view.SouthWest), NorthEast: geo.Point(view.NorthEast)}
	const widest = 1 << 16
	switch {
	case !box.SouthWest.Valid() || !box.NorthEast.Valid() || box.SouthWest.Lat() > box.NorthEast.Lat():
		return nil, fmt.Errorf("a view needs two points, of which the southern is the first: %w", fs.ErrInvalid)
	case view.Width < 1 || view.Width > widest:
		return nil, fmt.Errorf("a view is 1 to %d pixels wide, not %d: %w", widest, view.Width, fs.ErrInvalid)
	}
	drawing, err := roads.Network.Draw(ctx, t.opts.Jobs, geo.View{Box: box, Width: view.Width})
	if err != nil {
		return nil, err
	}
	return &Drawing{t, drawing}, nil
}

// Size returns the number of roads, the most points that their shapes can have in all, and
// the number of their samples.
func (d *Drawing) Size() (roads, points, samples int) {
	return d.roads.Size.Roads, d.roads.Size.Points, d.roads.Size.Samples
}

// PixelMetres returns the size of a pixel, in the middle of the view.
func (d *Drawing) PixelMetres() float64 { return d.roads.PixelMetres() }

// Roads visits the roads, always in the same order. A shape has only the points that keep it
// within a third of a pixel, and is valid until visit returns.
func (d *Drawing) Roads(ctx context.Context, visit func(Road)) error {
	if err := d.table.check(); err != nil {
		return err
	}
	var shape []bfs.State
	return d.roads.Each(ctx, func(r geo.Drawn) {
		shape = appendStates(shape[:0], geo.Simplify(r.Shape, d.PixelMetres()/3))
		visit(newRoad(r, shape))
	})
}

// Distances returns those from the nearest source to the samples of each road in turn. Beyond
// the limit they are [bfs.Unreachable]. It searches as [Table.Spread] does.
func (d *Drawing) Distances(ctx context.Context, sources []Place, opts SpreadOptions) ([]bfs.Distance, error) {
	spread, err := d.table.spread(ctx, sources, opts)
	if err != nil {
		return nil, err
	}
	defer spread.Release()
	return d.roads.Sample(ctx, spread)
}

// NearestRoad returns the road that passes nearest to a point, even if no point may land on it.
// It returns nil if there is none within so many metres.
func (t *Table) NearestRoad(point bfs.State, metres float64) (*Road, error) {
	roads, err := t.roads()
	if err != nil {
		return nil, err
	}
	if !geo.Point(point).Valid() {
		return nil, roads.Outside(point)
	}
	nearest, found, err := roads.Network.NearestRoad(geo.Point(point), max(metres, 0))
	if !found {
		return nil, err
	}
	return new(newRoad(nearest, appendStates(nil, nearest.Shape))), nil
}
