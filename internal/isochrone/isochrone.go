// Package isochrone turns the roads that a search has reached into the polygons of an area.
//
// It paints the roads on a raster, those that were not reached too, and gives the land between them
// the distance of its nearest road, as the table does for an address. The polygons are the outlines
// of the pixels within each limit. That makes them valid and nested, whatever the roads are like.
package isochrone

import (
	"context"
	"slices"

	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/space"
)

// An Area is polygons, each of which is rings of points. Package table exports and describes it.
type Area = [][][]space.State

// Areas returns one for each of some limits, which rise. The spread goes to the [Horizon] of the last.
func Areas(ctx context.Context, spread *geo.Spread, limits []graph.Weight) ([]Area, error) {
	parts, err := reached(spread, spread.Limit)
	if err != nil {
		return nil, err
	}
	areas := slices.Repeat([]Area{{}}, len(limits))
	for _, b := range belts(parts, spread.Walks()) {
		a := atlas{spread: spread, belt: b, all: b.choose(parts)}
		found, err := a.areas(ctx, limits)
		if err != nil {
			return nil, err
		}
		for i, area := range found {
			areas[i] = append(areas[i], area...)
		}
	}
	return areas, nil
}

// bytesOf returns about the memory that an area takes.
func bytesOf(area Area) (bytes int64) {
	const perPoint, perRing = 8, 64
	for _, polygon := range area {
		for _, ring := range polygon {
			bytes += perRing + perPoint*int64(len(ring))
		}
	}
	return bytes
}
