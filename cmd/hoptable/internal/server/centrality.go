package server

import (
	"context"

	"example.com/hoptable/cmd/hoptable/internal/answer"
)

// centrality answers POST /v1/centrality.
func (c *call) centrality(ctx context.Context, body []byte) (reply, error) {
	var request struct {
		Sources []name `json:"sources"`
		Targets []name `json:"targets"`
	}
	if err := decode(body, &request, `{"sources": [5, 6]}`); err != nil {
		return reply{}, err
	}
	if err := c.checkSources(len(request.Sources)); err != nil {
		return reply{}, err
	}
	need := c.needForLists(len(request.Sources), len(request.Targets))
	if request.Targets == nil {
		need = c.needForAll(len(request.Sources))
	}
	if err := c.admit(ctx, need); err != nil {
		return reply{}, err
	}
	from, to, err := c.lists(ctx, request.Sources, request.Targets)
	if err != nil {
		return reply{}, err
	}
	return c.rows("centrality", func(out answer.Output) error { return answer.Centrality(ctx, out, c.table, from, to) })
}
