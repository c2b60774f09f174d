package simd

import "unsafe"

// TenthsAtOnce is how many numbers [PutTenths] takes at a time.
const TenthsAtOnce = 4

// PutTenths prints numbers of tenths as decimals, each without ".0" and with one more byte after it. It
// stops before any [TenthsAtOnce] of which one is not in 0..999999, and without vector instructions
// it prints none. The rest are for the caller to print. It needs 8 bytes of room for each number.
func PutTenths[T ~int64](text []byte, tenths []T, end byte) (printed, size int) {
	groups := min(len(tenths), len(text)/8) / TenthsAtOnce
	if !avx2 || groups == 0 {
		return 0, 0
	}
	return tenthsAVX2(&text[0], unsafe.Pointer(&tenths[0]), groups, uint64(end))
}
