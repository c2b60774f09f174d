//go:build !purego

package simd

import "golang.org/x/sys/cpu"

// shortPairs is Pairs for numbers of 1 to 7 digits. It may stop early.
func shortPairs(text []byte, delimiter byte, dst [][2]int64) (n, size int) {
	if !cpu.X86.HasSSSE3 || !cpu.X86.HasSSE41 {
		return 0, 0
	}
	return pairsSSE(text, delimiter, dst, &alignments)
}

//go:noescape
func pairsSSE(text []byte, delimiter byte, dst [][2]int64, alignments *[8][8][16]byte) (n, size int)

// alignments[a-1][b-1] shuffles a line with numbers of a and b digits into two
// groups of eight digits, with zeros in front.
var alignments = func() (t [8][8][16]byte) {
	const zero = 0x80
	for a := 1; a < 8; a++ {
		for b := 1; b < 8; b++ {
			shuffle := &t[a-1][b-1]
			for i := range 8 {
				shuffle[i], shuffle[8+i] = zero, zero
				if digit := i - (8 - a); digit >= 0 {
					shuffle[i] = byte(digit)
				}
				if digit := i - (8 - b); digit >= 0 {
					shuffle[8+i] = byte(a + 1 + digit)
				}
			}
		}
	}
	return t
}()
