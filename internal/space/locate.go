package space

import (
	"context"
	"errors"
	"slices"
	"sync"

	"example.com/hoptable/internal/counting"
	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/pipeline"
)

// fewPlaces are too few to be worth sorting.
const fewPlaces = 256

// leastChunk is the fewest places that are worth handing to another job.
const leastChunk = 8

// chunks cuts a list into runs for the jobs. They are long, so that a run has the roads
// that it needs to itself, but many enough for the jobs to finish together.
func chunks(list []int32) [][]int32 {
	return slices.Collect(slices.Chunk(list, min(max(len(list)/32, leastChunk), 1<<14)))
}

// inOrder returns the numbers 0 to n-1, sorted by a key below keys unless they are few.
func inOrder(n, keys int, key func(i int) int) []int32 {
	if n <= fewPlaces {
		keys, key = 1, func(int) int { return 0 }
	}
	return counting.Order(n, keys, key)
}

// byNeighbourhood returns the indexes of some points, with those of each neighbourhood
// together, row by row. It is a radix sort.
func byNeighbourhood(points []State) []int32 {
	const keys = 1 << 15
	column := func(i int) int { return geo.Point(points[i]).Neighbourhood().Column }
	byColumn := inOrder(len(points), keys, column)
	row := func(k int) int { return geo.Point(points[byColumn[k]]).Neighbourhood().Row }
	order := inOrder(len(points), keys, row)
	for i, k := range order {
		order[i] = byColumn[k]
	}
	return order
}

// An Unknown is a state of a list that could not be located.
type Unknown struct {
	Index int
	Err   error // wraps ErrState
}

// Landings gives the landing of each state of a list, by its index. It is called from any goroutine.
type Landings func(i int) geo.Landing

// Alike returns the same landing for all.
func Alike(landing geo.Landing) Landings { return func(int) geo.Landing { return landing } }

// LocateAll is [Space.Locate] for a list, in parallel. It leaves the places of unknown
// states zero, and lists those in order.
func (s *Space) LocateAll(ctx context.Context, jobs int, states []State, l Landings) ([]Place, []Unknown, error) {
	b := &locating{landing: l, states: states, places: make([]Place, len(states))}
	roads := s.Roads()
	if roads == nil {
		for i, x := range states {
			place, err := s.Locate(x, l(i))
			_ = b.set(i, place, err) // any error is one of an unknown state
		}
		return b.places, b.unknown, nil
	}
	runs := chunks(byNeighbourhood(states))
	locators := make([]*geo.Locator, min(pipeline.Jobs(jobs), len(runs)))
	err := pipeline.For(ctx, jobs, len(runs), func(job, run int) error {
		if locators[job] == nil {
			locators[job] = roads.Network.NewLocator()
		}
		return b.locatePoints(roads, locators[job], runs[run])
	})
	slices.SortFunc(b.unknown, func(a, b Unknown) int { return a.Index - b.Index })
	return b.places, b.unknown, err
}

// locating is a list that is being located.
type locating struct {
	landing Landings
	states  []State
	places  []Place

	mu      sync.Mutex
	unknown []Unknown
}

// set keeps what became of a state, and returns any error that is not about that one alone.
func (b *locating) set(i int, place Place, err error) error {
	if err == nil {
		b.places[i] = place
	}
	if err == nil || !errors.Is(err, ErrState) {
		return err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.unknown = append(b.unknown, Unknown{i, err})
	return nil
}

// locatePoints locates the points with some indexes, a neighbourhood at a time.
func (b *locating) locatePoints(roads *Roads, locator *geo.Locator, indexes []int32) error {
	points := make([]geo.Point, len(indexes)) // in a loop of their own, the cache misses overlap
	for k, i := range indexes {
		points[k] = geo.Point(b.states[i])
	}
	for first, end := 0, 0; first < len(points); first = end {
		here := points[first].Neighbourhood()
		for end < len(points) && points[end].Neighbourhood() == here {
			end++
		}
		locator.Expect(here, end-first)
		for k := first; k < end; k++ {
			i := int(indexes[k])
			place, err := roads.locate(locator, State(points[k]), b.landing(i))
			if err := b.set(i, place, err); err != nil {
				return err
			}
		}
	}
	return nil
}
