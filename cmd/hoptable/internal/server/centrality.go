package server

import (
	"context"
	"net/http"

	"example.com/hoptable/cmd/hoptable/internal/answer"
)

// centrality answers POST /v1/centrality.
func (e *edition) centrality(ctx context.Context, _ http.Header, body []byte) (reply, error) {
	var request struct {
		Sources []name `json:"sources"`
		Targets []name `json:"targets"`
	}
	if err := decode(body, &request, `{"sources": [5, 6]}`); err != nil {
		return reply{}, err
	}
	if err := e.checkSources(len(request.Sources)); err != nil {
		return reply{}, err
	}
	from, to, err := e.lists(ctx, request.Sources, request.Targets)
	if err != nil {
		return reply{}, err
	}
	return e.rows("centrality", func(out answer.Output) error { return answer.Centrality(ctx, out, e.table, from, to) })
}
