package table

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/band"
	"example.com/hoptable/internal/atomicfile"
	"example.com/hoptable/internal/pipeline"
)

// MergeOptions adjust [Merge]. Its fields mean what they do in [BuildOptions].
type MergeOptions struct {
	Jobs     int
	Replace  bool
	Progress Progress
}

// mergeCache is the cache budget of all parts together.
const mergeCache = 256 << 20

// Merge joins the tables in the files parts, in any order, into one at path. It
// searches nothing, and writes the bytes that one build of all their sources
// would.
//
// Parts of different spaces, or some but not all shards of a set, are an error
// that wraps [ErrMerge]. Parts may overlap; if they then disagree, the error
// wraps [ErrDamaged].
func Merge(ctx context.Context, path string, parts []string, opts MergeOptions) (info Info, err error) {
	if len(parts) == 0 {
		return info, fmt.Errorf("%w: there are no parts", ErrMerge)
	}
	if err := atomicfile.Distinct(path, parts...); err != nil {
		return info, err
	}
	m := &merger{}
	for _, name := range parts {
		t, err := Open(name, Options{CacheBytes: mergeCache / int64(len(parts))})
		if err != nil {
			return info, err
		}
		defer func() { _ = t.Close() }() // it was only read
		if err := m.add(t); err != nil {
			return info, err
		}
	}
	if err := m.checkShards(); err != nil {
		return info, err
	}
	h := m.plan()
	bands := pipeline.Map(opts.Jobs, pipeline.From(slices.Values(h.stripes)), pipeline.Shared(m.gather))
	err = atomicfile.Write(path, opts.Replace, func(f *os.File) error {
		info, err = writeTable(ctx, f, h, bands, opts.Jobs, opts.Progress)
		return err
	})
	return info, err
}

type merger struct{ parts []*Table }

func (m *merger) add(t *Table) error {
	if len(m.parts) > 0 {
		first := m.parts[0]
		if !t.Space().Equal(first.Space()) {
			return fmt.Errorf("%w: %s and %s are tables of different spaces: (%s) and (%s)",
				ErrMerge, first.name, t.name, first.Space(), t.Space())
		}
		if !slices.Equal(t.head.order, first.head.order) {
			return fmt.Errorf("%w: %s and %s lay their graph out differently: build both with one release", ErrMerge, first.name, t.name)
		}
		if t.Space().IsGraph() {
			t.head.numbering = first.head.numbering // keep one copy of a large graph
			t.engines = first.engines
		}
	}
	m.parts = append(m.parts, t)
	return nil
}

// checkShards requires every set of shards to be complete.
func (m *merger) checkShards() error {
	type set struct {
		whole [sha256.Size]byte
		count int
	}
	given := map[set][]int{}
	for _, t := range m.parts {
		s := set{t.head.whole, t.head.shard.Count}
		given[s] = append(given[s], t.head.shard.Index)
	}
	for _, t := range m.parts {
		s := set{t.head.whole, t.head.shard.Count}
		if gaps := missingShards(given[s], s.count); len(gaps) > 0 {
			return fmt.Errorf("%w: missing shard %s, of the set that %s belongs to (same sources, %d shards)",
				ErrMerge, strings.Join(gaps, ", "), t.name, s.count)
		}
	}
	return nil
}

// missingShards spells the shards of 1..count that are not given, as "2/9" or "4..7/9".
func missingShards(given []int, count int) []string {
	slices.Sort(given)
	var gaps []string
	next := 1
	for _, index := range append(slices.Clip(given), count+1) {
		switch {
		case index == next+1:
			gaps = append(gaps, strconv.Itoa(next)+"/"+strconv.Itoa(count))
		case index > next:
			gaps = append(gaps, fmt.Sprintf("%d..%d/%d", next, index-1, count))
		}
		next = index + 1
	}
	return gaps
}

// plan returns the header of the union of the parts.
func (m *merger) plan() *header {
	// Equal spaces may spell their moves differently. Which spelling is kept
	// must not depend on the order of the parts.
	first := slices.MinFunc(m.parts, func(a, b *Table) int { return cmp.Compare(a.Space().String(), b.Space().String()) })
	h := newHeader(first.head.numbering)
	var spans []span
	for _, t := range m.parts {
		spans = append(spans, t.slots...)
	}
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.first, b.first) })
	h.stripes = planStripes(h.space, func(yield func(int32) bool) {
		next := int32(0)
		for _, s := range spans {
			for next = max(next, s.first); next < s.end(); next++ {
				if !yield(next) {
					return
				}
			}
		}
	})
	return h
}

// gather collects the lanes of a stripe from the parts that have them.
func (m *merger) gather(_ context.Context, s stripe) (*band.Band, error) {
	var bands []*band.Band
	var owners []*Table
	picks := slices.Repeat([]band.Pick{{Band: -1}}, s.height())
	for _, t := range m.parts {
		if len(t.slots) == 0 || t.slots[0].first >= s[len(s)-1].end() || t.slots[len(t.slots)-1].end() <= s[0].first {
			continue
		}
		current := -1
		for lane, position := range s.lanes() {
			at, ok := t.slots.find(position)
			if !ok {
				continue
			}
			if at.stripe() != current {
				current = at.stripe()
				b, err := t.readBand(current)
				if err != nil {
					return nil, err
				}
				bands, owners = append(bands, b), append(owners, t)
			}
			pick := band.Pick{Band: len(bands) - 1, Lane: int(at.lane())}
			if earlier := picks[lane]; earlier.Band < 0 {
				picks[lane] = pick
			} else if !sameRow(bands, earlier, pick) {
				return nil, damaged("%s and %s disagree about source %s: verify both",
					owners[earlier.Band].name, t.name, t.Space().Name(t.head.state(position)))
			}
		}
	}
	if len(bands) == 1 && bands[0].Height == len(picks) {
		return bands[0], nil
	}
	return band.Join(bands, picks), nil
}

func sameRow(bands []*band.Band, p, q band.Pick) bool {
	n := len(bands[0].Columns)
	a, b := make([]bfs.Distance, n), make([]bfs.Distance, n)
	bands[p.Band].Row(p.Lane, a)
	bands[q.Band].Row(q.Lane, b)
	return slices.Equal(a, b)
}
