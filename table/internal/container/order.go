package container

import (
	"cmp"
	"context"
	"iter"
	"math/bits"
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/band"
	"example.com/hoptable/internal/memory"
)

// Choose numbers a space for a new table.
func Choose(ctx context.Context, space *bfs.Space) (*Numbering, error) {
	if !space.IsGraph() && !space.Wide() {
		return numberingOf(space, nil), nil
	}
	if err := space.Load(ctx); err != nil {
		return nil, err
	}
	const perNode = 24 // bytes, for the numbering and the renumbered graph
	if err := memory.Check(perNode*int64(space.Len())+8*int64(space.Edges()), "ordering the graph"); err != nil {
		return nil, err
	}
	if _, _, isMap := space.Map(); isMap {
		return numberingOf(space, alongCurve(space)), nil
	}
	return numberingOf(space, depthFirst(space.Adjacency())), nil
}

// depthFirst orders a graph depth-first, small degrees first. That puts a
// dangling node beside the one that it hangs from, whose distances it copies.
// Nodes with no way out go last, where their empty rows lie together.
func depthFirst(arcs *bfs.Adjacency) []int32 {
	degree := func(node int32) int { return len(arcs.From(node)) }
	seen, order := make([]bool, arcs.Len()), make([]int32, 0, arcs.Len())
	sinks := cap(order) // they fill it from the end
	var stack []int32
	for root := range int32(arcs.Len()) {
		for stack = append(stack, root); len(stack) > 0; {
			node := stack[len(stack)-1]
			if stack = stack[:len(stack)-1]; seen[node] {
				continue
			}
			if seen[node] = true; degree(node) == 0 {
				sinks--
				order[:cap(order)][sinks] = node
				continue
			}
			order = append(order, node)
			top := len(stack)
			for _, arc := range arcs.From(node) {
				if !seen[arc.To()] {
					stack = append(stack, arc.To())
				}
			}
			slices.SortFunc(stack[top:], func(a, b int32) int { return cmp.Or(degree(b)-degree(a), int(b-a)) })
		}
	}
	order = order[:cap(order)]
	slices.Reverse(order[sinks:])
	return order
}

// alongCurve orders the cells of a map along Hilbert's curve, any stretch of which
// is compact. From afar, the cells of such a stretch are all seen from one side, so
// their distances repeat.
func alongCurve(space *bfs.Space) []int32 {
	width, height, _ := space.Map()
	order, keys := make([]int32, space.Len()), make([]uint64, space.Len())
	for i := range order {
		x, y := space.Cell(bfs.State(i))
		for bit := bits.Len(uint(max(width, height))) - 1; bit >= 0; bit-- {
			right, down := x>>bit&1, y>>bit&1
			keys[i] = keys[i]<<2 | uint64(3*right^down)
			if down == 0 { // the curve is turned in these two quarters
				x, y = y^-right, x^-right
			}
		}
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(a, b int32) int { return cmp.Compare(keys[a], keys[b]) })
	return order
}

// Groups cuts the rising positions of sources into those to search together. A
// graph's groups are full, since one search serves any band of sources. A range's
// never cross a multiple of band.Lanes: only sources close together have
// distances that repeat. A group is valid until the next.
func Groups(space *bfs.Space, positions iter.Seq[int32]) iter.Seq[[]int32] {
	const worthABand = 8 // for fewer scattered sources, single searches cost less
	return func(yield func([]int32) bool) {
		var group []int32
		flush := func() bool {
			size := len(group)
			if size < worthABand && int(group[size-1]-group[0]) >= size {
				size = 1
			}
			for part := range slices.Chunk(group, size) {
				if !yield(part) {
					return false
				}
			}
			group = group[:0]
			return true
		}
		for p := range positions {
			apart := len(group) > 0 && !space.IsGraph() && group[0]/band.Lanes != p/band.Lanes
			if (apart || len(group) == band.Lanes) && !flush() {
				return
			}
			group = append(group, p)
		}
		if len(group) > 0 {
			flush()
		}
	}
}
