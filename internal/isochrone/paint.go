package isochrone

import (
	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/graph"
)

// A painter makes the raster of bands for one sheet.
type painter struct {
	sheet
	spread *geo.Spread
	belt   belt
	parts  []geo.Part // those of the belt within the horizon of the farthest limit
	inner  *bandMap   // that of the sheet before, or nil

	*raster
	junctions junctions
}

// paint makes the raster, and returns its [painter.misfits]. It leaves out the late junctions, and takes
// in those in tunnels and on bridges, only if the plain raster does not fit.
func (p *painter) paint() (misfits int, _ error) {
	if err := p.paintLand(); err != nil {
		return 0, err
	}
	p.paintPassages()
	p.takeIn(onGround)
	if p.misfits() == 0 {
		return 0, nil
	}
	p.leaveOutStrays()
	p.takeIn(anywhere)
	return p.misfits(), nil
}

// paintLand makes a raster on which the land near a road has that road's band.
func (p *painter) paintLand() error {
	g := newGrid(p.belt.middle(), p.grain)
	tiles := p.tilesOn(g)
	if err := p.spread.Memory.Take(8*tiles.pixels() + junctionBytes*int64(len(p.parts))); err != nil {
		return err
	}
	p.raster, p.junctions = newRaster(g, tiles, blank), newJunctions(len(p.parts))
	for _, part := range p.parts {
		p.paintRoad(part)
	}
	err := p.spread.Unreached(Horizon(p.farthest()), p.boxes(), func(part geo.Part) {
		if !part.Island { // whose addresses land on another road
			p.paintRoad(part)
		}
	})
	p.spreadOverLand()
	p.divideIntoBands()
	return err
}

// tilesOn returns the tiles that the raster needs. They reach well beyond the land that may be claimed,
// since a road out there may be the nearer one.
func (p *painter) tilesOn(g grid) tileSet {
	const stride = tileSide / 2
	tiles, walkPerPixel := tileSet{}, p.spread.OffRoad(p.grain)
	recent, recentRoom := pixel{}, 0 // to spare most look-ups
	add := func(part geo.Part) {
		left := p.farthest() - min(part.First, part.Last)>>geo.AlongBits
		if left < 0 || part.NoStop {
			return
		}
		room := 1 // tiles
		if part.Ordinary() {
			verge := min(p.verge(), float64(left+1)/walkPerPixel) // a driver's walk is free
			room += int(1.5*verge+stride/2) / tileSide
		}
		g.follow(part.Shape, stride, func(x, y, _ float64) {
			if tile := (pixel{int(x) / tileSide, int(y) / tileSide}); tile != recent || room > recentRoom {
				tiles[tile], recent, recentRoom = max(tiles[tile], room), tile, room
			}
		})
	}
	for _, part := range p.parts {
		add(part)
	}
	for _, walk := range p.belt.choose(p.spread.Walks()) {
		add(walk)
	}
	p.innerBoxes(g, func(first, last pixel) {
		for column := first.x / tileSide; column <= last.x/tileSide; column++ {
			tile := pixel{column, first.y / tileSide}
			tiles[tile] = max(tiles[tile], 1)
		}
	})
	return tiles.widen()
}

// paintRoad notes a road's junctions, and paints it if an address may lie beside it.
func (p *painter) paintRoad(part geo.Part) {
	p.junctions.add(p.spread, part)
	if part.Ordinary() {
		distance := rampOf(part)
		p.follow(part.Shape, 1, func(x, y, share float64) { p.lower(pixelAt(x, y), distance.at(share)) })
	}
}

// A ramp is the first measure along a part of a road.
type ramp struct{ first, rise float64 }

func rampOf(part geo.Part) ramp {
	if part.First == graph.Unreachable {
		return ramp{first: unreached}
	}
	first, last := part.First>>geo.AlongBits, part.Last>>geo.AlongBits
	return ramp{float64(first), float64(last - first)}
}

// at returns the distance at some share of the length.
func (r ramp) at(share float64) uint64 { return uint64(int64(r.first + share*r.rise)) }

// divideIntoBands replaces each pixel's nearest road with its band. A walk from the road counts.
func (p *painter) divideIntoBands() {
	verge, walkPerPixel, farthest := p.verge(), p.spread.OffRoad(p.grain), uint64(p.farthest())
	for _, s := range p.strips {
		for i, value := range s.values {
			s.values[i] = outside
			if gap, distance := split(value); gap <= verge && distance <= farthest {
				s.values[i] = p.band(distance + uint64(int64(gap*walkPerPixel)))
			}
		}
	}
}

// paintPassages adds what is reached but claims no land beside it: the motorways that are on the ground,
// and the walks between the sources and their roads.
func (p *painter) paintPassages() {
	paint := func(part geo.Part) {
		distance := rampOf(part)
		p.follow(part.Shape, 1, func(x, y, share float64) { p.lowerAround(x, y, p.band(distance.at(share))) })
	}
	for _, part := range p.parts {
		if part.Motorway && !part.OffGround {
			paint(part)
		}
	}
	for _, walk := range p.spread.Walks() {
		paint(walk)
	}
}

// coverInner puts into the first band all that the polygons of the sheet before may touch.
func (p *painter) coverInner() {
	p.innerBoxes(p.grid, func(first, last pixel) {
		for y := first.y; y <= last.y; y++ {
			for x := first.x; x <= last.x; x++ {
				p.lower(pixel{x, y}, 0)
			}
		}
	})
}

// innerBoxes visits the corners of boxes on a grid, whose pixels surround the polygons of the sheet before.
func (p *painter) innerBoxes(g grid, visit func(first, last pixel)) {
	if p.inner == nil {
		return
	}
	across, up := float64(g.columns)/float64(p.inner.columns), float64(g.rows)/float64(p.inner.rows)
	for i, b := range p.inner.borders {
		if b.east == outside {
			continue
		}
		// The pixels up to the next border are inside, and an outline stays short of the centres around them.
		west, east := float64(b.x)-0.5, float64(p.inner.borders[i+1].x)+0.5
		south, north := float64(b.y)-0.5, float64(b.y)+1.5
		visit(around(west*across, south*up)[0], around(east*across, north*up)[3])
	}
}
