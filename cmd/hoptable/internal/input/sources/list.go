package sources

import (
	"math/big"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/input/points"
	"example.com/hoptable/internal/records"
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
	// File, unless nil, is that of the points. Those without an error are the list's.
	File *points.File
	// Others, unless nil, are the cells that an answer keeps of each point's row.
	Others []records.SparseRow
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
	return List{States: states, Names: l.names, Places: l.places, Values: values, File: l.file}, err
}

// Part returns part i, from 1, of n nearly equal runs of the states. It has no values and no file.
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
	if l.Others != nil {
		part.Others = l.Others[first:end]
	}
	return part
}
