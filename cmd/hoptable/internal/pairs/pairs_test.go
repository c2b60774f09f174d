package pairs

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/table"
)

func graphOf(names ...string) *bfs.Space {
	space, err := bfs.NewGraph(names, nil, false)
	if err != nil {
		panic(err)
	}
	return space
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
	space := graphOf("7", "007", "2", "New York", "a,b", "N", "K", "sp|P1|X", "#go", "%x", "=1+1", "two\nlines")
	for text, want := range map[string]string{
		"7 007\n007,7\n":                          "7>007 007>7",
		"New York,7\n\"a,b\" 7\n":                 "New York>7 a,b>7",
		"sp|P1|X 7\n":                             "sp|P1|X>7",
		"#go 7\n# 7 2\n#7 2\n%x\t#go\n":           "#go>7 %x>#go",
		"id,from,to\n#1,7,2\n# 2,2,7\n":           "7>2",
		"from,to\n'=1+1,\"two\nlines\"\n=1+1,7\n": "=1+1>two\nlines =1+1>7",
		"N K\n":                         "N>K", // nodes, so no header
		"To,From\n7,New York\n":         "New York>7",
		"# to from\n7 Oslo\n7 2\n":      "line 2 2>7",
		"2\n7 7\n2 2\n":                 "7>7 2>2",
		"New York\n007\n":               "New York>007",
		"7.0 7\n07 7\nOslo Rome\n7 2\n": "line 1 line 2 line 3 7>2",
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
		"source,target,note\n1,2,\"a\nb\"\n", "# to from\n1 2\n", "a b\nb\ta\na|b\n",
	} {
		f.Add(seed)
	}
	signed, _ := bfs.NewRange(-50, 100000, "x+1")
	spaces := []*bfs.Space{signed, graphOf("0", "1", "2", "3", "5", "17"), graphOf("a", "b", "1", "2", "007", "a,b", "a b", "a|b")}
	f.Fuzz(func(t *testing.T, text string) {
		for _, space := range spaces {
			fast, tolerant := newReader(space, text), newReader(space, text)
			tolerant.fast.ready = true // with no delimiters, it takes nothing
			if fast.started = true; fast.start() != nil {
				continue
			}
			fast.fast.prepare(space, fast.layout) // without waiting for the warm-up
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
