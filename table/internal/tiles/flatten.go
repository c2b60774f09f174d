package tiles

import (
	"math"
	"sync"
	"sync/atomic"

	"example.com/hoptable/internal/band"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/simd"
	"example.com/hoptable/table/internal/container"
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
	f, size := &t.flattener, t.words.bytes()
	if f.table.Load() == nil && n >= groupSize && len(t.slots) > 0 && !t.tight && t.packing == narrow {
		if size <= small || f.asked.Add(int64(n)) >= size/bytesPerPair {
			f.once.Do(func() {
				// After an error, the paged lookups that meet the damage report it.
				if flat, err := t.flatten(t.opts.CacheBytes - size); err == nil {
					f.table.Store(flat)
				}
			})
		}
	}
	return f.table.Load()
}

// flatten returns nil if the flat form would take more than budget bytes, which
// is what the pages leave of the cache.
func (t *Table) flatten(budget int64) (_ *flatTable, err error) {
	height := 0
	for _, s := range t.stripes {
		height = max(height, s.height())
	}
	room := min(budget, math.MaxInt32) - 8*int64(t.words[tops]+t.words[blocks])
	last := t.slots[len(t.slots)-1]
	if room < 0 || last.slot > math.MaxInt32 {
		return nil, nil
	}
	f := &flatTable{table: t, Flat: simd.Flat[graph.Weight]{
		Blocks: memory.Huge[link](int(t.words[blocks])), Across: uint32(container.CeilDiv(t.columns, foldColumns)),
		Rows: uint32(last.slot) + uint32(last.count), Columns: uint32(t.columns),
	}}
	if f.positions, err = t.numbering.Whole(); err != nil {
		return nil, err
	}
	r := t.reader()
	defer r.release()
	var distinct leafSet
	for i := range f.Blocks {
		entry, err := r.ref(blocks, uint64(i))
		if err != nil {
			return nil, err
		}
		f.Blocks[i] = entry.base<<32 | uint64(distinct.number(leaf(entry.pointer)))*uint64(height)
		if 4*int64(height)*int64(len(distinct.leaves)) > room {
			return nil, nil
		}
	}
	if err := f.expandLeaves(&r, distinct.leaves, height); err != nil {
		return nil, err
	}
	return f, f.foldTops(&r)
}

// expandLeaves gives every leaf the cells of the tallest stripe. A shorter leaf
// gets spare cells from whatever follows it, which no lookup asks for.
func (f *flatTable) expandLeaves(r *reader, distinct []leaf, height int) error {
	f.Cells = memory.Huge[int32](len(distinct) * height)
	for i, l := range distinct {
		lanes := int(min(uint64(height), (r.words[leaves]-l.word())*64/l.cellBits()))
		shape, err := r.readShape(l, lanes)
		if err != nil {
			return err
		}
		cells := f.Cells[i*height:][:lanes]
		for lane := range cells {
			cells[lane] = flatUnreachable
			if d := shape.At(lane); d != band.Unreachable {
				cells[lane] = int32(min(uint32(d), graph.MaxDenseNodes)) // damage must not overflow a sum
			}
		}
	}
	return nil
}

func (f *flatTable) foldTops(r *reader) error {
	starts := map[[foldWords]link]uint64{}
	for at := uint64(0); at < r.words[tops]; {
		var fold [foldWords]link
		used, base := fold[:min(foldWords, r.across-at%r.across)], linkBase
		for i := range used {
			top, err := r.ref(tops, at)
			if err != nil {
				return err
			}
			used[i] = top.base<<32 | top.pointer*blockWords
			base, at = min(base, used[i]&linkBase), at+1
		}
		for i := range used {
			used[i] -= base
		}
		start, known := starts[fold]
		if !known {
			start = uint64(len(f.Folds))
			starts[fold], f.Folds = start, append(f.Folds, fold[:]...)
		}
		f.Grid = append(f.Grid, base|start)
	}
	return nil
}
