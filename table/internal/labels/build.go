package labels

import (
	"context"
	"math"
	"math/bits"
	"unsafe"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/table/internal/container"
	"example.com/hoptable/table/internal/labels/hierarchy"
)

// A Job says how to write a table.
type Job struct {
	Jobs int
	// Progress is told how far the work is, as a fraction of the nodes.
	Progress func(done, total int)
	Notice   func(message string) // may be nil
}

// A plan is the choices of a build. They are the same on every machine, so that the table is too.
type plan struct {
	// The contraction tries to leave a core of this many times the root of the nodes. Sampling
	// orders nodes better than it does, but takes ten times as long for each.
	coreFactor float64
	// The table is partial if the labels outside its core would take this much memory.
	fullBytes int64
	// Its tiers are then these. More top nodes would hardly lessen the access nodes, and their
	// labels would outgrow the caches. More local labels would shorten the upward searches, but
	// make the table and its build larger.
	topTier, localTier tierSize
	shortcuts          bool // it also stores what it takes to unpack a path
}

var usualPlan = plan{
	coreFactor: 4,
	fullBytes:  640 << 20,
	topTier:    tierSize{oneIn: 200, arcs: 32},
	localTier:  tierSize{oneIn: 10, arcs: 12},
}

// Write labels a graph whose nodes are positions, and streams the table to w. After
// ErrNoHubs, it has written nothing.
func Write(
	ctx context.Context, w *container.Writer, g *graph.Graph, outline *graph.Outline, job Job,
) (container.Summary, error) {
	p := usualPlan
	p.shortcuts = w.OfRoads()
	// With two measures, most questions are about points on roads. Those have several ends, so
	// full labels gain less.
	if outline.AlongBits > 0 {
		p.fullBytes = 128 << 20
	}
	return p.write(ctx, w, g, outline, job)
}

func (p plan) write(
	ctx context.Context, w *container.Writer, g *graph.Graph, outline *graph.Outline, job Job,
) (container.Summary, error) {
	b := &build{plan: p, header: newHeader(outline), job: job, graph: g, out: w}
	b.progress = progress{tell: job.Progress, nodes: outline.Nodes}
	run := builder[uint32]{b}.run
	if b.wide = outline.Longest >= graph.MaxNarrow; b.wide {
		run = builder[uint64]{b}.run
	}
	if err := run(ctx); err != nil {
		return container.Summary{}, err
	}
	err := w.Finish(b.encode())
	return b.summary(w.Size()), err
}

// A build is one table in the making.
type build struct {
	plan
	*header
	job       Job
	progress  progress
	graph     *graph.Graph
	hierarchy *hierarchy.Hierarchy
	out       *container.Writer
}

// A builder is a build whose distances have the width of D.
type builder[D distance] struct{ *build }

func (b builder[D]) entryBytes() int64 { return int64(unsafe.Sizeof(entry[D]{})) }

func (b builder[D]) run(ctx context.Context) error {
	if err := b.contract(ctx); err != nil {
		return err
	}
	c, err := b.labelCore(ctx)
	if err != nil {
		return err
	}
	// There are hubs enough. The graph is written now, while memory is to spare.
	if err := b.out.Add(nil); err != nil {
		return err
	}
	rest := b.foreseeBytes(c)
	if b.partial = rest >= b.fullBytes; b.partial {
		return b.writePartial(ctx, c)
	}
	if err := memory.Check(rest, "the rest of the labels"); err != nil {
		return err
	}
	return b.writeFull(ctx, c)
}

func (b *build) contract(ctx context.Context) (err error) {
	const perNode, perEdge = 40, 30 // bytes on each side, at the least
	perSide := perNode*int64(b.graph.Nodes()) + perEdge*int64(b.graph.Edges())
	if err := memory.Check(int64(len(b.sides))*perSide, "the build"); err != nil {
		return err
	}
	nodes := float64(b.graph.Nodes())
	opts := hierarchy.Options{Core: int(b.coreFactor * math.Sqrt(nodes)), Middles: b.shortcuts, Jobs: b.job.Jobs}
	opts.Progress = func(left int) { // the nodes that go late take longest
		b.progress.report(1 - math.Sqrt(float64(left)/nodes))
	}
	b.progress.begin(0.45)
	b.hierarchy, err = hierarchy.Contract(ctx, b.graph, b.outline, opts)
	return err
}

func (b builder[D]) labelCore(ctx context.Context) (*core[D], error) {
	c := newCore[D](b.hierarchy, b.sides, b.job.Jobs)
	b.hierarchy.CoreGraphs = [2]*graph.Graph{}
	const perNode = 40 * depth // bytes, for the forest and the trees that are not yet in it
	if err := memory.Check(perNode*int64(len(c.nodes)), "ordering the hubs"); err != nil {
		return nil, err
	}
	work := 40 * float64(len(c.nodes)) // where a node outside the core counts 1
	b.progress.begin(work / (work + float64(b.outline.Nodes)))
	guard := &guard{core: len(c.nodes), sides: len(b.sides), entryBytes: b.entryBytes() * 5 / 4}
	if len(c.nodes) > b.outline.Nodes/100 { // long labels matter little in a core that is a sliver of the graph
		guard.notice = b.job.Notice
	}
	return c, c.label(ctx, func(hubs int, entries int64, gain float64) error {
		b.progress.report(float64(bits.Len(uint(hubs))) / float64(bits.Len(uint(len(c.nodes)))))
		return guard.check(hubs, entries, gain)
	})
}

// foreseeBytes estimates the memory of full labels for the nodes outside the core. On roads
// and maps, labels grow by a tenth each time that the labelled nodes double, until those
// are an eighth of all, and then by a few hubs more.
func (b builder[D]) foreseeBytes(c *core[D]) int64 {
	const moreHubs = 8
	nodes, labelled := int64(b.outline.Nodes), max(int64(len(c.nodes)), 1)
	doublings := int64(bits.Len64(uint64(nodes / 12 / labelled)))
	hubs := c.entries*(10+doublings)/10/labelled + moreHubs*int64(len(b.sides))
	return hubs * (nodes - labelled) * b.entryBytes()
}

func (b builder[D]) writeFull(ctx context.Context, c *core[D]) error {
	b.progress.begin(0.65)
	l, err := b.derive(ctx, c, b.hierarchy.Rounds, nil, b.outline.Nodes)
	if err != nil {
		return err
	}
	b.hierarchy = nil
	graphs := []*graph.Graph{b.graph}
	if !b.outline.Symmetric {
		graphs = append(graphs, b.graph.Reverse())
	}
	b.progress.begin(1)
	b.main = b.newVolume(mainSections, b.outline.Nodes, b.outline.Nodes)
	return b.writeVolume(ctx, b.main, l.entries, func(s side, first, end int) *pageContent[D] {
		return &pageContent[D]{first: first, labels: l.labels[s][first:end], models: nearestModels(graphs, first, end)}
	})
}
