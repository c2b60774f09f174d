package answer

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"math"
	"math/big"
	"slices"
	"strconv"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/cmd/hoptable/internal/sources"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/table"
)

// Near writes a row for each target that is near a source.
func Near(ctx context.Context, w io.Writer, t *table.Table, from, to sources.List, opts table.NearOptions, format Format) error {
	s := newStyle(t.Space(), format, ' ')
	named := map[bfs.State][]string{} // several points may lie at one place
	for i, name := range to.Names {
		named[to.States[i]] = append(named[to.States[i]], name)
	}
	opts.Targets = to.States
	return s.writeRows(w, append([]string{"source", "target"}, s.measureNames()...), func(out *bufio.Writer) error {
		var start []byte
		i, unnamed := 0, []string{""}
		return t.Near(ctx, from.States, opts, func(source bfs.State, near []bfs.Neighbor) error {
			start = s.appendSource(start[:0], source, from.Name(i))
			i++
			room := cmp.Or(opts.Nearest, math.MaxInt)
			for _, n := range near {
				names := unnamed
				if to.Names != nil {
					names = named[n.State]
				}
				for _, name := range names[:min(room, len(names))] {
					room--
					b := s.appendNeighbor(append(out.AvailableBuffer(), start...), n, name)
					if _, err := out.Write(s.appendEnd(b, n.State)); err != nil {
						return err
					}
				}
			}
			return nil
		})
	})
}

func (s *style) appendSource(b []byte, source bfs.State, name string) []byte {
	return s.appendNamed(s.appendFirst(b, "source"), source, name)
}

func (s *style) appendNeighbor(b []byte, n bfs.Neighbor, name string) []byte {
	b = s.appendNamed(s.appendKey(b, "target"), n.State, name)
	return s.appendMeasures(s.appendKey(b, s.measures[0].key), n.Distance, n.Along)
}

// Centrality writes a row for each source, under its name if it has one. Nil targets are all.
func Centrality(ctx context.Context, w io.Writer, t *table.Table, from, to []bfs.State, format Format, names ...string) error {
	s := newStyle(t.Space(), format, ' ')
	repeats, err := sumRepeats(ctx, t, from, to)
	if err != nil {
		return err
	}
	return s.writeRows(w, []string{"source", "reach", "sum", "eccentricity", "closeness", "harmonic"}, func(out *bufio.Writer) error {
		i := 0
		return t.Centrality(ctx, from, to, func(c table.Centrality) error {
			if repeats != nil && repeats[i].reach > 0 {
				c.Reach += repeats[i].reach
				c.Harmonic += repeats[i].harmonic
				sum, _ := c.Sum.Add(c.Sum, big.NewInt(repeats[i].sum)).Float64()
				c.Closeness = float64(c.Reach) * math.Pow10(s.space.Measure().Decimals) / sum
			}
			b := s.appendSource(out.AvailableBuffer(), c.Source, records.Field(names, i))
			i++
			b = strconv.AppendInt(s.appendKey(b, "reach"), int64(c.Reach), 10)
			b = append(s.appendKey(b, "sum"), s.space.Measure().FormatSum(c.Sum)...)
			b = s.appendDistance(s.appendKey(b, "eccentricity"), 0, c.Eccentricity)
			b = s.appendFloat(s.appendKey(b, "closeness"), c.Closeness)
			b = s.appendFloat(s.appendKey(b, "harmonic"), c.Harmonic)
			_, err := out.Write(s.appendEnd(b, c.Source))
			return err
		})
	})
}

// A repeatSum is what a source gains from points that lie where another target does.
// The table counts each place once.
type repeatSum struct {
	reach    int
	sum      int64
	harmonic float64
}

// sumRepeats returns nil if no point is a repeat.
func sumRepeats(ctx context.Context, t *table.Table, from, to []bfs.State) ([]repeatSum, error) {
	var repeats []bfs.State
	to = slices.Sorted(slices.Values(to))
	for i := 1; i < len(to); i++ {
		if to[i] == to[i-1] {
			repeats = append(repeats, to[i])
		}
	}
	if repeats == nil || roads.Of(t.Space()) == nil {
		return nil, nil
	}
	matrix, err := t.Matrix(repeats)
	if err != nil {
		return nil, err
	}
	sums, m := make([]repeatSum, len(from)), t.Space().Measure()
	return sums, matrix.Rows(ctx, from, func(i int, row []bfs.Distance) error {
		for _, d := range row {
			if d != bfs.Unreachable {
				sums[i] = repeatSum{sums[i].reach + 1, sums[i].sum + int64(d), sums[i].harmonic + 1/m.Float(d)}
			}
		}
		return nil
	})
}

// Snap writes where each point lands on a road. In plain, a point without a name is left out.
func Snap(ctx context.Context, w io.Writer, space *bfs.Space, points sources.List, format Format) error {
	s, network := newStyle(space, format, ' '), roads.Of(space)
	return s.writeRows(w, []string{"id", "lat", "lon", "metres", "way_id"}, func(out *bufio.Writer) error {
		for i, x := range points.States {
			snap, err := network.Snap(x)
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
			b := out.AvailableBuffer()
			if format != Plain || points.Names != nil {
				b = s.appendKey(s.appendNamed(s.appendFirst(b, "id"), x, points.Name(i)), "lat")
			}
			if lat, lon := roads.LatLon(snap.On); format == Plain {
				b = s.appendState(b, snap.On)
			} else {
				b = s.appendFloat(s.appendKey(s.appendFloat(b, lat), "lon"), lon)
			}
			b = s.appendFloat(s.appendKey(b, "metres"), math.Round(10*snap.Metres)/10)
			b = strconv.AppendInt(s.appendKey(b, "way_id"), snap.Way, 10)
			if _, err := out.Write(s.appendEnd(b, snap.On)); err != nil {
				return err
			}
		}
		return nil
	})
}

// writeRows also writes the rows that came before an error.
func (s *style) writeRows(w io.Writer, columns []string, rows func(*bufio.Writer) error) error {
	return s.enclose(w, func(w io.Writer) error {
		out := bufio.NewWriterSize(w, 1<<16)
		_, _ = out.Write(s.header(columns...)) // Flush says so again
		err := rows(out)
		return cmp.Or(writeError(out.Flush()), err)
	})
}
