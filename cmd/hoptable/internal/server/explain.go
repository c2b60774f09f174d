package server

import (
	"context"

	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/cmd/hoptable/internal/output"
)

// explainRoute answers GET /v1/explain.
func (c *call) explainRoute() (reply, error) {
	var names [2]string
	if err := parameters(c.request.URL.RawQuery, []string{"source", "target"}, names[:]); err != nil {
		return reply{}, err
	}
	if err := c.requireRoads(); err != nil {
		return reply{}, err
	}
	if names[0] == "" || names[1] == "" {
		return reply{}, badf("source and target are both needed, each as LAT,LON")
	}
	ctx, cancel := context.WithTimeout(c.request.Context(), c.limits.work)
	defer cancel()
	if err := c.admit(ctx, c.needForPlaces(len(names))); err != nil {
		return reply{}, err
	}
	ends, err := c.table.Places(ctx, c.locate, names[:]...)
	if err != nil {
		return reply{}, err
	}
	format := output.JSONArray("stretches")
	single, err := answer.NewSingle(format, c.table, answer.PairOptions{Explain: true})
	if err != nil {
		return reply{}, err
	}
	text, err := single.Answer(ctx, ends)
	return jsonReply(text), err
}
