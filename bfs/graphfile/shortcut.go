package graphfile

import "example.com/hoptable/internal/records"

// A shortcut reads plain lines of whole numbers straight from the buffer. Large
// graphs are little else. Any other line, and any that take declines, goes the
// usual way, which is the only one to report errors.
type shortcut struct {
	tag       string // what such a line begins with
	delimiter records.Delimiter
	take      func(numbers []int64) bool
	numbers   [8]int64
}

func (r *reader) skim() {
	s := &r.fast
	if s.take == nil {
		return
	}
	text := r.in.Buffered()
	size, lines := 0, 0
	for r.err == nil {
		count, length := s.scan(text[size:])
		if count == 0 || !s.take(s.numbers[:count]) {
			break
		}
		size, lines = size+length, lines+1
	}
	r.in.Skip(size, lines)
}

// scan reads one whole line into s.numbers, or returns 0. It takes only a
// number's usual spelling, since 007 is another name than 7, and only as many
// digits as a float64 holds.
func (s *shortcut) scan(text []byte) (count, length int) {
	at := len(s.tag)
	if len(text) < at || string(text[:at]) != s.tag {
		return 0, 0
	}
	for count < len(s.numbers) {
		start, n := at, int64(0)
		for ; at < len(text) && text[at]-'0' <= 9; at++ {
			n = 10*n + int64(text[at]-'0')
		}
		if digits := at - start; digits == 0 || digits > 15 || digits > 1 && text[start] == '0' || at+1 >= len(text) {
			break
		}
		s.numbers[count] = n
		count++
		switch c := text[at]; {
		case c == '\n':
			return count, at + 1
		case c == '\r' && text[at+1] == '\n':
			return count, at + 2
		case rune(c) != rune(s.delimiter) && (c != '\t' || !s.delimiter.IsSpace()), c == 0xa0:
			return 0, 0
		}
		at++
	}
	return 0, 0
}
