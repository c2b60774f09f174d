package counting

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestOrderIsAStableSort(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for n := range 50 {
		keys, want := make([]int, n), make([]int32, n)
		for i := range n {
			keys[i], want[i] = random.IntN(7), int32(i)
		}
		slices.SortStableFunc(want, func(a, b int32) int { return keys[a] - keys[b] })
		if got := Order(n, 7, func(i int) int { return keys[i] }); !slices.Equal(got, want) {
			t.Errorf("the keys %v gave %v, want %v", keys, got, want)
		}
	}
}

func TestStartsBoundEachKey(t *testing.T) {
	s, keys := New[int](4), []int{3, 0, 3, 2, 3}
	for range 2 {
		s.Reset()
		for _, key := range keys {
			s.Count(key)
		}
		s.Total()
		for _, key := range keys {
			s.Next(key)
		}
		if want := []int{0, 1, 1, 2, 5}; !slices.Equal(s.Starts(), want) {
			t.Errorf("got %v, want %v", s.Starts(), want)
		}
	}
}
