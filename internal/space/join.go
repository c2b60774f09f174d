package space

import (
	"context"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/pipeline"
)

// Joined are places with their ends in one direction.
type Joined struct {
	Places     []Place
	Ends       graph.Places
	Vicinities []Vicinity // nil if the states are simply nodes
}

func (s *Space) newJoined(places []Place) *Joined {
	j := &Joined{Places: places, Ends: graph.Places{Last: make([]int32, len(places))}}
	if s.Sites != nil {
		j.Vicinities = make([]Vicinity, len(places))
	}
	return j
}

// Join finds the ends by which trips leave some places, and those by which they arrive at
// others. It takes both lists at once, so that each page of roads is needed only once.
func (s *Space) Join(ctx context.Context, jobs int, sources, targets []Place) (from, to *Joined, err error) {
	j := &joining{s, [2]*Joined{graph.Forward: s.newJoined(sources), graph.Backward: s.newJoined(targets)}}
	if s.Roads() == nil {
		err = j.joinInOrder()
	} else {
		err = j.joinByPage(ctx, jobs)
	}
	return j.lists[graph.Forward], j.lists[graph.Backward], err
}

// joining is two lists that are being joined. An item is an index into both, end to end.
type joining struct {
	space *Space
	lists [2]*Joined // by direction
}

func (j *joining) item(item int32) (list *Joined, i int, dir graph.Direction) {
	if sources := len(j.lists[graph.Forward].Places); int(item) >= sources {
		return j.lists[graph.Backward], int(item) - sources, graph.Backward
	}
	return j.lists[graph.Forward], int(item), graph.Forward
}

func (j *joining) joinInOrder() (err error) {
	for dir, list := range j.lists {
		list.Ends.Ends = make([]graph.End, 0, len(list.Places))
		for i, place := range list.Places {
			var vicinity Vicinity
			list.Ends.Ends, vicinity, err = j.space.Ends(list.Ends.Ends, place, graph.Direction(dir))
			if err != nil {
				return err
			}
			list.Ends.Last[i] = int32(len(list.Ends.Ends))
			if list.Vicinities != nil {
				list.Vicinities[i] = vicinity
			}
		}
	}
	return nil
}

// joinByPage gathers and counts the ends in the order of the roads. They then move to where
// the order of the places puts them.
func (j *joining) joinByPage(ctx context.Context, jobs int) error {
	items, pages := len(j.lists[0].Places)+len(j.lists[1].Places), j.space.Roads().Network.Pages()
	if items <= 4*leastChunk {
		return j.joinInOrder()
	}
	runs := chunks(inOrder(items, pages, func(item int) int {
		list, i, _ := j.item(int32(item))
		return min(list.Places[i].road.Page(), pages-1) // it may be another network's
	}))
	gathered := make([][]graph.End, len(runs))
	err := pipeline.For(ctx, jobs, len(runs), func(_, run int) (err error) {
		gathered[run], err = j.gather(runs[run])
		return err
	})
	if err != nil {
		return err
	}
	for _, list := range j.lists {
		var total int32
		for i, count := range list.Ends.Last {
			total += count
			list.Ends.Last[i] = total
		}
		list.Ends.Ends = make([]graph.End, total)
	}
	return pipeline.For(ctx, jobs, len(runs), func(_, run int) error {
		ends := gathered[run]
		for _, item := range runs[run] {
			list, i, _ := j.item(item)
			ends = ends[copy(list.Ends.At(i), ends):]
		}
		return nil
	})
}

// gather returns the ends of some items, and leaves the count of each in its list.
func (j *joining) gather(items []int32) (ends []graph.End, err error) {
	places := make([]Place, len(items)) // in a loop of their own, the cache misses overlap
	for k, item := range items {
		list, i, _ := j.item(item)
		places[k] = list.Places[i]
	}
	ends = make([]graph.End, 0, 3*len(items))
	for k, item := range items {
		list, i, dir := j.item(item)
		before := len(ends)
		ends, list.Vicinities[i], err = j.space.Ends(ends, places[k], dir)
		if err != nil {
			return nil, err
		}
		list.Ends.Last[i] = int32(len(ends) - before)
	}
	return ends, nil
}
