package answer

import (
	"bufio"
	"context"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/output"
	"example.com/hoptable/table"
)

// Near writes a row for each target that is near a source. On a map that is the target's point or, for
// the nearest few, a line from the source to it.
func Near(ctx context.Context, out Output, t *table.Table, from, to List, opts table.NearOptions) error {
	targets, err := t.Targets(ctx, to.Places)
	if err != nil {
		return err
	}
	w := out.writer(t, append(output.Columns("source", "target"), measureColumns(t.Space())...))
	return w.Print(out, func(text *bufio.Writer) error {
		scratch := make([]byte, 0, 256)
		line := output.Shape{Points: make([]bfs.State, 2), IsLine: true}
		shape := line
		if opts.Nearest == 0 {
			shape = output.Shape{Points: line.Points[1:]}
		}
		return targets.Near(ctx, from.Places, opts, func(i int, near []bfs.Neighbor) error {
			begun := from.begin(w, scratch[:0], i)
			for _, n := range near {
				row := begun.CopyTo(text.AvailableBuffer())
				row.State(n.State, to.name(n.Index))
				row.Measures(n.Distance, n.Along)
				line.Points[0], line.Points[1] = from.Places[i].State(), n.State
				if _, err := text.Write(row.End(shape)); err != nil {
					return err
				}
			}
			return nil
		})
	})
}
