package plot

import (
	"image/color"
	"math"
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/answer"
)

var (
	ink   = color.RGBA{0x22, 0x22, 0x22, 0xff}
	white = color.RGBA{0xff, 0xff, 0xff, 0xff}
	grey  = color.RGBA{0xd9, 0xd9, 0xd9, 0xff}
	red   = color.RGBA{0xe8, 0x38, 0x2f, 0xff}
)

// A scale gives distances their colours. It is logarithmic if they are long,
// except on maps and graphs with costs, where they spread evenly: in the classic table a few
// moves by doubling would vanish beside 100,000 steps.
type scale struct {
	space            *bfs.Space
	largest          int64 // in the units of a Distance
	log, unreachable bool
}

// newScale rounds the top of the scale up to two figures, since the largest
// distance in a sample need not be the table's.
func newScale(space *bfs.Space, rows ...[]bfs.Distance) scale {
	s := scale{space: space, largest: 1}
	for _, row := range rows {
		s.largest = max(s.largest, int64(slices.Max(row)))
		s.unreachable = s.unreachable || slices.Contains(row, bfs.Unreachable)
	}
	_, _, isMap := space.Map()
	s.log = s.largest > 100 && !isMap && (!space.IsGraph() || !space.Weighted())
	unit := int64(1)
	for s.largest/unit >= 100 {
		unit *= 10
	}
	s.largest = (s.largest + unit - 1) / unit * unit
	return s
}

func (s scale) title() string {
	if s.log {
		return "distance (log scale)"
	}
	return s.space.Measure().Name
}

// position returns where a distance lies, from 0 to 1.
func (s scale) position(d int64) float64 {
	if s.log {
		return math.Log1p(float64(d)) / math.Log1p(float64(s.largest))
	}
	return float64(d) / float64(s.largest)
}

func (s scale) of(d bfs.Distance) color.RGBA {
	switch d {
	case answer.Blocked:
		return ink
	case bfs.Unreachable:
		return grey
	}
	return viridis(s.position(int64(d)))
}

func (s scale) ticks(room int) []int64 {
	if !s.log {
		return roundSteps(s.largest, room)
	}
	ticks := []int64{0}
	for d := int64(1); s.position(d) < 0.97; d *= 10 {
		ticks = append(ticks, d)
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
