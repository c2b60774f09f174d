package plot

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"git.sr.ht/~sbinet/gg"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/table"
)

// RoadOptions say what a picture shows beside the roads.
type RoadOptions struct {
	// Sources are those whose isochrones are drawn, merged into one.
	Sources []table.Place
	// Within has the limits. Without any, round ones are chosen that cover the roads in reach.
	Within  []bfs.Distance
	Inbound bool
	// Target, if set, is where a route from the only source leads.
	Target *table.Place
}

// Roads draws a table's roads, or the part that the limits cover. Those within the limits of the sources, and
// the land between them, have the colours of their bands, and the others are grey.
func Roads(ctx context.Context, t *table.Table, opts RoadOptions) (image.Image, error) {
	p := roadPicture{table: t, network: roads.Of(t.Space()), RoadOptions: opts}
	if err := p.draw(ctx); err != nil {
		return nil, err
	}
	drawn := p.canvas.Image().(*image.RGBA)
	f, err := newFigure(p.network.Profile()+" "+p.title, p.width, p.height, drawn.RGBAAt)
	if err != nil {
		return nil, err
	}
	f.text(0, f.height+bottom-10, start, roads.Credit)
	if len(p.Sources) > 0 {
		f.drawBands(p.bands)
	}
	if len(p.Sources) == 1 {
		f.drawRoute(p.path, p.Target, 3, p.pixel)
		return f.Image(), nil
	}
	radius := min(max(40/math.Sqrt(float64(len(p.Sources))), 1.5), 6) // so that many do not hide the map
	for _, source := range p.Sources {
		x, y := p.pixel(source.State())
		f.drawMark(x, y, radius, color.White)
	}
	return f.Image(), nil
}

// A roadPicture is one in the making.
type roadPicture struct {
	RoadOptions
	table   *table.Table
	network *roads.Network

	title string
	path  []bfs.State
	bands bands
	areas []table.Area // by band

	projection
	canvas *gg.Context // the map alone, so that nothing is drawn beyond it
}

// draw makes the canvas.
func (p *roadPicture) draw(ctx context.Context) error {
	if err := p.ask(ctx); err != nil {
		return err
	}
	p.projection = newProjection(p.frame())
	p.canvas = gg.NewContext(p.width, p.height)
	p.drawLand()
	return p.drawRoads(ctx)
}

// ask finds the route, the bands and their areas.
func (p *roadPicture) ask(ctx context.Context) (err error) {
	if len(p.Sources) == 0 {
		p.title = fmt.Sprintf("roads with %d junctions", p.table.Space().Len())
		return nil
	}
	if err := p.findRoute(ctx); err != nil {
		return err
	}
	p.bands = newBands(p.table.Space(), p.Within)
	if len(p.Within) == 0 {
		if p.bands, err = roundBands(ctx, p.table, p.Sources, p.Inbound); err != nil {
			return err
		}
	}
	opts := table.IsochroneOptions{Within: p.bands.limits, Inbound: p.Inbound, Merge: true}
	return p.table.Isochrones(ctx, p.Sources, opts, func(_ int, areas []table.Area) error {
		p.areas = areas
		return nil
	})
}

// findRoute sets the title, and the path if there is one source.
func (p *roadPicture) findRoute(ctx context.Context) (err error) {
	space := p.table.Space()
	if p.Target != nil {
		p.title, p.path, err = route(ctx, p.table, p.Sources[0], p.Target, func(r *bfs.Route) string {
			seconds, metres := space.Measures()[0].Float(r.Distance()), space.Measures()[1].Float(r.Along())
			if p.network.Shortest() {
				seconds, metres = metres, seconds
			}
			return fmt.Sprintf("%.1f minutes and %.0f m", seconds/60, metres)
		})
		return err
	}
	direction, name := "from ", space.Name(p.Sources[0].State())
	if p.Inbound {
		direction = "to "
	}
	if len(p.Sources) > 1 {
		name = fmt.Sprintf("the nearest of %d points", len(p.Sources))
	}
	p.title, p.path = direction+name, []bfs.State{p.Sources[0].State()}
	return nil
}

// frame returns what the picture must show.
func (p *roadPicture) frame() frame {
	var points []bfs.State
	for _, source := range p.Sources {
		points = append(points, source.State(), source.On())
	}
	if p.Target != nil {
		points = append(append(points, p.path...), p.Target.State())
	}
	if len(p.areas) > 0 {
		for _, polygon := range p.areas[len(p.areas)-1] {
			points = append(points, polygon[0]...)
		}
	}
	if len(points) == 0 {
		return frameOf(p.network)
	}
	return frameAround(points)
}

// drawLand draws the area of each band over that of the next.
func (p *roadPicture) drawLand() {
	p.canvas.SetColor(color.White)
	p.canvas.Clear()
	for band, area := range slices.Backward(p.areas) {
		for _, ring := range slices.Concat(area...) {
			p.follow(p.line(ring))
		}
		p.canvas.SetColor(p.bands.tint(band))
		p.canvas.Fill()
	}
}

// drawRoads draws them all, and then those that are reached.
func (p *roadPicture) drawRoads(ctx context.Context) error {
	southWest, northEast := p.corners()
	length := 1.0
	err := p.network.StretchesIn(southWest, northEast, func(s roads.Stretch) { length += p.line(s.Shape).length() })
	if err != nil {
		return err
	}
	const inked = 0.1 // of the picture, by roads
	p.canvas.SetLineWidth(min(max(inked*float64(p.width*p.height)/length, 0.6), 2.5))
	colour := grey
	if len(p.Sources) == 0 {
		colour = ink
	}
	err = p.network.StretchesIn(southWest, northEast, func(s roads.Stretch) {
		if ctx.Err() == nil {
			p.stroke(p.line(s.Shape), colour)
		}
	})
	if err != nil || len(p.Sources) == 0 {
		return cmp.Or(err, ctx.Err())
	}
	opts := table.SpreadOptions{Within: slices.Max(p.bands.limits), Inbound: p.Inbound}
	return p.table.Spread(ctx, p.Sources, opts, p.drawReached)
}

// drawReached draws a road in the colour of each band that it passes.
func (p *roadPicture) drawReached(r table.ReachedRoad) {
	rest := p.line(r.Shape)
	pixelsPerUnit := rest.length() / float64(max(r.Far-r.Near, 1))
	band, _ := slices.BinarySearch(p.bands.limits, r.Near)
	for from := r.Near; p.bands.limits[band] < r.Far; band++ {
		var head line
		head, rest = rest.cut(pixelsPerUnit * float64(p.bands.limits[band]-from))
		p.stroke(head, p.bands.colour(band))
		from = p.bands.limits[band]
	}
	p.stroke(rest, p.bands.colour(band))
}

func (p *roadPicture) stroke(l line, colour color.Color) {
	p.follow(l)
	p.canvas.SetColor(colour)
	p.canvas.Stroke()
}

// follow adds a line to the canvas's path.
func (p *roadPicture) follow(l line) {
	p.canvas.NewSubPath()
	for _, at := range l {
		p.canvas.LineTo(at[0], at[1])
	}
}
