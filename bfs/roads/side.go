package roads

import (
	"math"

	"example.com/hoptable/internal/geo"
)

// A Side is the side of the road on which traffic drives.
type Side string

// The sides.
const (
	Left  Side = "left"
	Right Side = "right"
)

// chooseSides says for each stretch which side its traffic keeps to, and records why.
func (l *layout) chooseSides(given Side) {
	recipe := &l.mode.Recipe
	keepsLeft := func(geo.Point) bool { return given == Left }
	recipe.TrafficBy = geo.TrafficByOption
	if given == "" {
		p := l.pollRoundabouts()
		keepsLeft, recipe.TrafficBy = p.keepsLeft, geo.TrafficByRoundabouts
		if len(p.turns) == 0 {
			recipe.TrafficBy = geo.TrafficByDefault
		}
	}
	left := 0
	for i := range l.stretches {
		s := &l.stretches[i]
		if s.KeepLeft = keepsLeft(s.Shape[0]); s.KeepLeft {
			left++
		}
	}
	switch left {
	case 0:
		recipe.Traffic = string(Right)
	case len(l.stretches):
		recipe.Traffic = string(Left)
	default:
		recipe.Traffic = "left and right"
	}
}

// A poll has how far the roundabouts in each cell of a quadtree turn. Where traffic keeps
// left, they turn clockwise.
type poll struct {
	turns    map[cell]float64 // in whole turns, clockwise
	verdicts map[cell]bool    // by smallest cell
}

// A cell is a square in degrees, whose side doubles with each level.
type cell struct{ level, x, y int32 }

const (
	smallestCell = 1.0 / 64 // degrees
	levels       = 16       // the last cell holds the earth
	nearbyLevels = 5        // these look up to about 50 km away
)

func cellOf(p geo.Point) cell {
	return cell{0, int32((p.Lon() + 180) / smallestCell), int32((p.Lat() + 90) / smallestCell)}
}

func (c cell) parent() cell { return cell{c.level + 1, c.x / 2, c.y / 2} }

func (l *layout) pollRoundabouts() *poll {
	p := &poll{turns: map[cell]float64{}, verdicts: map[cell]bool{}}
	leaving := map[int32]arc{} // by junction
	for _, a := range l.circling {
		leaving[l.tails[a]] = a
	}
	for _, a := range l.circling {
		shape := l.stretches[a.stretch()].Shape
		degrees := bend(shape)
		if a.side() == 1 {
			degrees = -degrees
		}
		if next, ok := leaving[l.head(a)]; ok {
			degrees += math.Remainder(l.bearing(next)-l.bearing(a.reverse())+180, 360)
		}
		for c := cellOf(shape[0]); c.level < levels && degrees != 0; c = c.parent() {
			p.turns[c] += degrees / 360
		}
	}
	return p
}

// bend returns how many degrees a shape turns clockwise.
func bend(shape []geo.Point) (degrees float64) {
	for i := 2; i < len(shape); i++ {
		degrees += math.Remainder(geo.Bearing(shape[i-1], shape[i])-geo.Bearing(shape[i-2], shape[i-1]), 360)
	}
	return degrees
}

func (p *poll) keepsLeft(at geo.Point) bool {
	c := cellOf(at)
	left, known := p.verdicts[c]
	if !known {
		left = p.count(c) > 0
		p.verdicts[c] = left
	}
	return left
}

// count returns the turns in the smallest neighbourhood of a cell that has a clear lead. One
// roundabout may be drawn backwards, so it decides only if there are no more nearby.
func (p *poll) count(c cell) (turns float64) {
	const clearLead, anyLead = 2.5, 0.25
	for ; c.level < levels; c = c.parent() {
		turns = 0
		for i := range int32(9) {
			turns += p.turns[cell{c.level, c.x + i%3 - 1, c.y + i/3 - 1}]
		}
		if lead := math.Abs(turns); lead > clearLead || lead > anyLead && c.level >= nearbyLevels-1 {
			return turns
		}
	}
	return 0
}
