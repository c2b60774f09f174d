package plot

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"math"
	"strconv"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/table"
)

// A map is enlarged to about mapSide pixels along its longer side, and sampled
// only if it has more cells there than maxMapSide. The shorter side has room for a legend.
const minMapSide, mapSide, maxMapSide, maxZoom = 120, 900, 4096, 60

// Map draws a map with each cell coloured by its distance from source, and a
// shortest path to target unless that is nil.
func Map(ctx context.Context, t *table.Table, source table.Place, target *table.Place) (image.Image, error) {
	space := t.Space()
	cells, err := answer.Cells(ctx, t, source)
	if err != nil {
		return nil, err
	}
	title, path, err := route(ctx, t, source, target, func(r *bfs.Route) string {
		return "distance " + string(space.Measure().Append(nil, r.Distance()))
	})
	if err != nil {
		return nil, err
	}

	rows, columns := axis{"row", len(cells), strconv.Itoa}, axis{"column", len(cells[0]), strconv.Itoa}
	longer := float64(max(rows.n, columns.n))
	zoom := min(max(math.Floor(mapSide/longer), 1), maxZoom, maxMapSide/longer)
	width, height := max(int(float64(columns.n)*zoom), minMapSide), max(int(float64(rows.n)*zoom), minMapSide)
	colours := newScale(space, cells...)
	f, err := newFigure(title, width, height, func(x, y int) color.RGBA {
		return colours.of(cells[rows.at(y, height)][columns.at(x, width)])
	})
	if err != nil {
		return nil, err
	}
	f.drawAxes(rows, columns)
	f.drawLegend(colours)

	point := func(x bfs.State) (float64, float64) {
		column, row := space.Cell(x)
		return columns.pixel(column, f.width), rows.pixel(row, f.height)
	}
	f.drawRoute(path, target, min(max(zoom/3, 2), 5), point)
	return f.Image(), nil
}

// route returns a picture's title, and a path that is only the source if there is no other.
func route(
	ctx context.Context, t *table.Table, source table.Place, target *table.Place, length func(*bfs.Route) string,
) (title string, path []bfs.State, err error) {
	title, path = "from "+t.Space().Name(source.State()), []bfs.State{source.State()}
	if target == nil {
		return title, path, nil
	}
	legs, err := t.RouteThrough(ctx, []table.Place{source, *target}, table.RouteOptions{})
	if err != nil {
		return "", nil, err
	}
	r := legs[0]
	if r.Distance() == bfs.Unreachable {
		return title + " there is no path to " + t.Space().Name(target.State()), path, nil
	}
	path, err = r.Path()
	return fmt.Sprintf("%s to %s, %s", title, t.Space().Name(target.State()), length(r)), path, err
}

// drawRoute draws a path, and marks its start and any target.
func (f *figure) drawRoute(
	path []bfs.State, target *table.Place, thickness float64, point func(bfs.State) (x, y float64),
) {
	for _, x := range path {
		f.LineTo(point(x))
	}
	f.outline(thickness)
	x, y := point(path[0])
	f.drawMark(x, y, 3+thickness, color.White)
	if target != nil {
		x, y := point(target.State())
		f.drawMark(x, y, 3+thickness, red)
	}
}

func (f *figure) drawMark(x, y, radius float64, colour color.Color) {
	f.DrawCircle(x, y, radius)
	f.SetColor(colour)
	f.FillPreserve()
	f.outline(min(radius/2, 2))
}

// outline draws the current line in red on white, to stand out from any colour of the scale.
func (f *figure) outline(thickness float64) {
	f.SetColor(color.White)
	f.SetLineWidth(thickness + 2)
	f.StrokePreserve()
	f.SetColor(red)
	f.SetLineWidth(thickness)
	f.Stroke()
}
