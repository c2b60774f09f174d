package simd

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestPackAndUnpack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, bits := range slices.Repeat([]uint32{4, 8, 16, 32}, 20) {
		n := 1 + random.IntN(8)
		cells, want, got := make([]byte, 4*Lanes*(n+1)), make([]Column, n), make([]Column, n)
		lanes := uint32(Lanes*n - 2*random.IntN(2)*random.IntN(Lanes/2)) // that have cells
		for lane := range uint32(Lanes * n) {
			cell, d := random.Uint32N(1<<min(bits, 30)-1), &want[lane/Lanes][lane%Lanes]
			if *d = 7 + cell; lane >= lanes {
				cell, *d = 0, 7
			} else if random.IntN(4) == 0 {
				cell, *d = math.MaxUint32, math.MaxUint32
			}
			for bit := range bits {
				cells[(lane*bits+bit)/8] |= byte(cell>>bit&1) << ((lane*bits + bit) % 8)
			}
		}
		var twin Column
		size := lanes * bits / 8
		Unpack(got, string(cells[:size]), bits, 7)
		if unpack(&twin, (*[4 * Lanes]byte)(cells), bits, 7); !slices.Equal(got, want) || twin != want[0] {
			t.Fatalf("%d bits: got %v and %v, want %v", bits, got, twin, want)
		}
		for _, pack := range []func([]byte, []Column, uint32, uint32){Pack, pack} {
			packed := make([]byte, 4*Lanes*n)
			if pack(packed, want, bits, 7); !slices.Equal(packed[:size], cells[:size]) {
				t.Fatalf("%d bits: packed %v, want %v", bits, packed, cells)
			}
		}
	}
}

func TestLower16(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for n := range 200 {
		var cells, offer, want []byte
		cost := n % 2
		for range Lanes * (1 + n%8) {
			values := []int{0, 255, 256, 1 << 15, 0xfffe, 0xffff}
			have, offered := values[random.IntN(len(values))], values[random.IntN(len(values))]
			cells, offer = binary.LittleEndian.AppendUint16(cells, uint16(have)), binary.LittleEndian.AppendUint16(offer, uint16(offered))
			want = binary.LittleEndian.AppendUint16(want, uint16(min(have, offered+cost)))
		}
		for _, lower := range []func(_, _ []byte, _ uint16) bool{Lower16, lower16} {
			got := slices.Clone(cells)
			if !lower(got, offer, uint16(cost)) || lower(got, offer, uint16(cost)) || !slices.Equal(got, want) {
				t.Fatalf("lowered to %v, want %v", got, want)
			}
		}
	}
}

func TestTransposeAndSum(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for n := range 60 {
		columns, rows, first := make([]Column, n), make([]int32, TransposeRows*n), n%4*TransposeRows
		for j := range n * Lanes {
			columns[j/Lanes][j%Lanes] = random.Uint32() >> random.IntN(3) >> (random.IntN(2) * 30)
		}
		Transpose(rows, columns, first, math.MinInt32)
		for at, word := range rows {
			if cell := columns[at%n][first+at/n]; uint32(word) != cell {
				t.Fatalf("with no floor, %d became %d", cell, word)
			}
		}
		Transpose(rows, columns, first, -1)
		var want Sums
		var parts [8]float64
		for at, d := range rows {
			cell := columns[at%n][first+at/n]
			if cell >= Far && d != -1 || cell < Far && d != int32(cell) {
				t.Fatalf("%d became %d", cell, d)
			}
			if d >= 0 && at < 3*n {
				want.Reached, want.Sum, want.Max = want.Reached+1, want.Sum+int64(d), max(want.Max, d)
			}
			if d > 0 && at < 3*n {
				want.Positive, parts[at%8] = want.Positive+1, parts[at%8]+1/float64(d)
			}
		}
		for _, part := range parts {
			want.Harmonic += part
		}
		wide := make([]int64, 3*n)
		for i := range wide {
			wide[i] = int64(rows[i])
		}
		if got := Sum(wide); got != want {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	}
}

func TestLowerAndSpan(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for n := range 200 {
		column, lane := make([]Column, 1+n%8), random.IntN(Lanes*(1+n%8))
		for i := range len(column) * Lanes {
			column[i/Lanes][i%Lanes] = []uint32{math.MaxUint32, 5, Far}[random.IntN(1+n%3)]
		}
		offer := slices.Clone(column)
		offer[lane/Lanes][lane%Lanes] = 4
		idle := Lower(offer, column)
		changed := Lower(column, offer)
		if idle || !changed || !slices.Equal(column, offer) {
			t.Fatalf("lowered to %v, want %v", column, offer)
		}
		var wantEnd, wantLargest uint32
		for i := range len(column) * Lanes {
			wantEnd, wantLargest = max(wantEnd, column[i/Lanes][i%Lanes]+1), max(wantLargest, column[i/Lanes][i%Lanes])
		}
		if least, end, largest := Span(column); least != 4 || end != wantEnd || largest != wantLargest {
			t.Fatalf("%v spans %d to %d", column, least, end)
		}
	}
}

func TestFlatLookup(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	links := func(n, into int) (l []uint64) {
		for range n {
			l = append(l, random.Uint64N(999)<<32|random.Uint64N(uint64(into)))
		}
		return l
	}
	f := Flat[int64]{Grid: links(9, 50), Folds: links(66, 500), Blocks: links(756, 500), Across: 3, Rows: 700, Columns: 9000}
	for range 756 {
		f.Cells = append(f.Cells, []int32{math.MinInt32, random.Int32N(999)}[min(random.IntN(5), 1)])
	}
	for n := range FlatGroup + 1 {
		first := []int64{0, -5, math.MaxInt64 - 9000}[n%3]
		pairs, got, want := make([][2]int64, n), make([]int64, n), make([]int64, n)
		for i := range pairs {
			pairs[i] = [2]int64{first + random.Int64N(700), first + random.Int64N(9000)}
		}
		largest, ok := f.Lookup(new(FlatScratch), pairs, first, got)
		if wantLargest, _ := f.lookup(pairs, first, want); !ok || largest != wantLargest || !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
		for _, stray := range [][2]int64{{700, 0}, {0, 9000}, {-1, 0}, {0, 1 << 32}, {1 << 31, 0}}[:min(n, 5)] {
			strays := slices.Clone(pairs)
			strays[random.IntN(n)] = [2]int64{first + stray[0], first + stray[1]}
			if _, ok := f.Lookup(new(FlatScratch), strays, first, got); ok {
				t.Fatalf("%v is taken to be inside", stray)
			}
		}
	}
}

// A row of one never reaches the vectors, so it is the twin.
func TestExtract(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for n := range uint32(80) {
		bits := uint32(4) << (n % 4)
		shift := random.Uint32N(32/bits) * bits
		row, bases, words, twin := make([]int64, n), make([]int32, n), make([]int32, n), []int64{0}
		for i := range words {
			bases[i], words[i] = random.Int32N(1000), []int32{-1, int32(random.Uint32())}[min(random.IntN(4), 1)]
		}
		Extract(row, bases, words, shift, bits)
		for i, got := range row {
			cell := uint64(uint32(words[i])) / (1 << shift) % (1 << bits)
			want := int64(bases[i] + int32(cell))
			if cell == 1<<bits-1 {
				want = -1
			}
			if Extract(twin, bases[i:], words[i:], shift, bits); got != want || twin[0] != want {
				t.Fatalf("%d bits at %d of %#x: got %d and %d, want %d", bits, shift, words[i], got, twin[0], want)
			}
		}
	}
}

func TestBound(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	values := []int32{-1, 0, 1, 77, math.MaxInt32}
	for n := range 70 {
		dist, other, want, cost := make([]int32, n), make([]int32, n), make([]int32, n), values[1+n%4]
		for i := range dist {
			dist[i], other[i] = values[random.IntN(5)], values[random.IntN(5)]
			if want[i] = dist[i]; other[i] >= 0 && (dist[i] < 0 || int64(other[i])+int64(cost) < int64(dist[i])) {
				want[i] = other[i] + cost
			}
		}
		for _, bound := range []func(_, _ []int32, _ int32){Bound[int32], bound[int32]} {
			got := slices.Clone(dist)
			if bound(got, other, cost); !slices.Equal(got, want) {
				t.Fatalf("%v and %v plus %d: got %v, want %v", dist, other, cost, got, want)
			}
		}
	}
}

func TestParallel(t *testing.T) {
	for _, parallel := range []func(a, b []Column) bool{Parallel, parallel} {
		for lane := range 2 * Lanes {
			a, b := make([]Column, 2), make([]Column, 2)
			for i := range uint32(2 * Lanes) {
				a[i/Lanes][i%Lanes], b[i/Lanes][i%Lanes] = i*i, i*i+1
			}
			both := parallel(a, b) && parallel(b, a)
			a[lane/Lanes][lane%Lanes] = math.MaxUint32
			strays := parallel(a, b)
			if b[lane/Lanes][lane%Lanes] = 0; !both || strays || parallel(a, b) || parallel(b, a) {
				t.Fatalf("lane %d is misjudged", lane)
			}
		}
	}
}
