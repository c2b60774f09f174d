package pairs

import (
	"bytes"
	"slices"
	"strconv"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/internal/simd"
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
	numbers    [blockSize][2]int64

	// For a graph whose names are all small numbers: the state plus 1, by number.
	numbered []int32
	named    bool // for any other graph
}

const (
	// warmUp is how many pairs are read before a graph's names are worth indexing.
	warmUp = 1000
	// blockSize is how many lines are parsed before they are checked, and so the
	// most work that a bad one wastes.
	blockSize = 128
)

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
		if at := slices.IndexFunc(dst[:n], func(p table.Pair) bool { return r.opts.Admit(p.Source) != nil }); at >= 0 {
			n, size = at, sizeOfLines(text, at)
		}
	}
	r.in.Skip(size, n)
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
	at := 0
	for at < len(text) && (text[at] == '-' || text[at]-'0' < 10) {
		at++
	}
	if at == len(text) || !f.delimiters[text[at]] {
		return 0, 0
	}
	n, size = simd.Pairs(text, text[at], f.numbers[:len(dst)])
	numbers := f.numbers[:n]
	if f.numbered != nil {
		for i := range numbers {
			numbers[i][0], numbers[i][1] = f.node(numbers[i][0]), f.node(numbers[i][1])
		}
	}
	lo, states := f.lo, f.states
	dst = dst[:len(numbers)]
	for i := range numbers {
		source, target := numbers[i][0], numbers[i][1]
		if uint64(source-lo) >= states || uint64(target-lo) >= states {
			return i, sizeOfLines(text, i)
		}
		dst[i] = table.Pair{Source: bfs.State(source), Target: bfs.State(target)}
	}
	return n, size
}

// node returns the state whose name is a number, or -1.
func (f *fastPath) node(number int64) int64 {
	if uint64(number) >= uint64(len(f.numbered)) {
		return -1
	}
	return int64(f.numbered[number]) - 1
}

func sizeOfLines(text []byte, lines int) (size int) {
	for range lines {
		size += bytes.IndexByte(text[size:], '\n') + 1
	}
	return size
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
		if c <= '%' || c == '\'' && i == 0 || c == ',' || c == ';' || c >= '|' {
			return i
		}
	}
	return len(text)
}
