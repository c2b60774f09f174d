package pairs

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/internal/space"
	"example.com/hoptable/table"
)

func graphOf(names ...string) *bfs.Space {
	space, err := bfs.NewGraph(names, nil, false)
	if err != nil {
		panic(err)
	}
	return space
}

func spaceOf(nodes bfs.Nodes) *bfs.Space {
	space, _, err := bfs.FromGraph(bfs.Graph{Nodes: nodes})
	if err != nil {
		panic(err)
	}
	return space
}

// smallMap is 3 by 2, with 1:0 blocked.
func smallMap() *bfs.Space {
	return spaceOf(bfs.Cells(3, 2, []bool{true, false, true, true, true, true}))
}

// transcript reads on past bad lines, and returns each pair or error as text.
func transcript(r *Reader) (events []string) {
	dst := make([]table.Pair, 300)
	for {
		n, err := r.Read(dst)
		for _, p := range dst[:n] {
			events = append(events, r.space.Name(p.Source)+">"+r.space.Name(p.Target))
		}
		var bad *records.Error
		switch {
		case errors.Is(err, io.EOF):
			return events
		case errors.As(err, &bad):
			if events = append(events, fmt.Sprint("line ", bad.Line.Number)); bad.Fatal {
				return events
			}
		case err != nil:
			panic(err)
		}
	}
}

func newReader(space *bfs.Space, text string) *Reader {
	return NewReader(records.NewScanner("in", strings.NewReader(text)), space, Options{})
}

func TestNames(t *testing.T) {
	space := graphOf("7", "007", "2", "New York", "a,b", "N", "K", "sp|P1|X", "#go", "%x", "=1+1", "two\nlines", "Malm\u00f6", "Zoe\u0308")
	for text, want := range map[string]string{
		"7 007\n007,7\n":                           "7>007 007>7",
		"New York,7\n\"a,b\" 7\n":                  "New York>7 a,b>7",
		"sp|P1|X 7\n":                              "sp|P1|X>7",
		"#go 7\n# 7 2\n#7 2\n%x\t#go\n":            "#go>7 %x>#go",
		"id,from,to\n#1,7,2\n# 2,2,7\n3,7,7\n":     "line 2 7>7",
		"from,to\n'=1+1,\"two\nlines\"\n=1+1,7\n":  "=1+1>two\nlines =1+1>7",
		"from,to\n\"7,2\n2,7\n\"2\",2\n\"7\n7,7\n": "line 2 2>7 2>2 line 5 7>7",
		"Malmo\u0308 Zo\u00eb\n":                   "Malm\u00f6>Zoe\u0308",
		"N K\n":                                    "N>K", // nodes, so no header
		"To,From\n7,New York\n":                    "New York>7",
		"# to from\n7 Oslo\n7 2\n":                 "line 2 2>7",
		"2\n7 7\n2 2\n":                            "7>7 2>2",
		"New York\n007\n":                          "New York>007",
		"7.0 7\n07 7\nOslo Rome\n7 2\n":            "line 1 line 2 line 3 7>2",
	} {
		if got := strings.Join(transcript(newReader(space, text)), " "); got != want {
			t.Errorf("%q reads as %q, want %q", text, got, want)
		}
	}
}

// The fast path may only ever save time.
func FuzzFastPathAgrees(f *testing.F) {
	for _, seed := range []string{
		"5 17\n-3,4\r\n007 1\n1 99999999\n1,000\n", "3\n1 2\n3 4\n5 6\n", "Title\nK;N\n1;2\n\"3\";4.0\n", "1\n2\n3\n",
		"source,target,note\n1,2,\"a\nb\"\n", "# to from\n1 2\n", "a b\nb\ta\na|b\n", "0:0 2:1\n1:0 0:0\n0:01,0:0\n",
	} {
		f.Add(seed)
	}
	signed, _ := bfs.NewRange(-50, 100000, "x+1")
	wide, _ := bfs.NewRange(math.MinInt64, math.MaxInt64, "x+1")
	spaces := []*bfs.Space{signed, wide, smallMap(), spaceOf(bfs.Numbered(-3, 21)), graphOf("0", "2", "1", "3", "5", "17"), graphOf("a", "b", "1", "2", "007", "a,b", "a b", "a|b")}
	f.Fuzz(func(t *testing.T, text string) {
		for _, space := range spaces {
			fast, tolerant := newReader(space, text), newReader(space, text)
			tolerant.fast.ready = true // with no delimiters, it takes nothing
			if fast.startOnce() != nil {
				continue
			}
			if fast.fast.prepare(space, fast.columns); fast.fast.byName {
				fast.fast.indexNames(space) // without waiting until it pays
			}
			if got, want := transcript(fast), transcript(tolerant); !slices.Equal(got, want) {
				t.Fatalf("%v: with the fast path %q, without %q", space, got, want)
			}
		}
	})
}

func TestLongInputKeepsItsLineNumbers(t *testing.T) {
	for _, space := range []*bfs.Space{bfs.Classic(), graphOf("5", "17"), graphOf("5", "17", "x")} {
		clean := strings.Repeat("5 17\r\n", 100_000)
		events := transcript(newReader(space, clean+"5 100001\n"+clean))
		if len(events) != 200_001 || !slices.Equal(slices.Compact(events), []string{"5>17", "line 100001", "5>17"}) {
			t.Errorf("%v: %d events", space, len(events))
		}
	}
}

// The tolerant reader allocates for every line, and the fast path for none.
func TestCleanLinesTakeTheFastPath(t *testing.T) {
	const lines = 20_000
	wide, _ := bfs.NewRange(0, 1e18, "x+1")
	for _, c := range []struct {
		space        *bfs.Space
		header, line string
		byName       bool
	}{
		{bfs.Classic(), "", "5 17\n", false},
		{bfs.Classic(), "target,source\r\n", "5,17\r\n", false},
		{wide, "", "5\t999999999999999999\n", false},
		{spaceOf(bfs.Numbered(1, 1_000_000)), "", "1 1000000\n", false},
		{graphOf("17", "5"), "", "5 17\n", false},
		{graphOf("ann", "bob"), "", "ann;bob\n", true},
		{smallMap(), "", "0:0 2:1\n", true},
	} {
		var r *Reader
		var total int
		allocationsFor := func(lines int) float64 {
			text, dst := c.header+strings.Repeat(c.line, lines), make([]table.Pair, 1000)
			return testing.AllocsPerRun(1, func() {
				r, total = newReader(c.space, text), 0
				for err := error(nil); err == nil; {
					var n int
					n, err = r.Read(dst)
					total += n
				}
			})
		}
		toStart := allocationsFor(10) // a header costs hundreds under the race detector
		allocations := allocationsFor(lines) - toStart
		if total != lines || allocations > lines/50 || r.fast.byName != c.byName {
			t.Errorf("%q: %d pairs with %v allocations, by name: %v", c.line, total, allocations, r.fast.byName)
		}
	}
}

func TestScenarios(t *testing.T) {
	const text = "version 1\r\n" +
		"0\tmy a.map\t3\t2\t0\t0\t2\t1\t3\r\n" +
		"0\tmy a.map\t3\t2\t2\t0\t0\t1\t3.00\n" +
		"0\tmy a.map\t2\t3\t0\t0\t0\t1\t1\n" + // another size
		"0\tmy a.map\t3\t2\t1\t0\t0\t1\t2\n" + // blocked
		"0 a.map 3 2 0 0 0 1\n" +
		"0\tmy a.map\t3\t2\t0\tO\t0\t1\t1\n" +
		"0 b.map 3 2 0 0 0 1 1\n" // another map of the same size
	if got := strings.Join(transcript(newReader(smallMap(), text)), " "); got != "0:0>2:1 2:0>0:1 line 4 line 5 line 6 line 7 line 8" {
		t.Error(got)
	}
	if _, err := newReader(bfs.Classic(), text).Read(make([]table.Pair, 1)); err == nil || !strings.Contains(err.Error(), "needs its map") {
		t.Error(err)
	}
}

func TestDamagedNamesAreNoBadLine(t *testing.T) {
	damaged := spaceOf(bfs.Named([]string{"ann", "bob"}))
	space.Open(damaged).Names = space.StoredWords(2, false, func(int) ([]string, error) { return nil, table.ErrDamaged })
	_, err := newReader(damaged, "from,to\nann,bob\n").Read(make([]table.Pair, 1))
	if bad, ok := errors.AsType[*records.Error](err); !ok || !bad.Fatal || !errors.Is(err, table.ErrDamaged) {
		t.Error(err)
	}
}
