// Package intern numbers distinct values, so that each is stored once.
package intern

import "hash/maphash"

var seed = maphash.MakeSeed()

// A Set numbers values from 0, in the order that they are added. The zero Set is empty.
//
// It suits long values. A map with those as its keys hashes each twice to add it,
// and reads them all again whenever it grows.
type Set[T comparable] struct {
	Values []T
	slots  []slot // a hash table with linear probing, at most half full
}

type slot struct {
	hash uint32
	end  int32 // the number of a value plus 1, or 0 if the slot is free
}

// Add returns the number of v. If v is new, the set gets what keep returns, which
// must equal it. That lets v borrow its memory.
func (s *Set[T]) Add(v T, keep func(T) T) (number int32, isNew bool) {
	return s.add(uint32(maphash.Comparable(seed, v)), v, keep)
}

func (s *Set[T]) add(hash uint32, v T, keep func(T) T) (number int32, isNew bool) {
	if 2*len(s.Values) >= len(s.slots) {
		s.grow()
	}
	for i := hash; ; i++ {
		switch at := s.slot(i); {
		case at.end == 0:
			s.Values = append(s.Values, keep(v))
			*at = slot{hash, int32(len(s.Values))}
			return at.end - 1, true
		case at.hash == hash && s.Values[at.end-1] == v:
			return at.end - 1, false
		}
	}
}

func (s *Set[T]) slot(i uint32) *slot { return &s.slots[i&uint32(len(s.slots)-1)] }

func (s *Set[T]) grow() {
	old := s.slots
	s.slots = make([]slot, max(64, 2*len(old)))
	clear(s.slots) // a fresh page that is read before it is written faults twice
	for _, entry := range old {
		if entry.end == 0 {
			continue
		}
		i := entry.hash
		for s.slot(i).end != 0 {
			i++
		}
		*s.slot(i) = entry
	}
}

// Reset empties the set. It leaves alone any slice that Values has been.
func (s *Set[T]) Reset() {
	clear(s.slots)
	s.Values = make([]T, 0, len(s.Values))
}
