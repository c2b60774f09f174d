// Package counting is the counting sort, which groups items by a small key in linear time.
// Items with the same key keep their order.
package counting

// A Sort goes over the items twice, and leaves it to its caller to move them:
//
//	s := counting.New[int](keys)
//	for _, item := range items {
//		s.Count(item.key)
//	}
//	sorted := make([]Item, s.Total())
//	for _, item := range items {
//		sorted[s.Next(item.key)] = item
//	}
//
// An index of type I must hold the number of items.
type Sort[I int32 | int] struct {
	// counts[key+2] counts a key in the first pass. In the second, counts[key+1] is the
	// key's next index, and so ends up as the first index of the key after it.
	counts []I
}

// New returns a Sort for the keys 0 to keys-1.
func New[I int32 | int](keys int) Sort[I] { return Sort[I]{make([]I, keys+2)} }

// Reset makes s ready for other items.
func (s Sort[I]) Reset() { clear(s.counts) }

// Count takes note of an item in the first pass.
func (s Sort[I]) Count(key int) { s.counts[key+2]++ }

// Total ends the first pass, and returns the number of items.
func (s Sort[I]) Total() I {
	var sum I
	for i, count := range s.counts {
		sum += count
		s.counts[i] = sum
	}
	return sum
}

// Next returns the index of an item in the second pass.
func (s Sort[I]) Next(key int) I {
	index := s.counts[key+1]
	s.counts[key+1]++
	return index
}

// Starts returns, after the second pass, the first index of each key and then the total.
func (s Sort[I]) Starts() []I { return s.counts[:len(s.counts)-1] }

// Order returns the numbers 0 to n-1 in the order of their keys, which are below keys.
func Order(n, keys int, key func(i int) int) []int32 {
	s := New[int32](keys)
	for i := range n {
		s.Count(key(i))
	}
	order := make([]int32, s.Total())
	for i := range n {
		order[s.Next(key(i))] = int32(i)
	}
	return order
}
