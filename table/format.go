package table

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/band"
)

// The file format. docs/format.md is its full description.
//
// The stored sources are cut into stripes of up to 256, its lanes. The distances
// from a stripe to one target, less their smallest, are a leaf. 256 (base, leaf)
// references, less their smallest base, are a block. The top grid has a (base,
// block) reference for each stripe and each 256 targets. Equal leaves and equal
// blocks are stored once, so a distance is
//
//	top[stripe][target/256].base + block[target%256].base + leaf[lane]
//
// Top grid, blocks and leaves are three arrays of 64-bit words, cut into pages.
// The file is a valid zstd stream:
//
//	preamble    skippable frame: signature and version
//	header      skippable frame: the space and the stripes
//	pages       one zstd frame each, of the three arrays in any mix
//	directory   skippable frame: the size and checksum of each page
const (
	formatVersion = 1
	signature     = "HOPTABLE"

	skippableMagic = 0x184d2a58
	framePrefix    = 8 // the magic number and size of a skippable frame
	preambleSize   = framePrefix + len(signature) + 8
	footerSize     = 8 // ends the directory: its size and checksum

	blockWords = 256
	blockBytes = 8 * blockWords
	leafAlign  = 4 // leaves start at multiples of this many words

	// A page holds 1<<pageBits words. The header says how many, for each array.
	minPageBits = 8
	maxPageBits = 14
)

// An array is one of the three arrays of words.
type array uint8

const (
	tops array = iota
	blocks
	leaves
	arrays // their number
)

func (a array) String() string { return [...]string{"top", "block", "leaf"}[a] }

// lengths are those of the arrays, in words.
type lengths [arrays]uint64

func (l lengths) bytes() int64 { return 8 * int64(l[tops]+l[blocks]+l[leaves]) }

// A ref is a word of the top grid or of a block: a pointer above a base. In the
// top grid the pointer is a block's number. In a block it is a leaf's address
// above two bits for the size of the leaf's cells.
type ref uint64

const (
	baseBits   = 27 // holds any distance below bfs.MaxStates
	maxPointer = 1<<(64-baseBits) - 1
)

func newRef(pointer uint64, base bfs.Distance) ref { return ref(pointer<<baseBits | uint64(base)) }

func (r ref) base() uint64    { return uint64(r) & (1<<baseBits - 1) }
func (r ref) pointer() uint64 { return uint64(r) >> baseBits }

// leafWord returns where the leaf starts in the leaf array.
func (r ref) leafWord() uint64 { return r.pointer() >> 2 * leafAlign }

// cellBits returns the size of the leaf's cells.
func (r ref) cellBits() uint64 { return 4 << (r.pointer() & 3) }

// A slot is where a stored source lives: its stripe times 256, plus its lane.
type slot uint64

func (s slot) stripe() int  { return int(s / band.Lanes) }
func (s slot) lane() uint64 { return uint64(s % band.Lanes) }

func ceilDiv[T int | uint64](a, b T) T { return (a + b - 1) / b }

func checksum(parts ...[]byte) uint32 {
	var sum uint32
	for _, p := range parts {
		sum = crc32.Update(sum, crc32.MakeTable(crc32.Castagnoli), p)
	}
	return sum
}

// skippable wraps a payload in a frame that zstd decoders pass over.
func skippable(payload []byte) ([]byte, error) {
	if len(payload) > math.MaxInt32-framePrefix {
		return nil, fmt.Errorf("%d bytes of header or directory are more than a table can hold", len(payload))
	}
	frame := binary.LittleEndian.AppendUint32(nil, skippableMagic)
	frame = binary.LittleEndian.AppendUint32(frame, uint32(len(payload)))
	return append(frame, payload...), nil
}

func preamble(version uint32) []byte {
	b := binary.LittleEndian.AppendUint32(nil, skippableMagic)
	b = binary.LittleEndian.AppendUint32(b, uint32(preambleSize-framePrefix))
	b = binary.LittleEndian.AppendUint32(append(b, signature...), version)
	return binary.LittleEndian.AppendUint32(b, checksum(b))
}

// A cursor reads the fields of a header or directory. Every read checks its
// bounds; after one fails, all return zero and bad stays set.
type cursor struct {
	rest []byte
	bad  bool
}

func (c *cursor) fail() { c.rest, c.bad = nil, true }

// number reads an unsigned varint that may be at most limit.
func (c *cursor) number(limit uint64) uint64 {
	v, n := binary.Uvarint(c.rest)
	if n <= 0 || v > limit {
		c.fail()
		return 0
	}
	c.rest = c.rest[n:]
	return v
}

// upTo is number for a small limit, which nothing meets if it is negative.
func (c *cursor) upTo(limit int) int {
	if limit < 0 {
		c.fail()
	}
	return int(c.number(uint64(limit)))
}

// count reads how many items follow. Each takes a byte or more, so the result
// is safe to allocate for.
func (c *cursor) count() int { return c.upTo(len(c.rest)) }

// bytes returns the next n bytes, which the caller has bounded.
func (c *cursor) bytes(n int) []byte {
	if n > len(c.rest) {
		c.fail()
		return make([]byte, n)
	}
	b := c.rest[:n]
	c.rest = c.rest[n:]
	return b
}

func (c *cursor) text() string { return string(c.bytes(c.count())) }

func appendNumber(b []byte, n int) []byte  { return binary.AppendUvarint(b, uint64(n)) }
func appendText(b []byte, s string) []byte { return append(appendNumber(b, len(s)), s...) }
