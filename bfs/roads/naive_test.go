package roads_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/table"
)

// A town is a random grid of streets, each a way of its own, with a naive search that
// follows the manual and shares no code with the package.
type town struct {
	sketch
	places  []xy
	links   []link
	banned  [][]link
	driving bool
}

// A link is one direction of a street.
type link struct {
	way, from, to int
	kmh           float64
	private       bool
}

const (
	walker = "name walker\naccess access\nlocal private\noneway oneway\nroad 20 highway=residential\nmaxspeed 1\n"
	driver = walker + "u_turn 20\n"
)

func newTown(random *rand.Rand, driving, withPrivate bool) *town {
	const side = 5
	w := &town{driving: driving}
	for i := range side * side {
		w.places = append(w.places, xy{float64(i%side*200 + random.IntN(80)), float64(i/side*200 + random.IntN(80))})
		w.node(int64(i), w.places[i], "")
		for _, j := range []int{i - 1, i - side} {
			if j < 0 || j == i-1 && i%side == 0 || random.IntN(8) == 0 {
				continue
			}
			l := link{len(w.ways) + 1, i, j, float64(10 + random.IntN(50)), withPrivate && random.IntN(5) == 0}
			direction := []string{"no", "no", "no", "yes", "-1"}[random.IntN(5)]
			access := map[bool]string{true: "private", false: "yes"}[l.private]
			w.way(l.way, fmt.Sprintf("%s,oneway=%s,maxspeed=%g,access=%s", street, direction, l.kmh, access), int64(i), int64(j))
			if direction != "-1" {
				w.links = append(w.links, l)
			}
			if direction != "yes" {
				w.links = append(w.links, link{l.way, j, i, l.kmh, l.private})
			}
		}
	}
	for range 25 {
		path := []link{w.links[random.IntN(len(w.links))]}
		for range 1 + random.IntN(3) {
			last := path[len(path)-1]
			next := slices.DeleteFunc(
				slices.Clone(w.links),
				func(l link) bool { return l.from != last.to || l.way == last.way },
			)
			if len(next) > 0 {
				path = append(path, next[random.IntN(len(next))])
			}
		}
		if len(path) == 1 || !driving {
			continue
		}
		via := fmt.Sprintf(" via:n%d", path[0].to)
		if len(path) > 2 {
			via = ""
			for _, l := range path[1 : len(path)-1] {
				via += fmt.Sprintf(" via:w%d", l.way)
			}
		}
		w.restrict(
			"restriction=no_left_turn",
			fmt.Sprintf("from:w%d%s to:w%d", path[0].way, via, path[len(path)-1].way),
		)
		w.banned = append(w.banned, path)
	}
	return w
}

func gap(a, b xy) float64 { return math.Hypot(a[0]-b[0], a[1]-b[1]) }

// A trail is the last links of a route, which is all that a restriction can ask about.
type trail [3]link

// moves returns the links that may follow, with the seconds of the turn.
func (w *town) moves(t trail) map[link]float64 {
	last, moves := t[2], map[link]float64{}
	var back []link
	onward, twoWay := false, false
	for _, l := range w.links {
		route := []link{t[0], t[1], last, l}
		switch {
		case l.from != last.to:
		case l.way == last.way:
			back = append(back, l)
		default:
			public := !l.private || last.private
			twoWay = twoWay || public && slices.Contains(w.links, link{l.way, l.to, l.from, l.kmh, l.private})
			if !slices.ContainsFunc(w.banned, func(b []link) bool { return slices.Equal(route[4-len(b):], b) }) {
				moves[l], onward = 0, onward || public
			}
		}
	}
	if len(back) > 0 && !w.driving {
		moves[back[0]] = 0
	} else if len(back) > 0 && (!onward || !twoWay) {
		moves[back[0]] = 20
	}
	return moves
}

// A stop is a place on a way, or a junction if the way is 0.
type stop struct {
	way int
	at  xy
}

// A progress is a trail, and the part of its trip: 0 on the private roads at the
// beginning, 1 on public ones, and 2 on the private ones at the end.
type progress struct {
	trail
	part int
}

// seconds is Bellman and Ford's search, over the times at which trails end. Unless it is
// strict, it takes private roads as short cuts.
func (w *town) seconds(from stop, targets []stop, strict bool) []float64 {
	best := slices.Repeat([]float64{math.Inf(1)}, len(targets))
	for i, to := range targets {
		if to == from {
			best[i] = 0
		}
	}
	times := map[progress]float64{}
	var queue []progress
	travel := func(t progress, start xy, clock float64) {
		l := t.trail[2]
		if strict && l.private == (t.part == 1) {
			t.part++
		}
		if t.part > 2 {
			return
		}
		end := w.places[l.to]
		for i, to := range targets {
			if to.at == end || to.way == l.way && gap(to.at, end) <= gap(start, end) {
				best[i] = min(best[i], clock+gap(start, to.at)*3.6/l.kmh)
			}
		}
		clock += gap(start, end) * 3.6 / l.kmh
		if old, ok := times[t]; !ok || clock < old {
			times[t], queue = clock, append(queue, t)
		}
	}
	for _, l := range w.links {
		if l.way == from.way || w.places[l.from] == from.at {
			travel(progress{trail: trail{2: l}}, from.at, 0)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		t := queue[0]
		for l, turn := range w.moves(t.trail) {
			travel(progress{trail{t.trail[1], t.trail[2], l}, t.part}, w.places[l.from], times[t]+turn)
		}
	}
	return best
}

func placeOf(x bfs.State) xy {
	lat, lon := roads.LatLon(x)
	return xy{lon * metresEast, lat * metresNorth}
}

func TestTablesAgreeWithANaiveSearch(t *testing.T) {
	for seed := range uint64(18) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 1))
			w := newTown(random, seed%3 > 0, seed%3 == 2)
			profile := must(
				roads.ReadProfile(strings.NewReader(map[bool]string{true: driver, false: walker}[w.driving])),
			)
			live := w.open(t, roads.Options{Profile: profile})
			var file bytes.Buffer
			must(table.Write(t.Context(), &file, live.Space(), table.BuildOptions{}))
			stored := must(table.Load(file.Bytes(), table.Options{}))
			if !stored.Space().Equal(live.Space()) || stored.Space().Equal(bypass(street, "").by(t, "car").Space()) {
				t.Error("the stored space is not its original alone")
			}
			must(stored.Verify(t.Context(), table.VerifyOptions{}))

			var points []bfs.State
			var stops []stop
			for i := range 24 {
				x := w.point(xy{random.Float64() * 900, random.Float64() * 900})
				if i%4 == 0 {
					x = w.point(w.places[i])
				}
				snap := must(stored.Snap(must(stored.Locate(t.Context(), []bfs.State{x}, table.LocateOptions{}))))[0]
				s := stop{int(snap.Way), placeOf(snap.On)}
				if j := slices.IndexFunc(w.places, func(at xy) bool { return w.point(at) == snap.On }); j >= 0 {
					s = stop{0, w.places[j]}
				}
				points, stops = append(points, x), append(stops, s)
			}
			row := make([]bfs.Distance, len(points))
			for i, from := range points {
				err := must(
					stored.Matrix(points),
				).Rows(t.Context(), points[i:i+1], func(_ int, d []bfs.Distance) error {
					copy(row, d)
					return nil
				})
				if err != nil {
					t.Fatal(err)
				}
				// The two differ only by private roads, where the manual allows either.
				least, most := w.seconds(stops[i], stops, false), w.seconds(stops[i], stops, true)
				for j := range stops {
					seconds, metres := measures(t, stored, from, points[j])
					liveSeconds, liveMetres := measures(t, live.Table, from, points[j])
					if seconds != liveSeconds || metres != liveMetres || seconds >= 0 && float64(row[j])/10 != seconds {
						t.Fatalf(
							"%v to %v: stored %g s and %g m, live %g s and %g m, in a row %d",
							stops[i],
							stops[j],
							seconds,
							metres,
							liveSeconds,
							liveMetres,
							row[j],
						)
					}
					if math.IsInf(most[j], 1) && seconds < 0 {
						continue
					}
					if seconds < 0 || seconds < least[j]-0.6 || seconds > most[j]+0.6 {
						t.Fatalf("%v to %v: %g s, want %g to %g", stops[i], stops[j], seconds, least[j], most[j])
					}
					checkShape(t, stored, from, points[j], stops[i].at, stops[j].at, metres)
				}
			}
		})
	}
}

func checkShape(t *testing.T, tab *table.Table, from, to bfs.State, start, end xy, metres float64) {
	t.Helper()
	path := must(must(tab.Route(t.Context(), from, to)).Path())
	length := 0.0
	for i := range path[1:] {
		length += gap(placeOf(path[i]), placeOf(path[i+1]))
	}
	if math.Abs(length-metres) > 1 || gap(placeOf(path[0]), start) > 0.1 || gap(placeOf(path[len(path)-1]), end) > 0.1 {
		t.Fatalf(
			"%v to %v: a shape of %g m from %v to %v, want %g m",
			start,
			end,
			length,
			placeOf(path[0]),
			placeOf(path[len(path)-1]),
			metres,
		)
	}
}
