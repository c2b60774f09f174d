package tiles

import (
	"encoding/binary"

	"example.com/hoptable/internal/memory"
	"example.com/hoptable/table/internal/container"
)

// A page is a piece of one array, as little-endian words.
type page []byte

func (p page) word(i int) uint64 { return binary.LittleEndian.Uint64(p[8*i:]) }

// maxRefSize bounds the bytes that a word decompresses to: a ref's base and
// pointer have 64 bits between them, and each a sign.
const maxRefSize = 11

// appendRefs appends what is compressed of a page of refs: differences, first of
// all bases and then of all pointers. That turns the slopes of a distance matrix
// into runs of one byte.
func (p page) appendRefs(b []byte, packing packing) []byte {
	for _, field := range [][2]uint64{{0, 1<<packing - 1}, {uint64(packing), packing.pointers() - 1}} {
		previous := uint64(0)
		for i := range len(p) / 8 {
			v := p.word(i) >> (field[0] % 64) & field[1]
			b, previous = binary.AppendVarint(b, int64(v-previous)), v
		}
	}
	return b
}

// readField adds one field, below end, to every word.
func (p page) readField(plain []byte, shift packing, end uint64) (rest []byte, ok bool) {
	v, at := uint64(0), 0
	for i := 0; i+8 <= len(p); i += 8 {
		if at >= len(plain) {
			return nil, false
		}
		zigzag, n := uint64(plain[at]), 1
		if zigzag >= 0x80 { // rare
			zigzag, n = binary.Uvarint(plain[at:])
		}
		if v += zigzag>>1 ^ -(zigzag & 1); n <= 0 || v >= end {
			return nil, false
		}
		word := p[i : i+8]
		binary.LittleEndian.PutUint64(word, binary.LittleEndian.Uint64(word)|v<<(shift%64))
		at += n
	}
	return plain[at:], true
}

func (t *Table) pageWords(a, number int) int {
	return int(min(1<<t.pageBits[a], t.words[a]-uint64(number)<<t.pageBits[a]))
}

// decode is the table's container.Decoder.
func (t *Table) decode(a, number int, into *page) (size int64, err error) {
	words := t.pageWords(a, number)
	p := page(memory.Resize(*into, 8*words))
	*into = p
	return int64(cap(p)), t.sections[a].Page(number, maxRefSize*words, func(plain []byte) error {
		ok := len(plain) == len(p)
		if a == leaves {
			copy(p, plain)
		} else {
			ok = t.readRefs(a, p, plain)
		}
		if !ok {
			return container.ErrMalformed
		}
		return nil
	})
}

// pointersOf returns the number that the pointers of an array's refs stay below.
func (t *Table) pointersOf(a array) uint64 {
	end := t.words[leaves] / leafAlign << 2
	if a == tops {
		end = t.words[blocks] / blockWords
	}
	return min(end, t.packing.pointers())
}

// readRefs is the inverse of appendRefs.
func (t *Table) readRefs(a array, p page, plain []byte) bool {
	clear(p)
	plain, ok := p.readField(plain, 0, 1<<t.packing)
	if ok {
		plain, ok = p.readField(plain, t.packing, t.pointersOf(a))
	}
	return ok && len(plain) == 0
}
