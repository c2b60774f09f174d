package table

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/hoptable/bfs"
)

// checkDamage requires that damaged data gives right answers or errors, and
// never verifies.
func checkDamage(t *testing.T, what string, at int, data []byte, pairs []Pair, want []bfs.Distance) {
	t.Helper()
	isDamage := func(err error) bool { return errors.Is(err, ErrDamaged) || errors.Is(err, ErrNotTable) }
	table, err := Load(data, Options{Jobs: 1})
	if err == nil {
		for _, n := range []int{1, len(pairs)} {
			if got, _, err := lookUp(table, pairs[:n]); !isDamage(err) && (err != nil || !slices.Equal(got, want[:n])) {
				t.Fatalf("%s %d: wrong answers, with the error %v", what, at, err)
			}
		}
		_, err = table.Verify(t.Context(), VerifyOptions{Sample: 1})
	}
	if !isDamage(err) {
		t.Fatalf("%s %d: got %v", what, at, err)
	}
}

func TestEveryFlipCutTailAndSwap(t *testing.T) {
	t.Parallel()
	_, graph := tangle(20)
	for _, space := range []*bfs.Space{classicUpTo(20), graph, lattice(4), room()} {
		data, pairs := encoded(space, BuildOptions{}), randomPairs(300, space.Len())
		want, _, _ := lookUp(Live(space, Options{}), pairs)
		for bit := range 8 * len(data) {
			flipped := slices.Clone(data)
			flipped[bit/8] ^= 1 << (bit % 8)
			checkDamage(t, "flipped bit", bit, flipped, pairs, want)
		}
		for n := range data {
			checkDamage(t, "cut at", n, data[:n], pairs, want)
			checkDamage(t, "lost byte", n, slices.Concat(data[:n], data[n+1:]), pairs, want)
			checkDamage(t, "tail from", n, slices.Concat(data, data[n:]), pairs, want)
		}
	}
}

func TestEveryPageSwappedAndAllDamaged(t *testing.T) {
	_, graph := tangle(300)
	for _, space := range []*bfs.Space{graph, lattice(30)} {
		data, pairs := encoded(space, BuildOptions{}), randomPairs(300, space.Len())
		want, _, _ := lookUp(Live(space, Options{}), pairs)
		pages, riddled := skeletonOf(data).pages, slices.Clone(data)
		for i, b := range pages[1:] {
			a := pages[i]
			checkDamage(t, "swapped page", i, slices.Concat(data[:a.start], data[b.start:b.end], data[a.start:a.end], data[b.end:]), pairs, want)
		}
		for _, p := range pages[1:] {
			riddled[p.end-1]++
		}
		table, err := Load(riddled, Options{}) // finds damage to a stored graph
		if err == nil {
			_, err = table.Verify(t.Context(), VerifyOptions{})
		}
		for i, p := range pages {
			if !errors.Is(err, ErrDamaged) || strings.Contains(err.Error(), fmt.Sprintf("at byte %d,", p.start)) != (i > 0) {
				t.Fatalf("of the page at %d, Verify says %v", p.start, err)
			}
		}
	}
}

// withOneWrong makes a table of a range, with one stripe, say that its first
// source is a move farther from its first state than it is.
func withOneWrong(data []byte) []byte {
	s := skeletonOf(data)
	block := s.page("block")
	block.plain[0] += 2 // the first base, and so all that follow
	step, n := binary.Varint(block.plain[1:])
	block.plain = slices.Concat(block.plain[:1], binary.AppendVarint(nil, step-1), block.plain[1+n:])
	return s.seal()
}

func TestVerifyCatchesAWrongDistance(t *testing.T) {
	sources := []bfs.State{9, 10, 11, 12}
	table := must(Load(withOneWrong(encoded(classicUpTo(50), BuildOptions{Sources: sources})), Options{}))
	for sample, compared := range map[int][]bfs.State{0: sources, 1: {9, 12}} { // any sample has the first and the last
		var want []Difference
		for _, s := range compared {
			want = append(want, Difference{Pair: Pair{s, 0}, Stored: bfs.Distance(s + 1), Live: bfs.Distance(s)})
		}
		if r := must(table.Verify(t.Context(), VerifyOptions{Sample: sample})); int(r.Wrong) != len(want) || r.Sources != len(want) || !slices.Equal(r.Differences, want) {
			t.Errorf("a sample of %d reports %+v, want %v", sample, r, want)
		}
	}
}

func TestStrangersGetTheirOwnMessage(t *testing.T) {
	data := encoded(classicUpTo(20), BuildOptions{})
	for _, c := range []struct {
		path, message string
		kind          error
	}{
		{saved(t, nil), "empty", ErrNotTable},
		{saved(t, []byte("5 17\n")), "signature", ErrNotTable},
		{saved(t, slices.Concat(preamble(5), data[24:])), "version 5", ErrVersion},
		{saved(t, data[:len(data)-1]), "cut short", ErrDamaged},
		{t.TempDir(), "folder", fs.ErrInvalid},
		{t.TempDir() + "/absent", "absent", fs.ErrNotExist},
	} {
		if _, err := Open(c.path, Options{}); !errors.Is(err, c.kind) || !strings.Contains(err.Error(), c.message) || !strings.Contains(err.Error(), c.path) {
			t.Errorf("got %v, want the path and %q", err, c.message)
		}
	}
}

func TestFileCutWhileMapped(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not let a mapped file shrink")
	}
	path := saved(t, encoded(classicUpTo(3000), BuildOptions{}))
	table := must(Open(path, Options{}))
	must(0, os.Truncate(path, 0))
	for i, err := range use(table, randomPairs(1000, 3001)) {
		if !errors.Is(err, ErrDamaged) {
			t.Errorf("call %d: %v", i, err)
		}
	}
	must(0, table.Close())
}

func TestASpaceOutlivesItsTable(t *testing.T) {
	table := must(Open(saved(t, encoded(ferries(), BuildOptions{})), Options{}))
	if must(0, table.Close()); !table.Space().Equal(ferries()) {
		t.Error("the space has changed")
	}
}

func TestCraftedTables(t *testing.T) {
	tiles, labels := encoded(classicUpTo(20), BuildOptions{}), encoded(lattice(5), BuildOptions{})
	for name, c := range map[string]struct {
		good  []byte
		craft func(*skeleton)
	}{
		"a decompression bomb": {tiles, func(s *skeleton) { s.page("leaf").plain = make([]byte, 64<<20) }},
		"a short page":         {tiles, func(s *skeleton) { s.page("leaf").plain = s.page("leaf").plain[1:] }},
		"a huge array":         {tiles, func(s *skeleton) { s.fields = binary.AppendUvarint(s.fields[:len(s.fields)-1], 1<<47) }},
		"a wild pointer":       {tiles, func(s *skeleton) { s.page("top").plain = []byte{0, 2} }},
		"too long a distance":  {tiles, func(s *skeleton) { s.page("top").plain = []byte{100, 0} }},
		"a huge page":          {tiles, func(s *skeleton) { s.fields[1] = 40 }},
		"a billion nodes":      {tiles, func(s *skeleton) { s.head = binary.AppendUvarint([]byte{0, 2}, 1e9) }},
		"a bomb of labels":     {labels, func(s *skeleton) { s.page("label").plain = make([]byte, 64<<20) }},
		"a wild hub":           {labels, func(s *skeleton) { s.page("label").plain[1] = 99 }},
		"a wild position":      {labels, func(s *skeleton) { s.page("position").plain[0] = 100 }},
		"a lost page":          {labels, func(s *skeleton) { s.pages = s.pages[:len(s.pages)-1] }},
	} {
		s := skeletonOf(c.good)
		c.craft(s)
		data := s.seal()
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		table, err := Load(data, Options{})
		if err == nil {
			_, err = table.Distance(5, 17)
		}
		if runtime.ReadMemStats(&after); !errors.Is(err, ErrDamaged) || after.TotalAlloc-before.TotalAlloc > 4<<20 {
			t.Errorf("%s: got %v, after allocating %d bytes", name, err, after.TotalAlloc-before.TotalAlloc)
		}
	}
}

// exercise uses whatever opens. Its errors must be of known kinds, and its
// answers possible ones.
func exercise(t *testing.T, data []byte) {
	known := func(err error) {
		kinds := []error{nil, ErrDamaged, ErrNotTable, ErrVersion, ErrInconsistent, bfs.ErrTooFar}
		if !slices.ContainsFunc(kinds, func(kind error) bool { return errors.Is(err, kind) }) {
			t.Fatalf("unexpected error: %v", err)
		}
	}
	for _, cache := range []int64{0, 1} {
		table, err := Load(data, Options{CacheBytes: cache, Jobs: 1})
		if known(err); err != nil || table.Space().Len() > 1000 {
			return // a search costs what the space does
		}
		lo, _ := table.Space().Bounds()
		pairs := randomPairs(300, table.Space().Len())
		for i := range pairs {
			pairs[i].Source += lo
			pairs[i].Target += lo
		}
		for _, err := range use(table, pairs) {
			known(err)
		}
		if out, _, err := lookUp(table, pairs); err == nil && (slices.Min(out) < bfs.Unreachable || slices.Max(out) > table.space.Moves.Outline().Longest) {
			t.Fatalf("impossible distances: %v", out)
		}
	}
}

// fuzzSeeds has each layout, with every kind of space.
func fuzzSeeds() (seeds [][]byte) {
	_, graph := tangle(12)
	for _, space := range []*bfs.Space{classicUpTo(20), graph, must(bfs.NewRange(-3, 30, "x+1 cost 0, x/2 if x>4 cost 9")), lattice(4), room(), ferries(), district()} {
		seeds = append(seeds, encoded(space, BuildOptions{}), encoded(space, BuildOptions{Shard: Shard{2, 3}}))
	}
	return append(seeds, encoded(graph, BuildOptions{Layout: Labels}))
}

// FuzzContent replaces the header or one page of a table, under valid checksums.
func FuzzContent(f *testing.F) {
	seeds := fuzzSeeds()
	for i, seed := range seeds {
		s := skeletonOf(seed)
		f.Add(uint8(i), uint8(255), s.head, s.fields)
		for k, p := range s.pages[:min(len(s.pages), 6)] {
			f.Add(uint8(i), uint8(k), p.plain, s.fields)
		}
	}
	f.Fuzz(func(t *testing.T, seed, page uint8, content, fields []byte) {
		s := skeletonOf(seeds[int(seed)%len(seeds)])
		s.fields = fields
		if int(page) < len(s.pages) {
			s.pages[page].plain = content
		} else {
			s.head = content
		}
		exercise(t, s.seal())
	})
}

// FuzzFrames reaches the directory parser and the decompressor.
func FuzzFrames(f *testing.F) {
	seeds := fuzzSeeds()
	for i, seed := range seeds {
		last := slices.MaxFunc(skeletonOf(seed).pages, func(a, b plainPage) int { return a.start - b.start })
		f.Add(uint8(i), seed[last.start:last.end], []byte{})
	}
	f.Fuzz(func(t *testing.T, seed uint8, frame, moreEntries []byte) {
		s := skeletonOf(seeds[int(seed)%len(seeds)])
		s.pages[len(s.pages)-1].frame, s.moreEntries = frame, moreEntries
		exercise(t, s.seal())
		exercise(t, frame)
	})
}
