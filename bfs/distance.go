package bfs

import (
	"bytes"
	"errors"
	"math"
	"math/big"
	"slices"
	"strconv"
)

// A Distance is the least total cost of the moves from one state to another. It
// counts in units of the last of the space's [Space.Decimals].
type Distance int32

// Unreachable is the distance to a state that no moves lead to.
const Unreachable Distance = -1

// MaxDecimals is the most decimals that a space can keep.
const MaxDecimals = 18

// ErrTooFar is wrapped by errors about a distance that a [Distance] cannot hold.
var ErrTooFar = errors.New("a distance is above the limit of 2147483647")

// A scale is what is known about the costs of a space without searching it.
type scale struct {
	weighted, free bool
	decimals       int
	longest        Distance
}

// Weighted reports whether the space is a graph with costs, or a range with a
// move that costs more than 1.
func (s *Space) Weighted() bool { return s.weighted }

// HasFreeMoves reports whether any move costs 0.
func (s *Space) HasFreeMoves() bool { return s.free }

// Decimals returns how many digits of a [Distance] stand after the point.
func (s *Space) Decimals() int { return s.decimals }

// Longest returns the longest possible distance. No pair need be that far apart.
func (s *Space) Longest() Distance { return s.longest }

// Float returns a distance in the units of the costs, or +Inf for [Unreachable].
func (s *Space) Float(d Distance) float64 {
	if d == Unreachable {
		return math.Inf(1)
	}
	return float64(d) / math.Pow10(s.decimals)
}

// Within returns the longest distance whose [Space.Float] is at most limit,
// which must not be negative.
func (s *Space) Within(limit float64) Distance {
	d := Distance(min(math.Round(limit*math.Pow10(s.decimals)), math.MaxInt32))
	if s.Float(d) > limit {
		d--
	}
	return d
}

// AppendDistance appends a distance in the units of the costs and in its shortest
// form, such as 12.5 or 3. [Unreachable] is -1.
func (s *Space) AppendDistance(b []byte, d Distance) []byte {
	if s.decimals == 0 || d == Unreachable {
		return strconv.AppendInt(b, int64(d), 10)
	}
	return s.insertPoint(strconv.AppendInt(b, int64(d), 10), len(b))
}

// FormatSum is [Space.AppendDistance] for a sum of distances.
func (s *Space) FormatSum(sum *big.Int) string { return string(s.insertPoint(sum.Append(nil, 10), 0)) }

// insertPoint scales the digits that b ends in, from start.
func (s *Space) insertPoint(b []byte, start int) []byte {
	for len(b)-start <= s.decimals {
		b = slices.Insert(b, start, '0')
	}
	b = slices.Insert(b, len(b)-s.decimals, '.')
	return bytes.TrimSuffix(bytes.TrimRight(b, "0"), []byte{'.'})
}
