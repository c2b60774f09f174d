package server

import (
	"cmp"
	"context"
	"math"

	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/table"
)

// A nearRequest is what the two routes for near have in common.
type nearRequest struct {
	Sources []name `json:"sources"`
	Targets []name `json:"targets"`
	Within  *name  `json:"within"`
	Nearest *int   `json:"nearest"`
}

const nearExample = `{"sources": [5], "within": 2}`

// near answers POST /v1/near.
func (c *call) near(ctx context.Context, body []byte) (reply, error) {
	var request nearRequest
	if err := decode(body, &request, nearExample); err != nil {
		return reply{}, err
	}
	opts, err := c.nearOptions(request, c.limits.answer/len(`{"source":0,"target":0,"distance":0}`))
	if err != nil {
		return reply{}, err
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

// nearPage answers POST /v1/near/page, with as many of near's rows as a part of the budget holds.
func (c *call) nearPage(ctx context.Context, body []byte) (reply, error) {
	var request struct {
		nearRequest
		Offset int `json:"offset"`
	}
	if err := decode(body, &request, nearExample); err != nil {
		return reply{}, err
	}
	page := answer.Page{Offset: request.Offset, Bytes: int(min(int64(c.limits.answer)/4, c.limits.memory/8))}
	if page.Offset < 0 || page.Offset > math.MaxInt32/2 {
		return reply{}, badf("offset is a number of rows, not %d", page.Offset)
	}
	opts, err := c.nearOptions(request.nearRequest, page.Offset+page.Bytes/len("0,0,0,"))
	if err != nil {
		return reply{}, err
	}
	need, rows := c.needForNear(len(request.Sources), request.Targets, opts.Nearest)
	c.room = min(rows*rowBytes, int64(page.Bytes))
	if err := c.admit(ctx, need); err != nil {
		return reply{}, err
	}
	from, to, err := c.lists(ctx, request.Sources, request.Targets)
	if err != nil {
		return reply{}, err
	}
	pieces, err := answer.NearPage(ctx, c.table, from, to, opts, page)
	return reply{jsonType, pieces}, err
}

// nearOptions reads the limits of a request, whose answer has room for so many rows of a source.
func (c *call) nearOptions(request nearRequest, room int) (opts table.NearOptions, _ error) {
	space := c.table.Space()
	if request.Within != nil {
		limit, err := answer.ParseLimit(space, request.Within.text)
		if err != nil {
			return opts, badf("within: %v", err)
		}
		opts.Within = &limit.Distance
	}
	if request.Nearest != nil {
		if opts.Nearest = *request.Nearest; opts.Nearest < 1 {
			return opts, badf("nearest must be 1 or more")
		}
	}
	// In a vast space, stop each list where it is sure to overflow the answer.
	if most := room + 2; request.Targets == nil && (space.Wide() || space.Len() > most) {
		opts.Nearest = min(cmp.Or(opts.Nearest, most), most)
	}
	return opts, nil
}
