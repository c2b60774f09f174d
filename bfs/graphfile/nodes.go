package graphfile

import (
	"iter"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/records"
)

// A node is its own name, if that is a plain number up to maxNumber, and
// otherwise the complement of its place among the words.
type node int32

const maxNumber = bfs.MaxStates

// About how many bytes reading takes at its peak.
const (
	bytesPerNumber = 8
	bytesPerWord   = 128
	bytesPerEdge   = 48
)

// A nodeSet needs one bit for a numbered node, and no name.
type nodeSet struct {
	len     int
	numbers []uint64 // a bit set
	words   []string
	byWord  map[string]node
}

func plainNumber(name string) (node, bool) {
	if len(name) > 9 || !records.IsDigits(name) || name[0] == '0' && name != "0" {
		return 0, false
	}
	n, _ := strconv.Atoi(name)
	return node(n), n <= maxNumber
}

func (s *nodeSet) has(name string) bool {
	if x, ok := plainNumber(name); ok {
		return int(x/64) < len(s.numbers) && s.numbers[x/64]>>(x%64)&1 != 0
	}
	_, ok := s.byWord[name]
	return ok
}

// number returns the node of a number up to maxNumber, which it adds if new.
func (s *nodeSet) number(n int64) node {
	at, bit := int(n/64), uint64(1)<<(n%64)
	if at >= len(s.numbers) {
		s.numbers = append(s.numbers, make([]uint64, at+1-len(s.numbers))...)
	}
	if s.numbers[at]&bit == 0 {
		s.numbers[at] |= bit
		s.len++
	}
	return node(n)
}

func (s *nodeSet) name(x node) string {
	if x < 0 {
		return s.words[^x]
	}
	return strconv.Itoa(int(x))
}

// all yields the numbers in order, and then the words.
func (s *nodeSet) all() iter.Seq[node] {
	return func(yield func(node) bool) {
		for i, set := range s.numbers {
			for ; set != 0; set &= set - 1 {
				if !yield(node(64*i + bits.TrailingZeros64(set))) {
					return
				}
			}
		}
		for i := range s.words {
			if !yield(^node(i)) {
				return
			}
		}
	}
}

// span returns the least and the greatest node, if all are numbers.
func (s *nodeSet) span() (first, last int64, ok bool) {
	if len(s.words) > 0 || s.len == 0 {
		return 0, 0, false
	}
	lo, hi := slices.IndexFunc(s.numbers, func(set uint64) bool { return set != 0 }), len(s.numbers)-1
	return int64(64*lo + bits.TrailingZeros64(s.numbers[lo])), int64(64*hi + bits.Len64(s.numbers[hi]) - 1), true
}

// ranks returns a function that gives a node's place in [nodeSet.all].
func (s *nodeSet) ranks() func(node) int {
	before := make([]int32, len(s.numbers)+1)
	for i, set := range s.numbers {
		before[i+1] = before[i] + int32(bits.OnesCount64(set))
	}
	return func(x node) int {
		if x < 0 {
			return s.len - len(s.words) + int(^x)
		}
		return int(before[x/64]) + bits.OnesCount64(s.numbers[x/64]&(1<<(x%64)-1))
	}
}

// node returns the node of a name, which it adds if new.
func (r *reader) node(name string) node {
	s := &r.nodes
	if x, ok := plainNumber(name); ok {
		return s.number(int64(x))
	}
	if x, ok := s.byWord[name]; ok {
		return x
	}
	r.checkName(name)
	r.checkSlip(name)
	if len(s.words) == cap(s.words) {
		r.reserve(bytesPerWord * int64(len(s.words)) / 2)
	}
	x, name := ^node(len(s.words)), strings.Clone(name) // or it would keep its whole line alive
	s.byWord[name], s.words = x, append(s.words, name)
	s.len++
	r.checkNodes(int64(s.len))
	return x
}

func (r *reader) checkName(name string) {
	switch {
	case name == "":
		r.failf("a node has no name")
	case len(name) > maxName:
		r.failf("a name is longer than the limit of %d KiB", maxName>>10)
	case !utf8.ValidString(name):
		r.failf("the name %v", r.in.NotText(records.Line{}, name))
	case records.IsErrorCell(name) && !r.opts.ExactNames:
		r.failf("%s is a spreadsheet's error, not a node: mend the cell, or keep it with %v",
			records.Quote(name), optExactNames)
	}
}

func (r *reader) checkNodes(n int64) {
	if n > bfs.MaxStates {
		r.failf("the graph has more than the limit of %d nodes", bfs.MaxStates)
	}
}

// reserve refuses a graph that has no room to grow by so many bytes. It reports
// whether reading may go on.
func (r *reader) reserve(bytes int64) bool {
	r.fail(memory.Check(bytes, "reading the graph"))
	return r.err == nil
}

// addNumbers adds the n nodes from first, which is 0 or 1.
func (r *reader) addNumbers(first, n int64) {
	r.checkNodes(n)
	r.reserve(bytesPerNumber * min(n, maxNumber))
	for i := n - 1; i >= 0 && r.err == nil; i-- {
		r.nodes.number(first + i)
	}
}

// numbered returns a node of a graph whose nodes are 1..n.
func (r *reader) numbered(text string) node {
	n, err := strconv.ParseInt(text, 10, 32)
	if err != nil || !r.isNumbered(n) {
		r.failf("expected a node from 1 to %d, not %s", r.nodes.len, records.Quote(text))
	}
	return node(n)
}

func (r *reader) isNumbered(n int64) bool { return 1 <= n && n <= int64(r.nodes.len) }
