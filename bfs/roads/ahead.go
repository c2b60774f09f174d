package roads

import (
	"context"
	"sync"

	"example.com/hoptable/internal/pipeline"
)

// batchSize is enough elements to be worth handing to another goroutine.
const batchSize = 512

// A batch has copies of some elements. Their slices are used again when it is.
type batch struct {
	elements [batchSize]element
	n        int
}

func (b *batch) add(e *element) {
	kept := &b.elements[b.n]
	b.n++
	kept.reset(e.kind, e.id)
	kept.tags = append(kept.tags, e.tags...)
	kept.nodes = append(kept.nodes, e.nodes...)
	kept.points = append(kept.points, e.points...)
	kept.members = append(kept.members, e.members...)
}

// scanAhead is scan for a visitor of ways and relations that has much to do with each. Another
// goroutine decodes the next ones meanwhile.
func (f *mapFile) scanAhead(v visitor) error {
	spare := sync.Pool{New: func() any { return new(batch) }}
	decode := func(_ context.Context, emit func(*batch) error) error {
		b := new(batch)
		add := func(e *element) error {
			if b.add(e); b.n < batchSize {
				return nil
			}
			full := b
			b = spare.Get().(*batch)
			return emit(full)
		}
		if err := f.scan(visitor{way: add, relation: add}); err != nil {
			return err
		}
		return emit(b)
	}
	handOver := pipeline.Shared(func(_ context.Context, b *batch) (*batch, error) { return b, nil })
	return pipeline.Map(2, decode, handOver)(context.Background(), func(b *batch) error {
		for i := range b.n {
			if err := v.visit(&b.elements[i]); err != nil {
				return err
			}
		}
		b.n = 0
		spare.Put(b)
		return nil
	})
}

// visit takes a way or a relation.
func (v visitor) visit(e *element) error {
	if e.kind == "way" {
		return v.way(e)
	}
	return v.relation(e)
}
