package tiles

import (
	"context"
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/band"
	"example.com/hoptable/internal/pipeline"
)

// search returns the source of the stripes' sheets, in a space whose indexes are
// positions.
func search(space *bfs.Space, stripes []stripe, jobs int) pipeline.Source[*sheet] {
	lo, _ := space.Bounds()
	return pipeline.Map(jobs, pipeline.From(slices.Values(stripes)), func() pipeline.Worker[stripe, *sheet] {
		one, many := bfs.NewSearcher(space), band.NewSweeper(space)
		var c cutter
		return func(ctx context.Context, s stripe) (*sheet, error) {
			sources := s.sources(lo)
			if len(sources) == 1 {
				row, err := one.Next(ctx, sources[0])
				if err != nil {
					return nil, err
				}
				return c.ofRow(row), nil
			}
			b, err := many.Sweep(ctx, sources)
			if err != nil {
				return nil, err
			}
			return c.ofBand(b), nil
		}
	})
}
