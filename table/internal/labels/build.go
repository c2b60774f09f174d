package labels

import (
	"context"
	"math"
	"math/bits"
	"unsafe"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/table/internal/container"
)

// A Job says how to write a table.
type Job struct {
	Jobs int
	// Progress is told how far the work is, as a share of the nodes.
	Progress func(done, total int)
	Notice   func(message string) // may be nil
}

const (
	// The labels of a partial table have this many hubs for each node and side. More
	// would make single pairs faster, and the table and its build larger.
	topHubs = 10
	// They have more, until the nodes below them have at most this many ways. With twice
	// as many, as on a large grid, a pair would take nine times as long.
	fewWays = 12
	// A contraction tries to leave a core of this many times the root of the nodes.
	// Sampling orders them better than it does, but takes ten times as long a node.
	coreFactor = 4

	// A table is partial if its other labels would take more memory than this. That is
	// the same on every machine, so that the table is too.
	fullBytes = 640 << 20
	// With two measures, most questions are about points on roads. Those must merge
	// labels anyway, so full ones gain less.
	fullBytesAlong = 128 << 20
)

type builder[D distance] struct {
	*header
	job       Job
	progress  progress
	fullBytes int64

	rounds   [][]int32       // the nodes that went together, as long as they have no labels
	ways     [2]*graph.Graph // by side: those of all nodes outside the core
	labels   [2][][]entry[D] // by side and node, sorted by hub; nil for a node that has only ways
	labelled int             // nodes
	entries  int64           // in their labels
	derivers []deriver[D]    // one for each job
	graphs   []*graph.Graph  // by side, to write a full table
}

// Write labels a graph whose nodes are positions, and streams the table to w. After
// ErrNoHubs, it has written nothing.
func Write(ctx context.Context, w *container.Writer, g *graph.Graph, outline *graph.Outline, job Job) (container.Summary, error) {
	if outline.AlongBits > 0 {
		return write(ctx, w, g, outline, job, fullBytesAlong)
	}
	return write(ctx, w, g, outline, job, fullBytes)
}

func write(ctx context.Context, w *container.Writer, g *graph.Graph, outline *graph.Outline, job Job, fullBytes int64) (container.Summary, error) {
	h := &header{outline: outline, sides: sides(outline), wide: outline.Longest >= graph.MaxNarrow}
	p := progress{tell: job.Progress, nodes: outline.Nodes}
	if h.wide {
		return (&builder[uint64]{header: h, job: job, progress: p, fullBytes: fullBytes}).build(ctx, w, g)
	}
	return (&builder[uint32]{header: h, job: job, progress: p, fullBytes: fullBytes}).build(ctx, w, g)
}

func (b *builder[D]) entryBytes() int64 { return int64(unsafe.Sizeof(entry[D]{})) }

func (b *builder[D]) build(ctx context.Context, w *container.Writer, g *graph.Graph) (container.Summary, error) {
	// The least that it takes, in bytes. Only a node that is joined to others has hubs.
	const perNode, perEdge = 70, 36
	nodes, edges := int64(g.Nodes()), int64(g.Edges())
	perSide := perNode*nodes + topHubs*b.entryBytes()*min(nodes, edges) + perEdge*edges
	if err := memory.Check(int64(len(b.sides))*perSide, "the build"); err != nil {
		return container.Summary{}, err
	}
	c, err := b.contract(ctx, g)
	if err != nil {
		return container.Summary{}, err
	}
	if err := b.labelCore(ctx, c); err != nil {
		return container.Summary{}, err
	}
	// There are hubs enough. The graph is written now, while memory is to spare.
	if err := w.Add(nil); err != nil {
		return container.Summary{}, err
	}
	if err := b.labelRest(ctx); err != nil {
		return container.Summary{}, err
	}
	if !b.partial {
		b.graphs = []*graph.Graph{g}
		if !b.outline.Symmetric {
			b.graphs = append(b.graphs, g.Reverse())
		}
	}
	return b.write(ctx, w)
}

func (b *builder[D]) contract(ctx context.Context, g *graph.Graph) (*core[D], error) {
	n := float64(g.Nodes())
	c := newContraction(g, b.outline, b.job.Jobs)
	b.progress.begin(0.45)
	// The nodes that go late take longest.
	err := c.run(ctx, int(coreFactor*math.Sqrt(n)), func() { b.progress.report(1 - math.Sqrt(float64(len(c.left))/n)) })
	if err != nil {
		return nil, err
	}
	for _, round := range c.rounds {
		b.rounds = append(b.rounds, round.positions)
	}
	for _, s := range b.sides {
		b.ways[s] = c.collectWays(s)
	}
	return newCore[D](c, b.job.Jobs), nil
}

func (b *builder[D]) labelCore(ctx context.Context, c *core[D]) error {
	const perCoreNode = 40 * depth // bytes, for the forest and the trees on their way to it
	if err := memory.Check(perCoreNode*int64(len(c.nodes)), "ordering the hubs"); err != nil {
		return err
	}
	const slower = 40 // than a node outside the core
	n := b.outline.Nodes
	b.progress.begin(slower * float64(len(c.nodes)) / (slower*float64(len(c.nodes)) + float64(n)))
	guard := &guard{core: len(c.nodes), sides: len(b.sides), entryBytes: b.entryBytes() * 5 / 4, notice: b.job.Notice}
	err := c.label(ctx, func(hubs int, entries int64, reach float64) error {
		b.progress.report(float64(bits.Len(uint(hubs))) / float64(bits.Len(uint(len(c.nodes)))))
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
		for i, v := range c.nodes {
			b.labels[s][v] = c.labels[s][i]
		}
	}
	b.labelled, b.entries = len(c.nodes), c.entries
	return nil
}

// labelRest derives the labels of the top nodes, and those of the others if they fit.
func (b *builder[D]) labelRest(ctx context.Context) error {
	n := b.outline.Nodes
	b.derivers = make([]deriver[D], pipeline.Jobs(b.job.Jobs))
	defer func() { b.derivers = nil }()
	b.progress.begin(0.35)
	if err := b.deriveTop(ctx); err != nil {
		return err
	}
	rest := b.labelBytes(n - b.labelled)
	b.partial = rest > b.fullBytes
	if b.partial {
		return nil
	}
	if err := memory.Check(rest, "the rest of the labels"); err != nil {
		return err
	}
	b.progress.begin(0.5)
	for first := b.labelled; len(b.rounds) > 0; {
		if err := b.derive(ctx); err != nil {
			return err
		}
		b.progress.report(float64(b.labelled-first) / float64(n-first))
	}
	return nil
}

// deriveTop derives the labels that even a partial table has.
func (b *builder[D]) deriveTop(ctx context.Context) error {
	entries := int64(topHubs*len(b.sides)) * int64(b.outline.Nodes)
	for len(b.rounds) > 0 {
		round := b.rounds[len(b.rounds)-1]
		if b.entries >= entries && b.countWays(round) <= fewWays*len(round) {
			break
		}
		if err := memory.Check(b.labelBytes(len(round)), "the next labels"); err != nil {
			return err
		}
		if err := b.derive(ctx); err != nil {
			return err
		}
		b.progress.report(float64(b.entries) / float64(entries))
	}
	return nil
}

// countWays returns how many lead from some nodes.
func (b *builder[D]) countWays(nodes []int32) (ways int) {
	for _, v := range nodes {
		ways += len(b.ways[from].From(v))
	}
	return ways
}

// labelBytes estimates the memory of the labels of so many more nodes.
func (b *builder[D]) labelBytes(nodes int) int64 {
	const moreHubs = 8 // than a node has that is labelled already
	hubs := b.entries/int64(max(b.labelled, 1)) + moreHubs*int64(len(b.sides))
	return hubs * int64(nodes) * b.entryBytes()
}

// A progress goes through stages, each of which takes a share of the work that is left.
type progress struct {
	tell              func(done, total int)
	nodes             int
	start, size, done float64 // shares of the whole
}

func (p *progress) begin(share float64) { p.start, p.size = p.done, share*(1-p.done) }

// report takes the share of the stage that is done.
func (p *progress) report(share float64) {
	p.done = p.start + p.size*min(share, 1)
	p.tell(max(1, int(p.done*float64(p.nodes)+1e-3)), p.nodes)
}
