package answer

import (
	"bufio"
	"context"
	"io"
	"slices"

	"example.com/hoptable/cmd/hoptable/internal/reach"
	"example.com/hoptable/cmd/hoptable/internal/sources"
	"example.com/hoptable/table"
)

// Reach writes a row for each source and limit, with a sum for each of the targets' columns.
func Reach(ctx context.Context, w io.Writer, t *table.Table, from, to sources.List, limits, columns []string, format Format) error {
	s := newStyle(t.Space(), format, ' ')
	header := []string{"source", "within", "count"}
	var keys []string
	for _, name := range columns {
		header = append(header, unusedName(name, header))
		keys = append(keys, jsonKey(header[len(header)-1]))
	}
	q := reach.Question{Sources: from.States, Targets: to.States, Values: to.Values}
	for _, limit := range limits {
		q.Limits = append(q.Limits, t.Space().Measure().Within(limit))
	}
	keys = slices.Insert(keys, 0, "count")
	return s.writeRows(w, header, func(out *bufio.Writer) error {
		return q.Answer(ctx, t, func(source, limit int, sums []string) error {
			b := s.appendSource(out.AvailableBuffer(), from.States[source], from.Name(source))
			b = append(s.appendKey(b, "within"), limits[limit]...)
			for k, sum := range sums {
				b = append(s.appendKey(b, keys[k]), sum...)
			}
			_, err := out.Write(s.appendEnd(b, from.States[source]))
			return err
		})
	})
}
