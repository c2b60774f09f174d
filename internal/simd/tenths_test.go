package simd

import (
	"slices"
	"strconv"
	"testing"
)

func TestPutTenthsPrintsEveryNumberAsStrconvDoes(t *testing.T) {
	if !avx2 {
		t.Skip("there are no vector instructions")
	}
	var tenths []int64
	var want []byte
	for v := range int64(1e6) {
		tenths = append(tenths, v)
		want = append(strconv.AppendFloat(want, float64(v)/10, 'f', -1, 64), ';')
	}
	for _, stop := range []int64{-1, 1e6, 1 << 32} {
		list := slices.Concat(tenths, []int64{1, 2, stop, 3})
		text := make([]byte, 8*len(list))
		if printed, size := PutTenths(text, list, ';'); printed != len(tenths) || string(text[:size]) != string(want) {
			t.Errorf("before %d it printed %d numbers in %d bytes, or the wrong ones", stop, printed, size)
		}
	}
}
