package server

import (
	"context"

	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/cmd/hoptable/internal/output"
)

// export answers POST /v1/export.
func (c *call) export(ctx context.Context, body []byte) (reply, error) {
	var request struct {
		Points []name   `json:"points"`
		Names  []string `json:"names"`
	}
	if err := decode(body, &request, `{"points": ["47.141,9.5209"], "names": ["depot"]}`); err != nil {
		return reply{}, err
	}
	if err := c.requireRoads(); err != nil {
		return reply{}, err
	}
	count := len(request.Points)
	cells := int64(count) * int64(count)
	switch {
	case count == 0:
		return reply{}, badf("points needs one point or more")
	case request.Names != nil && len(request.Names) != count:
		return reply{}, badf("there are %d names for %d points", len(request.Names), count)
	case cells > int64(c.limits.cells):
		const format = "%d × %[1]d cells are too many: a request may have %d, while `hoptable export` takes any number"
		return reply{}, tooLargef(format, count, c.limits.cells)
	}
	c.room = cells * distanceBytes / 2 // for the text alone
	if err := c.admit(ctx, c.needForLists(count, count)+cells*distanceBytes/2); err != nil {
		return reply{}, err
	}
	points, err := c.list(ctx, "points", request.Points)
	if err != nil {
		return reply{}, err
	}
	points.Names = request.Names
	matrix, err := answer.NewMatrix(ctx, c.table, points, points, 0)
	if err != nil {
		return reply{}, err
	}
	sheet, err := c.gather(output.CSV, func(out answer.Output) error { return matrix.WriteText(ctx, out, output.CSV) })
	sheet.contentType = "text/csv; charset=utf-8"
	return sheet, err
}
