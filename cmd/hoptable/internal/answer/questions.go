package answer

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"strconv"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/table"
)

// Near writes a row for each target that is near a source.
func Near(ctx context.Context, w io.Writer, t *table.Table, sources []bfs.State, opts table.NearOptions, format Format) error {
	s := newStyle(t.Space(), format, records.Space)
	return writeRows(w, s.header(append([]string{"source", "target"}, s.measureNames()...)...), func(out *bufio.Writer) error {
		var start []byte
		return t.Near(ctx, sources, opts, func(source bfs.State, near []bfs.Neighbor) error {
			start = s.appendSource(start[:0], source)
			for _, n := range near {
				b := s.appendNeighbor(append(out.AvailableBuffer(), start...), n)
				if _, err := out.Write(s.appendEnd(b)); err != nil {
					return err
				}
			}
			return nil
		})
	})
}

func (s *style) appendSource(b []byte, source bfs.State) []byte {
	return s.appendState(s.appendFirst(b, "source"), source)
}

func (s *style) appendNeighbor(b []byte, n bfs.Neighbor) []byte {
	b = s.appendState(s.appendKey(b, "target"), n.State)
	return s.appendMeasures(s.appendKey(b, s.measures[0].key), n.Distance, n.Along)
}

// Centrality writes a row for each source. Nil targets are all.
func Centrality(ctx context.Context, w io.Writer, t *table.Table, sources, targets []bfs.State, format Format) error {
	s := newStyle(t.Space(), format, records.Space)
	return writeRows(w, s.header("source", "reach", "sum", "eccentricity", "closeness", "harmonic"), func(out *bufio.Writer) error {
		return t.Centrality(ctx, sources, targets, func(c table.Centrality) error {
			b := s.appendSource(out.AvailableBuffer(), c.Source)
			b = strconv.AppendInt(s.appendKey(b, "reach"), int64(c.Reach), 10)
			b = append(s.appendKey(b, "sum"), s.space.Measure().FormatSum(c.Sum)...)
			b = s.appendDistance(s.appendKey(b, "eccentricity"), 0, c.Eccentricity)
			b = s.appendFloat(s.appendKey(b, "closeness"), c.Closeness)
			b = s.appendFloat(s.appendKey(b, "harmonic"), c.Harmonic)
			_, err := out.Write(s.appendEnd(b))
			return err
		})
	})
}

// writeRows also writes the rows that came before an error.
func writeRows(w io.Writer, header []byte, rows func(*bufio.Writer) error) error {
	out := bufio.NewWriterSize(w, 1<<16)
	_, _ = out.Write(header) // Flush says so again
	err := rows(out)
	return cmp.Or(writeError(out.Flush()), err)
}
