package bfs

import (
	"context"
	"math/big"

	"example.com/hoptable/internal/space"
)

// A Tree answers questions about the shortest paths from one source. It walks back
// from the target along falling distances, so it gives the same path wherever the
// distances came from. It is safe for concurrent use.
type Tree space.Sealed[space.Tree]

// Search searches the whole space from source.
func (s *Space) Search(source State) (*Tree, error) {
	tree, err := s.inner().Search(context.Background(), source)
	return space.Seal[Tree](tree), err
}

// Route returns the shortest paths from the source to target.
func (t *Tree) Route(target State) (*Route, error) {
	tree := space.Open(t)
	to, err := tree.Space.Place(target)
	if err != nil {
		return nil, err
	}
	r, err := tree.Route(to)
	return space.Seal[Route](r), err
}

// Distance returns the distance from the source to target.
func (t *Tree) Distance(target State) (Distance, error) {
	r, err := t.Route(target)
	if err != nil {
		return Unreachable, err
	}
	return r.Distance(), nil
}

// Path is [Route.Path] for the route to target.
func (t *Tree) Path(target State) ([]State, error) {
	r, err := t.Route(target)
	if err != nil {
		return nil, err
	}
	return r.Path()
}

// Count is [Route.Count] for the route to target.
func (t *Tree) Count(target State) (*big.Int, error) {
	r, err := t.Route(target)
	if err != nil {
		return nil, err
	}
	return r.Count()
}

// A Route is the shortest paths of one pair. With a second measure, they are those that
// also have the least of that. They are the same however the route was found.
type Route space.Sealed[space.Route]

// Distance returns the length of the paths, or [Unreachable].
func (r *Route) Distance() Distance { return space.Open(r).Measures[0] }

// Along returns their second measure, if the space has one.
func (r *Route) Along() Distance { return space.Open(r).Measures[1] }

// Path returns the states of one path, from the source to the target, or nil if there is
// none. Seen from the target, it takes as few free moves as it can before each paid one,
// and of equal choices the lowest state.
func (r *Route) Path() ([]State, error) { return space.Open(r).Path() }

// Count returns the number of shortest move sequences. Two moves between the same states,
// as 1+1 and 1*2, count as two.
func (r *Route) Count() (*big.Int, error) { return space.Open(r).Count() }

// Next returns the state after the source. That is the source itself at the target, or if
// there is no way. Of equal choices it takes the lowest, and as few free moves as it can,
// so asking again from each answer always arrives.
func (r *Route) Next() (State, error) { return space.Open(r).Next() }
