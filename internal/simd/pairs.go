package simd

// Pairs reads lines of two integers from the start of text into dst, and returns
// how many it read and their size in bytes.
//
// A line is an integer, the delimiter, an integer, and LF or CRLF. An integer
// has at most 18 digits and is spelled as strconv spells it: no plus, no leading
// zero. Pairs stops before the first line that is anything else, or incomplete.
// The delimiter must not be a digit.
func Pairs(text []byte, delimiter byte, dst [][2]int64) (n, size int) {
	for {
		lines, bytes := shortPairs(text[size:], delimiter, dst[n:])
		if n, size = n+lines, size+bytes; n == len(dst) {
			return n, size
		}
		bytes = onePair(text[size:], delimiter, &dst[n])
		if bytes == 0 {
			return n, size
		}
		n, size = n+1, size+bytes
	}
}

// onePair returns the size of the line that it read, or 0.
func onePair(text []byte, delimiter byte, dst *[2]int64) (size int) {
	first, a := integer(text)
	if a == 0 || a == len(text) || text[a] != delimiter {
		return 0
	}
	second, b := integer(text[a+1:])
	end := a + 1 + b
	if end < len(text) && text[end] == '\r' {
		end++
	}
	if b == 0 || end == len(text) || text[end] != '\n' {
		return 0
	}
	*dst = [2]int64{first, second}
	return end + 1
}

// integer returns the integer that text begins with and its size, or a size of 0.
func integer(text []byte) (value int64, size int) {
	const maxDigits = 18 // cannot overflow
	sign := 0
	if len(text) > 0 && text[0] == '-' {
		sign = 1
	}
	for size = sign; size < len(text) && text[size]-'0' < 10; size++ {
		value = value*10 + int64(text[size]-'0')
	}
	if size == sign || size > sign+maxDigits || text[sign] == '0' && size > 1 {
		return 0, 0
	}
	return value * int64(1-2*sign), size
}
