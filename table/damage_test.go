package table

import (
	"bytes"
	"errors"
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
	for _, space := range []*bfs.Space{classicUpTo(20), graph} {
		data, pairs := encoded(space, BuildOptions{}), allPairs(space)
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

	_, graph = tangle(300)
	data, pairs := encoded(graph, BuildOptions{}), randomPairs(300, 300)
	want, _, _ := lookUp(Live(graph, Options{}), pairs)
	pages := slices.Concat(must(Load(data, Options{})).pager.pages[:]...)
	slices.SortFunc(pages, func(a, b extent) int { return int(a.offset - b.offset) })
	for i, b := range pages[1:] {
		a, end := pages[i], b.offset+int64(b.size)
		checkDamage(t, "swapped page", i, slices.Concat(data[:a.offset], data[b.offset:end], data[a.offset:b.offset], data[end:]), pairs, want)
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
		{saved(t, slices.Concat(preamble(2), data[preambleSize:])), "version 2", ErrVersion},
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

// A skeleton is a table's content, without the sizes and checksums around it.
type skeleton struct {
	head  []byte
	words lengths
	plain [arrays][]byte // of the one page of each array
}

func skeletonOf(data []byte) (s skeleton) {
	table := must(Load(data, Options{}))
	s.head, s.words = table.head.encode(), table.pager.words
	for a := range arrays {
		s.plain[a] = must(table.pager.decode(a, 0, nil)).appendPlain(nil)
	}
	return s
}

var testEncoder = newEncoder(1)

// seal returns a file whose checksums are valid, whatever its content.
func (s skeleton) seal() []byte {
	head := must(skippable(s.head))
	data := slices.Concat(preamble(formatVersion), head)
	var entries []byte
	for a, plain := range s.plain {
		f := frame{array(a), testEncoder.EncodeAll(plain, nil)}
		data, entries = append(data, f.data...), appendEntry(entries, f)
	}
	return append(data, must(encodeDirectory(head, s.words, entries))...)
}

func TestCraftedTables(t *testing.T) {
	good := encoded(classicUpTo(20), BuildOptions{})
	for name, craft := range map[string]func(*skeleton){
		"a decompression bomb": func(s *skeleton) { s.plain[leaves] = make([]byte, 64<<20) },
		"a short page":         func(s *skeleton) { s.plain[leaves] = s.plain[leaves][1:] },
		"a huge array":         func(s *skeleton) { s.words[leaves] = 1 << 47 },
		"a wild pointer":       func(s *skeleton) { s.plain[tops] = []byte{0, 2} },
		"too long a distance":  func(s *skeleton) { s.plain[tops] = []byte{100, 0} },
		"a huge page":          func(s *skeleton) { s.head[0] = 40 },
		"a billion nodes":      func(s *skeleton) { s.head = appendNumber([]byte{8, 8, 8, kindDirected}, 1e9) },
	} {
		s := skeletonOf(good)
		craft(&s)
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
		kinds := []error{nil, ErrDamaged, ErrNotTable, ErrVersion, bfs.ErrInconsistent}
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
		if out, _, err := lookUp(table, pairs); err == nil && (slices.Min(out) < bfs.Unreachable || int(slices.Max(out)) >= table.Space().Len()) {
			t.Fatalf("impossible distances: %v", out)
		}
	}
}

func FuzzContent(f *testing.F) {
	_, graph := tangle(12)
	for _, space := range []*bfs.Space{classicUpTo(20), graph, must(bfs.NewRange(-3, 30, "x+1 cost 0, x/2 if x>4"))} {
		for _, shard := range []Shard{{}, {2, 3}} {
			s := skeletonOf(encoded(space, BuildOptions{Shard: shard}))
			f.Add(s.head, s.words[blocks], s.words[leaves], s.plain[tops], s.plain[blocks], s.plain[leaves])
		}
	}
	f.Fuzz(func(t *testing.T, head []byte, blockWords, leafWords uint64, top, block, leaf []byte) {
		exercise(t, skeleton{head, lengths{0, blockWords, leafWords}, [arrays][]byte{top, block, leaf}}.seal())
	})
}

// FuzzFrames reaches the directory parser and the decompressor.
func FuzzFrames(f *testing.F) {
	s := skeletonOf(encoded(classicUpTo(20), BuildOptions{}))
	head := must(skippable(s.head))
	f.Add(testEncoder.EncodeAll(s.plain[tops], nil), testEncoder.EncodeAll(s.plain[leaves], nil), []byte{})
	block := frame{blocks, testEncoder.EncodeAll(s.plain[blocks], nil)}
	f.Fuzz(func(t *testing.T, top, leaf, moreEntries []byte) {
		entries := appendEntry(appendEntry(appendEntry(nil, frame{tops, top}), block), frame{leaves, leaf})
		dir := must(encodeDirectory(head, s.words, append(entries, moreEntries...)))
		exercise(t, bytes.Join([][]byte{preamble(formatVersion), head, top, block.data, leaf, dir}, nil))
		exercise(t, top)
	})
}
