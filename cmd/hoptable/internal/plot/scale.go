package plot

import (
	"image/color"
	"math"

	"example.com/hoptable/bfs"
)

var (
	ink  = color.RGBA{0x22, 0x22, 0x22, 0xff}
	grey = color.RGBA{0xd9, 0xd9, 0xd9, 0xff}
)

// A scale gives distances their colours. It is logarithmic if they are long:
// in the classic table a few moves by doubling would vanish beside 100,000 steps.
type scale struct {
	largest bfs.Distance
	log     bool
}

// newScale rounds the top of the scale up to two figures, since the largest
// distance in a sample need not be the table's.
func newScale(largest bfs.Distance) scale {
	unit := bfs.Distance(1)
	for largest/unit >= 100 {
		unit *= 10
	}
	return scale{max((largest+unit-1)/unit*unit, 1), largest > 100}
}

// position returns where a distance lies, from 0 to 1.
func (s scale) position(d bfs.Distance) float64 {
	if s.log {
		return math.Log1p(float64(d)) / math.Log1p(float64(s.largest))
	}
	return float64(d) / float64(s.largest)
}

func (s scale) of(d bfs.Distance) color.RGBA {
	if d < 0 {
		return grey
	}
	return viridis(s.position(d))
}

func (s scale) ticks() []bfs.Distance {
	var ticks []bfs.Distance
	if !s.log {
		for _, d := range roundSteps(int(s.largest)) {
			ticks = append(ticks, bfs.Distance(d))
		}
		return ticks
	}
	ticks = append(ticks, 0)
	for d := int64(1); s.position(bfs.Distance(d)) < 0.97 && d < bfs.MaxStates; d *= 10 {
		ticks = append(ticks, bfs.Distance(d))
	}
	return append(ticks, s.largest)
}

// viridisStops are evenly spaced colours of viridis, the perceptually uniform
// palette by Stéfan van der Walt and Nathaniel Smith (CC0).
var viridisStops = [...][3]float64{
	{68, 1, 84}, {71, 45, 123}, {59, 82, 139}, {44, 114, 142}, {33, 145, 140},
	{40, 174, 128}, {94, 201, 98}, {173, 220, 48}, {253, 231, 37},
}

// viridis returns the colour at a position from 0 to 1.
func viridis(position float64) color.RGBA {
	at := position * float64(len(viridisStops)-1)
	i := min(int(at), len(viridisStops)-2)
	mix := func(channel int) uint8 {
		from, to := viridisStops[i][channel], viridisStops[i+1][channel]
		return uint8(math.Round(from + (to-from)*(at-float64(i))))
	}
	return color.RGBA{mix(0), mix(1), mix(2), 0xff}
}
