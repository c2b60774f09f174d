package graphfile

import (
	"math/bits"
	"strings"
)

func (r *reader) isGraph6() bool { return r.begins("", `>>(?:graph|sparse)6<<`) }

// sixBits reads text in which each character from ? to ~ stands for six bits.
type sixBits struct {
	text string
	at   int
}

func (b *sixBits) left() int { return 6*len(b.text) - b.at }

// read returns the next n bits, the highest first, with 0 for any that are lacking.
func (b *sixBits) read(n int) (value int64) {
	for range n {
		value <<= 1
		if b.left() > 0 {
			value |= int64((b.text[b.at/6] - '?') >> (5 - b.at%6) & 1)
		}
		b.at++
	}
	return value
}

// readGraph6 reads McKay's graph6 or sparse6: one line, with the number of nodes
// and then a triangle of the matrix or, after a colon, the edges.
func (r *reader) readGraph6() {
	if !r.next() {
		return
	}
	text := strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(r.line.Text), ">>graph6<<"), ">>sparse6<<")
	text, sparse := strings.CutPrefix(text, ":")
	if strings.ContainsFunc(text, func(c rune) bool { return c < '?' || c > '~' }) {
		r.failf("this is not graph6 or sparse6")
	}
	b, size := &sixBits{text: text}, 6
	if strings.HasPrefix(text, "~~") {
		b.at, size = 12, 36
	} else if strings.HasPrefix(text, "~") {
		b.at, size = 6, 18
	}
	n := b.read(size)
	r.checkNodes(n)
	if b.left() < 0 || !sparse && int64(b.left())/6 != (n*(n-1)/2+5)/6 {
		r.failf("the line does not have the length that %d nodes need: it is cut short or was edited", n)
	}
	r.addNumbers(0, n)
	if sparse {
		r.readSparse6(b, n)
	}
	for to := int64(1); !sparse && to < n && r.err == nil; to++ {
		for from := range to {
			if b.read(1) == 1 {
				r.link(node(from), node(to), twoWay, hop)
			}
		}
	}
	if r.next() {
		r.failSecond("graph")
	}
}

// readSparse6 reads pairs of a bit, which moves on to the next node, and a node,
// which is a neighbour or, if it is a later one, moves on to that.
func (r *reader) readSparse6(b *sixBits, n int64) {
	width := max(1, bits.Len64(uint64(n-1)))
	for current := int64(0); b.left() > width && r.err == nil; {
		current += b.read(1)
		switch x := b.read(width); {
		case x >= n || current >= n: // padding
			return
		case x > current:
			current = x
		default:
			r.link(node(x), node(current), twoWay, hop)
		}
	}
}
