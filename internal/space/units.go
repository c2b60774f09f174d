package space

import (
	"slices"

	"example.com/hoptable/internal/graph"
)

// MaxDecimals is the most decimals that a measure can keep.
const MaxDecimals = 300

// FirstMeasure is the name of a first measure that has no better one.
const FirstMeasure = "distance"

// A Measure is one thing that is added up along a route, as a whole number of its
// last decimal.
type Measure struct {
	Name     string
	Decimals int
	Rounded  bool
}

// Units say what the weights of a space mean.
type Units struct {
	// Measures are what a shortest route has least of, and perhaps a second thing that
	// is counted along that route and decides ties.
	Measures []Measure
	// AlongBits is how many low bits of a weight hold the second measure. It is 0 if 64
	// bits cannot hold both, and the graph then keeps the second apart.
	AlongBits int
}

// Hops are the units of whole costs.
var Hops = Units{Measures: []Measure{{Name: FirstMeasure}}}

// Apart reports whether there is a second measure that the weights do not hold.
func (u Units) Apart() bool { return len(u.Measures) > 1 && u.AlongBits == 0 }

// Split returns the two measures in a weight. Both are Unreachable if it is.
func (u Units) Split(w graph.Weight) (first, along graph.Weight) {
	return w >> (u.AlongBits % 64), w&(1<<(u.AlongBits%64)-1) | w>>63
}

// SplitAll replaces weights by their first measure, and puts the second in along,
// unless that is nil.
func (u Units) SplitAll(weights, along []graph.Weight) {
	for i := range along {
		_, along[i] = u.Split(weights[i])
	}
	for i := 0; u.AlongBits > 0 && i < len(weights); i++ {
		weights[i], _ = u.Split(weights[i])
	}
}

// Limit returns the largest weight whose first measure is at most that much.
func (u Units) Limit(first graph.Weight) graph.Weight {
	if first >= graph.TooFar>>u.AlongBits {
		return graph.TooFar
	}
	return (first+1)<<u.AlongBits - 1
}

// Equal reports whether weights mean the same in both.
func (u Units) Equal(v Units) bool {
	same := func(a, b Measure) bool { return a.Name == b.Name && a.Decimals == b.Decimals }
	return slices.EqualFunc(u.Measures, v.Measures, same) && u.AlongBits == v.AlongBits
}
