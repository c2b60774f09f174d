package cache

import (
	"errors"
	"math/rand/v2"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
)

// numbered returns 1,000 pages of 10 bytes that hold their own numbers, and a count of the decodes.
func numbered(c *Cache, policy Policy) (*Pages[int], *atomic.Int32) {
	decodes := new(atomic.Int32)
	return NewPages(c, 1000, policy, func(number int, content *int) (int64, error) {
		decodes.Add(1)
		*content = number
		return 10, nil
	}), decodes
}

func read(t *testing.T, pages *Pages[int], first, end int) {
	for number := first; number < end; number++ {
		p, err := pages.Get(number)
		runtime.Gosched() // others may evict it meanwhile
		if err != nil || p.Content != number {
			t.Errorf("page %d is %v, %v", number, p, err)
		}
		p.Release()
	}
}

func resident(pages *Pages[int]) (count int) {
	for i := range pages.slots {
		if pages.slots[i].Load() != nil {
			count++
		}
	}
	return count
}

func TestPagesShareOneBudget(t *testing.T) {
	c := New(1000)
	kept, _ := numbered(c, Keep)
	dropped, _ := numbered(c, Drop)
	recycled, _ := numbered(c, Recycle)
	read(t, kept, 0, 30)
	read(t, dropped, 0, 500)
	read(t, recycled, 0, 50)
	if got := [3]int{resident(kept), resident(dropped), resident(recycled)}; got != [3]int{30, 20, 50} {
		t.Errorf("the cache has %v pages", got)
	}
	kept.Close()
	recycled.Close()
	read(t, dropped, 500, 1000)
	if got := resident(dropped); got != 100 {
		t.Errorf("after the others were closed, it has %d pages", got)
	}
	if !c.Reserve(600) || c.Reserve(600) || resident(dropped) != 40 {
		t.Errorf("beside a reservation, it has %d pages", resident(dropped))
	}
}

func TestAPageInUseOutlastsAScan(t *testing.T) {
	pages, decodes := numbered(New(200), Drop)
	for number := range 1000 {
		read(t, pages, 0, 1)
		read(t, pages, number, number+1)
	}
	if decodes.Load() != 1000 {
		t.Errorf("1000 pages took %d decodes", decodes.Load())
	}
}

func TestAFavouredPageOutlastsPagesThatAreHitOnce(t *testing.T) {
	c := New(200)
	favoured, decodes := numbered(c, Favour)
	passing, _ := numbered(c, Drop)
	for number := range 1000 {
		if number%40 == 0 { // twice as many pages as fit
			read(t, favoured, 0, 1)
			read(t, favoured, 0, 1)
		}
		read(t, passing, number, number+1)
		read(t, passing, number, number+1)
	}
	if decodes.Load() != 1 {
		t.Errorf("it was decoded %d times", decodes.Load())
	}
}

func TestAHeldPageNeverChanges(t *testing.T) {
	for _, policy := range []Policy{Drop, Recycle} {
		pages, _ := numbered(New(1), policy)
		var wg sync.WaitGroup
		for seed := range uint64(16) {
			wg.Go(func() {
				random := rand.New(rand.NewPCG(seed, 1))
				for range 300 {
					first := random.IntN(40)
					read(t, pages, first, first+3)
				}
			})
		}
		wg.Wait()
	}
}

func TestAnErrorIsNotRemembered(t *testing.T) {
	fault := errors.New("unreadable")
	pages := NewPages(New(100), 1, Drop, func(int, *int) (int64, error) { return 1, fault })
	if _, err := pages.Get(0); err == nil {
		t.Error("the error was lost")
	}
	fault = nil
	read(t, pages, 0, 1)
}
