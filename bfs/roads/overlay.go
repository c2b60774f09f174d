package roads

import (
	"slices"

	"example.com/hoptable/internal/graph"
)

// A change is the km/h that changes give to one side of a segment, or one of these.
type change float32

const (
	unchanged change = 0
	closure   change = -1
)

// An overlay is a set of changes that is ready to be looked up.
type overlay struct {
	*Changes
	ways     map[waySide]Speed
	segments *graph.Graph // its edges lead from each node to the indices of the segments that leave it
	heads    []int32      // by segment: the node that it leads to, or -1
	areas    []area

	// These say which changes lie on a road that the traveller can use.
	usedSegments, usedAreas []bool
}

type waySide struct {
	way  int64
	side int
}

func (x *extract) newOverlay(c *Changes) *overlay {
	o := &overlay{Changes: c, ways: map[waySide]Speed{}}
	o.usedSegments, o.usedAreas = make([]bool, len(c.Segments)), make([]bool, len(c.Areas))
	for _, w := range c.Ways {
		for side, named := range w.Direction.Sides() {
			if named {
				o.ways[waySide{w.Way, side}] = w.Speed
			}
		}
	}
	for _, a := range c.Areas {
		o.areas = append(o.areas, newArea(a.Rings))
	}
	if len(c.Segments) > 0 {
		o.indexSegments(x)
	}
	return o
}

func (o *overlay) indexSegments(x *extract) {
	tails := make([]int32, len(o.Segments))
	o.heads = make([]int32, len(o.Segments))
	inParallel(len(o.Segments), func(first, end int) {
		for i := first; i < end; i++ {
			tails[i], o.heads[i] = x.number(o.Segments[i].From), x.number(o.Segments[i].To)
		}
	})
	o.segments = graph.Collect(len(x.ids), graph.Columns{}, func(add func(graph.Edge)) {
		for i, tail := range tails {
			if tail >= 0 {
				add(graph.Edge{From: tail, To: int32(i)})
			}
		}
	})
}

// byID returns the speed that the overlay has for a way's side, or for its segment between two nodes.
func (o *overlay) byID(key waySide, tail, head int32) (s Speed, ok bool) {
	s, ok = o.ways[key]
	if o.segments == nil {
		return s, ok
	}
	for _, i := range o.segments.From(tail) {
		if o.heads[i] == head {
			o.usedSegments[i] = true
			s, ok = Speed{KMH: o.Segments[i].KMH}, true
		}
	}
	return s, ok
}

// applyChanges works out what the changes do to each segment, and returns how many ways they alter.
func (x *extract) applyChanges(sets []Changes, skipUnknown bool) (altered int, err error) {
	if len(sets) == 0 {
		return 0, nil
	}
	var overlays []*overlay
	for i := range sets {
		if err := sets[i].check(); err != nil {
			return 0, err
		}
		overlays = append(overlays, x.newOverlay(&sets[i]))
	}
	x.changed = make([][2]change, len(x.nodes))
	x.lengths = make([]float32, len(x.nodes))
	for i := range x.ways {
		x.changeWay(&x.ways[i], overlays)
	}
	together(
		func() { altered = x.measureChanged() },
		func() { err = x.accountForAll(overlays, skipUnknown) },
	)
	return altered, err
}

// measureChanged measures the segments of the ways that have changes, and returns how many ways those are.
func (x *extract) measureChanged() (altered int) {
	var last int64
	for i := range x.ways {
		w := &x.ways[i]
		if !anyChange(x.changed[w.first:w.last]) {
			continue
		}
		x.measureSegments(w)
		if w.id != last || altered == 0 { // the lines across a square have the id of its outline
			altered++
		}
		last = w.id
	}
	return altered
}

func anyChange(changes [][2]change) bool {
	return slices.ContainsFunc(changes, func(c [2]change) bool { return c != [2]change{} })
}

func (x *extract) changeWay(w *way, overlays []*overlay) {
	near := x.areasNear(w, overlays)
	profiles := [2]speedProfile{make(speedProfile, 1), make(speedProfile, 1)}
	for i := w.first; i < w.last-1; i++ {
		ends := [2]int32{x.nodes[i], x.nodes[i+1]}
		from, to, located := x.segment(i)
		for side := range profiles {
			profiles[side] = append(profiles[side][:0], piece{end: 1})
		}
		for j, o := range overlays {
			for side := range profiles {
				if s, ok := o.byID(waySide{w.id, side}, ends[side], ends[1-side]); ok {
					profiles[side] = append(profiles[side][:0], piece{1, x.changeTo(s, w, side)})
				}
			}
			if located && near != nil {
				x.paintAreas(&profiles, w, o, near[j], lineBetween(from, to))
			}
		}
		for side, kmh := range w.street.Speeds {
			if kmh > 0 {
				x.changed[i][side] = profiles[side].average(kmh)
			}
		}
	}
}

// areasNear returns, for each overlay, the indices of its areas whose boxes meet that of a
// way. It returns nil if there are none at all.
func (x *extract) areasNear(w *way, overlays []*overlay) (near [][]int) {
	var around box
	for j, o := range overlays {
		if len(o.areas) > 0 && around == (box{}) {
			around = x.boxAround(x.nodes[w.first:w.last])
		}
		for i := range o.areas {
			if o.areas[i].near(around) {
				if near == nil {
					near = make([][]int, len(overlays))
				}
				near[j] = append(near[j], i)
			}
		}
	}
	return near
}

func (x *extract) boxAround(nodes []int32) box {
	around := emptyBox()
	for _, node := range nodes {
		if p := x.points[node]; p != missing {
			around.extend(vectorOf(p))
		}
	}
	return around
}

// paintAreas applies some of an overlay's areas to a segment.
func (x *extract) paintAreas(profiles *[2]speedProfile, w *way, o *overlay, areas []int, segment line) {
	for _, i := range areas {
		inside, touches := o.areas[i].clip(segment)
		o.usedAreas[i] = o.usedAreas[i] || touches
		speed := o.Areas[i].Speed
		if touches && speed == (Speed{}) {
			inside = []interval{{0, 1}}
		}
		for _, part := range inside {
			for side := range profiles {
				profiles[side] = profiles[side].paint(part, x.changeTo(speed, w, side))
			}
		}
	}
}

// changeTo returns the change that gives one side of a way a speed.
func (t *traveller) changeTo(s Speed, w *way, side int) change {
	if s == (Speed{}) {
		return closure
	}
	kmh := s.KMH + s.Factor*float64(w.street.Speeds[side]) // one of the two is 0
	switch {
	case w.ferry:
	case s.KMH > 0 && w.street.Pushed[side]:
		kmh = min(kmh, max(t.walk, float64(w.street.Speeds[side])))
	case s.KMH > 0:
		kmh = min(kmh, t.topSpeed, t.ownPace)
	default:
		kmh = min(kmh, t.topSpeed)
	}
	return change(max(kmh, minSpeed))
}

// A speedProfile is the changes along one side of a segment, which runs from 0 to 1.
type speedProfile []piece

// A piece begins where the one before it ends.
type piece struct {
	end    float64
	change change
}

// paint returns the profile with a change in place of what an interval had.
func (p speedProfile) paint(part interval, c change) (painted speedProfile) {
	start := 0.0
	for _, old := range p {
		if start < part.from {
			painted = append(painted, piece{min(old.end, part.from), old.change})
		}
		start = old.end
	}
	painted = append(painted, piece{part.to, c})
	for _, old := range p {
		if old.end > part.to {
			painted = append(painted, old)
		}
	}
	return painted
}

// average returns the one change that takes as long, given the km/h where there is none.
func (p speedProfile) average(kmh float32) change {
	if len(p) == 1 {
		return p[0].change
	}
	var start, hours float64
	for _, piece := range p {
		if piece.change == closure {
			return closure
		}
		hours += (piece.end - start) / piece.change.or(kmh)
		start = piece.end
	}
	return change(1 / hours)
}

// or returns the km/h of the change. It takes the given ones if it has none, also for a closure.
func (c change) or(kmh float32) float64 {
	if c > 0 {
		return float64(c)
	}
	return float64(kmh)
}
