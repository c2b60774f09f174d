package roads

import "example.com/hoptable/internal/geo"

// mostMisplaced is how many seconds a point inside a stretch may gain or lose because the
// stretch spreads the time of its changed segments evenly. To cut it at every change of
// speed would make a junction of every node in a file of traffic.
const mostMisplaced = 15

// cutAtChanges makes junctions inside a stretch where a closure begins or ends, and where
// speeds differ too much to be spread. The second is Douglas and Peucker's method, on the
// curve of time against distance.
func (x *extract) cutAtChanges(w *way, first, last int32, isJunction []bool) {
	if last-first < 2 || !anyChange(x.changed[first:last]) {
		return
	}
	cut := x.endOfClosure(first, last)
	if cut == last {
		cut = x.worstPlaced(w, first, last)
	}
	if cut < last {
		isJunction[x.nodes[cut]] = true
		x.cutAtChanges(w, first, cut, isJunction)
		x.cutAtChanges(w, cut, last, isJunction)
	}
}

// endOfClosure returns the first node between two at which a side closes or opens, or last.
func (x *extract) endOfClosure(first, last int32) int32 {
	for i := first + 1; i < last; i++ {
		for side := range 2 {
			if (x.changed[i][side] == closure) != (x.changed[first][side] == closure) {
				return i
			}
		}
	}
	return last
}

// worstPlaced returns the node between two whose time is furthest off if the speed is
// taken to be even, or last if none is too far.
func (x *extract) worstPlaced(w *way, first, last int32) (node int32) {
	node, worst := last, float64(mostMisplaced)
	for side, kmh := range w.street.Speeds {
		if kmh == 0 {
			continue
		}
		seconds, metres := x.travel(first, last, side, kmh)
		ahead := 0.0
		for i := first + 1; i < last; i++ {
			segmentSeconds, segmentMetres := x.travel(i-1, i, side, kmh)
			ahead += segmentSeconds - seconds*segmentMetres/metres
			if off := max(ahead, -ahead); off > worst {
				node, worst = i, off
			}
		}
	}
	return node
}

func (x *extract) measureSegments(w *way) {
	for i := w.first; i < w.last-1; i++ {
		if from, to, ok := x.segment(i); ok {
			x.lengths[i] = float32(geo.Distance(from, to))
		}
	}
}

// travel returns the measures of one side of a way between two of its nodes, with the changes.
func (x *extract) travel(first, last int32, side int, kmh float32) (seconds, metres float64) {
	for i := first; i < last; i++ {
		length := float64(x.lengths[i])
		seconds += length * 3.6 / x.changed[i][side].or(kmh)
		metres += length
	}
	return seconds, metres
}
