package pairs

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"strconv"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/table"
)

// A fastPath reads clean lines straight from the scanner's buffer: a state, one
// delimiter, a state, LF or CRLF. It stops at anything else, valid or not, and
// leaves that line to the tolerant reader, with which it always agrees.
type fastPath struct {
	ready      bool
	delimiters [256]bool
	lo         int64
	states     uint64

	// For a graph whose names are all small numbers: the state plus 1, by number.
	numbered []int32
	named    bool // for any other graph
}

// warmUp is how many pairs are read before a graph's names are worth indexing.
const warmUp = 1000

// readClean reads as many clean pairs as have arrived.
func (r *Reader) readClean(dst []table.Pair) int {
	if r.oneALine || r.layout != nil && (r.layout.Width > 2 || max(r.layout.Source, r.layout.Target) > 1) {
		return 0
	}
	f := &r.fast
	if !f.ready {
		if r.space.IsGraph() && r.cases < warmUp {
			return 0
		}
		f.prepare(r.space, r.layout)
	}
	if r.countLine.Number > 0 {
		dst = dst[:max(0, min(int64(len(dst)), r.count-r.cases))]
	}
	text := r.in.Buffered()
	var n, size int
	if f.named {
		n, size = f.readNames(r.space, text, dst)
	} else {
		n, size = f.readNumbers(text, dst)
	}
	if r.layout != nil && r.layout.Source == 1 {
		for i, p := range dst[:n] {
			dst[i] = table.Pair{Source: p.Target, Target: p.Source}
		}
	}
	if r.opts.Admit != nil {
		size = 0
		for i, p := range dst[:n] {
			if r.opts.Admit(p.Source) != nil {
				n = i
				break
			}
			size += bytes.IndexByte(text[size:], '\n') + 1
		}
	}
	r.in.Skip(size, n)
	r.cases += int64(n)
	return n
}

func (f *fastPath) prepare(space *bfs.Space, l *records.Layout) {
	lo, _ := space.Bounds()
	f.ready, f.lo, f.states = true, int64(lo), uint64(space.Len())
	for _, d := range records.Delimiters {
		if d != records.AnySpace && (l == nil || l.Delimiter == d) {
			f.delimiters[d] = true
		}
	}
	if !space.IsGraph() {
		return
	}
	limit := 16*space.Len() + 1<<16
	for x := range space.Len() {
		name := space.Name(bfs.State(x))
		n, err := strconv.Atoi(name)
		if err != nil || n < 0 || n >= limit || strconv.Itoa(n) != name {
			f.numbered, f.named = nil, true
			return
		}
		if n >= len(f.numbered) {
			f.numbered = append(f.numbered, make([]int32, n+1-len(f.numbered))...)
		}
		f.numbered[n] = int32(x) + 1
	}
}

// readNumbers returns how many pairs it read, and their size in bytes.
func (f *fastPath) readNumbers(text []byte, dst []table.Pair) (n, size int) {
	const longestLine = 2*maxDigits + 16 // with signs, ending and room for 8-byte loads
	for ; n < len(dst) && len(text)-size >= longestLine; n++ {
		line := (*[longestLine]byte)(text[size:])
		word := binary.LittleEndian.Uint64(line[:])
		a := digitRun(word)
		source := digitValue(word, a)
		if a-1 >= 7 { // none, or perhaps more than 8
			source, a = longNumber(line[:])
		}
		word = binary.LittleEndian.Uint64(line[a+1:])
		b := digitRun(word)
		target := digitValue(word, b)
		if b-1 >= 7 {
			target, b = longNumber(line[a+1:])
		}
		end := a + 1 + b
		if line[end] == '\r' {
			end++
		}
		if a == 0 || b == 0 || !f.delimiters[line[a]] || line[end] != '\n' {
			break
		}
		if f.numbered != nil {
			source, target = f.node(source, line[0], a), f.node(target, line[a+1], b)
		}
		if uint64(source-f.lo) >= f.states || uint64(target-f.lo) >= f.states {
			break
		}
		dst[n] = table.Pair{Source: bfs.State(source), Target: bfs.State(target)}
		size += int(end) + 1
	}
	return n, size
}

// node returns the state whose name is a number as it was spelled, or -1.
func (f *fastPath) node(number int64, first byte, length uint) int64 {
	if uint64(number) >= uint64(len(f.numbered)) || first <= '0' && length > 1 { // 007 and -0 are other names
		return -1
	}
	return int64(f.numbered[number]) - 1
}

const eachByte = 0x0101010101010101

// digitRun returns how many of the 8 bytes in word are digits before the first
// that is not.
func digitRun(word uint64) uint {
	x := word ^ '0'*eachByte
	notDigit := (x | (x + (0x80-10)*eachByte)) & (0x80 * eachByte)
	return uint(bits.TrailingZeros64(notDigit)) / 8
}

// digitValue returns the number that the first n bytes of word spell, by adding
// up neighbouring digits, then pairs, then fours.
func digitValue(word uint64, n uint) int64 {
	x := word << ((64 - 8*n) & 63) & (0x0f * eachByte)
	x = x * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	x = x * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return int64(x * (10000<<32 + 1) >> 32)
}

const maxDigits = 18 // cannot overflow

// longNumber reads a signed number. Its length is 0 if there is none.
func longNumber(text []byte) (value int64, length uint) {
	sign := uint(0)
	if text[0] == '-' {
		sign = 1
	}
	for length = sign; length < sign+maxDigits && text[length]-'0' < 10; length++ {
		value = value*10 + int64(text[length]-'0')
	}
	if length == sign {
		return 0, 0
	}
	return value * (1 - 2*int64(sign)), length
}

// readNames is readNumbers for names of printable ASCII without punctuation
// that could mean something.
func (f *fastPath) readNames(space *bfs.Space, text []byte, dst []table.Pair) (n, size int) {
	for ; n < len(dst); n++ {
		line := text[size:]
		a := nameLength(line)
		if a == 0 || a == len(line) || !f.delimiters[line[a]] {
			break
		}
		b := a + 1 + nameLength(line[a+1:])
		end := b
		if end < len(line) && line[end] == '\r' {
			end++
		}
		if b == a+1 || end == len(line) || line[end] != '\n' {
			break
		}
		source, err1 := space.State(string(line[:a]))
		target, err2 := space.State(string(line[a+1 : b]))
		if err1 != nil || err2 != nil {
			break
		}
		dst[n] = table.Pair{Source: source, Target: target}
		size += end + 1
	}
	return n, size
}

func nameLength(text []byte) int {
	for i, c := range text {
		if c <= '%' || c == ',' || c == ';' || c >= '|' {
			return i
		}
	}
	return len(text)
}
