package answer

import (
	"bufio"
	"context"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/output"
	"example.com/hoptable/table"
)

// Isochrones writes a row for each source and limit, whose shape is the area. Merged sources
// have one row for each limit. The limits take the place of those in opts.
func Isochrones(
	ctx context.Context, out Output, t *table.Table, from List, limits []Limit, opts table.IsochroneOptions,
) error {
	opts.Within = Distances(limits)
	columns := output.Columns("source", "within")
	if opts.Merge {
		columns = columns[1:]
	}
	w := out.writer(t, columns)
	return w.Print(out, func(text *bufio.Writer) error {
		return t.Isochrones(ctx, from.Places, opts, func(i int, areas []table.Area) error {
			for k, area := range areas {
				var row output.Row
				if opts.Merge {
					row = w.Row(text.AvailableBuffer())
				} else {
					row = from.begin(w, text.AvailableBuffer(), i)
				}
				row.Verbatim(limits[k].Number)
				if _, err := text.Write(row.End(output.Shape{Area: area})); err != nil {
					return err
				}
			}
			return nil
		})
	})
}

// Distances returns those of some limits.
func Distances(limits []Limit) (distances []bfs.Distance) {
	for _, limit := range limits {
		distances = append(distances, limit.Distance)
	}
	return distances
}
