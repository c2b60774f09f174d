package isochrone

import (
	"slices"

	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/graph"
)

// A painter makes the raster of bands for some limits.
type painter struct {
	*raster
	sheet
	spread *geo.Spread
	parts  []geo.Part // within the farthest limit
}

// paint returns the bands. The first one covers all that a raster of shorter limits has, unless that is nil.
func (p *painter) paint(inner *raster) (*raster, error) {
	if err := p.prepare(); err != nil {
		return nil, err
	}
	if err := p.paintStreets(); err != nil {
		return nil, err
	}
	p.spreadOverLand()
	p.divideIntoBands()
	p.paintPassages()
	if inner != nil {
		p.cover(inner)
	}
	return p.raster, nil
}

// prepare makes a blank raster. It reaches twice as far from the roads as land is claimed, since
// a road out there may be the nearer one.
func (p *painter) prepare() error {
	g, tiles := newGrid(p.spread.Latitude(), p.pixel), tileSet{}
	recent := pixel{-1, -1}
	add := func(x, y, _ float64) {
		if tile := (pixel{int(x) >> tileBits, int(y) >> tileBits}); tile != recent {
			tiles[tile], recent = true, tile
		}
	}
	for _, part := range p.parts {
		if !part.NoStop {
			g.follow(part.Shape, tileSide/2, add)
		}
	}
	for _, walk := range p.spread.Walks(p.farthest()) {
		g.follow(walk.Shape, tileSide/2, add)
	}
	tiles = tiles.widen(int(2*p.verge/p.pixel) + tileSide/2)
	if err := p.spread.Memory.Take(tiles.bytes()); err != nil {
		return err
	}
	p.raster = newRaster(g, tiles, blank)
	return nil
}

// paintStreets paints the roads beside which an address may lie.
func (p *painter) paintStreets() error {
	for _, part := range p.parts {
		if part.Ordinary() {
			p.follow(part.Shape, 1, func(x, y, share float64) { p.lower(pixelAt(x, y), distanceAt(part, share)) })
		}
	}
	// An island's addresses land on the nearest other road, so it is not in the way.
	return p.spread.Unreached(p.farthest(), p.boxes(), func(part geo.Part) {
		if part.Ordinary() && !part.Island {
			p.follow(part.Shape, 1, func(x, y, _ float64) { p.lower(pixelAt(x, y), unreached) })
		}
	})
}

// distanceAt returns the first measure at some share of a part's length.
func distanceAt(part geo.Part, share float64) uint64 {
	first, last := part.First>>geo.AlongBits, part.Last>>geo.AlongBits
	return uint64(first + graph.Weight(share*float64(last-first)))
}

// divideIntoBands replaces each pixel's nearest road with its band. A walk from the road counts.
func (p *painter) divideIntoBands() {
	verge, perPixel := p.verge/p.pixel, p.spread.OffRoad(p.pixel)
	for _, s := range p.strips {
		for i, value := range s.values {
			s.values[i] = outside
			if gap, distance := split(value); gap <= verge && distance != unreached {
				s.values[i] = p.band(distance + uint64(gap*perPixel))
			}
		}
	}
}

// band returns that of a distance.
func (p *painter) band(distance uint64) uint64 {
	if band, _ := slices.BinarySearch(p.limits, graph.Weight(distance)); band < len(p.limits) {
		return uint64(band)
	}
	return outside
}

// paintPassages adds what is reached but claims no land beside it: a motorway, and the walk from a source
// to its road. It also makes sure of every junction. Tunnels, bridges and ferries are left out.
func (p *painter) paintPassages() {
	for _, part := range append(p.spread.Walks(p.farthest()), p.parts...) {
		paint := func(x, y, share float64) { p.lowerAround(x, y, p.band(distanceAt(part, share))) }
		switch {
		case part.NoStop:
		case part.Motorway && !part.OffGround:
			p.follow(part.Shape, 1, paint)
		default:
			for side := range 2 {
				x, y := p.position(part.Shape[side*(len(part.Shape)-1)])
				paint(x, y, float64(side))
			}
		}
	}
}

// cover puts into the first band all that the polygons of another raster may touch.
func (p *painter) cover(inner *raster) {
	across, up := float64(p.columns)/float64(inner.columns), float64(p.rows)/float64(inner.rows)
	inner.each(func(at pixel, band *uint64) {
		if *band == outside {
			return
		}
		// An outline stays short of the centres of the pixel's neighbours.
		x, y := float64(at.x)+0.5, float64(at.y)+0.5
		first, last := pixelAt((x-1)*across-0.5, (y-1)*up-0.5), pixelAt((x+1)*across+0.5, (y+1)*up+0.5)
		for row := first.y; row <= last.y; row++ {
			for column := first.x; column <= last.x; column++ {
				p.lower(pixel{column, row}, 0)
			}
		}
	})
}
