package geo

import (
	"cmp"
	"maps"
	"slices"

	"example.com/hoptable/internal/graph"
)

// A Part is all or some of a stretch, along which the weight changes evenly.
type Part struct {
	*Stretch
	Shape []Point // in the direction of the way
	// First and Last are the weights at the two ends of the shape, or Unreachable.
	First, Last graph.Weight

	number int32 // of the stretch
}

// Reached visits the parts of roads within a limit of the first measure. No two overlap. The search
// must have gone that far.
func (s *Spread) Reached(limit graph.Weight, visit func(Part)) error {
	boxes, err := s.boxesWithin(limit)
	if err != nil {
		return err
	}
	return s.eachPart(boxes, limit, true, visit)
}

// boxesWithin returns a few boxes that hold the sources, and the junctions of the nodes within a limit.
func (s *Spread) boxesWithin(limit graph.Weight) ([]box, error) {
	boxes := boxesByPage{}
	for _, source := range s.Sources {
		boxes.add(source.Page(), boxAround([]Point{source.On}))
	}
	for _, v := range s.flood.Settled {
		if s.flood.Weight(graph.Node(v))>>AlongBits > limit {
			break
		}
		next, _ := slices.BinarySearch(s.nodes, v+1)
		p, err := s.roads.get(next - 1)
		if err != nil {
			return nil, err
		}
		first := p.firstFrom(graph.Node(v))
		if first.road == nil {
			return nil, s.damaged
		}
		boxes.add(next-1, boxAround([]Point{first.road.end(first.side)}))
	}
	return slices.Collect(maps.Values(boxes)), nil
}

// Unreached visits the parts that [Spread.Reached] leaves, of the roads in and near some boxes.
func (s *Spread) Unreached(limit graph.Weight, within []Box, visit func(Part)) error {
	var boxes []box
	for _, b := range within {
		boxes = b.appendTo(boxes)
	}
	return s.eachPart(boxes, limit, false, visit)
}

func (s *Spread) eachPart(boxes []box, limit graph.Weight, reached bool, visit func(Part)) error {
	var failed error
	err := s.eachNear(boxes, func(r *road) {
		marks, err := s.waymarks(r)
		failed = cmp.Or(failed, err)
		for i := 1; i < len(marks); i++ {
			a, b := marks[i-1], marks[i]
			from, to := s.gap(r, a, b, limit)
			if reached && a.offset < from {
				visit(r.part(a.offset, from, a.weights[0], a.weights[0]+s.between(r, 0, a.offset, from)))
			}
			if !reached && from < to {
				visit(r.part(from, to, graph.Unreachable, graph.Unreachable))
			}
			if reached && to < b.offset {
				visit(r.part(to, b.offset, b.weights[1]+s.between(r, 1, b.offset, to), b.weights[1]))
			}
		}
	})
	return cmp.Or(err, failed)
}

// gap returns the offsets between two waymarks that lie beyond a limit. If there are none, both
// results are where the searches from the two waymarks meet.
func (s *Spread) gap(r *road, a, b waymark, limit graph.Weight) (from, to offset) {
	const tiny = 1e-3 // so that a road which takes no time needs no case of its own
	length := float64(b.offset - a.offset)
	var start, slope, extent [2]float64 // by heading; the extent is in offsets
	for heading, w := range [2]graph.Weight{a.weights[0], b.weights[1]} {
		if w != graph.Unreachable && w>>AlongBits <= limit {
			start[heading] = float64(w >> AlongBits)
			slope[heading] = max(float64(r.Weights[s.side(heading)]>>AlongBits), tiny) / float64(whole)
			extent[heading] = min((float64(limit)+2*tiny-start[heading])/slope[heading], length)
		}
	}
	if extent[0]+extent[1] <= length {
		return a.offset + offset(extent[0]), b.offset - offset(extent[1])
	}
	meeting := (start[1] - start[0] + slope[1]*length) / (slope[0] + slope[1])
	from = a.offset + offset(min(max(meeting, 0), length))
	return from, from
}

// part returns that between two offsets, which have those weights.
func (r *road) part(from, to offset, first, last graph.Weight) Part {
	if to-from == whole {
		return Part{&r.Stretch, r.Shape, first, last, r.number}
	}
	offsets := r.offsets(make([]offset, 0, 32))
	pointAt := func(at offset) (before int, _ Point) {
		after, _ := slices.BinarySearch(offsets, at)
		after = max(after, 1)
		share := float64(at-offsets[after-1]) / float64(max(offsets[after]-offsets[after-1], 1))
		return after - 1, r.Shape[after-1].toward(r.Shape[after], share)
	}
	i, start := pointAt(from)
	j, end := pointAt(to)
	return Part{&r.Stretch, slices.Concat([]Point{start}, r.Shape[i+1:j+1], []Point{end}), first, last, r.number}
}

// Junction returns the end of a part at one side, if that is the end of its stretch. The weight is that of
// the junction by way of this stretch.
func (s *Spread) Junction(p Part, side int) (at Point, w graph.Weight, ok bool) {
	at, w = p.Shape[side*(len(p.Shape)-1)], [2]graph.Weight{p.First, p.Last}[side]
	if ok = at == p.end(side); !ok || s.Direction == graph.Forward {
		return at, w, ok
	}
	// A trip may begin on a private road and leave by its far end. One from the junction may not.
	isSource := slices.ContainsFunc(s.sources[p.number], func(m waymark) bool { return m.offset == offset(side)*whole })
	if nodes := p.Nodes[side]; !isSource && nodes.Count > 0 {
		w = s.flood.Weight(graph.Node(nodes.First))
	}
	return at, w, true
}

// Walks returns those between the sources and their roads. Both ends of one have the weight of all of it.
func (s *Spread) Walks() (walks []Part) {
	for _, at := range s.Sources {
		if w := s.walkToRoad(&at); w > 0 && w>>AlongBits <= s.Limit {
			walks = append(walks, Part{Stretch: new(Stretch), Shape: []Point{at.Point, at.On}, First: w, Last: w})
		}
	}
	return walks
}

// OffRoad returns how much of the first measure a walk of some metres beside the roads takes.
func (s *Spread) OffRoad(metres float64) float64 {
	const long = 1000 // times as far, so that rounding does not matter
	if s.Walk == 0 {
		return 0
	}
	return float64(s.walk(long)>>AlongBits) * metres / long
}
