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

// roundBands returns a few even bands that hold all but the farthest hundredth of the roads in reach.
func roundBands(ctx context.Context, t *table.Table, sources []table.Place, inbound bool) (bands, error) {
	const most = 8
	distances := []bfs.Distance{1}
	opts := table.SpreadOptions{Within: t.Space().Within(math.Inf(1)), Inbound: inbound}
	err := t.Spread(ctx, sources, opts, func(r table.ReachedRoad) { distances = append(distances, r.Far) })
	slices.Sort(distances)
	farthest := max(distances[len(distances)-1-len(distances)/100], 1)

	b := newBands(t.Space(), nil)
	tenth := b.perUnit / 10
	step := roundSteps(int64((farthest-1)/tenth+1), most-1)[1]
	for limit := bfs.Distance(0); limit < farthest; {
		limit += bfs.Distance(step) * tenth
		b.limits = append(b.limits, limit)
	}
	return b, err
}

// colour returns that of a band's roads. The palest yellow would not show on white.
func (b bands) colour(band int) color.RGBA {
	return viridis(0.92 * float64(band) / float64(max(len(b.limits)-1, 2)))
}

// tint returns the colour of a band's land.
func (b bands) tint(band int) color.RGBA {
	pale := func(channel uint8) uint8 { return 0xff - uint8(0.4*float64(0xff-channel)) }
	c := b.colour(band)
	return color.RGBA{pale(c.R), pale(c.G), pale(c.B), 0xff}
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
