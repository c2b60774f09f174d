package server

import (
	"context"
	"net/http"
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/answer"
)

// cells answers GET /v1/cells.
func (c *call) cells() (reply, error) {
	var source [1]string
	if err := parameters(c.request.URL.RawQuery, []string{"source"}, source[:]); err != nil {
		return reply{}, err
	}
	space := c.table.Space()
	width, height, isMap := space.Map()
	if !isMap {
		const format = "only a game map has cells, and this space has none (%s)"
		return reply{}, refusef(http.StatusUnprocessableEntity, causeUnsupported, format, space)
	}
	const cellBytes = 12 // as a distance, and then in the answer
	ctx, cancel := context.WithTimeout(c.request.Context(), c.limits.work)
	defer cancel()
	if err := c.admit(ctx, c.needForAll(1)+int64(width)*int64(height)*cellBytes); err != nil {
		return reply{}, err
	}
	if source[0] == "" {
		return c.picture(unreached(space)...), nil
	}
	places, err := c.table.Places(ctx, c.locate, source[0])
	if err != nil {
		return reply{}, err
	}
	rows, err := answer.Cells(ctx, c.table, places[0])
	if err != nil {
		return reply{}, err
	}
	return c.picture(rows...), nil
}

// unreached returns the cells of a map as they are without a source.
func unreached(space *bfs.Space) [][]bfs.Distance {
	width, height, _ := space.Map()
	cells := slices.Repeat([]bfs.Distance{answer.Blocked}, width*height)
	for x := range bfs.State(space.Len()) {
		column, row := space.Cell(x)
		cells[row*width+column] = bfs.Unreachable
	}
	return slices.Collect(slices.Chunk(cells, width))
}
