package table

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"sync"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/internal/search"
)

// VerifyOptions adjust [Table.Verify]. The zero value compares every source.
type VerifyOptions struct {
	// Sample is how many sources to compare, or 0 for all. A sample always has
	// the first and the last source, so it has at least two if the table does.
	Sample int
	// Seed chooses the rest of the sample.
	Seed uint64
	// Progress may be nil.
	Progress Progress
}

// A Report is what [Table.Verify] covered and found.
type Report struct {
	Pages       int          // whose checksums and structure were checked: all of them
	Sources     int          // compared with a live search, to every target
	Pairs       int64        // compared in all
	Wrong       int64        // pairs that differ
	Differences []Difference // the first few of those, by source and then target
}

// A Difference is a stored distance that the live search contradicts.
type Difference struct {
	Pair
	Stored, Live bfs.Distance
	// The second measures, where the space has one.
	StoredAlong, LiveAlong bfs.Distance
}

const maxDifferences = 100

// Verify checks every page, then compares stored distances with the reference
// search. Damage is an error that wraps [ErrDamaged] and lists each damaged page.
// Wrong distances are not an error: the report counts them.
func (t *Table) Verify(ctx context.Context, opts VerifyOptions) (report Report, err error) {
	if err := t.check(); err != nil || t.stored == nil {
		return report, err
	}
	sample := t.info.Sources
	if opts.Sample > 0 {
		sample = min(sample, opts.Sample)
	}
	opts.Progress.report(0, sample) // at once, since getting ready takes a while
	if report.Pages, err = t.file.Check(ctx, t.opts.Jobs, t.stored.CheckPage); err != nil {
		return report, err
	}
	c, sources, err := t.newComparison(ctx, opts)
	if err != nil {
		return report, err
	}
	err = pipeline.Map(t.opts.Jobs, c.storedRows(sources), c.newComparer)(ctx, func(r Report) error {
		report.Sources++
		report.Pairs += int64(c.Len())
		report.Wrong += r.Wrong
		if r.Wrong > 0 {
			report.Differences = append(report.Differences, r.Differences...)
			bySource := func(a, b Difference) int { return cmp.Compare(a.Source, b.Source) }
			slices.SortStableFunc(report.Differences, bySource)
			report.Differences = report.Differences[:min(len(report.Differences), maxDifferences)]
		}
		opts.Progress.report(report.Sources, len(sources))
		return nil
	})
	return report, err
}

// sample picks n sources, or all for 0, reordering the slice. The first few are certain.
func sample(sources []bfs.State, n, certain int, seed uint64) []bfs.State {
	if n <= 0 || max(n, certain) >= len(sources) {
		return sources
	}
	random := rand.New(rand.NewPCG(seed, 0))
	for i := certain; i < n; i++ {
		j := i + random.IntN(len(sources)-i)
		sources[i], sources[j] = sources[j], sources[i]
	}
	return sources[:max(n, certain)]
}

// A comparison hands stored rows to searches of their own, since a few sources
// may be read by one goroutine, and searching is most of the work.
type comparison struct {
	*Targets
	rows sync.Pool
}

// newComparison also returns the sources to compare. Where states lie between the listed
// ones, as points do on roads, half of the sources and of the targets are such states.
func (t *Table) newComparison(ctx context.Context, opts VerifyOptions) (*comparison, []Place, error) {
	sources, err := t.storedSources()
	if err != nil {
		return nil, nil, err
	}
	junctions := slices.Clone(sources)
	if len(sources) > 1 {
		sources[1], sources[len(sources)-1] = sources[len(sources)-1], sources[1]
	}
	sources = sample(sources, opts.Sample, 2, opts.Seed)
	var targets []bfs.State // nil if they are all states
	if roads := t.space.Roads(); roads != nil {
		scattered, err := roads.Scatter(len(junctions), rand.New(rand.NewPCG(opts.Seed, 1)))
		if err != nil {
			return nil, nil, err
		}
		targets = slices.Concat(junctions, scattered)
		if opts.Sample > 0 {
			scattered = scattered[:min(len(scattered), len(sources)/2)]
			sources = sources[:len(sources)-len(scattered)]
		}
		sources = append(sources, scattered...)
	}
	from, to, err := t.lists(ctx, sources, targets)
	return &comparison{Targets: to}, from, err
}

type storedRow struct {
	source  Place
	weights []graph.Weight
}

func (c *comparison) storedRows(sources []Place) pipeline.Source[*storedRow] {
	return func(ctx context.Context, emit func(*storedRow) error) error {
		var mu sync.Mutex
		return c.weights(ctx, sources, bothMeasures, func(i int, weights []graph.Weight) error {
			row, ok := c.rows.Get().(*storedRow)
			if !ok {
				row = new(storedRow)
			}
			row.source, row.weights = sources[i], append(row.weights[:0], weights...)
			mu.Lock()
			defer mu.Unlock()
			return emit(row)
		})
	}
}

// newComparer searches the space as given, not the renumbered one that the
// build searched, so that the numbering is checked too.
func (c *comparison) newComparer() pipeline.Worker[*storedRow, Report] {
	s := c.table.space
	plain, toTargets := search.NewPlain(s.Moves), []graph.Weight(nil)
	return func(ctx context.Context, row *storedRow) (Report, error) {
		defer c.rows.Put(row)
		ends, vicinity, err := s.Ends(nil, row.source, graph.Forward)
		if err != nil {
			return Report{}, err
		}
		live, err := plain.From(ctx, ends)
		if err == nil && c.list != nil {
			toTargets = memory.Resize(toTargets, c.Len())
			live, err = toTargets, c.list.Row(row.source, vicinity, live, toTargets)
		}
		if err != nil || slices.Equal(row.weights, live) {
			return Report{}, err
		}
		return c.differences(row, live), nil
	}
}

func (c *comparison) differences(row *storedRow, live []graph.Weight) (r Report) {
	for i, want := range live {
		if row.weights[i] == want {
			continue
		}
		r.Wrong++
		if len(r.Differences) == maxDifferences {
			continue
		}
		d := Difference{Pair: Pair{row.source.State(), c.State(i)}}
		d.Stored, d.StoredAlong = c.table.space.Units.Split(row.weights[i])
		d.Live, d.LiveAlong = c.table.space.Units.Split(want)
		r.Differences = append(r.Differences, d)
	}
	return r
}
