package bfs

import (
	"math"

	"example.com/hoptable/internal/geo"
)

// A Segment is the straight line between two points of a route's path that follow each other.
type Segment struct {
	Seconds, Metres Distance // in tenths
	Speed           float64  // in km/h: the average of its stretch, with signals and the turn into it
}

// Segments shares the seconds and metres of consecutive stretches among the segments of their
// shapes, by length, so that the sums stay the same. Stretches that all lie on one point have one segment.
func Segments(stretches []Stretch) (segments []Segment) {
	for _, s := range withoutStanding(stretches) {
		if s.stands() {
			return []Segment{{Seconds: s.Seconds, Metres: s.Metres}}
		}
		segments = s.appendSegments(segments)
	}
	return segments
}

// appendSegments rounds the sums so far, and not each segment, so that the segments add up.
func (s *Stretch) appendSegments(segments []Segment) []Segment {
	upTo := make([]float64, len(s.Shape)) // the metres to each point
	for i := 1; i < len(upTo); i++ {
		const least = 1e-6 // since two points at a pole, or on the 180th meridian, can be the same
		upTo[i] = upTo[i-1] + max(metresBetween(s.Shape[i-1], s.Shape[i]), least)
	}
	share := func(all Distance, point int) Distance {
		return Distance(math.Round(float64(all) * upTo[point] / upTo[len(upTo)-1]))
	}
	speed := s.Speed
	if s.Seconds > 0 {
		speed = 3.6 * float64(s.Metres) / float64(s.Seconds)
	}
	for i := 1; i < len(upTo); i++ {
		seconds := share(s.Seconds, i) - share(s.Seconds, i-1)
		metres := share(s.Metres, i) - share(s.Metres, i-1)
		segments = append(segments, Segment{seconds, metres, speed})
	}
	return segments
}

func metresBetween(a, b State) float64 { return geo.Distance(geo.Point(a), geo.Point(b)) }
