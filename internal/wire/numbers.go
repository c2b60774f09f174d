package wire

import "sync"

// Numbers are a run of varints, for the pages that consist of thousands. The length of a varint
// is hard to foresee, so all are unpacked first, in a loop that does not branch on it. To read
// one is then a load.
//
// Every read gives a value within its bounds, even after a fault, so a decoder need ask only at
// its end whether all was well.
type Numbers struct {
	values []uint64 // and a 0 after them, which is read again and again beyond the end
	next   int
	bad    bool
}

var spareNumbers = sync.Pool{New: func() any { return new(Numbers) }}

// Unpack returns the varints of some bytes, for the caller to close.
func Unpack(data []byte) *Numbers {
	n := spareNumbers.Get().(*Numbers)
	if cap(n.values) <= len(data) {
		n.values = make([]uint64, len(data)+len(data)/4+1)
	}
	values := n.values[:len(data)+1]
	count := unpack(values, data)
	values[count] = 0
	cutShort := len(data) > 0 && data[len(data)-1] >= 0x80
	*n = Numbers{values: values[:count+1], bad: cutShort}
	return n
}

func unpack(values []uint64, data []byte) (count int) {
	var value, shift uint64
	for _, b := range data {
		value |= uint64(b&0x7f) << (shift % 64)
		values[count] = value
		goesOn := uint64(int8(b) >> 7) // all ones if another byte follows
		count += 1 + int(goesOn)
		value &= goesOn
		shift = (shift + 7) & goesOn
	}
	return count
}

// Close ends the use of the numbers. It reports whether just all were read, and nothing failed.
func (n *Numbers) Close() bool {
	done := !n.bad && n.next == len(n.values)-1
	spareNumbers.Put(n)
	return done
}

// Require notes a fault unless ok.
func (n *Numbers) Require(ok bool) { n.bad = n.bad || !ok }

// Left returns how many numbers are still to be read.
func (n *Numbers) Left() int { return max(0, len(n.values)-1-n.next) }

// Unsigned reads any number.
func (n *Numbers) Unsigned() uint64 {
	n.next++
	return n.values[min(n.next, len(n.values))-1]
}

// Signed reads any number that was written with a sign.
func (n *Numbers) Signed() int64 {
	zigzag := n.Unsigned()
	return int64(zigzag>>1 ^ -(zigzag & 1))
}

// AtMost reads a number without a sign. One above a limit is a fault, and gives 0.
func (n *Numbers) AtMost(limit uint64) uint64 {
	if v := n.Unsigned(); v <= limit {
		return v
	}
	n.bad = true
	return 0
}

// UpTo is AtMost for a small limit. One below 0 counts as 0.
func (n *Numbers) UpTo(limit int) int { return int(n.AtMost(uint64(max(limit, 0)))) }

// Between reads a number with a sign. One that is not from least to most is a fault, and gives least.
func (n *Numbers) Between(least, most int64) int64 {
	if v := n.Signed(); least <= v && v <= most {
		return v
	}
	n.bad = true
	return least
}

// Step reads a number with a sign, and adds it to from. The sum must lie in 0..end-1.
func (n *Numbers) Step(from, end int) int {
	return from + int(n.Between(int64(-from), int64(end-1-from)))
}
