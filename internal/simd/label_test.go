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
	t.Run("narrow", testCopyWithin[uint32])
	t.Run("wide", testCopyWithin[uint64])
}

func testCopyWithin[D Distance](t *testing.T) {
	for n := 1; n <= 20; n++ {
		for to := 3 + n; to+n <= 50; to++ {
			l := Label[D]{make([]uint32, 50), make([]D, 50)}
			for i := range uint32(50) {
				l.Hubs[i], l.Distances[i] = i, D(100*i)
			}
			l.CopyWithin(to, 3, n, ^D(0))
			for i := range uint32(to + n) {
				want := [2]D{D(i), D(100 * i)}
				if from := i - uint32(to) + 3; int(i) >= to {
					want = [2]D{D(from), D(100*from - 1)}
				}
				if [2]D{D(l.Hubs[i]), l.Distances[i]} != want {
					t.Fatalf("%d to %d: got %v", n, to, l)
				}
			}
		}
	}
}

func TestMeetRows(t *testing.T) {
	const rows = 9
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		width := RowAlign * random.IntN(4)
		cells := slices.Repeat([]uint64{NoDistance}, rows*width)
		for range random.IntN(len(cells) + 1) {
			cells[random.IntN(len(cells))] = random.Uint64N(1 << random.IntN(58))
		}
		var sets [2]Label[uint64]
		for i := range 2 + random.IntN(8) {
			set := &sets[i%2]
			set.Hubs = append(set.Hubs, uint32(width*random.IntN(rows)))
			set.Distances = append(set.Distances, random.Uint64N(1<<random.IntN(58)))
		}
		want := uint64(NoDistance)
		for i, a := range sets[0].Hubs {
			for j, b := range sets[1].Hubs {
				for k := range uint32(width) {
					want = min(want, sets[0].Distances[i]+cells[a+k]+cells[b+k]+sets[1].Distances[j])
				}
			}
		}
		if got := MeetRows(cells, width, &sets[0], &sets[1]); got != want {
			t.Fatalf("got %d, want %d", got, want)
		}
	}
}
