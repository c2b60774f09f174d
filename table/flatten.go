package table

import (
	"math"
	"sync"
	"sync/atomic"

	"example.com/hoptable/bfs"
)

// A flattener holds a table's flat form, once it is worth having.
type flattener struct {
	asked atomic.Int64 // pairs, in batches of groupSize or more
	once  sync.Once
	table atomic.Pointer[flatTable]
}

// flat returns the flat form, or nil, for a batch of n pairs. A small table is
// flattened for its first real batch, in milliseconds. A larger one that fits
// the cache waits until paged lookups have cost about as much as flattening.
func (t *Table) flat(n int) *flatTable {
	const small, bytesPerPair = 16 << 20, 64
	if t.closed.Load() {
		return nil
	}
	f, size := &t.flattener, t.pager.words.bytes()
	if f.table.Load() == nil && n >= groupSize && size > 0 && size <= t.opts.CacheBytes {
		if size <= small || f.asked.Add(int64(n)) >= size/bytesPerPair {
			f.once.Do(func() {
				// After an error, the paged lookups that meet the damage report it.
				if flat, err := flatten(t.head, t.pager.fork(small), t.opts.CacheBytes); err == nil {
					f.table.Store(flat)
				}
			})
		}
	}
	return f.table.Load()
}

// flatten returns nil if the flat form would take more than budget bytes.
func flatten(h *header, p *pager, budget int64) (*flatTable, error) {
	height := 0
	for _, s := range h.stripes {
		height = max(height, s.height())
	}
	room := min(budget, math.MaxInt32) - 8*int64(p.words[tops]+p.words[blocks])
	if room < 0 {
		return nil, nil
	}
	f := &flatTable{blocks: make([]link, p.words[blocks]), across: uint64(ceilDiv(h.space.Len(), foldColumns))}
	var distinct leafSet
	for i := range f.blocks {
		word, err := p.word(blocks, uint64(i))
		if err != nil {
			return nil, err
		}
		leaf := ref(word)
		f.blocks[i] = leaf.base()<<32 | uint64(distinct.number(leaf))*uint64(height)
		if 4*int64(height)*int64(len(distinct.leaves)) > room {
			return nil, nil
		}
	}
	if err := f.expandLeaves(p, distinct.leaves, height); err != nil {
		return nil, err
	}
	return f, f.foldTops(p, uint64(h.across()))
}

// expandLeaves gives every leaf the cells of the tallest stripe. A shorter leaf
// gets spare cells from whatever follows it, which no lookup asks for.
func (f *flatTable) expandLeaves(p *pager, distinct []ref, height int) error {
	f.cells = make([]bfs.Distance, len(distinct)*height)
	for i, leaf := range distinct {
		lanes := int(min(uint64(height), (p.words[leaves]-leaf.leafWord())*64/leaf.cellBits()))
		shape, err := p.readShape(leaf, lanes)
		if err != nil {
			return err
		}
		cells := f.cells[i*height:][:lanes]
		for lane := range cells {
			cells[lane] = flatUnreachable
			if d := shape.At(lane); d != bfs.Unreachable {
				cells[lane] = bfs.Distance(min(uint32(d), bfs.MaxStates)) // damage must not overflow a sum
			}
		}
	}
	return nil
}

func (f *flatTable) foldTops(p *pager, across uint64) error {
	starts := map[[foldWords]link]uint64{}
	for at := uint64(0); at < p.words[tops]; {
		var fold [foldWords]link
		used, base := fold[:min(foldWords, across-at%across)], linkBase
		for i := range used {
			word, err := p.word(tops, at)
			if err != nil {
				return err
			}
			used[i] = ref(word).base()<<32 | ref(word).pointer()*blockWords
			base, at = min(base, used[i]&linkBase), at+1
		}
		for i := range used {
			used[i] -= base
		}
		start, known := starts[fold]
		if !known {
			start = uint64(len(f.folds))
			starts[fold], f.folds = start, append(f.folds, fold[:]...)
		}
		f.grid = append(f.grid, base|start)
	}
	return nil
}
