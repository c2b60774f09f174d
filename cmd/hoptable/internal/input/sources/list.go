package sources

import (
	"math/big"

	"example.com/hoptable/bfs"
	"example.com/hoptable/table"
)

// A List is the states that a spec chooses, in their order.
type List struct {
	States []bfs.State // nil for all
	// Names, unless nil, are the user's own for points, and stand for them in every output.
	Names []string
	// Places, unless nil, are where the points have landed.
	Places []table.Place
	// Values has the numbers of each column of [Options.Sum].
	Values [][]*big.Rat
}

// Read lists what a spec chooses, with any repeats.
func Read(space *bfs.Space, spec string, opts Options) (List, error) {
	l, err := choose(space, spec, opts)
	if err != nil {
		return List{}, err
	}
	states, err := States(space, l.spans, true)
	if err != nil {
		return List{}, err
	}
	values, err := l.values()
	return List{states, l.names, l.places, values}, err
}

// Part returns part i, from 1, of n nearly equal runs of the states. It has no values.
func (l List) Part(i, n int) List {
	size := int64(len(l.States))
	first, end := size*int64(i-1)/int64(n), size*int64(i)/int64(n)
	part := List{States: l.States[first:end]}
	if l.Names != nil {
		part.Names = l.Names[first:end]
	}
	if l.Places != nil {
		part.Places = l.Places[first:end]
	}
	return part
}
