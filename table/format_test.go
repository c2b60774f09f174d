package table

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/reference"
)

func TestBytesOfATinyTable(t *testing.T) {
	data := encoded(must(bfs.NewRange(1, 2, "x+1")), BuildOptions{})
	const head = "\x58\x2a\x4d\x18\x0c\x00\x00\x00" + // a skippable frame of 12 bytes
		"\x00" + "\x00\x01\x01x\x01\x02" + // tiles; a range of 1 variable, x, from 1, of 2 values
		"\x03x+1\x01" // the moves, and the longest path
	const directory = "\x03\x03top\x05block\x04leaf" + "\x0c" + // the sections, and 12 bytes of fields:
		"\x01\x0e\x0e\x0e" + "\x01\x01\x00\x02" + "\x00" + // 1 plane; page sizes; 1 stripe of 1 run, from 0, 2 long; no shard
		"\x80\x02\x08" // 256 words of blocks, and 8 of leaves
	if got := string(data[:20]) + string(data[24:][:len(head)]); got != "\x58\x2a\x4d\x18\x10\x00\x00\x00HOPTABLE\x04\x00\x00\x00"+head || !strings.Contains(string(data), directory) {
		t.Errorf("the file is %q", data)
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

func TestTheManualIsEnoughToReadATable(t *testing.T) {
	rules, graph := tangle(700)
	half, labels := BuildOptions{Shard: Shard{2, 2}}, BuildOptions{Layout: Labels}
	for space, opts := range map[*bfs.Space]BuildOptions{
		rules: half, graph: half, must(bfs.NewRange(-300, 700, "x-3, 2*x")): half, must(bfs.NewRange(0, 700, "x-3 cost 999999, 2*x")): half,
		lattice(20): half, lattice(21): labels, room(): labels, ferries(): labels, ferries(): half,
		must(bfs.NewRange(0, 700, "x-3 cost 999999999999, 2*x")): half, district(): half, district(): labels,
	} {
		lo, _ := space.Bounds()
		m := readByTheManual(encoded(space, opts))
		for source, row := range m.rows() {
			if !slices.Equal(row, must(bfs.NewSearcher(space).From(lo+bfs.State(source)))) {
				t.Fatalf("%v: the row of index %d differs", space, source)
			}
		}
		if want := space.Len() - space.Len()/2*min(opts.Shard.Count, 1); len(m.rows()) != want {
			t.Errorf("%v: %d rows", space, len(m.rows()))
		}
		if !space.IsGraph() || m.zones != nil {
			continue
		}
		for i, name := range m.names {
			if name != space.Name(lo+bfs.State(i)) {
				t.Fatalf("%v: node %d is named %q", space, i, name)
			}
		}
		for ends, cost := range m.edges {
			if want, ok := space.Move(lo+bfs.State(ends[0]), lo+bfs.State(ends[1])); !ok || cost != int(want.Cost) {
				t.Fatalf("%v: the edge %v costs %d", space, ends, cost)
			}
		}
		if len(m.names) != space.Len() || len(m.edges) != space.Edges() {
			t.Errorf("%v: %d names and %d edges", space, len(m.names), len(m.edges))
		}
	}
}

// room is a map of 9 by 7 cells without its corners, where a step down costs 1.5.
func room() *bfs.Space {
	const width, height = 9, 7
	open := slices.Repeat([]bool{true}, width*height)
	open[0], open[width-1], open[len(open)-width], open[len(open)-1] = false, false, false, false
	g := bfs.Graph{Nodes: bfs.Cells(width, height, open)}
	cells := spaceOf(g)
	for x := range bfs.State(cells.Len()) {
		column, row := cells.Cell(x)
		for down := range 2 {
			if y, err := cells.At(column+1-down, row+down); err == nil {
				g.Edges, g.Costs = append(g.Edges, bfs.Edge{From: x, To: y}), append(g.Costs, 1+float64(down)/2)
			}
		}
	}
	return spaceOf(g)
}

// district is a ring of 40 with chords, two measures and three zones.
func district() *bfs.Space {
	g := bfs.Graph{Nodes: bfs.Numbered(1, 40), NoThrough: []bfs.State{0, 7, 39}, AlongName: "metres"}
	for v := range bfs.State(80) {
		g.Edges = append(g.Edges, bfs.Edge{From: v % 40, To: (v + 1 + v/40*v) % 40})
		g.Costs, g.Along = append(g.Costs, float64(1+v%3)/2), append(g.Along, float64(v%7)*100)
	}
	return spaceOf(g)
}

const ports = 300

// ferries is a one-way ring of named ports, where leaving an even one is free and
// an odd one costs 7000.25, and a port that nothing leads to.
func ferries() *bfs.Space {
	g, names := bfs.Graph{Directed: true}, []string{}
	for i := range bfs.State(ports) {
		names = append(names, fmt.Sprintf("Malmö, %03d", i))
		g.Edges, g.Costs = append(g.Edges, bfs.Edge{From: i, To: (i + 1) % ports}), append(g.Costs, float64(i%2)*7000.25)
	}
	g.Nodes = bfs.Named(append(names, `the "end"`))
	return spaceOf(g)
}

// The tables in testdata/v2 are never rewritten either.
func TestVersion2StillOpens(t *testing.T) {
	abs := func(x int) int { return max(x, -x) }
	inRoom := func(space *bfs.Space, s, t bfs.State) float64 {
		x1, y1 := space.Cell(s)
		x2, y2 := space.Cell(t)
		return float64(abs(x1-x2)) + 1.5*float64(abs(y1-y2))
	}
	byFerry := func(_ *bfs.Space, s, t bfs.State) float64 {
		if s != t && max(s, t) == ports {
			return math.Inf(1)
		}
		return float64((s+(t-s+ports)%ports)/2-s/2) * 7000.25
	}
	for name, c := range map[string]struct {
		space   *bfs.Space
		sources int
		want    func(space *bfs.Space, s, t bfs.State) float64
	}{
		"map-labels":     {room(), 59, inRoom},
		"map-tiles":      {room(), 59, inRoom},
		"ferries-labels": {ferries(), ports + 1, byFerry},
		"ferries-tiles":  {ferries(), ports/2 + 1, byFerry},
		"range-tiles": {must(bfs.NewRange(-40, 300, "x+1 cost 3, x-1 cost 500")), 341, func(_ *bfs.Space, s, t bfs.State) float64 {
			return float64(max(3*(t-s), 500*(s-t)))
		}},
	} {
		t.Run(name, func(t *testing.T) {
			table := must(Load(must(os.ReadFile("testdata/v2/"+name+".hop")), Options{NoFallback: true}))
			info, space := table.Info(), table.Space()
			if !space.Equal(c.space) || info.Sources != c.sources || info.FormatVersion != 2 || !strings.HasSuffix(name, string(info.Layout)) {
				t.Fatalf("it is %v with %+v", space, info)
			}
			for _, p := range allPairs(space) {
				if !table.Has(p.Source) {
					continue
				}
				if got := must(table.Between(t.Context(), space.Name(p.Source), space.Name(p.Target))); got != c.want(space, p.Source, p.Target) {
					t.Fatalf("%v is %v, want %v", p, got, c.want(space, p.Source, p.Target))
				}
			}
			if r := must(table.Verify(t.Context(), VerifyOptions{})); r.Wrong != 0 || r.Sources != c.sources {
				t.Errorf("Verify reports %+v", r)
			}
		})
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
			if all := must(space.States()); name == "graph" && (space.Name(all[7]) != "007" || space.Name(all[300]) != "Malmö, SE" || space.Name(all[301]) != `the "end"`) {
				t.Error("the names have changed")
			}
			lo, hi := space.Bounds()
			first := map[bool]bfs.State{true: lo}[space.IsGraph()] // a graph's nodes count from 0
			for _, s := range table.Sources() {
				for target := lo; target <= hi; target += bfs.State(1 + info.States/400) {
					if got, want := must(table.Distance(s, target)), c.want(int(s-first), int(target-first)); got != want {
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

// Each old table is joined with a new one of some sources that it has and some that it lacks.
func TestOldTablesMergeWithNewOnes(t *testing.T) {
	for _, name := range []string{"v1/classic", "v1/graph", "v2/map-tiles", "v2/range-tiles"} {
		data := must(os.ReadFile("testdata/" + name + ".hop"))
		old := must(Load(data, Options{}))
		more := must(old.Space().States())[10:50]
		got, err := merged(t.TempDir(), data, encoded(old.Space(), BuildOptions{Sources: more}))
		if want := encoded(old.Space(), BuildOptions{Sources: append(old.Sources(), more...)}); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: the merged table is not that of one build: %v", name, err)
		}
	}
	first := encoded(ferries(), BuildOptions{Shard: Shard{1, 2}})
	got, err := merged(t.TempDir(), must(os.ReadFile("testdata/v2/ferries-tiles.hop")), first)
	if err != nil || !slices.Equal(got, encoded(ferries(), BuildOptions{Layout: Tiles})) {
		t.Errorf("an old shard and a new one give another table than one build: %v", err)
	}
}
