package server

import (
	"bytes"
	"context"
	"net/http"

	"example.com/hoptable/bfs"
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
	if n := len(request.Sources); n > e.limits.states {
		return reply{}, tooLargef("%d sources are too many: a request may have %d", n, e.limits.states)
	}
	space := e.table.Space()
	sources, err := resolve(space, "sources", request.Sources)
	var targets []bfs.State
	if err == nil && request.Targets != nil {
		targets, err = resolve(space, "targets", request.Targets)
	}
	if err != nil {
		return reply{}, err
	}
	var lines bytes.Buffer
	if err := answer.Centrality(ctx, &lines, e.table, sources, targets, answer.JSONL); err != nil {
		return reply{}, err
	}
	b := []byte(`{"centrality":[`)
	b = append(b, bytes.ReplaceAll(bytes.TrimSpace(lines.Bytes()), []byte("\n"), []byte(","))...)
	return reply{jsonType, append(b, "]}\n"...)}, nil
}
