// Package intern numbers distinct values, so that each is stored once.
package intern

import "hash/maphash"

var seed = maphash.MakeSeed()

// A Set numbers values from 0, in the order that they are added. The zero Set is empty.
//
// It suits long values. A map with those as its keys hashes each twice to add it,
// and reads them all again whenever it grows.
type Set[T comparable] struct {
	Values  []T
	numbers map[uint64]int32 // by hash or, if another value has that, by the next free number
}

// Add returns the number of v. If v is new, the set gets what keep returns, which
// must equal it. That lets v borrow its memory.
func (s *Set[T]) Add(v T, keep func(T) T) (number int32, isNew bool) {
	return s.add(maphash.Comparable(seed, v), v, keep)
}

func (s *Set[T]) add(hash uint64, v T, keep func(T) T) (number int32, isNew bool) {
	for ; ; hash++ {
		number, taken := s.numbers[hash]
		if !taken {
			break
		}
		if s.Values[number] == v {
			return number, false
		}
	}
	if s.numbers == nil {
		s.numbers = map[uint64]int32{}
	}
	number = int32(len(s.Values))
	s.numbers[hash], s.Values = number, append(s.Values, keep(v))
	return number, true
}

// Reset empties the set. It leaves alone any slice that Values has been.
func (s *Set[T]) Reset() {
	clear(s.numbers)
	s.Values = make([]T, 0, len(s.Values))
}
