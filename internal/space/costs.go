package space

import (
	"bytes"
	"fmt"
	"math"
	"strconv"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/search"
)

const (
	// A cost with up to exactDigits significant digits is never rounded, unless the user
	// says so. A longer one may change by one part in tolerance.
	exactDigits = 12
	tolerance   = 1_000_000
)

// A Rounding is bfs.Rounding.
type Rounding struct {
	Costs    int
	ToZero   int
	Worst    float64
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

// scaled returns d in units of the given decimal, with halves rounded up, or TooFar.
func (d decimal) scaled(decimals int) graph.Weight {
	v := d.digits
	for i := d.places; i < decimals && v > 0; i++ {
		if v > uint64(graph.MaxWeight)/10 {
			return graph.TooFar
		}
		v *= 10
	}
	if d.places <= decimals {
		return graph.Weight(v)
	}
	for i := decimals + 1; i < d.places && v > 0; i++ {
		v /= 10
	}
	return graph.Weight(v+5) / 10
}

// fewest returns how many decimals d must keep, if that is more than least.
func (d decimal) fewest(least int) int {
	if d.digits < uint64(math.Pow10(exactDigits)) {
		return max(least, d.places)
	}
	for decimals := least; decimals < d.places; decimals++ {
		if unit := math.Pow10(d.places - decimals); unit <= float64(d.digits) {
			rest := d.digits % uint64(unit)
			if min(rest, uint64(unit)-rest) <= d.digits/tolerance {
				return decimals
			}
		}
	}
	return max(least, d.places)
}

// A column is one measure of a list of edges, on its way to whole numbers.
type column struct {
	Measure
	costs []float64
	exact []decimal
	all   int // the decimals that would round nothing
}

// newColumn keeps the given decimals, or else as few as it may.
func newColumn(name string, costs []float64, edges []Edge, decimals *int) *column {
	c := &column{Measure: Measure{Name: name}, costs: costs, exact: make([]decimal, len(costs))}
	for i, cost := range costs {
		if edges[i].From != edges[i].To { // a self-loop has no say
			c.exact[i] = shortestDecimal(cost)
			c.Decimals = c.exact[i].fewest(c.Decimals)
			c.all = max(c.all, c.exact[i].places)
		}
	}
	if decimals != nil {
		c.Decimals, c.all = *decimals, *decimals
	}
	return c
}

// weight returns the cost of edge i. A nil column counts hops.
func (c *column) weight(i int) graph.Weight {
	if c == nil {
		return 1
	}
	return c.exact[i].scaled(c.Decimals)
}

// report adds what the column has rounded.
func (c *column) report(r *Rounding) {
	for i, d := range c.exact {
		if d.places <= c.Decimals {
			continue
		}
		w := c.weight(i)
		c.Rounded = true
		r.Costs++
		r.Worst = max(r.Worst, math.Abs(c.costs[i]-float64(w)/math.Pow10(c.Decimals)))
		if w == 0 {
			r.ToZero++
		}
	}
}

// tooFar returns the error of costs that 64 bits cannot add up.
func (c *column) tooFar() error {
	least, most, sum := math.Inf(1), 0.0, 0.0
	for i, cost := range c.costs {
		if c.exact[i].digits > 0 {
			least, most, sum = min(least, cost), max(most, cost), sum+cost
		}
	}
	remedy := "leave out the costliest edges, or give the costs in a larger unit"
	// A path has each edge at most once, and its bound at most twice.
	if room := math.Floor(math.Log10(float64(graph.MaxWeight) / (2 * sum))); room >= 0 {
		remedy = fmt.Sprintf("leave out the costliest edges, or keep at most %d decimals", min(int(room), MaxDecimals))
	}
	if c.Name != FirstMeasure {
		remedy += " of " + c.Name
	}
	return errCosts(fmt.Sprint(least), fmt.Sprint(most), remedy)
}

func errCosts(least, most, remedy string) error {
	return fmt.Errorf("%w: with costs from %s to %s, %w: %s", ErrSpace, least, most, search.ErrTooFar, remedy)
}
