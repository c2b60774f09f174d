// Package plot draws a table as a heat map.
package plot

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"slices"
	"strconv"

	"example.com/hoptable/bfs"
	"example.com/hoptable/table"
)

// The picture's parts, in pixels.
const (
	side      = 800 // of the map
	left, top = 130, 50
	barLeft   = left + side + 30
	barWidth  = 22
	width     = barLeft + barWidth + 110
	height    = top + side + 70
	tickSize  = 5
)

// Draw returns a heat map with a row for each stored source and a column for
// each target. Where there are more than pixels, it shows an even sample.
func Draw(ctx context.Context, t *table.Table) (image.Image, error) {
	space, sources := t.Space(), t.Sources()
	if len(sources) == 0 {
		return nil, fmt.Errorf("the table stores no sources, so there is nothing to draw: %w", fs.ErrInvalid)
	}
	lo, _ := space.Bounds()
	rows := axis{len(sources), func(i int) bfs.State { return sources[i] }}
	columns := axis{space.Len(), func(i int) bfs.State { return lo + bfs.State(i) }}
	cells := make([]bfs.Distance, side*side)
	err := t.Rows(ctx, rows.sample(), columns.sample(), func(y int, row []bfs.Distance) error {
		copy(cells[y*side:], row)
		return nil
	})
	c, fontErr := newCanvas(width, height)
	if err := errors.Join(err, fontErr); err != nil {
		return nil, err
	}

	colours := newScale(slices.Max(cells))
	for i, d := range cells {
		c.Set(left+i%side, top+i/side, colours.of(d))
	}
	c.text(left+side/2, top/2, centre, shorten(space.String(), 100))
	c.text(left+side/2, top+side+48, centre, "target")
	c.verticalText(16, top+side/2, "source")
	for _, i := range columns.ticks() {
		x := left + columns.pixel(i)
		c.fill(x, top+side, 1, tickSize, ink)
		c.text(x, top+side+18, centre, shorten(space.Name(columns.state(i)), 11))
	}
	for _, i := range rows.ticks() {
		y := top + rows.pixel(i)
		c.fill(left-tickSize, y, tickSize, 1, ink)
		c.text(left-tickSize-4, y, end, shorten(space.Name(rows.state(i)), 11))
	}
	drawBar(c, colours, slices.Contains(cells, bfs.Unreachable))
	return c.RGBA, nil
}

func drawBar(c *canvas, colours scale, unreachable bool) {
	for y := range side {
		c.fill(barLeft, top+y, barWidth, 1, viridis(1-float64(y)/(side-1)))
	}
	for _, d := range colours.ticks() {
		y := top + int((1-colours.position(d))*(side-1))
		c.fill(barLeft+barWidth, y, tickSize, 1, ink)
		c.text(barLeft+barWidth+tickSize+4, y, start, strconv.Itoa(int(d)))
	}
	label := "distance"
	if colours.log {
		label += " (log scale)"
	}
	c.verticalText(width-20, top+side/2, label)
	if unreachable {
		c.fill(barLeft, top+side+37, barWidth, barWidth, grey)
		c.text(barLeft+barWidth+tickSize, top+side+48, start, "unreachable")
	}
}

func shorten(text string, limit int) string {
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit-1]) + "…"
	}
	return text
}

// An axis is n states along one side of the map.
type axis struct {
	n     int
	state func(i int) bfs.State
}

// sample returns the state at the middle of each pixel.
func (a axis) sample() []bfs.State {
	states := make([]bfs.State, side)
	for p := range states {
		states[p] = a.state(int(int64(2*p+1) * int64(a.n) / (2 * side)))
	}
	return states
}

func (a axis) pixel(i int) int { return int((2*int64(i) + 1) * side / (2 * int64(a.n))) }

func (a axis) ticks() []int { return roundSteps(a.n - 1) }

// roundSteps returns up to nine numbers from 0 to limit, a round step apart.
func roundSteps(limit int) []int {
	for power := 1; ; power *= 10 {
		for _, step := range []int{power, 2 * power, 5 * power} {
			if limit/step > 8 {
				continue
			}
			steps := make([]int, limit/step+1)
			for i := range steps {
				steps[i] = i * step
			}
			return steps
		}
	}
}
