package tiles

import (
	"bytes"
	"context"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/band"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/internal/reference"
	"example.com/hoptable/internal/space"
	"example.com/hoptable/table/internal/container"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// A planned table is a header, and the space that it is for.
type planned struct {
	*header
	space *space.Space
}

func plan(nodes int, moves string, sources []int32) planned {
	s := must(space.NewRange(0, space.State(nodes-1), moves))
	h := newHeader(s.Moves.Outline(), 1)
	h.plan(Sources{Positions: sources})
	return planned{h, s}
}

func opened(data []byte, cache int64) *Table {
	return must(Open(must(container.Load(data)), container.Options{CacheBytes: cache}))
}

// encodedMatrix writes any distances at all, with valid checksums.
func encodedMatrix(h planned, cell func(source, target int32) bfs.Distance) []byte {
	var sheets []*sheet
	for _, s := range h.stripes {
		var rows []*band.Band
		var picks []band.Pick
		for lane, source := range s.lanes() {
			row := &band.Band{Height: 1, Shapes: []band.Shape{{Bits: 4, Cells: "\x00"}, {Bits: 4, Cells: "\x0f"}}}
			for target := range int32(h.columns) {
				c := band.Column{Base: int32(cell(source, target))}
				if c.Base == band.Unreachable {
					c = band.Column{Shape: 1}
				}
				row.Columns = append(row.Columns, c)
			}
			rows, picks = append(rows, row), append(picks, band.Pick{Band: lane})
		}
		sheets = append(sheets, new(cutter).ofBand(band.Join(rows, picks)))
	}
	var buf bytes.Buffer
	ctx := context.Background()
	w := container.NewWriter(ctx, &buf, container.Header{Space: h.space, Positions: must(container.Choose(ctx, h.space))}, 1)
	must(h.write(ctx, w, Job{Jobs: 2, Progress: func(int, int, int64) {}}, pipeline.From(slices.Values(sheets))))
	return buf.Bytes()
}

func TestArbitraryMatricesRoundTrip(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.SampledFrom([]int{1, 2, 17, 255, 256, 257, 513, 513, 700, 4097, 66000}).Draw(t, "states")
		random := reference.Random(t)
		var sources []int32
		for x := random.IntN(n); x < n && len(sources)*n < 140_000; x += 1 + random.IntN(2)*random.IntN(1+n/100) {
			sources = append(sources, int32(x))
		}
		h := plan(n, rapid.SampledFrom([]string{"x+1", "x+1 cost 2000000000"}).Draw(t, "moves"), sources)
		for a := range h.pageBits {
			h.pageBits[a] = rapid.Uint8Range(minPageBits, maxPageBits).Draw(t, "page bits")
		}
		spread := min(int(min(h.largest, 1<<30))+1, rapid.SampledFrom([]int{1, 15, 16, 255, 256, 65535, 66000}).Draw(t, "spread"))
		holes := rapid.SampledFrom([]int{0, 1, 9, 10}).Draw(t, "holes")
		var pairs [][2]int64
		var want []bfs.Distance
		data := encodedMatrix(h, func(source, target int32) bfs.Distance {
			d := bfs.Distance(int64(target)*30011%(int64(h.largest)-int64(spread)+2)) + bfs.Distance([]int{0, spread - 1, random.IntN(spread)}[random.IntN(3)])
			if random.IntN(10) < holes {
				d = bfs.Unreachable
			}
			pairs, want = append(pairs, [2]int64{int64(source), int64(target)}), append(want, d)
			return d
		})
		for _, cache := range []int64{1 << 28, 1} {
			got := make([]bfs.Distance, len(pairs))
			if _, err := opened(data, cache).Lookup(t.Context(), container.Pairs{List: pairs}, got); err != nil || !slices.Equal(got, want) {
				t.Fatalf("with a cache of %d the distances differ: %v", cache, err)
			}
		}
	})
}

// With the pages out of reach, only the flat form can answer.
func TestABatchTakesTheFlatForm(t *testing.T) {
	for _, sources := range [][]int32{nil, {3, 300}} {
		table := opened(encodedMatrix(plan(301, "x+1", sources), func(s, t int32) bfs.Distance { return reference.Classic(int(s), int(t)) }), 1<<28)
		pairs, out := slices.Repeat([][2]int64{{3, 17}}, groupSize), make([]bfs.Distance, groupSize)
		must(table.Lookup(t.Context(), container.Pairs{List: pairs}, out))
		table.pages.close()
		must(0, table.file.Close())
		clear(out)
		if _, err := table.Lookup(t.Context(), container.Pairs{List: pairs}, out); err != nil || out[groupSize-1] != 4 {
			t.Errorf("got %d, %v", out[groupSize-1], err)
		}
	}
}
