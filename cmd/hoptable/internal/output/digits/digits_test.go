package digits

import (
	"fmt"
	"math"
	"math/big"
	"strings"
	"testing"

	"example.com/hoptable/bfs"
)

func TestDistancesAreSpelledAsRationalsAre(t *testing.T) {
	distances := []bfs.Distance{math.MaxInt32, math.MaxInt64 - 1, 999_999, 1_000_000}
	for d := int64(0); d < math.MaxInt64/2; d += 1 + d/50 {
		round := int64(math.Pow10(len(fmt.Sprint(d)) - 1))
		distances = append(distances, bfs.Distance(d), bfs.Distance(d/round*round), bfs.Distance(round-1))
	}
	for decimals := range int64(25) {
		want, unit := []byte("before;none;-2;"), new(big.Int).Exp(big.NewInt(10), big.NewInt(decimals), nil)
		for _, d := range distances {
			text := new(big.Rat).SetFrac(big.NewInt(int64(d)), unit).FloatString(int(decimals) + 1)
			want = append(append(want, strings.TrimSuffix(strings.TrimRight(text, "0"), ".")...), ';')
		}
		p := New(bfs.Measure{Decimals: int(decimals)}, "none")
		if got := p.AppendAll([]byte("before;"), append([]bfs.Distance{-1, -2}, distances...), ';'); string(got) != string(want) {
			t.Errorf("with %d decimals the text differs", decimals)
		}
	}
}

func TestTenths(t *testing.T) {
	distances, want := []bfs.Distance{bfs.Unreachable, math.MaxInt64 - 1}, []byte("[null,922337203685477580.6,")
	for d := range bfs.Distance(1_000_100) {
		distances = append(distances, d)
		want = append(want, strings.TrimSuffix(fmt.Sprintf("%d.%d", d/10, d%10), ".0")+","...)
	}
	p := New(bfs.Measure{Decimals: 1}, "null")
	if got := p.AppendAll([]byte("["), distances, ','); string(got) != string(want) {
		t.Error("the text differs")
	}
}

func BenchmarkDecimals(b *testing.B) {
	measure, distances := bfs.Measure{Decimals: 4}, make([]bfs.Distance, 1<<13)
	for i := range distances {
		distances[i] = bfs.Distance(i * i % 999_983)
	}
	var text []byte
	b.Run("Printer", func(b *testing.B) {
		for p := New(measure, ""); b.Loop(); {
			text = p.AppendAll(text[:0], distances, '\n')
		}
	})
	b.Run("Measure", func(b *testing.B) {
		for b.Loop() {
			text = text[:0]
			for _, d := range distances {
				text = append(measure.Append(text, d), '\n')
			}
		}
	})
}
