package server

import (
	"context"
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/output"
	"example.com/hoptable/table"
)

// matrix answers POST /v1/matrix.
func (c *call) matrix(ctx context.Context, body []byte) (reply, error) {
	var request struct {
		Sources []name `json:"sources"`
		Targets []name `json:"targets"`
		Measure string `json:"measure"`
	}
	if err := decode(body, &request, `{"sources": [5, 6], "targets": [17, 18]}`); err != nil {
		return reply{}, err
	}
	rows, columns := len(request.Sources), len(request.Targets)
	if int64(rows)*int64(columns) > int64(c.limits.cells) {
		return reply{}, tooLargef("%d × %d cells are too many: a request may have %d", rows, columns, c.limits.cells)
	}
	wanted, err := c.measures(request.Measure)
	if err != nil {
		return reply{}, err
	}
	measuresRead := 1 + slices.Max(wanted) // the second comes with the first
	if err := c.admit(ctx, c.needForLists(rows, columns)+int64(rows*columns*measuresRead)*distanceBytes); err != nil {
		return reply{}, err
	}
	sources, err := c.list(ctx, "sources", request.Sources)
	if err != nil {
		return reply{}, err
	}
	targets, err := c.list(ctx, "targets", request.Targets)
	if err != nil {
		return reply{}, err
	}
	distances := cells(rows*columns, wanted)
	if err := c.fill(ctx, sources.Places, targets.Places, distances); err != nil {
		return reply{}, err
	}
	if wantsNPY(c.request.Header) {
		return c.npyReply(wanted[0], distances[wanted[0]], rows, columns), nil
	}
	return c.measuresReply(wanted, func(b []byte, measure int) []byte {
		rest := distances[measure]
		b = slices.Grow(b, 7*len(rest)) // which spares most of the garbage of growing
		return output.AppendArray(b, sources.Places, func(b []byte, _ table.Place) []byte {
			b, rest = c.appendDistances(b, measure, rest[:columns]), rest[columns:]
			return b
		})
	}), nil
}

// fill reads a matrix into cells, row by row.
func (c *call) fill(ctx context.Context, sources, targets []table.Place, cells [2][]bfs.Distance) error {
	matrix, err := c.table.Targets(ctx, targets)
	if err != nil || len(cells[0]) == 0 {
		return err
	}
	if cells[1] == nil {
		return matrix.Rows(ctx, sources, func(i int, row []bfs.Distance) error {
			copy(cells[0][i*len(row):], row)
			return nil
		})
	}
	return matrix.RowsAlong(ctx, sources, func(i int, row, along []bfs.Distance) error {
		copy(cells[0][i*len(row):], row)
		copy(cells[1][i*len(row):], along)
		return nil
	})
}
