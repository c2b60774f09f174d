package geo

import "math"

// flat is up to how many metres a probe's flat map is as good as the earth.
const flat = 2000

// A search looks for the nearest foot of a point on one kind of road.
type search struct {
	probe
	kind   func(*road) bool
	course *Course // if set, only segments that lead that way count
	road   *road   // of the best so far, or nil
	foot   foot
}

// newSearch returns one that misses no road within so many metres on the earth.
func newSearch(p Point, metres float64, kind func(*road) bool, course *Course) search {
	if metres > flat {
		metres = math.Inf(1)
	}
	return search{probe: newProbe(p, metres+1), kind: kind, course: course}
}

// offer takes a foot that is within the bound, if that is the best. Of equals it keeps the
// first in the network's order, so the order of the offers does not matter.
func (s *search) offer(r *road, at foot) {
	if s.road != nil && at.gap == s.foot.gap {
		isEarlier := r.number < s.road.number || r.number == s.road.number && at.segment < s.foot.segment
		if !isEarlier {
			return
		}
	}
	onCourse := s.course == nil || s.course.bars(r, at.segment) != bothSides
	if onCourse && s.kind(r) {
		s.road, s.foot, s.bound = r, at, at.gap
	}
}

// tryRoad offers each segment of a road.
func (s *search) tryRoad(r *road) {
	for i, to := range r.Shape[1:] {
		from := r.Shape[i]
		if t, gap := s.toSegment(from, int32(from.east(to)), int32(to.y()-from.y())); gap <= s.bound {
			s.offer(r, foot{i, t, gap})
		}
	}
}

// A Locator locates one point after another. It is not safe for concurrent use.
type Locator struct {
	*Network
	grid    grid
	hasGrid bool
}

// NewLocator returns one for the network.
func (n *Network) NewLocator() *Locator { return &Locator{Network: n} }

// Expect says that so many points of one neighbourhood come next. Enough of them pay for a grid.
func (l *Locator) Expect(at Neighbourhood, points int) {
	const worthAGrid = 40
	l.hasGrid = points >= worthAGrid && l.grid.fill(l.Network, at)
}

// nearest returns the nearest road of a kind within so many metres.
func (l *Locator) nearest(p Point, metres float64, kind func(*road) bool, course *Course) (candidate, error) {
	s := newSearch(p, metres, kind, course)
	if !l.hasGrid || !l.grid.search(&s) {
		if err := l.searchTrees(&s.probe, s.tryRoad); err != nil {
			return candidate{}, err
		}
	}
	if s.road == nil {
		return candidate{}, nil
	}
	best := candidate{stop{l.place(p, s.road, s.foot), s.road}, s.foot}
	if float64(best.Metres) > metres {
		return candidate{}, nil
	}
	return best, nil
}
