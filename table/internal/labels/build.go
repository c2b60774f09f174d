package labels

import (
	"context"
	"math/bits"
	"unsafe"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/table/internal/container"
)

// A Job says how to write a table.
type Job struct {
	Jobs int
	// Progress is told how far the work is, as a share of the nodes.
	Progress func(done, total int)
	Notice   func(message string) // may be nil
}

// limits say when a table is partial. They are the same on every machine, so that
// the table is too.
type limits struct {
	core  int   // a core of more nodes than this may be contracted further
	bytes int64 // the most that full labels may take in memory
}

var usualLimits = limits{core: 1 << 15, bytes: 768 << 20}

// A graph is contracted further if its core has more than one node in this many.
const coreShare = 16

type builder[D distance] struct {
	*header
	limits
	job    Job
	graphs []*graph.Graph  // by side
	ways   [2]*graph.Graph // by side
	labels [2][][]entry[D] // by side and node, sorted by hub; nil for a node that has only ways
}

// The shares of the work that are done after each stage, roughly.
const (
	contracted = 0.1
	cored      = 0.6
	derived    = 0.85
)

func (b *builder[D]) report(start, end float64, done, total int) {
	n := b.outline.Nodes
	b.job.Progress(max(1, int(float64(n)*(start+(end-start)*float64(done)/float64(max(total, 1))))), n)
}

// Write labels a graph whose nodes are positions, and streams the table to w. After
// ErrNoHubs, it has written nothing.
func Write(ctx context.Context, w *container.Writer, g *graph.Graph, outline *graph.Outline, job Job) (container.Summary, error) {
	return usualLimits.write(ctx, w, g, outline, job)
}

func (l limits) write(ctx context.Context, w *container.Writer, g *graph.Graph, outline *graph.Outline, job Job) (container.Summary, error) {
	h := &header{outline: outline, sides: sides(outline), wide: outline.Longest >= graph.MaxNarrow}
	if h.wide {
		return (&builder[uint64]{header: h, limits: l, job: job}).build(ctx, w, g)
	}
	return (&builder[uint32]{header: h, limits: l, job: job}).build(ctx, w, g)
}

func (b *builder[D]) build(ctx context.Context, w *container.Writer, g *graph.Graph) (container.Summary, error) {
	// The least that it takes, in bytes. A node that is joined to others has hubs.
	nodes, edges := int64(g.Nodes()), int64(g.Edges())
	if err := memory.Check(140*nodes+160*min(nodes, edges)+32*edges, "the build"); err != nil {
		return container.Summary{}, err
	}
	b.graphs = []*graph.Graph{g}
	if !b.outline.Symmetric {
		b.graphs = append(b.graphs, g.Reverse())
	}
	h, err := b.contract(ctx)
	if err != nil {
		return container.Summary{}, err
	}
	if err := b.label(ctx, h); err != nil {
		return container.Summary{}, err
	}
	return b.write(ctx, w)
}

// contract takes out the easy nodes. If that leaves much of a graph with costs, as it
// does of a network of turns, full labels would be long. It then goes much further,
// and the table is partial.
func (b *builder[D]) contract(ctx context.Context) (*hierarchy, error) {
	c, n := newContraction[D](b.graphs, b.sides, b.job.Jobs), b.outline.Nodes
	report := func() { b.report(0, contracted, n-len(c.core), n) }
	if err := c.run(ctx, easyDegree, 0, report); err != nil {
		return nil, err
	}
	if b.outline.Weighted && len(c.core) > max(b.core, n/coreShare) {
		b.partial = true
		if err := c.run(ctx, maxDegree, n/coreShare, report); err != nil {
			return nil, err
		}
	}
	return c.hierarchy(), nil
}

func (b *builder[D]) label(ctx context.Context, h *hierarchy) error {
	const perCoreNode = 40 * depth // bytes, for the forest and the trees on their way to it
	if err := memory.Check(perCoreNode*int64(len(h.core)), "ordering the hubs"); err != nil {
		return err
	}
	n, entryBytes := b.outline.Nodes, int64(unsafe.Sizeof(entry[D]{}))
	c := newCore[D](h, b.sides, b.job.Jobs)
	guard := &guard{core: len(h.core), sides: len(b.sides), labelled: n, entryBytes: entryBytes * 5 / 4, notice: b.job.Notice}
	if b.partial {
		guard.labelled = len(h.core)
	}
	err := c.label(ctx, func(hubs int, entries int64, reach float64) error {
		b.report(contracted, cored, bits.Len(uint(hubs)), bits.Len(uint(len(h.core))))
		return guard.check(hubs, entries, reach)
	})
	if err != nil {
		return err
	}
	if err := c.finish(ctx); err != nil {
		return err
	}
	for _, s := range b.sides {
		b.labels[s] = make([][]entry[D], n)
		for i, v := range h.core {
			b.labels[s][v] = c.labels[s][i]
		}
	}

	// A node that was taken out has about as many hubs as one of the core, and a few more.
	const moreHubs, bytesPerLabel = 16, 8
	out := int64(n - len(h.core))
	rest := out * int64(len(b.sides)) * bytesPerLabel
	if len(h.core) > 0 {
		rest += out * entryBytes * (c.entries/int64(len(h.core)) + int64(len(b.sides))*moreHubs)
	}
	if b.partial || rest > b.bytes {
		b.partial, b.ways = true, h.ways
		return nil
	}
	if err := memory.Check(rest, "the rest of the labels"); err != nil {
		return err
	}
	done := 0
	return b.derive(ctx, h, func(nodes int) {
		done += nodes
		b.report(cored, derived, done, int(out))
	})
}
