package cache

import "testing"

func TestCachesOfAPoolUseWhatTheOthersLeave(t *testing.T) {
	var pool Pool
	idle, busy := New(5000), New(5000)
	kept, _ := numbered(idle, Keep)
	dropped, _ := numbered(idle, Drop)
	read(t, kept, 0, 10) // before its cache joins
	for _, c := range []*Cache{idle, busy} {
		c.Join(&pool)
		c.SetBudget(500)
	}
	many, _ := numbered(busy, Drop)
	read(t, many, 0, 200)
	read(t, dropped, 0, 5)
	if got := [3]int{resident(kept), resident(dropped), resident(many)}; got != [3]int{10, 5, 85} {
		t.Errorf("the pool has %v pages", got)
	}
	if got := pool.Stats(); got != (Stats{Budget: 1000, Bytes: 1000, Decoded: 205, Evicted: 115}) {
		t.Errorf("the pool is %+v", got)
	}

	idle.Leave()
	read(t, dropped, 0, 5)
	if got := [3]int{resident(kept), resident(dropped), resident(many)}; got != [3]int{0, 0, 50} {
		t.Errorf("after one cache has left, the pool has %v pages", got)
	}
}
