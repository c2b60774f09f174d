package labels

import "slices"

// An arena hands out the memory of many small slices from a few large blocks.
type arena[T any] struct{ block []T }

// keep returns a copy of some values. It makes room for so many slices of that length at a time.
func (a *arena[T]) keep(values []T, slicesAtOnce int) []T {
	if cap(a.block)-len(a.block) < len(values) {
		a.block = make([]T, 0, slicesAtOnce*len(values))
	}
	start := len(a.block)
	a.block = append(a.block, values...)
	return slices.Clip(a.block[start:])
}
