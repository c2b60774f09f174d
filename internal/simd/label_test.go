package simd

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

const hubs = 300

// randomLabel also returns its distance to each hub, or Absent.
func randomLabel[D Distance](random *rand.Rand, longest D) (l Label[D], spread [hubs]D) {
	share, sure := random.IntN(10), random.IntN(hubs)
	for hub := range spread {
		spread[hub] = Absent(longest)
		if hub == sure || random.IntN(10) < share {
			spread[hub] = []D{0, longest, D(random.IntN(99)), D(random.Uint64()) % longest}[random.IntN(4)]
			l.Hubs, l.Distances = append(l.Hubs, uint32(hub)), append(l.Distances, spread[hub])
		}
	}
	for len(l.Hubs)%LabelAlign != 0 {
		l.Hubs, l.Distances = append(l.Hubs, NoHub), append(l.Distances, D(random.Uint64()))
	}
	return l, spread
}

func TestMeetAndJoin(t *testing.T) {
	testMeetAndJoin[uint32](t, math.MaxInt32)
	testMeetAndJoin[uint64](t, 1<<61-1)
	testMeetAndJoin[uint64](t, math.MaxInt64)
}

func testMeetAndJoin[D Distance](t *testing.T, longest D) {
	random, far := rand.New(rand.NewPCG(1, 1)), Absent(longest)
	for range 60 {
		b, to := randomLabel(random, longest)
		columns, slots := make([][Lanes]D, hubs+1), make([]int32, hubs)
		var wants, got, twin [Lanes]D
		for lane := range Lanes {
			a, from := randomLabel(random, longest)
			want := ^D(0)
			columns[0][lane] = far
			for hub := range hubs {
				columns[hubs-hub][lane] = from[hub]
				if from[hub] < far {
					slots[hub] = int32(hubs - hub)
				}
				if from[hub] < far && to[hub] < far {
					want = min(want, from[hub]+to[hub])
				}
			}
			Warm([]Label[D]{a})
			if Meet(&a, &b) != want || meet(&a, &b) != want {
				t.Fatalf("%v and %v meet at %d and %d, want %d", a, b, Meet(&a, &b), meet(&a, &b), want)
			}
			wants[lane] = want
		}
		b.Hubs = slices.DeleteFunc(b.Hubs, func(hub uint32) bool { return hub == NoHub })
		Join(&got, &b, slots, columns)
		join(&twin, &b, slots, columns)
		for lane, want := range wants {
			if min(got[lane], far) != min(want, far) || min(twin[lane], far) != min(want, far) {
				t.Fatalf("joined %v and %v, want %v", got, twin, wants)
			}
		}
	}
}

func TestCopyWithin(t *testing.T) {
	for n := 1; n <= 20; n++ {
		for to := 3 + n; to+n <= 50; to++ {
			l := Label[uint32]{make([]uint32, 50), make([]uint32, 50)}
			for i := range uint32(50) {
				l.Hubs[i], l.Distances[i] = i, 100*i
			}
			l.CopyWithin(to, 3, n, math.MaxUint32)
			for i := range uint32(to + n) {
				want := [2]uint32{i, 100 * i}
				if from := i - uint32(to) + 3; int(i) >= to {
					want = [2]uint32{from, 100*from - 1}
				}
				if [2]uint32{l.Hubs[i], l.Distances[i]} != want {
					t.Fatalf("%d to %d: got %v", n, to, l)
				}
			}
		}
	}
}

func TestRaiseAndProbe(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		l, spread := randomLabel[uint64](random, math.MaxInt64)
		l.Hubs = slices.DeleteFunc(l.Hubs, func(hub uint32) bool { return hub == NoHub })
		slacks, want, left, best := make([]int64, hubs), make([]int64, hubs), random.Int64(), int64(0)
		wantFresh := []uint32{NoHub}
		for hub, d := range spread {
			slacks[hub] = random.Int64() >> (63 * random.IntN(2))
			want[hub] = slacks[hub]
			if d <= math.MaxInt64 {
				want[hub], best = max(want[hub], left-int64(d)), max(best, slacks[hub]-int64(d))
			}
			if d <= math.MaxInt64 && slacks[hub] == 0 {
				wantFresh = append(wantFresh, uint32(hub))
			}
		}
		if got := Probe(slacks, l.Hubs, l.Distances); got != best {
			t.Fatalf("probed %d, want %d", got, best)
		}
		fresh := Raise([]uint32{NoHub}, slacks, l.Hubs, l.Distances, left)
		if !slices.Equal(slacks, want) || !slices.Equal(fresh, wantFresh) {
			t.Fatalf("raised to %v with %v fresh, want %v and %v", slacks, fresh, want, wantFresh)
		}
	}
}
