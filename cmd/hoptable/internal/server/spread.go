package server

import (
	"context"
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/cmd/hoptable/internal/output"
	"example.com/hoptable/table"
)

// spread answers GET /v1/spread.
func (c *call) spread() (reply, error) {
	var values [4]string
	keys := []string{"bounds", "width", "source", "within"}
	if err := parameters(c.request.URL.RawQuery, keys, values[:]); err != nil {
		return reply{}, err
	}
	ctx, cancel := context.WithTimeout(c.request.Context(), c.limits.work)
	defer cancel()
	drawing, err := c.draw(ctx, values[0], values[1])
	if err != nil {
		return reply{}, err
	}
	if values[2] == "" || values[3] == "" {
		return reply{}, badf("source and within are both needed, as in source=47.141,9.5209&within=15m")
	}
	limit, err := answer.ParseLimit(c.table.Space(), values[3])
	if err != nil {
		return reply{}, badf("within: %v", err)
	}
	sources, err := c.table.Places(ctx, c.locate, values[2])
	if err != nil {
		return reply{}, err
	}

	// The size of a search cannot be foreseen. So it begins with enough memory for a large city,
	// and begins again with more whenever that runs out, until the budget refuses.
	const junctionBytes, sampleBytes, city = 128, 32, 128 << 10
	_, _, samples := drawing.Size()
	opts := table.SpreadOptions{Within: limit.Distance}
	for opts.MaxBytes = junctionBytes*int64(min(c.table.Space().Len(), city)) + 1<<16; ; opts.MaxBytes *= 4 {
		if err := c.admit(ctx, opts.MaxBytes+int64(samples)*sampleBytes); err != nil {
			return reply{}, err
		}
		distances, err := drawing.Distances(ctx, sources, opts)
		if !errors.Is(err, table.ErrMaxBytes) {
			return c.picture(distances), err
		}
	}
}

// picture returns rows of distances as a NumPy file of float32, which is exact enough for colours.
func (c *call) picture(rows ...[]bfs.Distance) reply {
	measure := c.table.Space().Measure()
	b := slices.Grow(output.NPYHeader("<f4", len(rows), len(rows[0])), 4*len(rows)*len(rows[0]))
	for _, row := range rows {
		for _, d := range row {
			value := math.NaN()
			if d != answer.Blocked {
				value = measure.Float(d)
			}
			b = binary.LittleEndian.AppendUint32(b, math.Float32bits(float32(value)))
		}
	}
	return reply{npyType, [][]byte{b}}
}
