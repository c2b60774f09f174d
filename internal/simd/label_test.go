package simd

import (
	"math"
	"math/rand/v2"
	"testing"
)

const hubs = 90

func topBit[D Distance]() D { return ^(^D(0) >> 1) }

// randomLabel also returns its distance to each hub, or the top bit.
func randomLabel[D Distance](random *rand.Rand) (l Label[D], spread [hubs]D) {
	share, sure := random.IntN(10), random.IntN(hubs)
	for hub := range spread {
		spread[hub] = topBit[D]()
		if hub == sure || random.IntN(10) < share {
			spread[hub] = []D{0, topBit[D]() - 1, D(random.IntN(99)), D(random.Uint64()) >> 1}[random.IntN(4)]
			l.Hubs, l.Distances = append(l.Hubs, uint32(hub)), append(l.Distances, spread[hub])
		}
	}
	for len(l.Hubs)%LabelAlign != 0 {
		l.Hubs, l.Distances = append(l.Hubs, NoHub), append(l.Distances, D(random.Uint64()))
	}
	return l, spread
}

func TestMeetAndJoin(t *testing.T) {
	t.Run("narrow", testMeetAndJoin[uint32])
	t.Run("wide", testMeetAndJoin[uint64])
}

func testMeetAndJoin[D Distance](t *testing.T) {
	random, far := rand.New(rand.NewPCG(1, 1)), topBit[D]()
	for range 300 {
		b, to := randomLabel[D](random)
		columns, slots := make([][Lanes]D, hubs+1), make([]int32, hubs)
		var wants, got, twin [Lanes]D
		for lane := range Lanes {
			a, from := randomLabel[D](random)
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
