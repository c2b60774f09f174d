package graph

import "math"

// A Weight is the cost of an edge or of a path, as a whole number.
type Weight int64

const (
	// Unreachable is the weight of no path at all. As an unsigned number it is above
	// every weight, and above the sum of any two.
	Unreachable Weight = -1
	// MaxWeight is the most that a shortest path may weigh.
	MaxWeight Weight = math.MaxInt64 - 1
	// TooFar stands for every sum above MaxWeight.
	TooFar Weight = math.MaxInt64
	// MaxNarrow is the most that fits the 32-bit cells of the fastest code.
	MaxNarrow Weight = math.MaxInt32
)

// Less compares weights as unsigned numbers, which makes Unreachable the largest.
func Less(a, b Weight) bool { return uint64(a) < uint64(b) }

// Least returns the smaller by [Less].
func Least(a, b Weight) Weight { return Weight(min(uint64(a), uint64(b))) }

// Add returns the weight of one path after another: Unreachable if either is, and at
// most TooFar.
func Add(a, b Weight) Weight {
	if a == Unreachable || b == Unreachable {
		return Unreachable
	}
	return Least(a+b, TooFar)
}
