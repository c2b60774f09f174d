package labels

import (
	"cmp"
	"context"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/simd"
	"example.com/hoptable/table/internal/container"
)

// A joiner makes the rows of up to simd.Lanes sources.
type joiner[D distance] struct {
	*merger
	targets  *list
	gathered []simd.Label[D] // by target; empty where it must be made again
	made     simd.Label[D]
	scratch  []D
	absent   D

	listed  []uint32        // the sources' hubs, which have slots above 0
	byHub   [][simd.Lanes]D // the sources' distances, by slot
	columns [][simd.Lanes]D // the answers, by target
	rows    []graph.Weight
}

func (j *joiner[D]) spread(sources *list, first, end int) error {
	if j.slots == nil {
		j.slots = make([]int32, j.outline.Nodes)
	}
	var absent [simd.Lanes]D
	for lane := range absent {
		absent[lane] = j.absent
	}
	j.byHub = append(j.byHub[:0], absent)
	for lane := range end - first {
		label, err := placeLabel(j.merger, from, sources.At(first+lane), &j.scratch)
		if err != nil {
			return err
		}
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

func (j *joiner[D]) forget() {
	for _, hub := range j.listed {
		j.slots[hub] = 0
	}
	j.listed = j.listed[:0]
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
		label, err := j.targetLabel(i)
		if err != nil || i%checkEvery == 0 && ctx.Err() != nil {
			return cmp.Or(err, ctx.Err())
		}
		if i+2 < len(j.gathered) {
			simd.Warm(j.gathered[i+2:][:1])
		}
		if !few {
			simd.Join(&j.columns[index], label, j.slots, j.byHub)
			continue
		}
		simd.Join(&column, label, j.slots, j.byHub)
		for lane := range indexes {
			j.rows[lane*n+int(index)] = weightOf(column[lane], j.absent)
		}
	}
	for lane, index := range indexes {
		if !few && lane%simd.TransposeRows == 0 {
			transpose(j.rows, j.columns, lane, j.absent)
		}
		if err := visit(int(index), j.rows[lane%simd.TransposeRows*n:][:n:n]); err != nil {
			return err
		}
	}
	return nil
}

func (j *joiner[D]) targetLabel(i int) (label *simd.Label[D], err error) {
	if j.gathered != nil && j.gathered[i].Hubs != nil {
		return &j.gathered[i], nil
	}
	j.made, err = placeLabel(j.merger, j.Table.targets, j.targets.At(i), &j.scratch)
	return &j.made, err
}

// weightOf returns what a lane of simd.Join stands for.
func weightOf[D distance](d, absent D) graph.Weight {
	if d >= absent {
		return graph.Unreachable
	}
	return graph.Weight(d)
}

// transpose turns some lanes, from first on, into rows.
func transpose[D distance](rows []graph.Weight, columns [][simd.Lanes]D, first int, absent D) {
	n := len(columns)
	for i := range columns {
		for lane, d := range columns[i][first:][:simd.TransposeRows] {
			rows[lane*n+i] = weightOf(d, absent)
		}
	}
}
