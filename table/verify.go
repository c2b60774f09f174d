package table

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/band"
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
	Differences []Difference // the first few of those
}

// A Difference is a stored distance that the live search contradicts.
type Difference struct {
	Pair
	Stored, Live bfs.Distance
}

const maxDifferences = 100

// Verify checks every page, then compares stored distances with the reference
// search. Damage is an error that wraps [ErrDamaged]. Wrong distances are not
// an error: the report counts them.
func (t *Table) Verify(ctx context.Context, opts VerifyOptions) (Report, error) {
	var report Report
	if t.closed.Load() {
		return report, t.named(ErrClosed)
	}
	for a, pages := range t.pager.pages {
		err := pipeline.Each(ctx, t.opts.Jobs, pipeline.Count(len(pages)), func(_ context.Context, number int) error {
			_, err := t.pager.decode(array(a), uint64(number), nil)
			return t.named(err)
		})
		if err != nil {
			return report, err
		}
		report.Pages += len(pages)
	}
	sources := sample(t.Sources(), opts.Sample, opts.Seed)
	results := pipeline.Map(t.opts.Jobs, t.storedRows(sources), t.newComparer)
	err := results(ctx, func(r Report) error {
		report.Sources++
		report.Wrong += r.Wrong
		room := maxDifferences - len(report.Differences)
		report.Differences = append(report.Differences, r.Differences[:min(room, len(r.Differences))]...)
		opts.Progress.report(report.Sources, len(sources))
		return nil
	})
	slices.SortStableFunc(report.Differences, func(a, b Difference) int { return cmp.Compare(a.Source, b.Source) })
	return report, err
}

// sample picks n sources, reordering the slice.
func sample(sources []bfs.State, n int, seed uint64) []bfs.State {
	if n = cmp.Or(max(n, 0), len(sources)); max(n, 2) >= len(sources) {
		return sources
	}
	sources[1], sources[len(sources)-1] = sources[len(sources)-1], sources[1]
	random := rand.New(rand.NewPCG(seed, 0))
	for i := 2; i < n; i++ {
		j := i + random.IntN(len(sources)-i)
		sources[i], sources[j] = sources[j], sources[i]
	}
	return sources[:max(n, 2)]
}

type storedRow struct {
	source bfs.State
	band   *band.Band
	lane   int
}

// storedRows yields the rows of stored sources, reading each stripe once.
func (t *Table) storedRows(sources []bfs.State) pipeline.Source[storedRow] {
	slices.SortFunc(sources, func(a, b bfs.State) int { return cmp.Compare(t.head.position(a), t.head.position(b)) })
	return func(ctx context.Context, emit func(storedRow) error) error {
		var b *band.Band
		current := -1
		return pipeline.From(slices.Values(sources))(ctx, func(source bfs.State) (err error) {
			s, _ := t.slots.find(t.head.position(source))
			if s.stripe() != current {
				current = s.stripe()
				if b, err = t.readBand(current); err != nil {
					return err
				}
			}
			return emit(storedRow{source, b, int(s.lane())})
		})
	}
}

// newComparer searches the space as given, not the renumbered one that the
// build searched, so that the numbering is checked too.
func (t *Table) newComparer() pipeline.Worker[storedRow, Report] {
	h := t.head
	searcher, stored := bfs.NewSearcher(h.space), make([]bfs.Distance, h.space.Len())
	return func(_ context.Context, row storedRow) (Report, error) {
		var r Report
		live, err := searcher.From(row.source)
		if err != nil {
			return r, err
		}
		row.band.Row(row.lane, stored)
		if h.place == nil && slices.Equal(stored, live) {
			return r, nil
		}
		for i, want := range live {
			target := h.lo + bfs.State(i)
			if got := stored[h.position(target)]; got != want {
				if r.Wrong++; len(r.Differences) < maxDifferences {
					r.Differences = append(r.Differences, Difference{Pair{row.source, target}, got, want})
				}
			}
		}
		return r, nil
	}
}
