package plot

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/table"
)

// A projection lays the box around some roads flat, in pixels.
type projection struct {
	north, west    float64
	xScale, yScale float64
	width, height  int
}

func newProjection(network *roads.Network) projection {
	const margin, least = 12, 1e-4 // pixels, and degrees
	southWest, northEast := network.Bounds()
	south, west := roads.LatLon(southWest)
	north, east := roads.LatLon(northEast)
	squeeze := max(math.Cos((north+south)/2*math.Pi/180), least)
	across, down := math.Mod(east-west+360, 360), north-south
	p := projection{yScale: (mapSide - 2*margin) / max(across*squeeze, down, least)}
	p.xScale = p.yScale * squeeze
	p.width, p.height = max(int(across*p.xScale)+2*margin, mapSide/2), max(int(down*p.yScale)+2*margin, mapSide/3)
	p.west = west + (across-float64(p.width)/p.xScale)/2
	p.north = north - (down-float64(p.height)/p.yScale)/2
	return p
}

func (p projection) pixel(at bfs.State) (x, y float64) {
	lat, lon := roads.LatLon(at)
	return math.Mod(lon-p.west+360, 360) * p.xScale, (p.north - lat) * p.yScale
}

// A piece is a part of a road that is short enough for one colour.
type piece struct {
	line  [][2]float64
	ferry bool
}

// cut returns all roads in pieces, and a point on each.
func cut(network *roads.Network, p projection) (pieces []piece, points []bfs.State, err error) {
	const longest = 6 // pixels
	err = network.Stretches(func(s roads.Stretch) {
		x, y := p.pixel(s.Shape[0])
		line, length := [][2]float64{{x, y}}, 0.0
		for i, to := range s.Shape[1:] {
			fromX, fromY := p.pixel(s.Shape[i])
			toX, toY := p.pixel(to)
			segment := math.Hypot(toX-fromX, toY-fromY)
			steps := max(math.Ceil(segment/longest), 1)
			for step := 1.0; step <= steps; step++ {
				at := func(share float64) [2]float64 {
					return [2]float64{fromX + (toX-fromX)*share, fromY + (toY-fromY)*share}
				}
				line, length = append(line, at(step/steps)), length+segment/steps
				if length > longest/2 || step == steps && i+2 == len(s.Shape) {
					pieces, points = append(pieces, piece{line, s.Ferry}), append(points, p.point(at((step-0.5)/steps)))
					line, length = [][2]float64{at(step / steps)}, 0
				}
			}
		}
	})
	return pieces, points, err
}

// point is the inverse of pixel.
func (p projection) point(at [2]float64) bfs.State {
	x, _ := roads.Point(min(max(p.north-at[1]/p.yScale, -90), 90), math.Remainder(p.west+at[0]/p.xScale, 360)) // they are in range
	return x
}

// Roads draws the roads coloured by the time from source, and the route to target unless
// that is nil. Ferries, and roads that are not reached, are grey.
func Roads(ctx context.Context, t *table.Table, source table.Place, target *table.Place) (image.Image, error) {
	space, network := t.Space(), roads.Of(t.Space())
	title, path, err := route(ctx, t, source, target, func(r *bfs.Route) string {
		first, second := space.Measures()[0], space.Measures()[1]
		distance, along := first.Float(r.Distance()), second.Float(r.Along())
		return fmt.Sprintf("%.0f %.1s and %.0f %.1s", distance, first.Name, along, second.Name)
	})
	if err != nil {
		return nil, err
	}
	p := newProjection(network)
	pieces, points, err := cut(network, p)
	if err != nil {
		return nil, err
	}
	times, err := timesTo(ctx, t, source, points)
	if err != nil {
		return nil, err
	}
	for i, piece := range pieces {
		if piece.ferry {
			times[i] = bfs.Unreachable
		}
	}
	colours := newScale(space, times)
	f, err := newFigure(network.Profile()+" "+title, p.width, p.height, func(int, int) color.RGBA { return color.RGBA{0xff, 0xff, 0xff, 0xff} })
	if err != nil {
		return nil, err
	}
	f.SetLineWidth(min(max(250/math.Sqrt(float64(len(pieces))), 1), 4))
	for i, piece := range pieces {
		for _, at := range piece.line {
			f.LineTo(at[0], at[1])
		}
		f.SetColor(colours.of(times[i]))
		f.Stroke()
	}
	f.drawLegend(colours)
	f.drawRoute(path, target, 3, p.pixel)
	return f.Image(), ctx.Err()
}

// timesTo returns the distances from a source to many points, in bounded memory.
func timesTo(
	ctx context.Context, t *table.Table, source table.Place, points []bfs.State,
) (times []bfs.Distance, err error) {
	for part := range slices.Chunk(points, 1<<16) {
		places, err := t.Locate(ctx, part, table.LocateOptions{Limit: new(math.Inf(1)), AnyRoad: true})
		if err != nil {
			return nil, err
		}
		targets, err := t.Targets(ctx, places)
		if err != nil {
			return nil, err
		}
		err = targets.Rows(ctx, []table.Place{source}, func(_ int, row []bfs.Distance) error {
			times = append(times, row...)
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return times, nil
}
