package server

import (
	"cmp"
	"context"

	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/table"
)

// near answers POST /v1/near.
func (c *call) near(ctx context.Context, body []byte) (reply, error) {
	var request struct {
		Sources []name `json:"sources"`
		Targets []name `json:"targets"`
		Within  *name  `json:"within"`
		Nearest *int   `json:"nearest"`
	}
	if err := decode(body, &request, `{"sources": [5], "within": 2}`); err != nil {
		return reply{}, err
	}
	var opts table.NearOptions
	space := c.table.Space()
	if request.Within != nil {
		limit, err := answer.ParseLimit(space, request.Within.text)
		if err != nil {
			return reply{}, badf("within: %v", err)
		}
		opts.Within = &limit.Distance
	}
	if request.Nearest != nil {
		if opts.Nearest = *request.Nearest; opts.Nearest < 1 {
			return reply{}, badf("nearest must be 1 or more")
		}
	}
	// In a vast space, stop each list where it is sure to be over the limit.
	most := c.limits.answer/len(`{"source":0,"target":0,"distance":0}`) + 1
	if request.Targets == nil && (space.Wide() || space.Len() > most) {
		opts.Nearest = min(cmp.Or(opts.Nearest, most), most)
	}
	need, rows := c.needForNear(len(request.Sources), request.Targets, opts.Nearest)
	if request.Within == nil { // so the rows are likely to be that many
		c.room = min(rows*rowBytes, int64(c.limits.answer))
	}
	if err := c.admit(ctx, need); err != nil {
		return reply{}, err
	}
	from, to, err := c.lists(ctx, request.Sources, request.Targets)
	if err != nil {
		return reply{}, err
	}
	return c.rows("near", func(out answer.Output) error { return answer.Near(ctx, out, c.table, from, to, opts) })
}
