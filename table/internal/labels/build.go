package labels

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/bits"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/table/internal/container"
)

// ErrNoHubs is described by package table.
var ErrNoHubs = errors.New("the graph has too few hubs for labels")

// A Job says how to write a table.
type Job struct {
	Jobs int
	// Progress is told how far the work is, as a share of the nodes.
	Progress func(done, total int)
}

type builder struct {
	job    Job
	graph  *bfs.Space // numbered by position
	sides  []side
	labels [2][][]entry // by side and node, sorted by hub
}

// The shares of the work that are done after each stage, roughly.
const (
	contracted = 0.1
	cored      = 0.6
	derived    = 0.85
)

func (b *builder) report(start, end float64, done, total int) {
	n := b.graph.Len()
	b.job.Progress(max(1, int(float64(n)*(start+(end-start)*float64(done)/float64(total)))), n)
}

// Write labels a graph and streams the table to w. After ErrNoHubs, it has
// written nothing.
func Write(ctx context.Context, w io.Writer, n *container.Numbering, job Job) (container.Summary, error) {
	const leastPerNode, leastPerEdge = 160, 32 // bytes
	if err := memory.Check(leastPerNode*int64(n.Space.Len())+leastPerEdge*int64(n.Space.Edges()), "the build"); err != nil {
		return container.Summary{}, err
	}
	places, err := n.Places()
	if err != nil {
		return container.Summary{}, err
	}
	b := &builder{job: job, sides: sides(n.Space)}
	if b.graph, err = places.Renumbered(); err != nil {
		return container.Summary{}, err
	}
	if err := b.label(ctx); err != nil {
		return container.Summary{}, err
	}
	return b.write(ctx, w, n)
}

func (b *builder) label(ctx context.Context) error {
	c, err := contract(ctx, b.graph)
	if err != nil {
		return err
	}
	k := newCore(c, b.sides, b.job.Jobs)
	guard := &guard{core: k, nodes: b.graph.Len()}
	err = k.label(ctx, func(reach float64) error {
		b.report(contracted, cored, bits.Len(uint(len(k.hubs))), bits.Len(uint(len(k.nodes))))
		return guard.check(reach)
	})
	if err != nil {
		return err
	}
	for _, s := range b.sides {
		b.labels[s] = make([][]entry, b.graph.Len())
	}
	if err := k.export(ctx, b.labels); err != nil {
		return err
	}
	done, total := 0, b.graph.Len()-len(c.core)
	return b.derive(ctx, c, func(nodes int) {
		done += nodes
		b.report(cored, derived, done, max(total, 1))
	})
}

// A guard stops a build whose labels grow without end.
type guard struct {
	*core
	nodes     int     // of the whole graph
	reach     float64 // of the first batch
	available int64
}

const (
	// Labels longer than this are no faster to ask than a search.
	maxHubs = 2000
	// A graph whose labels have fewer entries than this in all is never refused.
	smallEntries = 16 << 20
)

// check foresees the labels' length. Each hub is the best that is left, so the
// entries that one adds can fall no faster than they have so far. If they went on
// falling at that rate, they would add up to a triangle.
func (g *guard) check(reach float64) error {
	const warmUp, bytesPerEntry = 16, 10
	if g.reach = max(g.reach, reach); len(g.hubs) < warmUp {
		return nil
	}
	fall := max(g.reach-reach, 1) / float64(len(g.hubs))
	rest := reach * min(reach/fall, float64(len(g.core.nodes)-len(g.hubs))) / 2
	hubs := (float64(g.entries) + rest) / float64(len(g.core.nodes)*len(g.sides))
	entries := hubs * float64(g.nodes*len(g.sides))
	if entries < smallEntries {
		return nil
	}
	if g.available == 0 {
		g.available = memory.Available() + bytesPerEntry*g.entries
	}
	switch {
	case hubs > maxHubs:
		return fmt.Errorf("%w: a node would have over %d of them", ErrNoHubs, maxHubs)
	case entries*bytesPerEntry > float64(g.available):
		return fmt.Errorf("%w: %w: at %.0f hubs a node or more, they would not fit in %d MiB", memory.ErrTooLarge, ErrNoHubs, hubs, g.available>>20)
	}
	return nil
}

// write sizes the pages so that one decodes in some tens of microseconds.
func (b *builder) write(ctx context.Context, out io.Writer, n *container.Numbering) (container.Summary, error) {
	h, hubs := &header{space: n.Space}, int64(0)
	for _, s := range b.sides {
		for _, label := range b.labels[s] {
			hubs += int64(len(label))
		}
	}
	nodes := int64(pageEntries*len(b.sides)) * int64(n.Space.Len()) / hubs
	h.pageBits = min(max(bits.Len64(uint64(nodes))-1, 0), maxPageBits)
	for _, s := range b.sides {
		for i := range h.pages() {
			first, end := h.nodes(i)
			size := 0
			for _, label := range b.labels[s][first:end] {
				size += padded(len(label))
			}
			h.sizes[s] = append(h.sizes[s], size)
		}
	}
	w, err := container.NewWriter(ctx, out, container.Header{Layout: container.Labels, Numbering: n, Fields: h.encode()}, b.job.Jobs)
	if err != nil {
		return container.Summary{}, err
	}
	const pagesPerTask = 16
	done, tasks := 0, container.CeilDiv(h.pages(), pagesPerTask)
	err = pipeline.Map(b.job.Jobs, pipeline.Count(tasks), func() pipeline.Worker[int, []container.Frame] {
		e, c := newEncoder(b.graph), container.NewCompressor()
		return func(_ context.Context, task int) (frames []container.Frame, _ error) {
			for i := task * pagesPerTask; i < min((task+1)*pagesPerTask, h.pages()); i++ {
				first, end := h.nodes(i)
				for _, s := range b.sides {
					frames = append(frames, container.Frame{Array: container.Array(s), Data: c.Strong(e.encode(b.labels[s], first, end))})
				}
			}
			return frames, nil
		}
	})(ctx, func(frames []container.Frame) error {
		done++
		b.report(derived, 1, done, tasks)
		return w.Add(frames)
	})
	if err != nil {
		return container.Summary{}, err
	}
	summary, err := w.Finish([2]uint64{uint64(hubs), 0})
	return h.summarize(summary, hubs), err
}

var pageEntries = 8192
