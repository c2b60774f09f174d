package table

import (
	"errors"
	"io/fs"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/internal/geo"
)

// view returns that of the square which reaches so many metres from the map's origin.
func (m *roadMap) view(reach float64, width int) View {
	return View{SouthWest: m.point(-reach, -reach), NorthEast: m.point(reach, reach), Width: width}
}

func drawnRoads(t *testing.T, tab *Table, view View) (all []Road) {
	drawing := must(tab.Draw(t.Context(), view))
	points, samples := 0, 0
	must(0, drawing.Roads(t.Context(), func(r Road) {
		r.Shape = slices.Clone(r.Shape)
		all, points, samples = append(all, r), points+len(r.Shape), samples+r.Samples
	}))
	if count, mostPoints, allSamples := drawing.Size(); count != len(all) || mostPoints < points || allSamples != samples {
		t.Errorf("the size is %d, %d, %d for %d roads with %d points and %d samples",
			count, mostPoints, allSamples, len(all), points, samples)
	}
	return all
}

// spotAlong returns the point that lies a share of the way along a shape.
func spotAlong(shape []bfs.State, share float64) bfs.State {
	left := share * (&Road{Shape: shape}).Metres()
	for i := 1; ; i++ {
		a, b := geo.Point(shape[i-1]), geo.Point(shape[i])
		length := geo.Distance(a, b)
		if left <= length || i == len(shape)-1 {
			east := math.Remainder(b.Lon()-a.Lon(), 360)
			return must(roads.Point(a.Lat()+(b.Lat()-a.Lat())*left/length, math.Remainder(a.Lon()+east*left/length, 360)))
		}
		left -= length
	}
}

func TestDistancesOfADrawingAgreeWithTrips(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for round := range 12 {
		m := crookedTown(random, 8, []float64{7, 180}[round%2])
		tab := m.open([]string{"car", "bike", "foot"}[round%3], round%4 == 3)
		sources := somePlaces(t, tab, m, random, 2)[round/6:]
		opts := SpreadOptions{Within: bfs.Distance(600 + random.IntN(3000)), Inbound: round/3%2 == 1}
		view := m.view(250, 1000)
		samples := must(must(tab.Draw(t.Context(), view)).Distances(t.Context(), sources, opts))

		// A point at a road's end is a junction, which other roads reach too. So only the inner ones are compared.
		var points []bfs.State
		var claimed []bfs.Distance
		for _, r := range drawnRoads(t, tab, view) {
			for i := 1; i < r.Samples-1 && r.Samples < 100; i++ {
				points, claimed = append(points, spotAlong(r.Shape, float64(i)/float64(r.Samples-1))), append(claimed, samples[i])
			}
			samples = samples[r.Samples:]
		}
		const slack = 5 // tenths, since the shapes are simplified
		reached := 0
		for i, want := range nearest(t, tab, sources, points, opts.Inbound) {
			got := claimed[i]
			if got != bfs.Unreachable {
				reached++
			}
			if got == bfs.Unreachable && want < opts.Within-slack || got != bfs.Unreachable && max(got-want, want-got) > slack {
				t.Errorf("round %d: %s has %d, want %d within %d", round, tab.Space().Name(points[i]), got, want, opts.Within)
			}
		}
		if reached == 0 || len(samples) != 0 {
			t.Errorf("round %d: %d samples are reached, and %d belong to no road", round, reached, len(samples))
		}
	}
}

func TestADrawingHasWhatItsViewShows(t *testing.T) {
	for _, lon := range []float64{7, 180} {
		m := &roadMap{lon: lon}
		west, east := m.node(-500, 0), m.node(500, 0)
		bent := m.way("highway=primary name=High oneway=yes bridge=yes", west, m.node(0, 3), east)
		short := m.way("highway=service", east, m.node(504, 0))
		outside := m.way("highway=residential", m.node(-500, 900), m.node(-400, 900))
		tab := m.open("car", false)
		pointsByWay := func(view View) map[int]int {
			sizes := map[int]int{}
			for _, r := range drawnRoads(t, tab, view) {
				sizes[int(r.Way)] = len(r.Shape)
			}
			return sizes
		}
		if got := pointsByWay(m.view(600, 1200)); len(got) != 2 || got[bent] != 3 || got[short] != 2 {
			t.Errorf("at a metre a pixel, the ways have the points %v", got)
		}
		if got := pointsByWay(m.view(1000, 47)); len(got) != 2 || got[bent] != 2 || got[outside] != 2 {
			t.Errorf("at 43 metres a pixel, the ways have the points %v", got)
		}

		r := must(tab.NearestRoad(m.point(-100, -20), 30))
		if int(r.Way) != bent || r.Name != "High" || r.Class != "primary" || r.Rank.String() != "primary" ||
			r.Open != [2]bool{true, false} || r.Speeds[0] == 0 || !r.OffGround || math.Abs(r.Metres()-1000) > 0.2 {
			t.Errorf("the nearest road is %+v", r)
		}
		if r := must(tab.NearestRoad(m.point(-100, -40), 30)); r != nil {
			t.Errorf("a road that is 42 m away is within 30: %+v", r)
		}
	}
}

func TestACrowdedDrawingKeepsTheStrongestRoads(t *testing.T) {
	const side = 110 // junctions, which are 10 m apart and have 24,000 roads between them
	m := &roadMap{lon: 7}
	var rows, columns [side][]int
	for i := range side * side {
		node := m.node(10*float64(i%side-side/2), 10*float64(i/side-side/2))
		rows[i/side], columns[i%side] = append(rows[i/side], node), append(columns[i%side], node)
	}
	for i := range side {
		m.way("highway=tertiary", rows[i]...)
		m.way("highway=footway", columns[i]...)
	}
	tab := m.open("foot", false)
	for width, want := range map[int]int{300: side * (side - 1), 1000: 2 * side * (side - 1)} {
		if got := drawnRoads(t, tab, m.view(600, width)); len(got) != want {
			t.Errorf("a view that is %d pixels wide has %d roads, want %d", width, len(got), want)
		}
	}
}

func TestViewsThatAreRefused(t *testing.T) {
	m := crookedTown(rand.New(rand.NewPCG(5, 6)), 4, 7)
	for _, view := range []View{m.view(100, 0), m.view(100, 1<<20), m.view(-100, 100), {SouthWest: -1, Width: 100}} {
		if _, err := m.open("foot", false).Draw(t.Context(), view); !errors.Is(err, fs.ErrInvalid) {
			t.Errorf("%+v gives the error %v", view, err)
		}
	}
	_, err := Live(bfs.Classic(), Options{}).Draw(t.Context(), m.view(100, 100))
	if !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("a puzzle gives the error %v", err)
	}
}
