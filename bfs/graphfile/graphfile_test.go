package graphfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"runtime/debug"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"example.com/hoptable/bfs"
	graphs "example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/memory"
	spaces "example.com/hoptable/internal/space"
)

// A sample with no graph must be refused. Its note is then part of the error.
type sample struct {
	name, text, graph, note string
	opts                    Options
}

var weighted = Options{Weighted: true}

func (s sample) read() (graph, notes string) {
	space, report, err := Read(cmp.Or(s.name, "in"), strings.NewReader(s.text), s.opts)
	if err != nil {
		return "", err.Error()
	}
	return sketch(space, s.opts.Weighted || s.opts.Weight+s.opts.Along != "" || s.opts.Diagonal), report.Why + "; " + strings.Join(report.Notes, "; ")
}

func eachEdge(s *bfs.Space, visit func(graphs.Edge)) {
	g, _ := spaces.Open(s).Moves.Graph()
	g.Each(visit)
}

func nameOf(s *bfs.Space, node int32) string {
	first, _ := s.Bounds()
	return s.Name(first + bfs.State(node))
}

// sketch spells a graph as "a-b a>c:2 d": its edges, perhaps their costs, and its nodes without any.
func sketch(space *bfs.Space, costs bool) string {
	var words []string
	touched := map[int32]bool{}
	eachEdge(space, func(e graphs.Edge) {
		touched[e.From], touched[e.To] = true, true
		a, b := nameOf(space, e.From), nameOf(space, e.To)
		if costs {
			first, along := spaces.Open(space).Units.Split(e.Weight)
			b += ":" + string(space.Measure().Append(nil, first))
			if measures := space.Measures(); len(measures) > 1 {
				b += "/" + string(measures[1].Append(nil, along))
			}
		}
		if space.Directed() {
			words = append(words, a+">"+b)
		} else if e.From < e.To {
			words = append(words, a+"-"+b)
		}
	})
	for x := range int32(space.Len()) {
		if !touched[x] {
			words = append(words, nameOf(space, x))
		}
	}
	return strings.Join(words, " ")
}

// check reads each sample as it is, and as other systems save it.
func check(t *testing.T, samples []sample) {
	t.Helper()
	for _, s := range samples {
		texts := []string{s.text}
		if windows := strings.ReplaceAll(strings.ReplaceAll(s.text, "\r", ""), "\n", "\r\n"); s.graph != "" && utf8.ValidString(s.text) {
			wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
			texts = append(texts, "\ufeff"+windows, wide, strings.ReplaceAll(windows, "\n", ""), strings.TrimSuffix(s.text, "\n"))
		}
		for _, s.text = range texts {
			if graph, notes := s.read(); graph != s.graph || !strings.Contains(notes, s.note) {
				t.Errorf("%.300q reads as %q (%s), want %q (%s)", s.text, graph, notes, s.graph, s.note)
				break
			}
		}
	}
}

var longNumber = regexp.MustCompile(`\d{5}|~`)

// claimsTooMany is true of a text that may claim so many nodes as to be valid, and slow.
func claimsTooMany(text string) bool { return longNumber.MatchString(text) }

// fuzz wants a text to be refused as bad input, or to give a graph that survives
// being written as clean CSV and read again.
func fuzz(f *testing.F, format Format, samples []sample) {
	for _, s := range samples {
		if len(s.text) < 1000 {
			f.Add(s.text, uint8(0))
			f.Add(s.text, uint8(3))
		}
	}
	f.Fuzz(func(t *testing.T, text string, mode uint8) {
		if claimsTooMany(text) {
			return
		}
		opts := Options{Format: format, Header: Choice(mode % 3), Weighted: mode/3%2 == 1 && format != Map, Diagonal: mode/3%2 == 1 && format == Map}
		if format == "" {
			opts.Columns = []string{"", "2,3", "a,b"}[mode/6%3]
		}
		space, _, err := Read("in", strings.NewReader(text), opts)
		if err != nil {
			if !errors.Is(err, bfs.ErrSpace) {
				t.Fatalf("%q gives another kind of error: %v", text, err)
			}
			return
		}
		quote := func(x int32) string { return `"` + strings.ReplaceAll(nameOf(space, x), `"`, `""`) + `"` }
		var clean strings.Builder
		clean.WriteString("source,target,weight\n")
		for from := range int32(space.Len()) {
			fmt.Fprintf(&clean, "%s,%[1]s,1\n", quote(from))
		}
		eachEdge(space, func(e graphs.Edge) {
			fmt.Fprintf(&clean, "%s,%s,%s\n", quote(e.From), quote(e.To), space.Measure().Append(nil, e.Weight))
		})
		if strings.ContainsFunc(clean.String(), func(r rune) bool { return r < ' ' && r != '\t' && r != '\n' || r == '\ufeff' }) {
			return // an entity has put in a name what a line cannot hold
		}
		direction := map[bool]Choice{true: Yes, false: No}[space.Directed()]
		again, _, err := Read("in", strings.NewReader(clean.String()), Options{Format: EdgeList, Directed: direction, Weighted: true, ExactNames: true})
		if err != nil || again.Len() != space.Len() || again.Edges() != space.Edges() || format != Map && !strings.Contains(text, "octile") && sketch(again, true) != sketch(space, true) {
			t.Fatalf("%q reads as %q, and that as another graph: %v", text, clean.String(), err)
		}
	})
}

func TestRepeatsAreShed(t *testing.T) {
	const copies = 3 << 20
	r := newReader("in", strings.NewReader("1 2 3\n1 2 2\n"+strings.Repeat("1 2 4\n", copies)), weighted)
	if r.read(); cap(r.edges[unsaid].list) > copies/2 {
		t.Errorf("there is room for %d edges", cap(r.edges[unsaid].list))
	}
	space, report := r.finish()
	if r.err != nil {
		t.Fatal(r.err)
	}
	if got := sketch(space, true); got != "1-2:2" || !strings.Contains(report.Notes[0], "3,145,729 duplicate") {
		t.Errorf("the graph is %s (%q)", got, report.Notes)
	}
}

func TestLimits(t *testing.T) {
	check(t, []sample{
		{text: "a " + strings.Repeat("b", maxName+1), note: "limit of 64 KiB"},
		{text: strings.Repeat("1 ", maxFields+1), note: "fields"},
		{text: "<graphml>" + strings.Repeat("a", maxToken+9999) + "</graphml>", note: "limit of 4 MiB"},
		{name: "a.dot", text: "graph {" + strings.Repeat("a", maxToken+1), note: "limit of 4 MiB"},
	})
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(256 << 20))
	if _, _, err := Read("in", strings.NewReader("p tw 100000000 0\n"), Options{}); !errors.Is(err, memory.ErrTooLarge) {
		t.Errorf("a graph that cannot fit gives %v", err)
	}
}

// BenchmarkRead reads a grid of a million nodes.
func BenchmarkRead(b *testing.B) {
	const side = 1000
	for _, kind := range []struct{ name, header, line string }{
		{"pace", fmt.Sprintf("p tw %d %d\n", side*side, 2*side*(side-1)), "%d %d\n"},
		{"numbers", "", "%d\t%d\n"},
		{"names", "source,target,weight\n", "n%d,n%d,0.5\n"},
	} {
		b.Run(kind.name, func(b *testing.B) {
			text := []byte(kind.header)
			for x := 1; x <= side*side; x++ {
				if x%side != 0 {
					text = fmt.Appendf(text, kind.line, x, x+1)
				}
				if x+side <= side*side {
					text = fmt.Appendf(text, kind.line, x, x+side)
				}
			}
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				if _, _, err := Read("in", bytes.NewReader(text), Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
