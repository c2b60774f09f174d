package bfs

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
)

// A Rounding says what became of costs with more decimals than their space keeps.
type Rounding struct {
	Costs  int     // that were rounded
	ToZero int     // of those, that became free
	Worst  float64 // the largest change
	// Bypassed counts the edges that were left out because a Distance cannot hold
	// their cost. Each has a way around, so no distance has changed.
	Bypassed int
}

// A decimal is digits × 10^-places.
type decimal struct {
	digits uint64
	places int
}

func shortestDecimal(v float64) decimal {
	if v == math.Trunc(v) && v < 1e15 {
		return decimal{uint64(v), 0}
	}
	var buf [32]byte
	mantissa, exponent, _ := bytes.Cut(strconv.AppendFloat(buf[:0], v, 'e', -1, 64), []byte{'e'})
	power, _ := strconv.Atoi(string(exponent))
	d := decimal{places: -power - 1}
	for _, c := range mantissa {
		if c != '.' {
			d = decimal{10*d.digits + uint64(c-'0'), d.places + 1}
		}
	}
	return d
}

// scaled returns d in units of the given decimal, with halves rounded up, or
// something above MaxInt32.
func (d decimal) scaled(decimals int) uint64 {
	v := d.digits
	for i := d.places; i < decimals && v <= math.MaxInt32; i++ {
		v *= 10
	}
	if d.places <= decimals {
		return v
	}
	for i := decimals + 1; i < d.places && v > 0; i++ {
		v /= 10
	}
	return (v + 5) / 10
}

// fitCosts turns the costs into whole units of the last decimal that is kept.
func (g *Graph) fitCosts() (costs []Distance, decimals int, r Rounding, err error) {
	exact := make([]decimal, len(g.Costs))
	for i, cost := range g.Costs {
		if g.Edges[i].From != g.Edges[i].To { // a self-loop has no say
			exact[i] = shortestDecimal(cost)
			decimals = min(max(decimals, exact[i].places), MaxDecimals)
		}
	}
	least := 0
	if g.Decimals != nil {
		decimals, least = *g.Decimals, *g.Decimals
	}
	for costs = make([]Distance, len(exact)); decimals >= least; decimals-- {
		if r := g.round(costs, exact, decimals); g.fits(costs, decimals == least) {
			return costs, decimals, r, nil
		}
	}
	remedy := "give the costs in a larger unit"
	if least > 0 {
		remedy = "keep fewer decimals"
	}
	return nil, 0, r, fmt.Errorf("%w: with %d decimals, %w units: %s", ErrSpace, least, ErrTooFar, remedy)
}

// leftOut is the cost of an edge that is not to be in the space.
const leftOut Distance = -1

// round fills costs, and leaves out those that do not fit.
func (g *Graph) round(costs []Distance, exact []decimal, decimals int) (r Rounding) {
	for i, d := range exact {
		v := d.scaled(decimals)
		if v > math.MaxInt32 {
			costs[i] = leftOut
			r.Bypassed++
			continue
		}
		if costs[i] = Distance(v); d.places > decimals {
			r.Costs++
			r.Worst = max(r.Worst, math.Abs(g.Costs[i]-float64(v)/math.Pow10(decimals)))
			if v == 0 {
				r.ToZero++
			}
		}
	}
	return r
}

// fits reports whether every distance fits under these costs. On a graph too
// large to settle that, a last resort needs only to show no fault so far: every
// search checks its own sums.
func (g *Graph) fits(costs []Distance, lastResort bool) bool {
	out := adjacencyOf(g.Nodes.len, 0, g.Edges, costs, g.Directed, forward)
	in := out
	if g.Directed {
		in = out.reverse()
	}
	if !g.bypassed(costs, out, in) {
		return false
	}
	if out.longestWalk() < math.MaxInt32 {
		return true
	}
	longest, proved := measure(out, in)
	return longest <= math.MaxInt32 && (proved || lastResort || longest <= math.MaxInt32/4*3)
}

// bypassed reports whether every edge that is left out has a way around. If that
// fits, it is shorter than the edge.
func (g *Graph) bypassed(costs []Distance, out, in *Adjacency) bool {
	if !slices.Contains(costs, leftOut) {
		return true
	}
	from, to := newProbe(out), newProbe(in)
	cycle := make([]int32, out.Len()) // nodes with the same number, above 0, reach each other
	for i, e := range g.Edges {
		if costs[i] != leftOut || cycle[e.From] > 0 && cycle[e.From] == cycle[e.To] {
			continue
		}
		if from.run(int32(e.From)); from.dist[e.To] > math.MaxInt32 {
			return false
		}
		to.run(int32(e.From))
		for _, x := range from.reached {
			if to.dist[x] != unseen {
				cycle[x] = int32(e.From) + 1
			}
		}
	}
	return true
}
