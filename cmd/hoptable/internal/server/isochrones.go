package server

import (
	"context"
	"errors"
	"runtime"
	"slices"

	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/cmd/hoptable/internal/output"
	"example.com/hoptable/table"
)

// isochrones answers POST /v1/isochrones.
func (c *call) isochrones(ctx context.Context, body []byte) (reply, error) {
	var request struct {
		Sources []name `json:"sources"`
		Within  []name `json:"within"`
		Inbound bool   `json:"inbound"`
		Merge   bool   `json:"merge"`
	}
	if err := decode(body, &request, `{"sources": ["47.141,9.5209"], "within": [300, 600]}`); err != nil {
		return reply{}, err
	}
	if err := c.requireRoads(); err != nil {
		return reply{}, err
	}
	if err := c.checkSources(len(request.Sources)); err != nil {
		return reply{}, err
	}
	atOnce := int64(min(len(request.Sources), runtime.GOMAXPROCS(0)))
	if request.Merge {
		atOnce = 1
	}
	need := int64(len(request.Sources))*placeBytes + int64(len(request.Within))*numberBytes*(1+atOnce)
	if err := c.admit(ctx, need); err != nil {
		return reply{}, err
	}
	limits, err := c.reachLimits(request.Within)
	if err != nil {
		return reply{}, err
	}
	if i := slices.IndexFunc(limits, func(l answer.Limit) bool { return l.Number == "null" }); i >= 0 {
		return reply{}, &itemError{"within", i, badf("an isochrone needs a finite limit")}
	}
	from, err := c.list(ctx, "sources", request.Sources)
	if err != nil {
		return reply{}, err
	}

	// The size of an area cannot be foreseen. So the work begins with enough memory for a walk, and
	// begins again with more whenever that runs out, until the budget refuses. The larger the areas,
	// the fewer are found at once, so that more processors never make a request too large.
	opts := table.IsochroneOptions{Inbound: request.Inbound, Merge: request.Merge}
	for opts.MaxBytes = 3 << 19; ; opts.MaxBytes *= 4 {
		atOnce = max(1, min(atOnce, c.claim.budget.total/4/opts.MaxBytes))
		opts.AtOnce = int(atOnce)
		if err := c.admit(ctx, need+atOnce*opts.MaxBytes); err != nil {
			return reply{}, err
		}
		areas, err := c.gather(output.GeoJSON, func(out answer.Output) error {
			return answer.Isochrones(ctx, out, c.table, from, limits, opts)
		})
		if !errors.Is(err, table.ErrMaxBytes) {
			return areas, err
		}
	}
}
