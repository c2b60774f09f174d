package geojson

import (
	"math"
	"slices"
)

// inside returns a point inside an area, which a centroid need not be. Each polygon is cut by a
// parallel near its middle, and the point is the middle of the widest span. This is the point on
// surface of GEOS, so QGIS, PostGIS and GeoPandas take the same one.
func inside(polygons []Polygon) (best Position, _ error) {
	polygons = slices.DeleteFunc(polygons, func(p Polygon) bool { return len(p) == 0 || len(p[0]) == 0 })
	if len(polygons) == 0 {
		return best, ErrEmpty
	}
	best, widest := polygons[0][0][0], 0.0 // a corner has to do for a polygon without area
	for _, polygon := range polygons {
		lat := polygon.middleParallel()
		for span := range slices.Chunk(polygon.crossings(lat), 2) {
			if west, east := span[0], span[1]; east-west > widest {
				best, widest = Position{Lon: (west + east) / 2, Lat: lat}, east-west
			}
		}
	}
	return best, nil
}

// middleParallel returns the latitude halfway between the two corners that are nearest to the
// polygon's middle, so that the parallel passes through no corner.
func (p Polygon) middleParallel() float64 {
	south, north := math.Inf(1), math.Inf(-1)
	for _, corner := range p[0] {
		south, north = min(south, corner.Lat), max(north, corner.Lat)
	}
	middle := (south + north) / 2
	for _, ring := range p {
		for _, corner := range ring {
			if corner.Lat <= middle {
				south = max(south, corner.Lat)
			} else {
				north = min(north, corner.Lat)
			}
		}
	}
	return (south + north) / 2
}

// crossings returns the longitudes at which a parallel enters and leaves the polygon, from the west.
func (p Polygon) crossings(lat float64) (lons []float64) {
	for _, ring := range p {
		for i, a := range ring {
			if b := ring[(i+1)%len(ring)]; (a.Lat > lat) != (b.Lat > lat) {
				lons = append(lons, a.Lon+(b.Lon-a.Lon)*(lat-a.Lat)/(b.Lat-a.Lat))
			}
		}
	}
	slices.Sort(lons)
	return lons
}
