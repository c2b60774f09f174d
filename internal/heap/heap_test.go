package heap

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestPopsWhatSortingGives(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var h Heap
		var want [][2]int64
		for _, key := range rapid.SliceOfN(rapid.Int64Range(-8, 20), 1, 200).Draw(t, "steps") {
			if key >= 0 {
				h.Push(uint64(key<<58), int32(key))
				want = append(want, [2]int64{key << 58, key})
			} else if len(want) > 0 {
				slices.SortFunc(want, func(a, b [2]int64) int { return slices.Compare(a[:], b[:]) })
				if key, item := h.Pop(); [2]int64{int64(key), int64(item)} != want[0] {
					t.Fatalf("popped %d, %d; want %v", key, item, want[0])
				}
				want = want[1:]
			}
		}
	})
}

func TestRadixPopsWhatSortingGives(t *testing.T) {
	var h Radix
	rapid.Check(t, func(t *rapid.T) {
		h.Clear()
		var want []uint64
		last, shift := uint64(0), rapid.IntRange(0, 50).Draw(t, "shift")
		for _, step := range rapid.SliceOfN(rapid.Int64Range(-8, 20), 1, 200).Draw(t, "steps") {
			if step >= 0 {
				key := last + uint64(step)<<shift
				h.Push(key, int32(key%1000))
				want = append(want, key)
			} else if len(want) > 0 {
				slices.Sort(want)
				last, want = want[0], want[1:]
				if key, item := h.Pop(); key != last || item != int32(key%1000) || h.Empty() != (len(want) == 0) {
					t.Fatalf("popped %d, %d; want %d", key, item, last)
				}
			}
		}
	})
}
