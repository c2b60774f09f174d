package plot

import (
	"context"
	"image/color"
	"math"
	"slices"
	"strconv"

	"example.com/hoptable/bfs"
	"example.com/hoptable/table"
)

// bands are the limits of a picture's isochrones, which rise.
type bands struct {
	limits  []bfs.Distance
	unit    string
	perUnit bfs.Distance
}

// newBands returns those of some limits. They are told in minutes, or else in metres.
func newBands(space *bfs.Space, limits []bfs.Distance) bands {
	b := bands{slices.Compact(slices.Sorted(slices.Values(limits))), "metres", space.Within(1)}
	if space.Measure().Name == "seconds" {
		b.unit, b.perUnit = "minutes", space.Within(60)
	}
	return b
}

// roundBands returns a few even bands. The farthest hundredth of the roads in reach may lie beyond them.
func roundBands(ctx context.Context, t *table.Table, sources []table.Place, inbound bool) (bands, error) {
	const most = 8
	distances := []bfs.Distance{1}
	opts := table.SpreadOptions{Within: t.Space().Within(math.Inf(1)), Inbound: inbound}
	err := t.Spread(ctx, sources, opts, func(r table.ReachedRoad) { distances = append(distances, max(r.Far, 1)) })
	slices.Sort(distances)
	last := len(distances) - 1

	b := newBands(t.Space(), nil)
	tenth := b.perUnit / 10
	step := tenth * bfs.Distance(roundSteps(int64((distances[last-last/100]-1)/tenth+1), most-1)[1])
	for limit := step; limit-step < distances[last] && len(b.limits) < most; limit += step {
		b.limits = append(b.limits, limit)
	}
	return b, err
}

// colour returns that of a band's roads, which is dark enough to show on its land.
func (b bands) colour(band int) color.RGBA { return b.mix(band, ink, 0.25) }

// tint returns the colour of a band's land.
func (b bands) tint(band int) color.RGBA { return b.mix(band, white, 0.6) }

// mix returns a band's place in the palette, with some share of another colour.
func (b bands) mix(band int, other color.RGBA, share float64) color.RGBA {
	own := viridis(float64(band) / float64(max(len(b.limits)-1, 2)))
	mix := func(a, b uint8) uint8 { return uint8(math.Round((1-share)*float64(a) + share*float64(b))) }
	return color.RGBA{mix(own.R, other.R), mix(own.G, other.G), mix(own.B, other.B), 0xff}
}

// drawBands draws a legend with a box for each band, and as many of their limits as there is room for.
func (f *figure) drawBands(b bands) {
	x, widest := f.width+barGap, 0.0
	height := min(f.height/float64(len(b.limits)), 60)
	bottom := (f.height + height*float64(len(b.limits))) / 2
	label := func(y float64, d bfs.Distance) {
		f.fill(x+barWidth, y, tickSize, 1, ink)
		text := strconv.FormatFloat(math.Round(100*float64(d)/float64(b.perUnit))/100, 'f', -1, 64)
		widest = max(widest, f.text(x+barWidth+tickSize+4, y, start, shorten(text, 8)))
	}
	label(bottom, 0)
	for band, limit := range b.limits {
		y := bottom - float64(band+1)*height
		f.fill(x, y, barWidth, math.Ceil(height), b.tint(band))
		f.fill(x+barWidth/2, y, barWidth/2, math.Ceil(height), b.colour(band))
		if every := int(1.5*fontSize/height) + 1; (band+1)%every == 0 {
			label(y, limit)
		}
	}
	f.verticalText(min(x+barWidth+widest+32, f.width+right-10), b.unit)
}
