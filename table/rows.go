package table

import (
	"context"
	"maps"
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/band"
	"example.com/hoptable/internal/pipeline"
)

// Rows calls visit once for each i with the distances from sources[i] to the
// targets. The calls come in the order that is cheapest to read and from
// several goroutines at once; row is valid until visit returns. Sources that
// the table lacks are searched live.
func (t *Table) Rows(ctx context.Context, sources, targets []bfs.State, visit func(i int, row []bfs.Distance) error) error {
	positions, err := t.head.positions(sources)
	if err != nil {
		return err
	}
	columns, err := t.head.positions(targets)
	if err != nil {
		return err
	}
	stored := map[int][]int{} // places in sources, by stripe
	var absent []request
	for i, position := range positions {
		if s, ok := t.slots.find(position); ok {
			stored[s.stripe()] = append(stored[s.stripe()], i)
		} else if err := t.mayFallBack(sources[i]); err != nil {
			return err
		} else {
			absent = append(absent, newRequest(position, i))
		}
	}

	stripes := pipeline.From(slices.Values(slices.Sorted(maps.Keys(stored))))
	err = pipeline.Each(ctx, t.opts.Jobs, stripes, func(ctx context.Context, number int) error {
		b, err := t.readBand(number)
		if err != nil {
			return err
		}
		visitLane := laneVisitor(ctx, b, columns, visit)
		for _, i := range stored[number] {
			s, _ := t.slots.find(positions[i])
			if err := visitLane(int(s.lane()), i); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	searches := pipeline.From(slices.Values(planSearches(t.head.space, absent)))
	return pipeline.Each(ctx, t.opts.Jobs, searches, func(ctx context.Context, s search) error {
		b, err := t.engines.sweep(ctx, s.stripe)
		if err != nil {
			return err
		}
		return s.each(laneVisitor(ctx, b, columns, visit))
	})
}

// laneVisitor returns a function that visits the given columns of a lane.
func laneVisitor(ctx context.Context, b *band.Band, columns []int32, visit func(int, []bfs.Distance) error) func(lane, i int) error {
	narrow := &band.Band{Height: b.Height, Columns: make([]band.Column, len(columns))}
	kept := make([]int32, len(b.Shapes)) // a shape's number in narrow, plus 1
	for i, column := range columns {
		c := b.Columns[column]
		if kept[c.Shape] == 0 {
			narrow.Shapes = append(narrow.Shapes, b.Shapes[c.Shape])
			kept[c.Shape] = int32(len(narrow.Shapes))
		}
		narrow.Columns[i] = band.Column{Base: c.Base, Shape: kept[c.Shape] - 1}
	}
	row := make([]bfs.Distance, len(columns))
	return func(lane, i int) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		narrow.Row(lane, row)
		return visit(i, row)
	}
}

// readBand decodes a whole stripe. The band's columns are positions.
func (t *Table) readBand(number int) (_ *band.Band, err error) {
	defer func() { err = t.named(err) }()
	states := t.head.space.Len()
	b := &band.Band{Height: t.head.stripes[number].height(), Columns: make([]band.Column, 0, states)}
	var distinct leafSet
	for at := uint64(number) * uint64(t.head.across()); len(b.Columns) < states; at++ {
		top, err := t.pager.word(tops, at)
		if err != nil {
			return nil, err
		}
		block, err := t.pager.span(blocks, ref(top).pointer()*blockWords)
		if err != nil {
			return nil, err
		}
		for i := range min(blockWords, states-len(b.Columns)) {
			leaf := refAt(block, i)
			base := ref(top).base() + leaf.base()
			if base >= uint64(states) {
				return nil, errTooFar
			}
			b.Columns = append(b.Columns, band.Column{Base: bfs.Distance(base), Shape: distinct.number(leaf)})
		}
	}
	b.Shapes = make([]band.Shape, len(distinct.leaves))
	for i, leaf := range distinct.leaves {
		if b.Shapes[i], err = t.pager.readShape(leaf, b.Height); err != nil {
			return nil, err
		}
	}
	return b, nil
}
