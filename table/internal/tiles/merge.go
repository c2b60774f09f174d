package tiles

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/band"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/table/internal/container"
)

// A Merger joins tables without searching.
type Merger struct {
	parts  []*Table
	places *container.Places
}

// Add takes one more part, which must not be used for anything else.
func (m *Merger) Add(t *Table) error {
	places, err := t.numbering.Places()
	if err != nil {
		return err
	}
	if m.parts = append(m.parts, t); len(m.parts) == 1 {
		m.places = places
		return nil
	}
	switch first := m.parts[0]; {
	case !t.space.Equal(first.space):
		return fmt.Errorf("%w: %s and %s are tables of different spaces: (%s) and (%s)",
			container.ErrMerge, first.file.Name, t.file.Name, first.space, t.space)
	case !places.Equal(m.places):
		return fmt.Errorf("%w: %s and %s lay their graph out differently: build both with one release", container.ErrMerge, first.file.Name, t.file.Name)
	case t.space.IsGraph(): // keep one copy of a large graph
		t.file.Numbering, t.numbering, t.space = first.numbering, first.numbering, first.space
	}
	return nil
}

// Write writes the bytes that one build of all the parts' sources would.
func (m *Merger) Write(ctx context.Context, w io.Writer, job Job) (container.Summary, error) {
	h := m.plan()
	return h.write(ctx, w, job, pipeline.Map(job.Jobs, pipeline.From(slices.Values(h.stripes)), func() pipeline.Worker[stripe, *sheet] {
		var c cutter
		return func(_ context.Context, s stripe) (*sheet, error) {
			b, err := m.gather(s)
			if err != nil {
				return nil, err
			}
			return c.ofBand(b), nil
		}
	}))
}

// CheckShards requires every set of shards to be complete.
func (m *Merger) CheckShards() error {
	type set struct {
		whole [sha256.Size]byte
		count int
	}
	given := map[set][]int{}
	for _, t := range m.parts {
		s := set{t.whole, t.shard.Count}
		given[s] = append(given[s], t.shard.Index)
	}
	for _, t := range m.parts {
		s := set{t.whole, t.shard.Count}
		if gaps := missingShards(given[s], s.count); len(gaps) > 0 {
			return fmt.Errorf("%w: missing shard %s, of the set that %s belongs to (same sources, %d shards)",
				container.ErrMerge, strings.Join(gaps, ", "), t.file.Name, s.count)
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
func (m *Merger) plan() *header {
	// Equal spaces may spell their moves differently. Which spelling is kept
	// must not depend on the order of the parts.
	first := slices.MinFunc(m.parts, func(a, b *Table) int { return cmp.Compare(a.space.String(), b.space.String()) })
	h := newHeader(first.numbering)
	var spans slotIndex
	for _, t := range m.parts {
		spans = append(spans, t.slots...)
	}
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.first, b.first) })
	h.stripes = planStripes(h.space, spans.positions())
	return h
}

// gather collects the lanes of a stripe from the parts that have them.
func (m *Merger) gather(s stripe) (*band.Band, error) {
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
				return nil, container.Damaged("%s and %s disagree about source %s: verify both",
					owners[earlier.Band].file.Name, t.file.Name, t.space.Name(m.places.State(position)))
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
