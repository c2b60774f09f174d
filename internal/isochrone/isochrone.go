// Package isochrone turns the roads that a search has reached into the polygons of an area.
//
// It paints the roads on a raster, those that were not reached too, and gives the land between them
// the distance of its nearest road, as the table does for an address. The polygons are the outlines
// of the pixels within each limit. That makes them valid and nested, whatever the roads are like.
package isochrone

import (
	"cmp"
	"context"

	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/space"
)

// An Area is polygons, each of which is rings of points. Package table exports and describes it.
type Area = [][][]space.State

// Areas returns one for each of some limits, which rise. The spread goes to the [Horizon] of the last.
func Areas(ctx context.Context, spread *geo.Spread, limits []graph.Weight) (areas []Area, err error) {
	all, err := reached(spread, spread.Limit)
	if err != nil {
		return nil, err
	}
	var bands *bandMap
	for len(areas) < len(limits) {
		p := painter{sheet: firstSheet(spread, all, limits[len(areas):]), spread: spread, parts: all, inner: bands}
		if horizon := Horizon(p.farthest()); horizon < spread.Limit {
			if p.parts, err = reached(spread, horizon); err != nil {
				return nil, err
			}
		}
		if err := p.paint(); err != nil {
			return nil, err
		}
		bands = newBandMap(p.raster)
		for band := range p.limits {
			area := bands.polygons(uint64(band))
			if err := cmp.Or(ctx.Err(), spread.Memory.Take(bytesOf(area))); err != nil {
				return nil, err
			}
			areas = append(areas, area)
		}
	}
	return areas, nil
}

// reached lists the parts of roads within a limit.
func reached(spread *geo.Spread, limit graph.Weight) (parts []geo.Part, _ error) {
	const batch = 1 << 8
	const bytesEach = 256 // in a list that grows, and with the stretch, which it keeps from being evicted
	var refusal error
	err := spread.Reached(limit, func(p geo.Part) {
		if refusal == nil && len(parts)%batch == 0 {
			refusal = spread.Memory.Take(batch * bytesEach)
		}
		if refusal == nil {
			parts = append(parts, p)
		}
	})
	return parts, cmp.Or(err, refusal)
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
