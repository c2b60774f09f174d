package isochrone

import (
	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/graph"
)

// Pixels cannot tell apart roads that are close together, and a tunnel may be reached much later or
// sooner than the land above it. So a raster is held against the junctions. A junction is missed if it is
// within a limit but not inside its area, and it is a stray if it is inside but beyond the limit's horizon.

// Horizon returns how far a search must go for the area of a limit.
func Horizon(limit graph.Weight) graph.Weight {
	limit = min(limit, longest)
	return limit + limit/5
}

// longest is a limit that no trip exceeds, and whose horizon is still less than unreached.
const longest = unreached / 4 * 3

// junctions are those in and near a raster.
type junctions struct {
	list    []junction
	numbers map[geo.Point]int32 // in the list
}

const junctionBytes = 96 // for each part of a road

type junction struct {
	at       geo.Point
	distance uint32
	onGround bool // one of its roads is no tunnel or bridge
}

func newJunctions(room int) junctions {
	return junctions{make([]junction, 0, room), make(map[geo.Point]int32, room)}
}

// add notes the ends of a part, where those are the ends of its stretch. As in a table, the ends of
// ferries and of an island's roads do not count.
func (all *junctions) add(spread *geo.Spread, part geo.Part) {
	if part.NoStop || part.Island {
		return
	}
	for side := range 2 {
		at, weight, ok := spread.Junction(part, side)
		if !ok {
			continue
		}
		number, known := all.numbers[at]
		if !known {
			number = int32(len(all.list))
			all.numbers[at], all.list = number, append(all.list, junction{at: at, distance: unreached})
		}
		j := &all.list[number]
		if weight != graph.Unreachable {
			j.distance = min(j.distance, uint32(weight>>geo.AlongBits))
		}
		j.onGround = j.onGround || !part.OffGround
	}
}

// The kinds of junction that takeIn takes.
func onGround(j junction) bool { return j.onGround }
func anywhere(junction) bool   { return true }

// takeIn makes sure that each band holds its junctions of one kind, and the areas of the sheet before.
func (p *painter) takeIn(kind func(junction) bool) {
	for _, j := range p.junctions.list {
		if band := p.band(uint64(j.distance)); band != outside && kind(j) {
			x, y := p.position(j.at)
			p.lowerAround(x, y, band)
		}
	}
	p.coverInner()
}

// leaveOutStrays takes the pixels around each stray out of the bands in which it is one.
func (p *painter) leaveOutStrays() {
	for _, j := range p.junctions.list {
		for _, corner := range around(p.position(j.at)) {
			if band := p.at(corner); band != nil {
				*band = max(*band, p.tolerated(j))
			}
		}
	}
}

// tolerated returns the first band in which a junction is no stray.
func (s *sheet) tolerated(j junction) uint64 {
	if j.distance == unreached {
		return outside
	}
	return s.band((5*uint64(j.distance) + 5) / 6)
}

// misfits counts the bands up to the last one in which too many junctions may be missed, or be strays.
func (p *painter) misfits() (bands int) {
	const few = 0.018 // of the junctions within a limit
	last := uint64(len(p.limits))
	// Each count is how many more a band has than the one before.
	changes := make([]struct{ within, missed, strays int }, last+1)
	for _, j := range p.junctions.list {
		maybe, surely := last, uint64(0) // the first bands that hold it
		for _, corner := range around(p.position(j.at)) {
			band := min(p.get(corner, outside), last)
			maybe, surely = min(maybe, band), max(surely, band)
		}
		own, tolerated := min(p.band(uint64(j.distance)), last), min(p.tolerated(j), last)
		changes[own].within++
		changes[own].missed++
		changes[max(own, surely)].missed--
		changes[maybe].strays++
		changes[max(maybe, tolerated)].strays--
	}
	var within, missed, strays int
	for band, change := range changes[:last] {
		within, missed, strays = within+change.within, missed+change.missed, strays+change.strays
		if float64(max(missed, strays)) > few*float64(within) {
			bands = band + 1
		}
	}
	return bands
}
