package bfs

import (
	"bytes"
	"math"
	"math/big"
	"slices"
	"strconv"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/space"
)

// A Distance is the least total cost of the moves from one state to another. It is an
// int64 that counts in units of the last decimal of its [Measure].
type Distance = graph.Weight

// Unreachable is the distance to a state that no moves lead to.
const Unreachable Distance = -1

// MaxDecimals is the most decimals that a measure can keep.
const MaxDecimals = space.MaxDecimals

// A Measure is one thing that is added up along a route.
type Measure struct {
	Name     string
	Decimals int  // how many digits of a Distance stand after the point
	Rounded  bool // some cost had more
}

// Measure returns what a shortest route has least of.
func (s *Space) Measure() Measure { return Measure(s.inner().Units.Measures[0]) }

// Measures returns the first measure, and the second if the space has one.
func (s *Space) Measures() (all []Measure) {
	for _, m := range s.inner().Units.Measures {
		all = append(all, Measure(m))
	}
	return all
}

// Float is [Measure.Float] of the first measure.
func (s *Space) Float(d Distance) float64 { return s.Measure().Float(d) }

// Within returns the longest distance whose [Space.Float] is at most limit, which must
// not be negative.
func (s *Space) Within(limit float64) Distance {
	return s.Measure().Within(strconv.FormatFloat(limit, 'g', -1, 64)) // its shortest decimal, as for a cost
}

// Within is [Space.Within] for a limit in decimal, which may have more digits than a float.
func (m Measure) Within(limit string) Distance {
	switch rough, _ := strconv.ParseFloat(limit, 64); {
	case math.IsInf(rough, 1):
		return graph.MaxWeight
	case rough == 0: // its exponent may be too long to work out
		return 0
	}
	units, ok := new(big.Rat).SetString(limit)
	if !ok {
		return 0
	}
	whole := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(m.Decimals)), nil)
	whole.Mul(whole, units.Num()).Quo(whole, units.Denom())
	if !whole.IsInt64() {
		return graph.MaxWeight
	}
	return min(Distance(whole.Int64()), graph.MaxWeight)
}

// Float returns a distance in the units of the costs, or +Inf for [Unreachable].
func (m Measure) Float(d Distance) float64 {
	const exactInteger, exactPower = 1 << 53, 22 // in a float64
	switch {
	case d == Unreachable:
		return math.Inf(1)
	case d <= exactInteger && m.Decimals <= exactPower:
		return float64(d) / math.Pow10(m.Decimals)
	}
	v, _ := strconv.ParseFloat(string(m.Append(nil, d)), 64) // rounds only once
	return v
}

// Append appends a distance in the units of the costs and in its shortest form, such as
// 12.5 or 3. [Unreachable] is -1.
func (m Measure) Append(b []byte, d Distance) []byte {
	if m.Decimals == 0 || d == Unreachable {
		return strconv.AppendInt(b, int64(d), 10)
	}
	return m.insertPoint(strconv.AppendInt(b, int64(d), 10), len(b))
}

// FormatSum is [Measure.Append] for a sum of distances.
func (m Measure) FormatSum(sum *big.Int) string { return string(m.insertPoint(sum.Append(nil, 10), 0)) }

// insertPoint scales the digits that b ends in, from start.
func (m Measure) insertPoint(b []byte, start int) []byte {
	for len(b)-start <= m.Decimals {
		b = slices.Insert(b, start, '0')
	}
	b = slices.Insert(b, len(b)-m.Decimals, '.')
	return bytes.TrimSuffix(bytes.TrimRight(b, "0"), []byte{'.'})
}

// A Neighbor is a target, its distance from some source, and the second measure on the way.
type Neighbor struct {
	Index           int // in the list of targets
	State           State
	Distance, Along Distance
}
