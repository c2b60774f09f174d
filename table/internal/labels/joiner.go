package labels

import (
	"context"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/simd"
	"example.com/hoptable/table/internal/container"
)

// A joiner makes the rows of up to simd.Lanes sources. It is the scratch space of one job.
type joiner[D distance] struct {
	merger[D]
	targets  *list
	gathered []wholeLabel[D] // by target; without hubs where it must be made again
	absent   D

	slots   []int32         // by hub: its index in byHub, or 0
	listed  []uint32        // the sources' hubs
	regions regions         // of their local hubs
	byHub   [][simd.Lanes]D // the sources' distances
	columns [][simd.Lanes]D // the answers, by target
	rows    []graph.Weight
	target  [2]simd.Label[D] // the label of one, and of one that is soon to come
}

// newJoiner returns one for the caller to release.
func newJoiner[D distance](t *Table, targets *list, gathered []wholeLabel[D], absent D) *joiner[D] {
	j, ok := t.joiners.Get().(*joiner[D])
	if !ok {
		j = &joiner[D]{slots: make([]int32, t.main.hubs)}
	}
	j.meeting, j.targets, j.gathered, j.absent = t.meeting(), targets, gathered, absent
	return j
}

func (j *joiner[D]) release() {
	for _, hub := range j.listed {
		j.slots[hub] = 0
	}
	j.listed, j.regions, j.targets, j.gathered = j.listed[:0], regions{}, nil, nil
	t := j.Table
	j.merger.release()
	t.joiners.Put(j)
}

func (j *joiner[D]) spread(sources *list, first, end int) error {
	var absent [simd.Lanes]D
	for lane := range absent {
		absent[lane] = j.absent
	}
	j.byHub = append(j.byHub[:0], absent)
	for lane := range end - first {
		label, err := j.label(from, sources.At(first+lane))
		if err != nil {
			return err
		}
		j.regions.addAll(&label.regions)
		for i, hub := range label.Hubs {
			if j.slots[hub] == 0 {
				j.slots[hub] = int32(len(j.byHub))
				j.listed, j.byHub = append(j.listed, hub), append(j.byHub, absent)
			}
			j.byHub[j.slots[hub]][lane] = label.Distances[i]
		}
	}
	return nil
}

// visitRows takes the index of each lane's source.
func (j *joiner[D]) visitRows(ctx context.Context, indexes []int32, visit container.RowVisitor) error {
	const checkEvery = 1 << 12 // targets between looks at the context
	n := j.targets.Len()
	few := len(indexes) < simd.TransposeRows // and not worth a column for each target
	j.rows = memory.Resize(j.rows, min(len(indexes), simd.TransposeRows)*n)
	if !few {
		j.columns = memory.Resize(j.columns, n)
	}
	var column [simd.Lanes]D
	for i, index := range j.targets.indexes {
		if i%checkEvery == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if err := j.fetch(i); err != nil {
			return err
		}
		if !few {
			simd.Join(&j.columns[index], &j.target[0], j.slots, j.byHub)
			continue
		}
		simd.Join(&column, &j.target[0], j.slots, j.byHub)
		for lane := range indexes {
			j.rows[lane*n+int(index)] = widen(column[lane], j.absent, j.shift)
		}
	}
	for lane, index := range indexes {
		if !few && lane%simd.TransposeRows == 0 {
			transpose(j.rows, j.columns, lane, j.absent, j.shift)
		}
		if err := visit(int(index), j.rows[lane%simd.TransposeRows*n:][:n:n]); err != nil {
			return err
		}
	}
	return nil
}

// fetch sets the label of target i.
func (j *joiner[D]) fetch(i int) error {
	if j.gathered == nil || j.gathered[i].Hubs == nil {
		label, err := j.label(j.Table.targets, j.targets.At(i))
		j.target[0] = label.Label
		return err
	}
	j.cut(&j.target[0], &j.gathered[i])
	if i+2 < len(j.gathered) {
		j.cut(&j.target[1], &j.gathered[i+2])
		simd.Warm(j.target[1:])
	}
	return nil
}

// cut leaves out the local hubs of a target's label, unless a source may have one of them.
func (j *joiner[D]) cut(dst *simd.Label[D], l *wholeLabel[D]) {
	n := len(l.Hubs)
	if l.local > 0 && !j.regions.overlap(&l.regions) {
		n -= l.local
	}
	dst.Hubs, dst.Distances = l.Hubs[:n], l.Distances[:n]
}

// widen is weightOf for a distance that leaves out some low bits. Whether there is a path may be
// hard to foresee, so it does not branch on that.
func widen[D distance](d, absent D, shift int) graph.Weight {
	noPath := graph.Weight(uint64(absent)-1-uint64(d)) >> 63 // all ones, which is Unreachable, or 0
	return graph.Weight(d)<<(uint(shift)%64) | noPath
}

// transpose turns some lanes, from first on, into rows.
func transpose[D distance](rows []graph.Weight, columns [][simd.Lanes]D, first int, absent D, shift int) {
	n := len(columns)
	for i := range columns {
		for lane, d := range columns[i][first:][:simd.TransposeRows] {
			rows[lane*n+i] = widen(d, absent, shift)
		}
	}
}
