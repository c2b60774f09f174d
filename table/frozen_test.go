package table

import (
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/hoptable/bfs"
)

// spokes is a one-way ring of ports, with a zone in the middle that is 1 from each. Each step
// round the ring costs step, and has 2.5 of the second measure.
func spokes(step float64) *bfs.Space {
	g := bfs.Graph{Nodes: bfs.Numbered(0, ports+1), Directed: true, AlongName: "km", NoThrough: []bfs.State{ports}}
	for i := range bfs.State(ports) {
		g.Edges = append(g.Edges, bfs.Edge{From: i, To: (i + 1) % ports}, bfs.Edge{From: i, To: ports}, bfs.Edge{From: ports, To: i})
		g.Costs, g.Along = append(g.Costs, step, 1, 1), append(g.Along, 2.5, 7, 7)
	}
	return spaceOf(g)
}

func onSpokes(step float64) func(s, t bfs.State) [2]float64 {
	return func(s, t bfs.State) [2]float64 {
		if s != t && max(s, t) == ports {
			return [2]float64{1, 7}
		}
		steps := float64((t - s + ports) % ports)
		return [2]float64{steps * step, steps * 2.5}
	}
}

// manhattan is a grid of 20 by 20. A step costs 1.5, and is 2 km long across and 3 down.
func manhattan() *bfs.Space {
	g := bfs.Graph{Nodes: bfs.Numbered(0, 400), AlongName: "km"}
	for i := range bfs.State(380) {
		g.Edges = append(g.Edges, bfs.Edge{From: i + i/19, To: i + i/19 + 1}, bfs.Edge{From: i, To: i + 20})
		g.Costs, g.Along = append(g.Costs, 1.5, 1.5), append(g.Along, 2, 3)
	}
	return spaceOf(g)
}

func twoDials() *bfs.Space {
	return must(bfs.NewPuzzle([]bfs.Variable{{Name: "a", Hi: 9}, {Name: "b", Hi: 19}}, "up: (a+1,b) cost 5000000000, (a,(b+d)%20) for d in [1]"))
}

// The tables in testdata are never rewritten: every later release must open them whole.
func TestVersion3StillOpens(t *testing.T) { checkFrozenGraphs(t, 3) }
func TestVersion4StillOpens(t *testing.T) { checkFrozenGraphs(t, 4) }

func checkFrozenGraphs(t *testing.T, version int) {
	const wide = 1e15
	for name, c := range map[string]struct {
		space *bfs.Space
		want  func(s, t bfs.State) [2]float64
	}{
		"zones-tiles":  {spokes(0.25), onSpokes(0.25)},
		"zones-labels": {spokes(0.25), onSpokes(0.25)},
		"grid-partial-labels": {manhattan(), func(s, t bfs.State) [2]float64 {
			across, down := math.Abs(float64(s%20-t%20)), math.Abs(float64(s/20-t/20))
			return [2]float64{1.5 * (across + down), 2*across + 3*down}
		}},
		"apart-labels": {spokes(wide), onSpokes(wide)},
		"ferries-labels": {ferries(), func(s, t bfs.State) [2]float64 {
			if s != t && max(s, t) == ports {
				return [2]float64{math.Inf(1)}
			}
			return [2]float64{float64((s+(t-s+ports)%ports)/2-s/2) * 7000.25}
		}},
		"dials-tiles": {twoDials(), func(s, t bfs.State) [2]float64 {
			if t/20 < s/20 {
				return [2]float64{math.Inf(1)}
			}
			return [2]float64{float64(t/20-s/20)*5e9 + float64((t%20-s%20+20)%20)}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			table := openFrozen(t, version, name)
			if !table.Space().Equal(c.space) {
				t.Fatalf("it is %v", table.Space())
			}
			var pairs []Pair
			for i, p := range allPairs(c.space) {
				if i%97 == 0 {
					pairs = append(pairs, p)
				}
			}
			found := [2][]bfs.Distance{make([]bfs.Distance, len(pairs)), make([]bfs.Distance, len(pairs))}
			must(table.LookupAlong(t.Context(), pairs, found[0], found[1]))
			for i, p := range pairs {
				for k, m := range c.space.Measures() {
					if got, want := m.Float(found[k][i]), c.want(p.Source, p.Target)[k]; got != want {
						t.Fatalf("%v has %v of %s, want %v", p, got, m.Name, want)
					}
				}
			}
		})
	}
}

// The map was one primary road along the equator, where a degree has 111,319.491 m, at 65 km/h.
func TestVersion3RoadsStillOpen(t *testing.T) {
	table := openFrozen(t, 3, "roads-labels")
	ends := must(table.States("0.0001,0.005", "0,0.015"))
	route := must(table.Route(t.Context(), ends[0], ends[1]))
	const metres = 0.01 * 111319.491
	if seconds := table.Space().Float(route.Distance()); math.Abs(seconds-metres/65*3.6) > 0.2 || math.Abs(float64(route.Along())/10-metres) > 0.2 {
		t.Errorf("the trip takes %v s and %v dm", seconds, route.Along())
	}
	if path := must(route.Path()); table.Space().Name(path[0]) != "0,0.005" || path[len(path)-1] != ends[1] {
		t.Errorf("the path is %v", path)
	}
}

// The map was a block of 2 km by 3, with a tunnel 30 m south of its south side and an island
// of 200 m that lies 400 m south. Version 3 knew nothing of tunnels, left islands out, and
// had neighbours walk to the road and back. These are the answers that it gave.
func TestVersion3RoadsKeepTheirAnswers(t *testing.T) {
	const overTunnel, furtherOn, onIsland = "-0.0003617,0.0071865", "-0.0003617,0.0116781", "-0.003527,0.0098815"
	const offRoad, nextDoor = "0.0298442,0.0089832", "0.0298442,0.0090101"
	for profile, want := range map[string][]bfs.Distance{
		"car":  {721, 288, 4, 5000, 2000, 30},
		"foot": {3745, 4104, 4342, 5200, 5700, 6030},
	} {
		table := openFrozen(t, 3, "tunnel-"+profile+"-labels")
		from := must(table.Places(t.Context(), LocateOptions{}, overTunnel, onIsland, offRoad))
		to := must(table.Places(t.Context(), LocateOptions{}, furtherOn, furtherOn, nextDoor))
		got := make([]bfs.Distance, 6)
		if must(table.Trips(t.Context(), from, to, got, got[3:])); !slices.Equal(got, want) {
			t.Errorf("%s: %v, want %v", profile, got, want)
		}
		_, explaining := must(table.Routes(from, to)(t.Context(), 0)).Stretches()
		_, parking := table.Places(t.Context(), LocateOptions{Side: KerbSide}, offRoad)
		if !errors.Is(explaining, bfs.ErrNoStreets) || !errors.Is(parking, bfs.ErrNoStreets) {
			t.Errorf("%s: stretches give %v, and the kerb %v", profile, explaining, parking)
		}
		again := must(Load(encoded(table.Space(), BuildOptions{}), Options{}))
		if seconds := must(again.Between(t.Context(), offRoad, nextDoor)); seconds != float64(want[2])/10 {
			t.Errorf("%s: written again, it gives %g s", profile, seconds)
		}
	}
}

// The map was docs/town.osm, by car. The seconds and metres are those that version 3 gave.
func TestVersion4RoadsStillOpen(t *testing.T) {
	for _, name := range []string{"town-labels", "town-partial-labels"} {
		table := openFrozen(t, 4, name)
		ends := must(table.States("50.0001,-4.011", "50.0041,-4.009"))
		route := must(table.Route(t.Context(), ends[0], ends[1]))
		var streets []string
		for _, stretch := range must(route.Stretches()) {
			streets = append(streets, stretch.Name)
		}
		want := []string{"High Street", "East Road", "Back Lane"}
		if route.Distance() != 2007 || route.Along() != 18787 || !slices.Equal(streets, want) {
			t.Errorf("%s: %d and %d by %q", name, route.Distance(), route.Along(), streets)
		}
	}
}

func openFrozen(t *testing.T, version int, name string) *Table {
	table := must(Load(must(os.ReadFile(fmt.Sprintf("testdata/v%d/%s.hop", version, name))), Options{NoFallback: true}))
	info := table.Info()
	if info.Partial != strings.Contains(name, "partial") {
		t.Fatalf("it has %+v", info)
	}
	if r := must(table.Verify(t.Context(), VerifyOptions{})); r.Wrong != 0 || r.Sources < info.States || info.FormatVersion != version || !strings.HasSuffix(name, string(info.Layout)) {
		t.Fatalf("it has %+v, and Verify reports %+v", info, r)
	}
	return table
}
