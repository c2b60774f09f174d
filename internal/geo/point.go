// Package geo puts a graph of roads on the earth. It holds the roads' shapes, finds
// the place where a point lands, and says at which nodes a trip from there begins.
package geo

import (
	"math"
	"strconv"
	"strings"
)

// A Point is a latitude and a longitude in units of 1e-7 degrees, as OpenStreetMap
// has them. The high 32 bits count north from the south pole, and the low 32 bits
// east from longitude -180. It is never negative.
type Point int64

const (
	degree   = 10_000_000 // units
	halfTurn = 180 * degree
	fullTurn = 360 * degree
	radians  = math.Pi / halfTurn // in a unit
)

// At returns the point with these degrees, if there is one.
func At(lat, lon float64) (Point, bool) {
	if math.Abs(lat) <= 90 && math.Abs(lon) <= 180 {
		return pack(int64(math.Round(lat*degree))+halfTurn/2, int64(math.Round(lon*degree))+halfTurn), true
	}
	return 0, false
}

// Parse reads a point that is written LAT,LON.
func Parse(name string) (Point, bool) {
	first, second, _ := strings.Cut(name, ",")
	lat, errLat := strconv.ParseFloat(strings.TrimSpace(first), 64)
	lon, errLon := strconv.ParseFloat(strings.TrimSpace(second), 64)
	if errLat != nil || errLon != nil {
		return 0, false
	}
	return At(lat, lon)
}

func pack(y, x int64) Point { return Point(y<<32 | x) }
func (p Point) y() int64    { return int64(p >> 32) }
func (p Point) x() int64    { return int64(uint32(p)) }

// Valid reports whether the number is that of a point on the earth.
func (p Point) Valid() bool { return p >= 0 && p.y() <= halfTurn && p.x() <= fullTurn }

// Lat returns the degrees north.
func (p Point) Lat() float64 { return float64(p.y()-halfTurn/2) / degree }

// Lon returns the degrees east.
func (p Point) Lon() float64 { return float64(p.x()-halfTurn) / degree }

// Shares returns how much of the way it lies from longitude -180 to 180, and from the south pole to the north.
func (p Point) Shares() (east, north float64) {
	return float64(p.x()) * (1.0 / fullTurn), float64(p.y()) * (1.0 / halfTurn)
}

// Append appends LAT,LON, with no more decimals than it needs.
func (p Point) Append(b []byte) []byte {
	b = strconv.AppendFloat(b, p.Lat(), 'f', -1, 64)
	return strconv.AppendFloat(append(b, ','), p.Lon(), 'f', -1, 64)
}

func (p Point) String() string { return string(p.Append(nil)) }

// east returns how many units q lies east of p, by the shorter way round.
func (p Point) east(q Point) int64 {
	dx := q.x() - p.x()
	switch {
	case dx > halfTurn:
		return dx - fullTurn
	case dx < -halfTurn:
		return dx + fullTurn
	}
	return dx
}

// same is equality, but for the two names of the 180th meridian.
func (p Point) same(q Point) bool { return p.y() == q.y() && p.east(q) == 0 }

// toward returns the point that lies the fraction t of the way from p to q.
func (p Point) toward(q Point, t float64) Point {
	x := p.x() + int64(math.Round(t*float64(p.east(q))))
	y := p.y() + int64(math.Round(t*float64(q.y()-p.y())))
	if x < 0 || x > fullTurn {
		x = (x + fullTurn) % fullTurn
	}
	return pack(y, x)
}

// cosine returns that of the latitude at y.
func cosine(y int64) float64 { return math.Sin(float64(y) * radians) }

// radii returns the metres in which the WGS 84 ellipsoid curves northward and
// eastward, at the latitude with that cosine.
func radii(cos float64) (north, east float64) {
	const equator, eccentricity2 = 6378137, 6.69437999014e-3
	w := 1 / (1 - eccentricity2*(1-cos*cos))
	east = equator * math.Sqrt(w)
	return east * w * (1 - eccentricity2), east
}

// Distance returns the metres between two points. It is the haversine formula, on the
// sphere that fits the earth best at their latitude and in their direction.
func Distance(p, q Point) float64 { return distance(p, q, cosine(p.y()), cosine(q.y())) }

// distance is given the cosines of the two latitudes.
func distance(p, q Point, cosP, cosQ float64) float64 {
	sinY := math.Sin(float64(q.y()-p.y()) * radians / 2)
	sinX := math.Sin(float64(p.east(q)) * radians / 2)
	a, b := sinY*sinY, math.Abs(cosP*cosQ)*sinX*sinX
	if a+b == 0 {
		return 0
	}
	north, east := radii((cosP + cosQ) / 2)
	radius := math.Sqrt((a*north*north + b*east*east) / (a + b))
	return 2 * radius * math.Asin(min(1, math.Sqrt(a+b)))
}

// Length returns the metres along a shape.
func Length(shape []Point) (metres float64) {
	for i := 1; i < len(shape); i++ {
		metres += Distance(shape[i-1], shape[i])
	}
	return metres
}

// Bearing returns the degrees clockwise from north in which a nearby q lies from p.
func Bearing(p, q Point) float64 {
	return math.Atan2(float64(p.east(q))*cosine(p.y()), float64(q.y()-p.y())) * 180 / math.Pi
}

// leftOf reports whether p lies to the left of the line that leads from a to b.
func (p Point) leftOf(a, b Point) bool {
	return float64(a.east(b))*float64(p.y()-a.y()) > float64(b.y()-a.y())*float64(a.east(p))
}
