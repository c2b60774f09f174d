package labels

import (
	"context"
	"io"
	"math/bits"

	"example.com/hoptable/bfs"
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
	// The least that it takes, in bytes. A node that is joined to others has hubs.
	nodes, edges := int64(n.Space.Len()), int64(n.Space.Edges())
	if err := memory.Check(140*nodes+160*min(nodes, edges)+32*edges, "the build"); err != nil {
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
	const perCoreNode = 40 * depth // bytes, for the forest and the trees on their way to it
	if err := memory.Check(perCoreNode*int64(len(c.core)), "ordering the hubs"); err != nil {
		return err
	}
	k := newCore(c, b.sides, b.job.Jobs)
	guard := &guard{core: k, nodes: b.graph.Len(), notice: b.job.Notice}
	err = k.label(ctx, func(reach float64) error {
		b.report(contracted, cored, bits.Len(uint(len(k.hubs))), bits.Len(uint(len(k.nodes))))
		return guard.check(reach)
	})
	if err != nil {
		return err
	}
	// A node that was taken out has about as many hubs as one of the core, and a few more.
	const moreHubs, bytesPerHub, bytesPerLabel = 16, 8, 32
	perNode := bytesPerHub*k.entries/int64(max(len(c.core), 1)) + int64(len(b.sides))*bytesPerLabel
	if len(c.core) > 0 {
		perNode += int64(len(b.sides)) * bytesPerHub * moreHubs
	}
	if err := memory.Check(perNode*int64(b.graph.Len()-len(c.core)), "the rest of the labels"); err != nil {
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
