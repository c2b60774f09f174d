package graph

import (
	"cmp"
	"context"
	"sync"

	"example.com/hoptable/internal/heap"
	"example.com/hoptable/internal/memory"
)

// A Flood is Dijkstra's algorithm up to a limit, on a graph that need not be in memory. It keeps
// weights in blocks of consecutive nodes, and only the blocks that it touches. Where neighbours have
// nearby numbers, as on roads, its time and memory follow what it reaches and not the graph.
type Flood struct {
	Settled []int32 // the nodes within the limit, nearest first

	starts  []int32  // by block: where it begins in weights, or 0 if it is untouched
	weights []Weight // the first block stands for all that are untouched
	touched []int32  // blocks
	queue   heap.Radix
	steps   []Step
}

const blockLen = 1 << 9

var floods = sync.Pool{New: func() any { return new(Flood) }}

// NewFlood searches from some ends, or with Backward to them, for the nodes up to a weight.
func NewFlood(
	ctx context.Context, moves Moves, dir Direction, ends []End, limit Weight, allowance *memory.Allowance,
) (*Flood, error) {
	f := floods.Get().(*Flood)
	f.reset(moves.Outline().Nodes)
	for _, e := range ends {
		if e.Offset <= limit {
			f.offer(e.Node, e.Offset)
		}
	}
	if err := f.run(ctx, moves.Stepper(dir), limit, allowance); err != nil {
		return nil, err
	}
	return f, nil
}

// Release lets another search have the flood's memory.
func (f *Flood) Release() { floods.Put(f) }

// bytes returns the memory that the search has needed, with as much again for lists that grow.
func (f *Flood) bytes() int64 { return 2 * (4*int64(len(f.Settled)) + 8*int64(len(f.weights))) }

// Weight returns that of a node, or Unreachable if it lies beyond the limit.
func (f *Flood) Weight(v Node) Weight { return f.weights[Node(f.starts[v/blockLen])+v%blockLen] }

func (f *Flood) reset(nodes int) {
	for _, block := range f.touched {
		f.starts[block] = 0
	}
	f.starts = memory.Resize(f.starts, nodes/blockLen+1)
	f.Settled, f.weights, f.touched = f.Settled[:0], f.weights[:0], f.touched[:0]
	f.queue.Clear()
	f.addBlock()
}

func (f *Flood) addBlock() (start int32) {
	start = int32(len(f.weights))
	for range blockLen {
		f.weights = append(f.weights, Unreachable)
	}
	return start
}

func (f *Flood) run(ctx context.Context, stepper Stepper, limit Weight, allowance *memory.Allowance) (err error) {
	const checkEvery = 1 << 12
	var taken int64
	check := func() error {
		more := f.bytes() - taken
		taken += more
		return cmp.Or(ctx.Err(), allowance.Take(more))
	}
	for !f.queue.Empty() {
		key, v := f.queue.Pop()
		w := Weight(key)
		if w != f.Weight(Node(v)) { // a better path came later
			continue
		}
		f.Settled = append(f.Settled, v)
		if len(f.Settled)%checkEvery == 0 {
			if err := check(); err != nil {
				return err
			}
		}
		if f.steps, err = stepper(Node(v), f.steps[:0]); err != nil {
			return err
		}
		for _, step := range f.steps {
			if step.Weight <= limit-w {
				f.offer(step.Node, w+step.Weight)
			}
		}
	}
	return check()
}

// offer records a path to v, if it is the best so far.
func (f *Flood) offer(v Node, w Weight) {
	if !Less(w, f.Weight(v)) {
		return
	}
	block := v / blockLen
	if f.starts[block] == 0 {
		f.starts[block] = f.addBlock()
		f.touched = append(f.touched, int32(block))
	}
	f.weights[Node(f.starts[block])+v%blockLen] = w
	f.queue.Push(uint64(w), int32(v))
}
