package geo

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/hoptable/internal/graph"
)

func at(lat, lon float64) Point {
	p, _ := At(lat, math.Remainder(lon, 360))
	return p
}

func TestDistance(t *testing.T) {
	// The lengths of degrees on WGS 84 are those of the usual tables, to the metre.
	for _, c := range []struct {
		p, q   Point
		metres float64
	}{
		{at(-0.5, 0), at(0.5, 0), 110574},
		{at(0, 179.5), at(0, -179.5), 111319},
		{at(44.5, 9), at(45.5, 9), 111132},
		{at(45, 9), at(45, 9.01), 788.47},
		{at(-75, 9), at(-75, 9.01), 289.02},
		{at(89.5, 0), at(89.5, 180), 111694},
		{at(0, 0), at(0, 90), 10018754},
	} {
		if got := Distance(c.p, c.q); math.Abs(got/c.metres-1) > 2e-5 {
			t.Errorf("%v to %v: %g m, want %g", c.p, c.q, got, c.metres)
		}
	}
}

func TestNamesComeBack(t *testing.T) {
	for _, name := range []string{"0,0", "-90,-180", "90,180", "-30.0346471,-51.2176584", "0.0000001,-0.0000001"} {
		if p, ok := Parse(name); !ok || !p.Valid() || p.String() != name {
			t.Errorf("%s comes back as %v", name, p)
		}
	}
}

// scribble returns random two-way roads, within about 4 km of a point.
func scribble(random *rand.Rand, count int, lat, lon float64) (*Network, []*Stretch, func() Point) {
	jitter := func(degrees float64) float64 { return (2*random.Float64() - 1) * degrees }
	stretches := make([]*Stretch, count)
	for i := range stretches {
		s := &Stretch{Way: int64(i), NoStop: i%50 == 1, Weights: [2]graph.Weight{Weigh(9, 90), Weigh(float64(i%2+9), 90)}}
		y, x := lat+jitter(0.03), lon+jitter(0.03)
		for range 2 + random.IntN(4) {
			s.Shape = append(s.Shape, at(y, x))
			step := []float64{0.05, 0.001, 0}[min(i%200, 1)+random.IntN(12)/11]
			y, x = y+jitter(step), x+jitter(step)
		}
		stretches[i] = s
	}
	slices.SortFunc(stretches, func(a, b *Stretch) int { return cmp.Compare(Order(a.Shape), Order(b.Shape)) })
	for i, s := range stretches {
		s.Nodes = [2]Span{{int32(2 * i), 1}, {int32(2*i + 1), 1}}
	}
	return New(Mode{Profile: "test"}, stretches), stretches, func() Point { return at(lat+jitter(0.04), lon+jitter(0.04)) }
}

// metresTo finds the nearest place on a segment by ternary search on the globe.
func metresTo(p, a, b Point) float64 {
	lo, hi := 0.0, 1.0
	for range 35 {
		third := (hi - lo) / 3
		if Distance(p, a.toward(b, lo+third)) < Distance(p, a.toward(b, hi-third)) {
			hi -= third
		} else {
			lo += third
		}
	}
	return Distance(p, a.toward(b, lo))
}

var anyLimit = Landing{Limit: math.Inf(1)}

func TestLocateFindsTheNearestRoad(t *testing.T) {
	for _, centre := range [][2]float64{{0, 0}, {-30, -51}, {78, 15}, {-17, 180}} {
		n, stretches, anywhere := scribble(rand.New(rand.NewPCG(1, 2)), 1200, centre[0], centre[1])
		byGrid := n.NewLocator()
		for i := range 1024 {
			p := anywhere()
			byGrid.Expect(p.Neighbourhood(), math.MaxInt)
			got, err := byGrid.Locate(p, anyLimit)
			if err != nil {
				t.Fatal(err)
			}
			if byTrees, _ := n.NewLocator().Locate(p, anyLimit); got != byTrees {
				t.Fatalf("%v: %g m, but %g m without a grid", p, got.Metres, byTrees.Metres)
			}
			for _, limit := range []float64{30, 600} {
				_, err := byGrid.Locate(p, Landing{Limit: limit})
				if _, far := errors.AsType[*FarError](err); far != (float64(got.Metres) > limit) {
					t.Fatalf("%v is %g m away, and is refused at %g m: %t", p, got.Metres, limit, far)
				}
			}
			if i%16 > 0 {
				continue
			}
			want := math.Inf(1)
			for _, s := range stretches {
				for j, a := range s.Shape[:len(s.Shape)-1] {
					if b := s.Shape[j+1]; !s.NoStop && Distance(p, a)-Distance(a, b) < want {
						want = min(want, metresTo(p, a, b))
					}
				}
			}
			if math.Abs(float64(got.Metres)-want) > 0.1+want/500 || math.Abs(Distance(p, got.On)-want) > 0.1+want/500 {
				t.Fatalf("%v lands at %v after %g m, want %g m", p, got.On, got.Metres, want)
			}
		}
	}
}

func TestHeadingKeepsOneDirection(t *testing.T) {
	s := &Stretch{Shape: []Point{at(0, 0), at(0, 0.001)}, Weights: [2]graph.Weight{Weigh(8, 100), Weigh(12, 100)}, Nodes: [2]Span{{0, 1}, {1, 1}}}
	n := New(Mode{}, []*Stretch{s})
	near, _ := n.NewLocator().Locate(at(0, 0.00025), anyLimit)
	far, _ := n.NewLocator().Locate(at(0, 0.00075), anyLimit)
	for heading, want := range [][2]graph.End{
		graph.Forward:  {{Node: 1, Offset: Weigh(6, 75)}, {Node: 0, Offset: Weigh(2, 25)}},
		graph.Backward: {{Node: 0, Offset: Weigh(3, 25)}, {Node: 1, Offset: Weigh(9, 75)}},
	} {
		for dir, end := range want {
			if got, _, _ := n.Ends(nil, near.from(heading), graph.Direction(dir), nil); !slices.Equal(got, []graph.End{end}) {
				t.Errorf("heading %d, direction %d: %v, want %v", heading, dir, got, end)
			}
		}
	}
	towards, _ := n.Direct(near.from(0), far)
	away, _ := n.Direct(near.from(1), far)
	if towards != Weigh(4, 50) || away != graph.Unreachable {
		t.Error("a direct trip does not follow the heading")
	}
}

func TestDamagedBytesCauseNoPanic(t *testing.T) {
	n, _, anywhere := scribble(rand.New(rand.NewPCG(3, 4)), 40, 47, 9)
	var page []byte
	_ = n.Roads().Read(0, func(b []byte) error { page = b; return nil })
	file, split := slices.Concat(n.Head(), page), len(n.Head())
	open := func(file []byte) *Network {
		return Open(file[:split], Store{inMemory([][]byte{file[split:]}), n.Streets().Read, unbounded(), errMalformed})
	}
	if !open(file).Equal(n) {
		t.Fatal("the network does not come back")
	}
	for size := split; size < len(file); size++ {
		if open(file[:size]).Roads().Check(0) == nil {
			t.Fatalf("a page that is cut to %d bytes passes", size-split)
		}
	}
	for i := range 3 * len(file) {
		damaged := slices.Clone(file)
		damaged[i/3] ^= []byte{0x01, 0x7e, 0x80}[i%3]
		m := open(damaged)
		if m == nil || m.Turns { // turns would need a graph
			continue
		}
		from, errFrom := m.NewLocator().Locate(anywhere(), anyLimit)
		to, errTo := m.NewLocator().Locate(anywhere(), anyLimit)
		if errFrom != nil || errTo != nil {
			continue
		}
		ends, _, _ := m.Ends(nil, to, graph.Backward, nil)
		ends, _, _ = m.Ends(ends, from, graph.Forward, nil)
		for _, e := range ends {
			if e.Node >= graph.Node(m.Nodes()) || e.Offset < 0 {
				t.Fatalf("damage to byte %d gives the end %v", i/3, e)
			}
		}
	}
}

func BenchmarkLocate(b *testing.B) {
	n, _, anywhere := scribble(rand.New(rand.NewPCG(5, 6)), 10000, 47, 9)
	points := make([]Point, 1<<16)
	for i := range points {
		points[i] = anywhere()
	}
	locator := n.NewLocator()
	for i := 0; b.Loop(); i++ {
		_, _ = locator.Locate(points[i%len(points)], anyLimit)
	}
}
