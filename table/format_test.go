package table

import (
	"bytes"
	"context"
	"encoding/binary"
	"hash/crc32"
	"os"
	"slices"
	"testing"

	"github.com/klauspost/compress/zstd"
	"pgregory.net/rapid"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/band"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/internal/reference"
)

// encodedMatrix writes any distances at all, with valid checksums.
func encodedMatrix(h *header, cell func(source, target int32) bfs.Distance) []byte {
	var bands []*band.Band
	for _, s := range h.stripes {
		var rows []*band.Band
		var picks []band.Pick
		for lane, source := range s.lanes() {
			row := &band.Band{Height: 1, Shapes: []band.Shape{{Bits: 4, Cells: "\x00"}, {Bits: 4, Cells: "\x0f"}}}
			for target := range int32(h.space.Len()) {
				c := band.Column{Base: cell(source, target)}
				if c.Base == bfs.Unreachable {
					c = band.Column{Shape: 1}
				}
				row.Columns = append(row.Columns, c)
			}
			rows, picks = append(rows, row), append(picks, band.Pick{Band: lane})
		}
		bands = append(bands, band.Join(rows, picks))
	}
	var buf bytes.Buffer
	must(writeTable(context.Background(), &buf, h, pipeline.From(slices.Values(bands)), 2, nil))
	return buf.Bytes()
}

func TestArbitraryMatricesRoundTrip(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.SampledFrom([]int{1, 2, 17, 255, 256, 257, 513, 513, 700, 4097, 66000}).Draw(t, "states")
		random := reference.Random(t)
		var sources []bfs.State
		for x := random.IntN(n); x < n && len(sources)*n < 140_000; x += 1 + random.IntN(2)*random.IntN(1+n/100) {
			sources = append(sources, bfs.State(x))
		}
		h := must(planTable(classicUpTo(bfs.State(n-1)), BuildOptions{Sources: sources}))
		for a := range h.pageBits {
			h.pageBits[a] = rapid.Uint8Range(minPageBits, maxPageBits).Draw(t, "page bits")
		}
		spread := min(n, rapid.SampledFrom([]int{1, 15, 16, 255, 256, 65535, 66000}).Draw(t, "spread"))
		holes := rapid.SampledFrom([]int{0, 1, 9, 10}).Draw(t, "holes")
		var pairs []Pair
		var want []bfs.Distance
		data := encodedMatrix(h, func(source, target int32) bfs.Distance {
			d := bfs.Distance(int(target)%(n-spread+1) + []int{0, spread - 1, random.IntN(spread)}[random.IntN(3)])
			if random.IntN(10) < holes {
				d = bfs.Unreachable
			}
			pairs, want = append(pairs, Pair{bfs.State(source), bfs.State(target)}), append(want, d)
			return d
		})
		for _, cache := range []int64{0, 1} {
			if got, _, err := lookUp(must(Load(data, Options{CacheBytes: cache})), pairs); err != nil || !slices.Equal(got, want) {
				t.Fatalf("with a cache of %d the distances differ: %v", cache, err)
			}
		}
	})
}

func TestVerifyCatchesAWrongDistance(t *testing.T) {
	for _, wrong := range []Pair{{0, 17}, {300, 0}} { // any sample has these sources
		data := encodedMatrix(must(planTable(classicUpTo(300), BuildOptions{})), func(source, target int32) bfs.Distance {
			if (Pair{bfs.State(source), bfs.State(target)}) == wrong {
				return 3
			}
			return reference.Classic(int(source), int(target))
		})
		want := []Difference{{wrong, 3, reference.Classic(int(wrong.Source), int(wrong.Target))}}
		for sample, sources := range map[int]int{0: 301, 1: 2, 20: 20} {
			r := must(must(Load(data, Options{})).Verify(t.Context(), VerifyOptions{Sample: sample}))
			if r.Wrong != 1 || r.Sources != sources || !slices.Equal(r.Differences, want) {
				t.Errorf("a sample of %d reports %+v, want %v", sample, r, want)
			}
		}
	}
}

func TestBytesOfATinyTable(t *testing.T) {
	data := encoded(must(bfs.NewRange(1, 2, "x+1")), BuildOptions{})
	const head = "\x58\x2a\x4d\x18\x0f\x00\x00\x00" + // a skippable frame of 15 bytes
		"\x0e\x0e\x0e" + "\x00\x01\x02\x03x+1" + // page sizes; a range from 1, of 2 states
		"\x01\x01\x00\x02" + "\x00" // 1 stripe of 1 run, from 0, 2 long; no shard
	if got := string(data[:20]) + string(data[24:][:len(head)]); got != "\x58\x2a\x4d\x18\x10\x00\x00\x00HOPTABLE\x01\x00\x00\x00"+head {
		t.Errorf("the file begins %q", got)
	}
	// Any zstd decoder sees the three pages and nothing else.
	zeros := func(n int) string { return string(make([]byte, n)) }
	want := "\x00\x00" + // top: base 0, block 0
		zeros(256) + "\x00\x08\x07" + zeros(253) + // block: bases 0; pointers 0, 4, then padding
		"\xf0" + zeros(31) + "\x01" + zeros(31) // leaves: to 1 it is 0 and unreachable; to 2 it is 1 and 0
	if got := must(must(zstd.NewReader(nil)).DecodeAll(data, nil)); string(got) != want {
		t.Errorf("the pages are %q", got)
	}
}

// readByTheManual is a second reader, from docs/format.md alone. It returns the
// rows of the stored sources, by index.
func readByTheManual(t *testing.T, data []byte) map[int][]bfs.Distance {
	le, castagnoli := binary.LittleEndian, crc32.MakeTable(crc32.Castagnoli)
	head := data[24:][:8+le.Uint32(data[28:])]
	dir := data[len(data)-int(le.Uint32(data[len(data)-8:])):]
	if crc32.Checksum(slices.Concat(head, dir[:len(dir)-4]), castagnoli) != le.Uint32(dir[len(dir)-4:]) {
		t.Fatal("the directory's checksum is not as documented")
	}
	r := bytes.NewBuffer(head[8+3:])
	next := func() int { return int(must(binary.ReadUvarint(r))) }
	var order []int
	if next() == 0 {
		next()
		for i := range next() {
			order = append(order, i)
		}
		r.Next(next())
	} else {
		order = make([]int, next())
		for range order {
			r.Next(next())
		}
		for range order {
			for range next() {
				next()
			}
		}
		for i := range order {
			order[i] = next()
		}
	}
	stripes, position := make([][]int, next()), 0
	for i := range stripes {
		for range next() {
			position += next()
			for range next() {
				stripes[i], position = append(stripes[i], position), position+1
			}
		}
	}

	var words [3][]uint64
	r = bytes.NewBuffer(dir[8 : len(dir)-8])
	_, _ = next(), next()
	for pages := data[24+len(head):]; r.Len() > 0; {
		entry := next()
		frame, a := pages[:entry/4], entry%4
		if pages = pages[entry/4:]; crc32.Checksum(frame, castagnoli) != le.Uint32(r.Next(4)) {
			t.Fatal("a page's checksum is not as documented")
		}
		plain := bytes.NewBuffer(must(must(zstd.NewReader(nil)).DecodeAll(frame, nil)))
		var steps []int64
		for plain.Len() > 0 {
			if a == 2 {
				words[a] = append(words[a], le.Uint64(plain.Next(8)))
			} else {
				steps = append(steps, must(binary.ReadVarint(plain)))
			}
		}
		word := int64(0)
		for i := range len(steps) / 2 {
			word += steps[i] + steps[len(steps)/2+i]<<27
			words[a] = append(words[a], uint64(word))
		}
	}

	rows := map[int][]bfs.Distance{}
	for stripe, lanes := range stripes {
		for lane, source := range lanes {
			row := make([]bfs.Distance, len(order))
			for position, index := range order {
				top := words[0][stripe*((len(order)+255)/256)+position/256]
				entry := words[1][top>>27*256+uint64(position%256)]
				bits := uint64(4) << (entry >> 27 % 4)
				at := entry>>27/4*256 + uint64(lane)*bits
				cell := words[2][at/64] >> (at % 64) % (1 << bits)
				if row[index] = bfs.Distance(top%(1<<27) + entry%(1<<27) + cell); cell == 1<<bits-1 {
					row[index] = bfs.Unreachable
				}
			}
			rows[order[source]] = row
		}
	}
	return rows
}

func TestTheManualIsEnoughToReadATable(t *testing.T) {
	rules, graph := tangle(700)
	for _, space := range []*bfs.Space{rules, graph, must(bfs.NewRange(-300, 700, "x-3, 2*x"))} {
		lo, _ := space.Bounds()
		rows := readByTheManual(t, encoded(space, BuildOptions{Shard: Shard{2, 2}}))
		for source, row := range rows {
			if !slices.Equal(row, must(bfs.NewSearcher(space).From(lo+bfs.State(source)))) {
				t.Fatalf("%v: the row of index %d differs", space, source)
			}
		}
		if len(rows) != (space.Len()+1)/2 {
			t.Errorf("%v: %d rows", space, len(rows))
		}
	}
}

// The tables in testdata/v1 were written by the first release, and are never
// rewritten: every later release must open them whole.
func TestVersion1StillOpens(t *testing.T) {
	const ring = 300
	for name, c := range map[string]struct {
		space   string
		sources int
		shard   Shard
		want    func(s, t int) bfs.Distance
	}{
		"classic": {"range 0..100000, moves x-1, x+1, 2*x", 303, Shard{}, reference.Classic},
		"free": {"range -40..300, moves x+1, x-1 if x%4!=0 cost 0", 171, Shard{2, 2}, func(s, t int) bfs.Distance {
			if t >= s { // going down is free, but only to a multiple of 4
				return bfs.Distance(t - s)
			} else if t >= s&^3 {
				return 0
			}
			return bfs.Unreachable
		}},
		"graph": {"directed graph, 302 nodes, 301 edges", 302, Shard{}, func(s, t int) bfs.Distance {
			switch { // a one-way ring of 0..299; apart from it, an edge from 300 to 301
			case s < ring && t < ring:
				return bfs.Distance((t - s + ring) % ring)
			case s >= ring && t >= s:
				return bfs.Distance(t - s)
			}
			return bfs.Unreachable
		}},
	} {
		t.Run(name, func(t *testing.T) {
			table := must(Load(must(os.ReadFile("testdata/v1/"+name+".hop")), Options{NoFallback: true}))
			info, space := table.Info(), table.Space()
			if space.String() != c.space || info.Sources != c.sources || info.Shard != c.shard || info.FormatVersion != 1 {
				t.Fatalf("it is %v with %+v", space, info)
			}
			if name == "graph" && (space.Name(7) != "007" || space.Name(300) != "Malmö, SE" || space.Name(301) != `the "end"`) {
				t.Error("the names have changed")
			}
			lo, hi := space.Bounds()
			for _, s := range table.Sources() {
				for target := lo; target <= hi; target += bfs.State(1 + info.States/400) {
					if got, want := must(table.Distance(s, target)), c.want(int(s), int(target)); got != want {
						t.Fatalf("%d to %d is %d, want %d", s, target, got, want)
					}
				}
			}
			if r := must(table.Verify(t.Context(), VerifyOptions{})); r.Wrong != 0 || r.Sources != c.sources {
				t.Errorf("Verify reports %+v", r)
			}
		})
	}
}
