package labels

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"example.com/hoptable/internal/counting"
	"example.com/hoptable/internal/heap"
	"example.com/hoptable/internal/memory"
)

const (
	// A forest has this many twigs for each node of the core.
	depth = 16
	// It is sampled afresh once only one in this many is left.
	shrink = 3
)

// A forest chooses hubs greedily. It samples trees of the shortest paths that no
// hub covers yet, takes the node with the most descendants in them, and cuts those
// away (Delling, Goldberg, Pajor and Werneck, 2014).
type forest[D distance] struct {
	*core[D]
	unranked []int32 // in the random order in which they become roots
	chosen   []bool  // by node

	twigs []twig // the trees, each in preorder
	alive int
	whole bool // every unranked node is a root, so there is nothing to estimate

	start, byNode []int32 // the twigs of node v are byNode[start[v]:start[v+1]]
}

// A twig is a node in one tree.
type twig struct {
	node        int32
	parent, end int32 // twigs: its descendants come before end
	size        int32 // itself and the descendants that are left; 0 once it is cut
}

func newForest[D distance](c *core[D]) *forest[D] {
	f := &forest[D]{core: c, chosen: make([]bool, len(c.nodes))}
	random := rand.NewPCG(1, 1) // unlike a Rand's methods, its numbers are fixed for good
	for v := range c.nodes {
		f.unranked = append(f.unranked, int32(v))
		other := random.Uint64() % uint64(v+1)
		f.unranked[v], f.unranked[other] = f.unranked[other], f.unranked[v]
	}
	return f
}

// nextHubs returns one or more, best first. All earlier ones must be in the labels.
func (f *forest[D]) nextHubs(ctx context.Context) (hubs []int32, err error) {
	if err := f.sample(ctx); err != nil {
		return nil, err
	}
	f.index()
	var queue heap.Heap // scores only fall, so one is worked out again when it comes first
	for _, v := range f.unranked {
		queue.Push(f.key(v), v)
	}
	for enough := f.alive / shrink; queue.Len() > 0 && (f.whole || f.alive > enough); {
		key, v := queue.Pop()
		if now := f.key(v); now != key && queue.Len() > 0 && now > queue.Min() {
			queue.Push(now, v)
			continue
		}
		f.cut(v)
		f.chosen[v], hubs = true, append(hubs, v)
	}
	f.unranked = slices.DeleteFunc(f.unranked, func(v int32) bool { return f.chosen[v] })
	return hubs, ctx.Err()
}

func (f *forest[D]) sample(ctx context.Context) error {
	f.twigs = f.twigs[:0]
	goal, used, all := min(depth*len(f.nodes), math.MaxInt32/2), 0, len(f.unranked)*len(f.sides)
	for used < all && len(f.twigs) < goal {
		// As many as would fill the forest if they were like those so far, but no
		// more than those, since they may not be.
		perTree := 1 + len(f.twigs)/max(used, 1)
		wanted := max(4, min((goal-len(f.twigs))/perTree, used, 1024))
		roots := make([]root, min(wanted, all-used))
		for i := range roots {
			roots[i] = root{f.unranked[used/len(f.sides)], f.sides[used%len(f.sides)]}
			used++
		}
		trees, err := f.searchAll(ctx, roots)
		if err != nil {
			return err
		}
		for _, tree := range trees {
			f.plant(tree)
		}
	}
	f.alive, f.whole = len(f.twigs), used == all
	used /= len(f.sides)
	f.unranked = slices.Concat(f.unranked[used:], f.unranked[:used])
	return nil
}

// plant adds a tree. It overwrites the distances with sizes, and then with indexes.
func (f *forest[D]) plant(tree []visit[D]) {
	for i := range tree {
		tree[i].distance = 1
	}
	for i := len(tree) - 1; i > 0; i-- { // sizes
		tree[tree[i].parent].distance += tree[i].distance
	}
	first := int32(len(f.twigs))
	f.twigs = slices.Grow(f.twigs, len(tree))[:len(f.twigs)+len(tree)]
	for i, v := range tree { // indexes; a twig's end grows as its children come
		at, parent, size := first, int32(-1), int32(v.distance)
		if i > 0 {
			parent = int32(tree[v.parent].distance)
			at = f.twigs[parent].end
			f.twigs[parent].end += size
		}
		f.twigs[at], tree[i].distance = twig{v.node, parent, at + 1, size}, D(at)
	}
}

func (f *forest[D]) index() {
	sort := counting.New[int32](len(f.nodes))
	for _, t := range f.twigs {
		sort.Count(int(t.node))
	}
	f.byNode = memory.Resize(f.byNode, int(sort.Total()))
	for at, t := range f.twigs {
		f.byNode[sort.Next(int(t.node))] = int32(at)
	}
	f.start = sort.Starts()
}

// key is lower for a better hub: one that covers many paths for each label that
// it would join. A node close to a root has most of that tree below it, by chance
// alone, so its two largest subtrees do not count.
func (f *forest[D]) key(v int32) uint64 {
	var sum, largest, second, count int32
	for _, at := range f.byNode[f.start[v]:f.start[v+1]] {
		size := f.twigs[at].size
		sum += size
		count += min(size, 1)
		largest, second = max(largest, size), max(second, min(largest, size))
	}
	if !f.whole {
		sum -= largest + second
	}
	score := float32(sum) / float32(count+2)
	return uint64(^math.Float32bits(score)) // the bits of a positive float sort as it does
}

// cut removes the paths through v.
func (f *forest[D]) cut(v int32) {
	for _, at := range f.byNode[f.start[v]:f.start[v+1]] {
		t := f.twigs[at]
		if t.size == 0 {
			continue
		}
		for up := t.parent; up >= 0; up = f.twigs[up].parent {
			f.twigs[up].size -= t.size
		}
		for down := at; down < t.end; {
			if below := &f.twigs[down]; below.size == 0 {
				down = below.end
			} else {
				below.size, down = 0, down+1
			}
		}
		f.alive -= int(t.size)
	}
}
