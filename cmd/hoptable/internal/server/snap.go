package server

import (
	"context"
	"errors"

	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/table"
)

// snap answers POST /v1/snap.
func (c *call) snap(ctx context.Context, body []byte) (reply, error) {
	var request struct {
		Points    []name `json:"points"`
		KeepGoing bool   `json:"keep_going"`
	}
	if err := decode(body, &request, `{"points": ["47.141,9.5209"]}`); err != nil {
		return reply{}, err
	}
	if err := c.requireRoads(); err != nil {
		return reply{}, err
	}
	if err := c.admit(ctx, int64(len(request.Points))*placeBytes); err != nil {
		return reply{}, err
	}
	locate, opts := c.locate, answer.SnapOptions{Far: map[int]*roads.FarError{}, Jobs: 1}
	if request.KeepGoing {
		locate.Skip = func(e *table.PlaceError) { opts.Far[e.Index], _ = errors.AsType[*roads.FarError](e) }
	}
	points, err := c.listWith(ctx, "points", request.Points, locate)
	if err != nil {
		return reply{}, err
	}
	return c.rows("snap", func(out answer.Output) error { return answer.Snap(ctx, out, c.table, points, opts) })
}
