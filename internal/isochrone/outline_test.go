package isochrone

import (
	"math/rand/v2"
	"testing"

	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/reference"
	"example.com/hoptable/internal/space"
)

// Noise has every way in which bands can meet, and blots have the long outlines that are straightened.
func TestOutlinesKeepEveryPixelOnItsSide(t *testing.T) {
	const bands, side = 3, 2 * tileSide
	random := rand.New(rand.NewPCG(3, 4))
	for round := range 40 {
		g := newGrid(50, 1)
		corner := []pixel{{500_000, 900_000}, {0, 900_000}, {g.columns/tileSide - 1, 900_000}}[round%3]
		r := newRaster(g, tileSet{corner: 1, corner.plus(pixel{1, 0}): 1, corner.plus(pixel{1, 1}): 1}, outside)
		corner = pixel{corner.x * tileSide, corner.y * tileSide}
		for range 1 + 600/(1+round) {
			centre, radius := pixel{random.IntN(side), random.IntN(side)}, random.IntN(1+round/3)
			band := []uint64{0, 1, 2, outside}[random.IntN(bands+1)]
			for i := range side * side {
				dx, dy := i%side-centre.x, i/side-centre.y
				if value := r.at(corner.plus(pixel{i % side, i / side})); value != nil && dx*dx+dy*dy <= radius*radius {
					*value = band
				}
			}
		}

		var areas []Area
		for band := range uint64(bands) {
			area := newBandMap(r).polygons(band)
			areas = append(areas, area)
			for i := range side * side {
				p := corner.plus(pixel{i % side, i / side})
				centre := space.State(g.point(float64(p.x)+0.5, float64(p.y)+0.5))
				if g.has(p) && reference.Inside(area, centre) != (r.get(p, outside) <= band) {
					t.Fatalf("round %d: %v is on the wrong side of band %d", round, geo.Point(centre), band)
				}
			}
		}
		if err := reference.CheckAreas(areas); err != nil {
			t.Fatalf("round %d: %v", round, err)
		}
	}
}
