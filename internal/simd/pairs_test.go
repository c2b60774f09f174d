package simd

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// byStrconv is what Pairs promises, by way of the standard library.
func byStrconv(text string, delimiter byte, room int) (pairs [][2]int64, size int) {
	for line := range strings.Lines(text) {
		body, ended := strings.CutSuffix(line, "\n")
		a, b, _ := strings.Cut(strings.TrimSuffix(body, "\r"), string(rune(delimiter)))
		var pair [2]int64
		for i, field := range []string{a, b} {
			pair[i], _ = strconv.ParseInt(field, 10, 64)
			if strconv.FormatInt(pair[i], 10) != field || len(strings.TrimPrefix(field, "-")) > 18 || !ended || len(pairs) == room {
				return pairs, size
			}
		}
		pairs, size = append(pairs, pair), size+len(line)
	}
	return pairs, size
}

// check holds the assembly, where there is any, and the plain Go against it.
func check(t *testing.T, text string, delimiter byte, room int) {
	t.Helper()
	want, wantSize := byStrconv(text, delimiter, room)
	dst := make([][2]int64, room)
	if n, size := Pairs([]byte(text), delimiter, dst); !slices.Equal(dst[:n], want) || size != wantSize {
		t.Fatalf("Pairs(%q) = %v in %d bytes, want %v in %d", text, dst[:n], size, want, wantSize)
	}
	var first [2]int64
	if size := onePair([]byte(text), delimiter, &first); room > 0 && (size > 0 != (len(want) > 0) || size > 0 && first != want[0]) {
		t.Fatalf("onePair(%q) = %v in %d bytes", text, first, size)
	}
}

func TestEveryLengthAndEveryStrayByte(t *testing.T) {
	const digits, padding = "98765432101234567890", "1 2\n30 0\n0 400\n5000 6\n"
	for a := range len(digits) {
		for b := range len(digits) {
			for _, ending := range []string{"\n", "\r\n", "\r", " \n"} {
				check(t, fmt.Sprintf("%s %s%s%s", digits[:a], digits[len(digits)-b:], ending, padding), ' ', 3)
			}
		}
	}
	line := "1234567 7654321\r\n"
	for at := range len(line) {
		for c := range 256 {
			check(t, line[:at]+string([]byte{byte(c)})+line[at+1:]+padding, ' ', 9)
		}
	}
}

func FuzzPairs(f *testing.F) {
	f.Add("5 17\n100000 0\r\n-3 123456789012\n007 1\n", uint8(0), uint8(9))
	f.Fuzz(func(t *testing.T, text string, delimiter, room uint8) {
		check(t, text, " \t,;|"[delimiter%5], int(room))
	})
}
