package plot

import (
	"math"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
)

// A frame is a box of degrees. Its east is the higher number, and may pass 180.
type frame struct{ south, west, north, east float64 }

// frameOf returns that of a whole network.
func frameOf(network *roads.Network) (f frame) {
	southWest, northEast := network.Bounds()
	f.south, f.west = roads.LatLon(southWest)
	f.north, f.east = roads.LatLon(northEast)
	if f.east < f.west {
		f.east += 360
	}
	return f
}

// frameAround returns that of some points, with a little room beyond them.
func frameAround(points []bfs.State) frame {
	const room = 0.02
	lat, first := roads.LatLon(points[0])
	f := frame{lat, first, lat, first}
	for _, p := range points {
		lat, lon := roads.LatLon(p)
		lon = first + math.Remainder(lon-first, 360)
		f = frame{min(f.south, lat), min(f.west, lon), max(f.north, lat), max(f.east, lon)}
	}
	up, across := room*(f.north-f.south), room*(f.east-f.west)
	return frame{f.south - up, f.west - across, f.north + up, f.east + across}
}

// A projection lays a frame flat, in pixels.
type projection struct {
	lat, lon       float64 // of the middle
	xScale, yScale float64 // pixels in a degree
	width, height  int
}

func newProjection(f frame) projection {
	const margin, least = 12, 1e-3 // pixels, and degrees
	p := projection{lat: (f.north + f.south) / 2, lon: (f.west + f.east) / 2}
	squeeze := max(math.Cos(p.lat*math.Pi/180), least)
	across, down := f.east-f.west, f.north-f.south
	p.yScale = (mapSide - 2*margin) / max(across*squeeze, down, least)
	p.xScale = p.yScale * squeeze
	p.width = max(int(across*p.xScale)+2*margin, mapSide*2/3)
	p.height = max(int(down*p.yScale)+2*margin, mapSide/3)
	return p
}

func (p projection) pixel(at bfs.State) (x, y float64) {
	lat, lon := roads.LatLon(at)
	return float64(p.width)/2 + math.Remainder(lon-p.lon, 360)*p.xScale, float64(p.height)/2 - (lat-p.lat)*p.yScale
}

// corners returns those of all that is shown.
func (p projection) corners() (southWest, northEast bfs.State) {
	corner := func(sign float64) bfs.State {
		lat := p.lat + sign*float64(p.height)/2/p.yScale
		lon := p.lon + sign*min(float64(p.width)/2/p.xScale, 179.9)
		x, _ := roads.Point(min(max(lat, -90), 90), math.Remainder(lon, 360)) // they are in range
		return x
	}
	return corner(-1), corner(1)
}

// A line is a shape in pixels.
type line [][2]float64

func (p projection) line(shape []bfs.State) line {
	l := make(line, len(shape))
	for i, at := range shape {
		l[i][0], l[i][1] = p.pixel(at)
	}
	return l
}

// segment returns the length from one point to the next.
func (l line) segment(i int) float64 { return math.Hypot(l[i+1][0]-l[i][0], l[i+1][1]-l[i][1]) }

func (l line) length() (pixels float64) {
	for i := range len(l) - 1 {
		pixels += l.segment(i)
	}
	return pixels
}

// cut returns so many pixels of a line, and the rest.
func (l line) cut(pixels float64) (head, tail line) {
	for i := range len(l) - 1 {
		if length := l.segment(i); pixels < length {
			share := pixels / length
			at := [2]float64{l[i][0] + share*(l[i+1][0]-l[i][0]), l[i][1] + share*(l[i+1][1]-l[i][1])}
			return append(l[:i+1:i+1], at), append(line{at}, l[i+1:]...)
		}
		pixels -= l.segment(i)
	}
	return l, nil
}
