package labels

import (
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/simd"
	"example.com/hoptable/table/internal/container"
)

// A joiner gives the distances from up to simd.Lanes sources to one target after another.
type joiner struct {
	*Table
	sources []simd.Label
	pages   []*container.Page[page] // of those
	slots   []int32                 // by hub; 0 for one that no source has
	columns []simd.Column           // by slot
	target  *container.Page[page]
}

func (j *joiner) spread(sources []container.Place) error {
	var absent simd.Column
	for lane := range absent {
		absent[lane] = far
	}
	j.columns = append(j.columns[:0], absent)
	for lane, source := range sources {
		label, p, err := j.fetch(from, source.Position)
		if err != nil {
			return err
		}
		j.sources, j.pages = append(j.sources, label), append(j.pages, p)
		for i, hub := range hubsOf(label) {
			if j.slots[hub] == 0 {
				j.slots[hub], j.columns = int32(len(j.columns)), append(j.columns, absent)
			}
			j.columns[j.slots[hub]][lane] = label.Distances[i]
		}
	}
	return nil
}

// hubsOf leaves out the padding.
func hubsOf(l simd.Label) []uint32 {
	if i := slices.Index(l.Hubs, simd.NoHub); i >= 0 {
		return l.Hubs[:i]
	}
	return l.Hubs
}

func (j *joiner) release() {
	for i, label := range j.sources {
		for _, hub := range hubsOf(label) {
			j.slots[hub] = 0
		}
		j.cache.Release(j.pages[i])
	}
	j.cache.Release(j.target)
	j.sources, j.pages, j.target = slices.Delete(j.sources, 0, len(j.sources)), slices.Delete(j.pages, 0, len(j.pages)), nil
}

func (j *joiner) targetLabel(position int32) (label simd.Label, err error) {
	if j.target != nil && j.target.Number == int(position>>j.pageBits) {
		return j.target.Content.label(j.within(position)), nil
	}
	j.cache.Release(j.target)
	label, j.target, err = j.fetch(j.targets, position)
	return label, err
}

func (j *joiner) cell(lane int, target int32) (bfs.Distance, error) {
	label, err := j.targetLabel(target)
	if err != nil {
		return bfs.Unreachable, err
	}
	return j.meet(&j.sources[lane], &label)
}

func (j *joiner) column(dst *simd.Column, target int32) error {
	label, err := j.targetLabel(target)
	if err != nil {
		return err
	}
	simd.Join(dst, &label, j.slots, j.columns)
	// Join cannot tell a sum that is too long from no way at all.
	for lane := 0; j.space.Longest() == far-1 && lane < len(j.sources) && err == nil; lane++ {
		if dst[lane] >= far {
			_, err = j.meet(&j.sources[lane], &label)
		}
	}
	return err
}
