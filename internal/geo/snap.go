package geo

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"example.com/hoptable/internal/graph"
)

// DefaultLimit is how many metres a point may lie from a road, unless its user says.
const DefaultLimit = 1000

// flat is up to how many metres a probe's flat map is as good as the earth.
const flat = 2000

// A Spot is a point, and where it lands on a road.
type Spot struct {
	Point, On Point
	road      *road
	share     share
	Metres    float32 // from Point to On
	barred    [2]bool // the sides of the road from which the traveller does not come
}

// Way returns OpenStreetMap's id of the road.
func (s Spot) Way() int64 { return s.road.Way }

// Heading returns the spot of a traveller who passes it in one direction only: that in
// which its way is drawn, or the other.
func (s Spot) Heading(dir graph.Direction) Spot {
	s.barred = [2]bool{dir != graph.Forward, dir != graph.Backward}
	return s
}

// atJunction reports whether the traveller may use every road that ends at the spot.
func (s *Spot) atJunction() bool { return s.share%whole == 0 && s.barred == [2]bool{} }

// Sites returns two numbers that are never negative. There is a direct trip to another
// spot only if that one's first number is among them.
func (s Spot) Sites() (first, second int32) {
	site := func(p Point) int32 {
		return int32(uint64(pack(p.y(), p.x()%fullTurn)) * 0x9e3779b97f4a7c15 >> 33)
	}
	if s.atJunction() {
		return site(s.On), site(s.On)
	}
	return site(s.road.end(0)), site(s.road.end(1))
}

// A FarError says that a point is too far from every road.
type FarError struct {
	Lat, Lon float64
	Metres   float64 // to the nearest road
	Limit    float64
	Swapped  bool // it would be on the map with its latitude and longitude swapped
}

func (e *FarError) Error() string {
	at, _ := At(e.Lat, e.Lon)
	text := fmt.Sprintf("the point %v is %.0f m from the nearest road, and the limit is %g m", at, math.Ceil(e.Metres), e.Limit)
	if e.Swapped {
		text += "; its latitude and longitude look swapped"
	}
	return text
}

// Snap returns the nearest place on a road, or a [*FarError] if that is over limit
// metres away. The limit may be infinite.
func (n *Network) Snap(p Point, limit float64) (Spot, error) {
	spot, err := n.nearest(p)
	if err != nil || float64(spot.Metres) <= limit {
		return spot, err
	}
	far := &FarError{Lat: p.Lat(), Lon: p.Lon(), Metres: float64(spot.Metres), Limit: limit}
	if swapped, ok := At(p.Lon(), p.Lat()); ok {
		spot, err = n.nearest(swapped)
		far.Swapped = float64(spot.Metres) < min(far.Metres/10, max(limit, 10*DefaultLimit))
	}
	return Spot{}, cmp.Or(err, error(far))
}

// Check returns the error that Snap would, in much less time if there is none.
func (n *Network) Check(p Point, limit float64) error {
	if math.IsInf(limit, 1) {
		return nil
	}
	if t := n.tileAt(p); t != nil && t.blocks&t.block(p) != 0 && limit >= blockMetres {
		return nil
	}
	_, err := n.Snap(p, limit)
	return err
}

func (n *Network) nearest(p Point) (Spot, error) {
	near := newProbe(p, math.Inf(1))
	var best *road
	var at place
	err := n.search(&near, func(r *road) {
		here := near.toShape(r.Shape)
		if !r.NoStop && (here.gap < near.bound || here.gap == near.bound && r.number < best.number) {
			best, at, near.bound = r, here, here.gap
		}
	})
	if err != nil || best == nil {
		return Spot{}, cmp.Or(err, n.damaged)
	}
	return best.spot(p, at), nil
}

// Nearest returns the nearest place on each of the k nearest stretches within limit
// metres, nearest first.
func (n *Network) Nearest(p Point, k int, limit float64) ([]Spot, error) {
	if k <= 0 {
		return nil, nil
	}
	near := newProbe(p, math.Inf(1))
	if limit < flat {
		near = newProbe(p, limit+1)
	}
	var spots []Spot
	var gaps []float64
	err := n.searchTrees(&near, func(r *road) {
		here := near.toShape(r.Shape)
		if here.gap >= near.bound || r.NoStop {
			return
		}
		i, _ := slices.BinarySearch(gaps, math.Nextafter(here.gap, math.Inf(1)))
		gaps, spots = slices.Insert(gaps, i, here.gap), slices.Insert(spots, i, r.spot(p, here))
		if len(gaps) >= k {
			gaps, spots, near.bound = gaps[:k], spots[:k], gaps[k-1]
		}
	})
	return slices.DeleteFunc(spots, func(s Spot) bool { return float64(s.Metres) > limit }), err
}

func (r *road) spot(p Point, at place) Spot {
	i := at.segment
	s := Spot{Point: p, On: r.Shape[i].toward(r.Shape[i+1], at.t), road: r, Metres: float32(math.Sqrt(at.gap))}
	switch {
	case s.On == r.end(0) && i == 0:
		s.share = 0
	case s.On == r.end(1) && i+2 == len(r.Shape):
		s.share = whole
	default:
		s.share = r.shares[i] + share(at.t*float64(r.shares[i+1]-r.shares[i]))
	}
	if s.Metres > flat || s.On == p {
		s.Metres = float32(Distance(p, s.On))
	}
	return s
}

// Scatter returns up to count random points within limit metres of a road. Half lie on one.
func (n *Network) Scatter(count int, limit float64, random *rand.Rand) (points []Point, err error) {
	for range count {
		p, err := n.page(random.IntN(n.Pages()))
		if err != nil {
			return nil, err
		}
		shape := p.roads[random.IntN(len(p.roads))].Shape
		i := random.IntN(len(shape) - 1)
		at := shape[i].toward(shape[i+1], random.Float64())
		if random.IntN(2) == 0 {
			const aside = degree / 2000
			at = pack(at.y()+random.Int64N(2*aside)-aside, at.x()+random.Int64N(2*aside)-aside)
		}
		if at.Valid() && n.Check(at, limit) == nil {
			points = append(points, at)
		}
	}
	return points, nil
}
