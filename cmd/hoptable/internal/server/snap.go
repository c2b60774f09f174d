package server

import (
	"context"

	"example.com/hoptable/cmd/hoptable/internal/answer"
)

// snap answers POST /v1/snap.
func (c *call) snap(ctx context.Context, body []byte) (reply, error) {
	var request struct {
		Points []name `json:"points"`
	}
	if err := decode(body, &request, `{"points": ["47.141,9.5209"]}`); err != nil {
		return reply{}, err
	}
	if _, err := c.table.Snap(nil); err != nil { // before a point is taken for a name
		return reply{}, err
	}
	if err := c.admit(ctx, int64(len(request.Points))*placeBytes); err != nil {
		return reply{}, err
	}
	points, err := c.list(ctx, "points", request.Points)
	if err != nil {
		return reply{}, err
	}
	return c.rows("snap", func(out answer.Output) error { return answer.Snap(ctx, out, c.table, points) })
}
