package server

import (
	"context"
	"net/http"

	"example.com/hoptable/cmd/hoptable/internal/answer"
)

// snap answers POST /v1/snap.
func (e *edition) snap(ctx context.Context, _ http.Header, body []byte) (reply, error) {
	var request struct {
		Points []name `json:"points"`
	}
	if err := decode(body, &request, `{"points": ["47.141,9.5209"]}`); err != nil {
		return reply{}, err
	}
	if _, err := e.table.Snap(nil); err != nil { // before a point is taken for a name
		return reply{}, err
	}
	points, err := e.list(ctx, "points", request.Points)
	if err != nil {
		return reply{}, err
	}
	return e.rows("snap", func(out answer.Output) error { return answer.Snap(ctx, out, e.table, points) })
}
