package pairs

import (
	"bytes"
	"slices"
	"strconv"
	"unsafe"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/internal/simd"
	"example.com/hoptable/internal/space"
	"example.com/hoptable/table"
)

// A fastPath reads clean lines straight from the scanner's buffer: a state, one
// delimiter, a state, LF or CRLF. It stops at anything else, valid or not, and
// leaves that line to the tolerant reader, with which it always agrees.
type fastPath struct {
	ready      bool
	delimiters [256]bool
	numbers    [blockSize][2]int64

	// States are read by name, or else as the numbers from first to first+span.
	byName bool
	first  int64
	span   uint64
	lo     bfs.State // of first

	// A graph whose names are all small numbers, in any order, is read as
	// numbers too, once so many pairs have come that its names are worth a walk.
	indexAt int64   // 0 for never
	index   []int32 // the place among the states plus 1, by number
}

// blockSize is how many lines are parsed before they are checked, and so the
// most work that a bad one wastes.
const blockSize = 128

// readClean reads as many clean pairs as have arrived.
func (r *Reader) readClean(dst []table.Pair) int {
	if r.trip != nil && r.countLine.Number == 0 {
		return r.readTrips(dst)
	}
	if r.onRoads || r.oneALine || r.scenario || r.sheet != nil {
		return 0
	}
	if r.columns != nil && (r.columns.Width > 2 || max(r.ends.Source, r.ends.Target) > 1) {
		return 0
	}
	f := &r.fast
	if !f.ready {
		f.prepare(r.space, r.columns)
	}
	if f.indexAt > 0 && r.cases >= f.indexAt {
		f.indexNames(r.space)
	}
	if r.countLine.Number > 0 {
		dst = dst[:max(0, min(int64(len(dst)), r.count-r.cases))]
	}
	total := 0
	for total < len(dst) {
		block := dst[total:min(len(dst), total+blockSize)]
		n := r.readBlock(block)
		if total += n; n < len(block) {
			break
		}
	}
	r.cases += int64(total)
	return total
}

func (r *Reader) readBlock(dst []table.Pair) int {
	f, text := &r.fast, r.in.Buffered()
	var n, size int
	if f.byName {
		n, size = f.readNames(r.space, text, dst)
	} else {
		n, size = f.readNumbers(text, dst)
	}
	if r.ends.Source == 1 {
		for i, p := range dst[:n] {
			dst[i] = table.Pair{Source: p.Target, Target: p.Source}
		}
	}
	if r.opts.Admit != nil {
		if at := slices.IndexFunc(dst[:n], func(p table.Pair) bool { return r.opts.Admit(p.Source) != nil }); at >= 0 {
			n, size = at, sizeOfLines(text, at)
		}
	}
	r.in.Skip(size, n)
	return n
}

func (f *fastPath) prepare(s *bfs.Space, l *records.Table) {
	lo, hi := s.Bounds()
	f.ready, f.lo, f.first, f.span = true, lo, int64(lo), uint64(hi-lo)
	for _, d := range records.Delimiters {
		if d != records.AnySpace && (l == nil || l.Delimiter == d || l.Delimiter.IsSpace() && d.IsSpace()) {
			f.delimiters[d] = true
		}
	}
	switch space.Open(s).Names.(type) {
	case space.Integers, space.Numbers:
	case *space.Words:
		f.byName, f.indexAt = true, 1000+int64(s.Len()/4)
	default:
		f.byName = true
	}
}

func (f *fastPath) indexNames(space *bfs.Space) {
	f.indexAt = 0
	var index []int32
	limit := 16*int64(space.Len()) + 1<<16
	for x := range space.Len() {
		name := space.Name(f.lo + bfs.State(x))
		n, err := strconv.Atoi(name)
		if err != nil || n < 0 || int64(n) >= limit || strconv.Itoa(n) != name {
			return
		}
		if n >= len(index) {
			index = append(index, make([]int32, n+1-len(index))...)
		}
		index[n] = int32(x) + 1
	}
	f.byName, f.index, f.first = false, index, 0
}

// readNumbers returns how many pairs it read, and their size in bytes.
func (f *fastPath) readNumbers(text []byte, dst []table.Pair) (n, size int) {
	at := 0
	for at < len(text) && (text[at] == '-' || text[at]-'0' < 10) {
		at++
	}
	if at == len(text) || !f.delimiters[text[at]] {
		return 0, 0
	}
	n, size = simd.Pairs(text, text[at], f.numbers[:len(dst)])
	numbers := f.numbers[:n]
	if f.index != nil {
		for i := range numbers {
			numbers[i][0], numbers[i][1] = f.node(numbers[i][0]), f.node(numbers[i][1])
		}
	}
	first, span, lo := f.first, f.span, f.lo
	dst = dst[:len(numbers)]
	for i := range numbers {
		source, target := numbers[i][0]-first, numbers[i][1]-first
		if uint64(source) > span || uint64(target) > span {
			return i, sizeOfLines(text, i)
		}
		dst[i] = table.Pair{Source: lo + bfs.State(source), Target: lo + bfs.State(target)}
	}
	return n, size
}

// node returns the place of the state whose name is a number, or -1.
func (f *fastPath) node(number int64) int64 {
	if uint64(number) >= uint64(len(f.index)) {
		return -1
	}
	return int64(f.index[number]) - 1
}

func sizeOfLines(text []byte, lines int) (size int) {
	for range lines {
		size += bytes.IndexByte(text[size:], '\n') + 1
	}
	return size
}

// readNames is readNumbers for cells, and for names of printable ASCII without
// punctuation that could mean something.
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
		names := unsafe.String(&line[0], b) // State keeps no name, and a copy would be garbage for every pair
		source, err1 := space.State(names[:a])
		target, err2 := space.State(names[a+1:])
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
		if c <= '%' || c == '\'' && i == 0 || c == ',' || c == ';' || c >= '|' {
			return i
		}
	}
	return len(text)
}

// HasTuples reports whether the states of a space have several variables.
func HasTuples(s *bfs.Space) bool {
	_, ok := space.Open(s).Names.(*space.Tuples)
	return ok
}
