package space

import (
	"context"

	"example.com/hoptable/internal/counting"
	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/pipeline"
)

// chunkLen is how many places a job takes at a time.
const chunkLen = 1 << 12

// inChunks shares out a list among the jobs. It tells work the number of each chunk.
func inChunks(ctx context.Context, jobs int, list []int32, work func(number int, chunk []int32) error) error {
	return pipeline.For(ctx, jobs, (len(list)+chunkLen-1)/chunkLen, func(_, number int) error {
		return work(number, list[number*chunkLen:min((number+1)*chunkLen, len(list))])
	})
}

// byNeighbourhood returns the numbers 0 to n-1 in the order in which those states are
// quickest to visit, since points that lie close together need the same roads. For states
// that are no points, one order is as good as another.
func byNeighbourhood(n int, state func(i int) State) []int32 {
	groups := min(n, geo.Neighbourhoods)
	return counting.Order(n, groups, func(i int) int { return geo.Point(state(i)).Neighbourhood() % groups })
}

// LocateAll is [Space.Locate] for a list, in parallel. With an error it returns the index of
// the first state that fails.
func (s *Space) LocateAll(ctx context.Context, jobs int, states []State, l geo.Landing) ([]Place, int, error) {
	places := make([]Place, len(states))
	if roads := s.Roads(); roads != nil {
		order := byNeighbourhood(len(states), func(i int) State { return states[i] })
		err := inChunks(ctx, jobs, order, func(_ int, chunk []int32) (err error) {
			for k := 0; k < len(chunk) && err == nil; k++ {
				places[chunk[k]], err = roads.Locate(states[chunk[k]], l)
			}
			return err
		})
		if err == nil || ctx.Err() != nil {
			return places, 0, err
		}
	}
	for i, x := range states { // in order, so that the error is the first
		var err error
		places[i], err = s.Locate(x, l)
		if err != nil {
			return nil, i, err
		}
	}
	return places, 0, nil
}

// Joined are places with their ends in one direction.
type Joined struct {
	Places     []Place
	Ends       graph.Places
	Vicinities []Vicinity // nil if the states are simply nodes
}

// Join finds the ends of some places, in parallel.
func (s *Space) Join(ctx context.Context, jobs int, places []Place, dir graph.Direction) (*Joined, error) {
	j := &Joined{Places: places, Ends: graph.Places{Last: make([]int32, len(places))}}
	if s.Sites == nil {
		return j, s.joinNodes(j, dir)
	}
	// Each chunk gathers its ends by neighbourhood, and counts them. They then move to
	// where the order of the places puts them.
	j.Vicinities = make([]Vicinity, len(places))
	order := byNeighbourhood(len(places), func(i int) State { return places[i].state })
	gathered := make([][]graph.End, len(places)/chunkLen+1)
	err := inChunks(ctx, jobs, order, func(number int, chunk []int32) (err error) {
		ends := make([]graph.End, 0, 4*len(chunk))
		for _, i := range chunk {
			before := len(ends)
			ends, j.Vicinities[i], err = s.Ends(ends, places[i], dir)
			if err != nil {
				return err
			}
			j.Ends.Last[i] = int32(len(ends) - before)
		}
		gathered[number] = ends
		return nil
	})
	if err != nil {
		return nil, err
	}
	var total int32
	for i, count := range j.Ends.Last {
		total += count
		j.Ends.Last[i] = total
	}
	j.Ends.Ends = make([]graph.End, total)
	return j, inChunks(ctx, jobs, order, func(number int, chunk []int32) error {
		ends := gathered[number]
		for _, i := range chunk {
			ends = ends[copy(j.Ends.At(int(i)), ends):]
		}
		return nil
	})
}

// joinNodes gives each place its one end.
func (s *Space) joinNodes(j *Joined, dir graph.Direction) (err error) {
	j.Ends.Ends = make([]graph.End, 0, len(j.Places))
	for i := 0; i < len(j.Places) && err == nil; i++ {
		j.Ends.Ends, _, err = s.Ends(j.Ends.Ends, j.Places[i], dir)
		j.Ends.Last[i] = int32(i + 1)
	}
	return err
}
