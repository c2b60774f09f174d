package tiles

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"example.com/hoptable/internal/band"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/internal/space"
	"example.com/hoptable/table/internal/container"
)

// A Merger joins tables without searching.
type Merger struct {
	parts []part
	lead  part // the merged table takes its spelling of the space, and its positions
}

type part struct {
	*Table
	positions *container.Positions
}

// Add takes one more part, which must not be used for anything else.
func (m *Merger) Add(t *Table) error {
	positions, err := t.numbering.Whole()
	if err != nil {
		return err
	}
	p := part{t, positions}
	if len(m.parts) == 0 {
		m.parts, m.lead = []part{p}, p
		return nil
	}
	file, lead := t.file, m.lead.file
	if !file.Space.Equal(lead.Space) {
		const format = "%w: %s and %s are tables of different spaces: (%s) and (%s)"
		return fmt.Errorf(format, container.ErrMerge, lead.Name, file.Name, lead.Space, file.Space)
	}
	if i := slices.IndexFunc(m.parts, func(q part) bool { return q.positions.Equal(positions) }); i >= 0 {
		p.positions, t.numbering, file.Numbering = m.parts[i].positions, m.parts[i].numbering, nil
	}
	// Equal spaces may differ in spelling. Which is kept must not depend on the order of the parts.
	if cmp.Or(cmp.Compare(lead.Version, file.Version), cmp.Compare(file.Space.String(), lead.Space.String())) < 0 {
		m.lead = p
	}
	file.Space = m.lead.file.Space // keep one copy of a large graph
	m.parts = append(m.parts, p)
	return nil
}

// Space returns that of the parts.
func (m *Merger) Space() *space.Space { return m.lead.file.Space }

// Write writes the bytes that one build of all the parts' sources would.
func (m *Merger) Write(ctx context.Context, out io.Writer, job Job) (container.Summary, error) {
	h := m.plan()
	w := container.NewWriter(ctx, out, container.Header{
		Kind: container.Tiles, Space: m.lead.file.Space, Positions: m.lead.positions, NameType: m.lead.file.NameType,
	}, job.Jobs)
	stripes := pipeline.From(slices.Values(h.stripes))
	sheets := pipeline.Map(job.Jobs, stripes, func() pipeline.Worker[stripe, *sheet] {
		var c cutter
		return func(_ context.Context, s stripe) (*sheet, error) {
			b, err := m.gather(s, h.columns)
			if err != nil {
				return nil, err
			}
			return c.ofBand(b), nil
		}
	})
	return h.write(ctx, w, job, sheets)
}

// plan returns the header of the union of the parts.
func (m *Merger) plan() *header {
	var spans slotIndex
	planes := 1
	for _, t := range m.parts {
		planes = max(planes, t.planes)
		if t.positions == m.lead.positions {
			spans = append(spans, t.slots...)
			continue
		}
		for position := range t.slots.positions() {
			spans = append(spans, span{run: run{m.lead.positions.Position(t.positions.Node(position)), 1}})
		}
	}
	h := newHeader(m.lead.outline, planes)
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
		read := map[int]int{} // the places in bands of the part's stripes
		for lane, position := range s.lanes() {
			at, ok := t.slots.find(m.positionIn(t, position))
			if !ok {
				continue
			}
			if _, ok := read[at.stripe()]; !ok {
				b, err := m.readBand(t, at.stripe(), columns)
				if err != nil {
					return nil, err
				}
				read[at.stripe()] = len(bands)
				bands, owners = append(bands, b), append(owners, t.Table)
			}
			pick := band.Pick{Band: read[at.stripe()], Lane: int(at.lane())}
			if earlier := picks[lane]; earlier.Band < 0 {
				picks[lane] = pick
			} else if !sameRow(bands, earlier, pick) {
				return nil, container.Damaged("%s and %s disagree about source %s: verify both",
					owners[earlier.Band].file.Name, t.file.Name, m.name(position))
			}
		}
	}
	byLane := func(a, b band.Pick) int { return a.Lane - b.Lane }
	if len(bands) == 1 && bands[0].Height == len(picks) && slices.IsSortedFunc(picks, byLane) {
		return bands[0], nil
	}
	return band.Join(bands, picks), nil
}

// positionIn returns where a part has what the merged table has at a position. Releases
// may order a graph differently.
func (m *Merger) positionIn(p part, position int32) int32 {
	if p.positions == m.lead.positions {
		return position
	}
	return p.positions.Position(m.lead.positions.Node(position))
}

// readBand returns a stripe of a part, with the columns of the merged table.
func (m *Merger) readBand(p part, stripe, columns int) (*band.Band, error) {
	b, err := p.readBand(stripe)
	if err != nil {
		return nil, err
	}
	b.Widen(columns)
	if p.positions != m.lead.positions {
		own, nodes := slices.Clone(b.Columns), p.outline.Nodes
		for i := range b.Columns {
			b.Columns[i] = own[i/nodes*nodes+int(m.positionIn(p, int32(i%nodes)))]
		}
	}
	return b, nil
}

func (m *Merger) name(position int32) string {
	if x, ok := m.lead.file.Space.StateAt(m.lead.positions.Node(position)); ok {
		return m.lead.file.Space.Name(x)
	}
	return fmt.Sprint("node ", m.lead.positions.Node(position))
}

func sameRow(bands []*band.Band, p, q band.Pick) bool {
	n := len(bands[0].Columns)
	a, b := make([]graph.Weight, n), make([]graph.Weight, n)
	bands[p.Band].Row(p.Lane, a)
	bands[q.Band].Row(q.Lane, b)
	return slices.Equal(a, b)
}
