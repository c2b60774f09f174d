package table

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"sync"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/pipeline"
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
	Wrong       int64        // pairs that differ
	Differences []Difference // the first few of those, by source and then target
}

// A Difference is a stored distance that the live search contradicts.
type Difference struct {
	Pair
	Stored, Live bfs.Distance
}

const maxDifferences = 100

// Verify checks every page, then compares stored distances with the reference
// search. Damage is an error that wraps [ErrDamaged] and lists each damaged page.
// Wrong distances are not an error: the report counts them.
func (t *Table) Verify(ctx context.Context, opts VerifyOptions) (report Report, err error) {
	if err := t.checkOpen(); err != nil || t.stored == nil {
		return report, err
	}
	if report.Pages, err = t.file.Check(ctx, t.opts.Jobs, t.stored.CheckPage); err != nil {
		return report, err
	}
	sources, err := t.stored.Sources()
	if err != nil {
		return report, t.named(err)
	}
	if len(sources) > 1 {
		sources[1], sources[len(sources)-1] = sources[len(sources)-1], sources[1]
	}
	sources = sample(sources, opts.Sample, 2, opts.Seed)
	c := &comparison{table: t}
	err = pipeline.Map(t.opts.Jobs, c.storedRows(sources), c.newComparer)(ctx, func(r Report) error {
		report.Sources++
		report.Wrong += r.Wrong
		if report.Differences = append(report.Differences, r.Differences...); r.Wrong > 0 {
			slices.SortStableFunc(report.Differences, func(a, b Difference) int { return cmp.Compare(a.Source, b.Source) })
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
	table *Table
	spare sync.Pool
}

type storedRow struct {
	source    bfs.State
	distances []bfs.Distance
}

func (c *comparison) storedRows(sources []bfs.State) pipeline.Source[*storedRow] {
	return func(ctx context.Context, emit func(*storedRow) error) error {
		var mu sync.Mutex
		return c.table.rows(ctx, sources, nil, func(i int, distances []bfs.Distance) error {
			row, ok := c.spare.Get().(*storedRow)
			if !ok {
				row = new(storedRow)
			}
			row.source, row.distances = sources[i], append(row.distances[:0], distances...)
			mu.Lock()
			defer mu.Unlock()
			return emit(row)
		})
	}
}

// newComparer searches the space as given, not the renumbered one that the
// build searched, so that the numbering is checked too.
func (c *comparison) newComparer() pipeline.Worker[*storedRow, Report] {
	searcher := bfs.NewSearcher(c.table.space)
	lo, _ := c.table.space.Bounds()
	return func(ctx context.Context, row *storedRow) (r Report, _ error) {
		defer c.spare.Put(row)
		live, err := searcher.FromContext(ctx, row.source)
		if err != nil || slices.Equal(row.distances, live) {
			return r, err
		}
		for i, want := range live {
			if got := row.distances[i]; got != want {
				if r.Wrong++; len(r.Differences) < maxDifferences {
					r.Differences = append(r.Differences, Difference{Pair{row.source, lo + bfs.State(i)}, got, want})
				}
			}
		}
		return r, nil
	}
}
