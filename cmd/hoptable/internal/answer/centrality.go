package answer

import (
	"bufio"
	"context"

	"example.com/hoptable/cmd/hoptable/internal/output"
	"example.com/hoptable/table"
)

// Centrality writes a row for each source.
func Centrality(ctx context.Context, out Output, t *table.Table, from, to List) error {
	targets, err := t.Targets(ctx, to.Places)
	if err != nil {
		return err
	}
	w := out.writer(t, output.Columns("source", "reach", "sum", "eccentricity", "closeness", "harmonic"))
	return w.Print(out, func(text *bufio.Writer) error {
		return targets.Centrality(ctx, from.Places, func(first int, batch []table.Centrality) error {
			for i, c := range batch {
				row := from.begin(w, text.AvailableBuffer(), first+i)
				row.Int(int64(c.Reach))
				row.Verbatim(t.Space().Measure().FormatSum(c.Sum))
				row.Distance(0, c.Eccentricity)
				row.Float(c.Closeness)
				row.Float(c.Harmonic)
				if _, err := text.Write(row.End(point(c.Source))); err != nil {
					return err
				}
			}
			return nil
		})
	})
}
