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

	"example.com/hoptable/internal/band"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/internal/space"
	"example.com/hoptable/table/internal/container"
)

// A Merger joins tables without searching.
type Merger struct {
	parts     []*Table
	positions *container.Positions
	lead      *container.File // whose spelling of the space is kept
}

// Add takes one more part, which must not be used for anything else.
func (m *Merger) Add(t *Table) error {
	positions, err := t.numbering.Whole()
	if err != nil {
		return err
	}
	m.parts = append(m.parts, t)
	if m.lead == nil {
		m.positions, m.lead = positions, t.file
	}
	part, lead := t.file, m.lead
	switch {
	case part != lead && !part.Space.Equal(lead.Space):
		return fmt.Errorf("%w: %s and %s are tables of different spaces: (%s) and (%s)", container.ErrMerge, lead.Name, part.Name, lead.Space, part.Space)
	case !positions.Equal(m.positions):
		return fmt.Errorf("%w: %s and %s lay their graph out differently: build both with one release", container.ErrMerge, lead.Name, part.Name)
	// Equal spaces may differ in spelling. Which is kept must not depend on the order of the parts.
	case cmp.Or(cmp.Compare(lead.Version, part.Version), cmp.Compare(part.Space.String(), lead.Space.String())) < 0:
		m.lead = part
	}
	part.Space, t.numbering, part.Numbering = m.lead.Space, lead.Numbering, lead.Numbering // keep one copy of a large graph
	return nil
}

// Space returns that of the parts.
func (m *Merger) Space() *space.Space { return m.lead.Space }

// Write writes the bytes that one build of all the parts' sources would.
func (m *Merger) Write(ctx context.Context, out io.Writer, job Job) (container.Summary, error) {
	h := m.plan()
	w := container.NewWriter(ctx, out, container.Header{Kind: container.Tiles, Space: m.lead.Space, Positions: m.positions}, job.Jobs)
	return h.write(ctx, w, job, pipeline.Map(job.Jobs, pipeline.From(slices.Values(h.stripes)), func() pipeline.Worker[stripe, *sheet] {
		var c cutter
		return func(_ context.Context, s stripe) (*sheet, error) {
			b, err := m.gather(s, h.columns)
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
	var spans slotIndex
	planes := 1
	for _, t := range m.parts {
		spans, planes = append(spans, t.slots...), max(planes, t.planes)
	}
	h := newHeader(m.lead.Outline, planes)
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.first, b.first) })
	h.stripes = planStripes(h.outline, spans.positions())
	return h
}

// gather collects the lanes of a stripe from the parts that have them.
func (m *Merger) gather(s stripe, columns int) (*band.Band, error) {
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
				b.Widen(columns)
				bands, owners = append(bands, b), append(owners, t)
			}
			pick := band.Pick{Band: len(bands) - 1, Lane: int(at.lane())}
			if earlier := picks[lane]; earlier.Band < 0 {
				picks[lane] = pick
			} else if !sameRow(bands, earlier, pick) {
				return nil, container.Damaged("%s and %s disagree about source %s: verify both",
					owners[earlier.Band].file.Name, t.file.Name, m.name(position))
			}
		}
	}
	if len(bands) == 1 && bands[0].Height == len(picks) {
		return bands[0], nil
	}
	return band.Join(bands, picks), nil
}

func (m *Merger) name(position int32) string {
	if x, ok := m.lead.Space.StateAt(m.positions.Node(position)); ok {
		return m.lead.Space.Name(x)
	}
	return fmt.Sprint("node ", m.positions.Node(position))
}

func sameRow(bands []*band.Band, p, q band.Pick) bool {
	n := len(bands[0].Columns)
	a, b := make([]graph.Weight, n), make([]graph.Weight, n)
	bands[p.Band].Row(p.Lane, a)
	bands[q.Band].Row(q.Lane, b)
	return slices.Equal(a, b)
}
