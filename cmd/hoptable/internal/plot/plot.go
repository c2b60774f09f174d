// Package plot draws distances: all of a table as a heat map, those from one
// cell of a map on that map, or isochrones on the roads.
package plot

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"io/fs"

	"example.com/hoptable/bfs"
	"example.com/hoptable/table"
)

const side = 800 // of a heat map, in pixels

// HeatMap draws a row for each stored source and a column for each target.
// Where there are more than pixels, it shows an even sample.
func HeatMap(ctx context.Context, t *table.Table) (image.Image, error) {
	space, stored := t.Space(), t.Sources()
	if len(stored) == 0 {
		return nil, fmt.Errorf("the table stores no sources, so there is nothing to draw: %w", fs.ErrInvalid)
	}
	all, err := space.States()
	if err != nil {
		return nil, err
	}
	rows := axis{"source", len(stored), func(i int) string { return space.Name(stored[i]) }}
	columns := axis{"target", space.Len(), func(i int) string { return space.Name(all[i]) }}
	sources, targets := make([]bfs.State, side), make([]bfs.State, side)
	for p := range side {
		sources[p], targets[p] = stored[rows.at(p, side)], all[columns.at(p, side)]
	}
	cells := make([]bfs.Distance, side*side)
	matrix, err := t.Matrix(targets)
	if err != nil {
		return nil, err
	}
	err = matrix.Rows(ctx, sources, func(y int, row []bfs.Distance) error {
		copy(cells[y*side:], row)
		return nil
	})
	if err != nil {
		return nil, err
	}
	colours := newScale(space, cells)
	f, err := newFigure(space.String(), side, side, func(x, y int) color.RGBA { return colours.of(cells[y*side+x]) })
	if err != nil {
		return nil, err
	}
	f.drawAxes(rows, columns)
	f.drawLegend(colours)
	return f.Image(), nil
}
