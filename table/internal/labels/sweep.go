package labels

import (
	"context"
	"math"

	"example.com/hoptable/internal/counting"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/internal/simd"
	"example.com/hoptable/table/internal/container"
)

// A sweep answers trips in a partial table, and decodes each page about once whatever the
// cache holds. It first finds the access nodes of the targets, in the order of their pages.
// It then does so for the sources, and needs only top labels to meet a target that is not close.
type sweep struct {
	*Table
	starts, goals *graph.Places // the sources and targets, whose nodes are positions
	trips         []int32       // indexes of those, in the order of the targets' pages
	out           []graph.Weight

	groupSize int
	corridors bool    // the trips are enough for some to pay
	arrivals  []group // of the targets, in the order of trips
}

// A group is what a sweep keeps of some neighbouring places.
type group struct {
	access simd.Label[uint64] // the lists of all
	places []accessList

	// These are only for corridors.
	nodes int    // how many access nodes differ
	hubs  topSet // of their labels
}

const (
	usualAccess = 16                  // a little above the access nodes of a point on roads
	placeBytes  = 48 + 12*usualAccess // what a group keeps of such a point
)

func (s *sweep) run(ctx context.Context) error {
	s.chooseGroups()
	if len(s.trips) < chunkSize || !s.corridors && !s.tight { // two passes would save nothing
		return s.oneByOne(ctx)
	}
	if bytes := int64(len(s.trips)) * placeBytes; s.tight && s.file.Cache.Reserve(bytes) {
		defer s.file.Cache.Unreserve(bytes)
	}
	s.arrivals = make([]group, container.CeilDiv(len(s.trips), s.groupSize))
	err := s.eachGroup(ctx, s.trips, func(w *sweeper, number int, trips []int32) error {
		return w.fill(&s.arrivals[number], s.targets, s.goals, trips)
	})
	if err != nil {
		return err
	}
	return s.eachGroup(ctx, s.pageOrder(s.starts, s.trips), func(w *sweeper, _ int, members []int32) error {
		return w.answer(members)
	})
}

func (s *sweep) oneByOne(ctx context.Context) error {
	return s.inChunks(ctx, len(s.trips), func(first, end int) error {
		m := s.meeting()
		defer m.release()
		for _, i := range s.trips[first:end] {
			d, err := m.trip(s.starts.At(int(i)), s.goals.At(int(i)))
			if err != nil {
				return err
			}
			s.out[i] = weightOf(d, far[uint64]())
		}
		return nil
	})
}

// chooseGroups sets their size. Small groups have narrow corridors, but more of them to lay out.
func (s *sweep) chooseGroups() {
	const leastGroups, leastTrips = 16, 100 // for corridors, and in one
	trips := len(s.trips)
	groups := min(3*trips/2/max(len(s.topNodes), 1), int(math.Sqrt(float64(trips/leastTrips))))
	s.groupSize = chunkSize
	if !simd.Vectors() || !s.hasTop || groups < leastGroups {
		return
	}
	if longest := max(s.longestFrom(s.starts.Ends), s.longestFrom(s.goals.Ends)); longest < simd.NoDistance/2 {
		s.corridors, s.groupSize = true, container.CeilDiv(trips, groups)
	}
}

// eachGroup cuts a list with an item for each trip into groups, and divides those among the jobs.
func (s *sweep) eachGroup(ctx context.Context, items []int32, work func(*sweeper, int, []int32) error) error {
	sweepers := make([]sweeper, pipeline.Jobs(s.opts.Jobs))
	return pipeline.For(ctx, len(sweepers), len(s.arrivals), func(job, number int) error {
		w := &sweepers[job]
		w.sweep, w.corridor.Table, w.meeting = s, s.Table, s.meeting()
		defer w.meeting.release()
		return work(w, number, items[number*s.groupSize:min((number+1)*s.groupSize, len(items))])
	})
}

// A sweeper is the scratch space of one job.
type sweeper struct {
	*sweep
	meeting  *meeting
	finder   accessFinder
	corridor corridor
	picked   graph.Places

	leaving group   // of some sources
	indexes []int32 // of their trips
	fetched []accessList
	_       [64]byte // keeps jobs off each other's cache lines
}

// fill makes a group of the places that have some indexes.
func (w *sweeper) fill(g *group, s side, places *graph.Places, indexes []int32) error {
	if cap(g.places) < len(indexes) {
		n := usualAccess * len(indexes)
		g.access = simd.Label[uint64]{Hubs: make([]uint32, 0, n), Distances: make([]uint64, 0, n)}
		g.places = make([]accessList, 0, len(indexes))
	}
	nodes, distances := g.access.Hubs[:0], g.access.Distances[:0]
	g.places, w.picked = g.places[:0], pick(w.picked, places, indexes)
	w.finder.turnTo(w.Table, s)
	for i := range indexes {
		list, err := w.finder.find(w.picked.At(i))
		if err != nil {
			return err
		}
		found := list.in(&w.finder.lists)
		list.start = int32(len(nodes))
		nodes, distances = append(nodes, found.Hubs...), append(distances, found.Distances...)
		list.end = int32(len(nodes))
		g.places = append(g.places, list)
	}
	g.access = simd.Label[uint64]{Hubs: nodes, Distances: distances}
	if !w.corridors {
		return nil
	}
	return w.findHubs(g, s)
}

func (w *sweeper) findHubs(g *group, s side) error {
	set := w.newTopSet()
	set.add(g.access.Hubs)
	nodes := set.appendCommon(nil, set)
	g.nodes, g.hubs = len(nodes), w.newTopSet()
	for _, index := range nodes {
		hubs, _, err := w.topLabel(s, index)
		if err != nil {
			return err
		}
		g.hubs.add(hubs)
	}
	return nil
}

// answer takes the members of a group of sources, which are indexes of the sweep's trips.
func (w *sweeper) answer(members []int32) error {
	w.indexes = w.indexes[:0]
	for _, k := range members {
		w.indexes = append(w.indexes, w.trips[k])
	}
	if err := w.fill(&w.leaving, from, w.starts, w.indexes); err != nil {
		return err
	}
	groupOf := func(i int) int { return int(members[i]) / w.groupSize }
	for order := counting.Order(len(members), len(w.arrivals), groupOf); len(order) > 0; {
		number := groupOf(int(order[0]))
		arriving := &w.arrivals[number]
		// The targets lie all over memory. Fetched in one go, their misses overlap.
		w.fetched = w.fetched[:0]
		for _, i := range order {
			within := int(members[i]) - number*w.groupSize
			if within >= w.groupSize {
				break
			}
			w.fetched = append(w.fetched, arriving.places[within])
		}
		if err := w.meet(order[:len(w.fetched)], arriving); err != nil {
			return err
		}
		order = order[len(w.fetched):]
	}
	return nil
}

// meet answers for some places of the leaving group, whose targets were fetched from another.
func (w *sweeper) meet(sources []int32, arriving *group) (err error) {
	const ahead = 2
	leaving, atTop := &w.leaving, w.meeting.meetAtTop
	if w.openCorridor(arriving, len(sources)) {
		atTop = w.corridor.meet
	}
	for k, i := range sources {
		if next := k + ahead; next < len(sources) {
			source, target := &leaving.places[sources[next]], &w.fetched[next]
			simd.Warm([]simd.Label[uint64]{source.in(&leaving.access), target.in(&arriving.access)})
		}
		source, target, trip := &leaving.places[i], &w.fetched[k], int(w.indexes[i])
		var d uint64
		if source.regions.overlap(&target.regions) {
			d, err = w.meeting.trip(w.picked.At(int(i)), w.goals.At(trip))
		} else {
			d, err = atTop(source.in(&leaving.access), target.in(&arriving.access))
		}
		if err != nil {
			return err
		}
		w.out[trip] = weightOf(d, far[uint64]())
	}
	return nil
}

// openCorridor reports whether one pays for that many trips. Its rows must each be used a few
// times, and not be much wider than a label is long.
func (w *sweeper) openCorridor(arriving *group, trips int) bool {
	if !w.corridors || usualAccess*trips < w.leaving.nodes+arriving.nodes {
		return false
	}
	w.corridor.open(w.leaving.hubs, arriving.hubs)
	labelBytes := w.top.bytes / int64(len(w.sides)*w.top.nodes)
	return 8*int64(w.corridor.width) <= 3*labelBytes
}
