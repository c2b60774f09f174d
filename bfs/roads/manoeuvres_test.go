package roads_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/hoptable/bfs"
	"example.com/hoptable/table"
)

// stretchesThrough returns those of all the legs through some points.
func (r router) stretchesThrough(points ...xy) (stretches []bfs.Stretch) {
	places := r.locate(table.LocateOptions{}, points...)
	for _, leg := range must(r.RouteThrough(r.t.Context(), places, table.RouteOptions{})) {
		stretches = append(stretches, must(leg.Stretches())...)
	}
	return stretches
}

// wantManoeuvres takes them as a cue sheet, with the metres after each.
func (r router) wantManoeuvres(want string, points ...xy) {
	r.t.Helper()
	bends := strings.Split("back,sharp left,left,slight left,straight,slight right,right,sharp right,back", ",")
	var cues []string
	for _, m := range bfs.Manoeuvres(r.stretchesThrough(points...)) {
		cue := map[bfs.ManoeuvreKind]string{
			bfs.Depart:     fmt.Sprintf("head %.0f", m.After),
			bfs.Turn:       bends[m.Bend()+bfs.UTurn],
			bfs.Roundabout: fmt.Sprint("exit ", m.Exit),
			bfs.Arrive:     fmt.Sprintf("arrive %.0f", m.Before),
		}[m.Kind]
		for word, holds := range map[string]bool{" walk": m.OffRoad, " push": m.Pushed, " sail": m.Ferry} {
			if holds {
				cue += word
			}
		}
		cues = append(cues, fmt.Sprintf("%s %q %.0f", cue, m.Name, float64(m.Metres)/10))
	}
	if got := strings.Join(cues, "; "); got != want {
		r.t.Errorf("through %v:\n got %s\nwant %s", points, got, want)
	}
}

func TestATurnHasASideAndASize(t *testing.T) {
	for end, want := range map[xy]string{
		{500, 0}: "straight", {400, 300}: "slight left", {0, 500}: "left", {-400, 300}: "sharp left",
		{400, -300}: "slight right", {0, -500}: "right", {-400, -300}: "sharp right",
	} {
		r := draw(xy{-900, 0}, xy{0, 0}, end).way(1, street+",name=A", 1, 2).way(2, street+",name=B", 2, 3).by(t, "car")
		list := bfs.Manoeuvres(r.stretchesThrough(xy{-100, 0}, end))
		r.wantManoeuvres(fmt.Sprintf(`head 90 "A" 100; %s "B" 500; arrive %.0f "B" 0`, want, list[1].After), xy{-100, 0}, end)
	}
}

// Street A runs east and then north, as two ways. With a fork, another goes straight on.
func TestAStreetIsOneManoeuvreUnlessItTurnsAtAFork(t *testing.T) {
	s := draw(xy{0, 0}, xy{300, 0}, xy{600, 0}, xy{600, 400}, xy{300, 90}, xy{900, 0})
	s.way(1, street+",name=A", 1, 2, 3).way(2, street+",name=A", 3, 4).way(3, street, 2, 5)
	s.by(t, "car").wantManoeuvres(`head 90 "A" 700; arrive 0 "A" 0`, xy{100, 0}, xy{600, 200})
	s.by(t, "car").wantManoeuvres(`head 90 "A" 300; back "A" 200; arrive 270 "A" 0`, xy{100, 0}, xy{400, 0}, xy{200, 0})
	s.by(t, "car").wantManoeuvres(`head 90 "A" 400; arrive 90 "A" 0`, xy{100, 0}, xy{400, 0}, xy{500, 0})
	s.way(4, street, 3, 6)
	s.by(t, "car").wantManoeuvres(`head 90 "A" 500; left "A" 200; arrive 0 "A" 0`, xy{100, 0}, xy{600, 200})
}

// The ring is a square of 50 m a side, on its corner, and runs anticlockwise. The road from the
// south only leads in.
func TestARoundaboutCountsItsExits(t *testing.T) {
	s := draw(xy{-40, 0}, xy{0, -30}, xy{40, 0}, xy{0, 30}, xy{-540, 0}, xy{0, -530}, xy{540, 0}, xy{0, 530})
	s.way(1, street+",junction=roundabout,name=Ring", 1, 2, 3, 4, 1)
	s.way(2, oneway+",name=South", 6, 2).way(6, street, 5, 6)
	s.way(3, street+",name=West", 5, 1).way(4, street+",name=East", 3, 7).way(5, street+",name=North", 4, 8)
	for _, profile := range []string{"car", "bike"} {
		r := s.by(t, profile)
		r.wantManoeuvres(`head 90 "West" 100; exit 1 "East" 200; arrive 90 "East" 0`, xy{-140, 0}, xy{140, 0})
		r.wantManoeuvres(`head 90 "West" 100; exit 2 "North" 250; arrive 0 "North" 0`, xy{-140, 0}, xy{0, 130})
		r.wantManoeuvres(`head 0 "South" 100; exit 3 "West" 250; arrive 270 "West" 0`, xy{0, -130}, xy{-140, 0})
		r.wantManoeuvres(`head 90 "West" 100; exit 2 "North" 250; arrive 0 "North" 0`, xy{-140, 0}, xy{20, -15}, xy{0, 130})
		r.wantManoeuvres(`head 90 "West" 100; exit 0 "Ring" 75; arrive 53 "Ring" 0`, xy{-140, 0}, xy{20, -15})
		r.wantManoeuvres(`head 53 "Ring" 75; right "North" 100; arrive 0 "North" 0`, xy{20, -15}, xy{0, 130})
	}
}

func TestAnotherMeansOfTravelIsAManoeuvre(t *testing.T) {
	s := draw(xy{0, 0}, xy{500, 0}, xy{700, 0}, xy{1000, 0}, xy{1500, 0})
	s.way(1, street, 1, 2).way(2, "highway=steps", 2, 3).way(3, "route=ferry,bicycle=yes", 3, 4).way(4, street, 4, 5)
	const want = `head 0 walk "" 50; right "" 400; straight push "" 200; straight sail "" 300; ` +
		`straight "" 100; arrive 90 "" 0`
	s.by(t, "bike").wantManoeuvres(want, xy{100, -50}, xy{1100, 0})
}

func TestMainStreetsAndSegments(t *testing.T) {
	s := draw(xy{0, 0}, xy{100, 0}, xy{400, 0}, xy{1400, 0}, xy{1500, 0}, xy{2000, 0})
	const at36 = street + ",maxspeed=45" // of which a car averages four fifths
	s.way(1, at36+",name=A", 1, 2, 3).way(2, at36, 3, 4).way(3, at36+",name=B", 4, 5).way(4, at36+",name=C", 5, 6)
	stretches := s.by(t, "car").stretchesThrough(xy{0, 0}, xy{2000, 0})
	for n, want := range []string{"", "C", "A C", "A B C", "A B C"} {
		if got := strings.Join(bfs.MainStreets(stretches, n), " "); got != want {
			t.Errorf("the %d main streets are %q, want %q", n, got, want)
		}
	}
	want := []bfs.Segment{}
	for _, metres := range []bfs.Distance{100, 300, 1000, 100, 500} {
		want = append(want, bfs.Segment{Seconds: metres, Metres: 10 * metres, Speed: 36})
	}
	if got := bfs.Segments(stretches); !slices.Equal(got, want) {
		t.Errorf("the segments are %v, want %v", got, want)
	}
}
