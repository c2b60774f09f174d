package bfs

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
)

// A Rounding says what became of costs with more decimals than their space keeps.
type Rounding struct {
	Costs  int     // that were rounded
	ToZero int     // of those, that became free
	Worst  float64 // the largest change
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
		if r, ok := g.round(costs, exact, decimals); ok && g.fits(costs, decimals == least) {
			return costs, decimals, r, nil
		}
	}
	remedy := "give the costs in a larger unit"
	if least > 0 {
		remedy = "keep fewer decimals"
	}
	return nil, 0, r, fmt.Errorf("%w: with %d decimals, a cost or %w units: %s", ErrSpace, least, ErrTooFar, remedy)
}

// round fills costs, and reports whether each fits.
func (g *Graph) round(costs []Distance, exact []decimal, decimals int) (r Rounding, ok bool) {
	for i, d := range exact {
		v := d.scaled(decimals)
		if v > math.MaxInt32 {
			return r, false
		}
		if costs[i] = Distance(v); d.places > decimals {
			r.Costs++
			r.Worst = max(r.Worst, math.Abs(g.Costs[i]-float64(v)/math.Pow10(decimals)))
			if v == 0 {
				r.ToZero++
			}
		}
	}
	return r, true
}

// fits reports whether every distance fits under these costs. On a graph too
// large to settle that, a last resort needs only to show no fault so far: every
// search checks its own sums.
func (g *Graph) fits(costs []Distance, lastResort bool) bool {
	out := adjacencyOf(g.Nodes.len, 0, g.Edges, costs, g.Directed, forward)
	if out.longestWalk() < math.MaxInt32 {
		return true
	}
	in := out
	if g.Directed {
		in = out.reverse()
	}
	longest, proved := measure(out, in)
	return longest <= math.MaxInt32 && (proved || lastResort || longest <= math.MaxInt32/4*3)
}
