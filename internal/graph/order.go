package graph

import (
	"cmp"
	"slices"
)

// DepthFirst orders the nodes depth-first, small degrees first. That puts a dangling
// node beside the one that it hangs from, whose distances it copies. Nodes with no edge
// out go last, where their empty rows lie together.
func (g *Graph) DepthFirst() []int32 {
	degree := func(v int32) int { return len(g.From(v)) }
	seen := make([]bool, g.Nodes())
	order := make([]int32, 0, g.Nodes())
	var stack, sinks []int32
	for root := range int32(g.Nodes()) {
		for stack = append(stack, root); len(stack) > 0; {
			v := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if seen[v] {
				continue
			}
			seen[v] = true
			if degree(v) == 0 {
				sinks = append(sinks, v)
				continue
			}
			order = append(order, v)
			top := len(stack)
			for _, next := range g.From(v) {
				if !seen[next] {
					stack = append(stack, next)
				}
			}
			slices.SortFunc(stack[top:], func(a, b int32) int { return cmp.Or(degree(b)-degree(a), int(b-a)) })
		}
	}
	return append(order, sinks...)
}

// Hilbert returns how far along Hilbert's curve a cell lies, in a square with a side of
// 2^bits. Any stretch of that curve is compact.
func Hilbert(x, y uint32, bits int) (distance uint64) {
	for bit := bits - 1; bit >= 0; bit-- {
		right, down := x>>bit&1, y>>bit&1
		distance = distance<<2 | uint64(3*right^down)
		if down == 0 { // the curve is turned in these two quarters
			x, y = y^-right, x^-right
		}
	}
	return distance
}

// Invert returns the inverse of a permutation, or nil if a number repeats.
func Invert(permutation []int32) []int32 {
	inverse := slices.Repeat([]int32{-1}, len(permutation))
	for i, j := range permutation {
		if inverse[j] >= 0 {
			return nil
		}
		inverse[j] = int32(i)
	}
	return inverse
}
