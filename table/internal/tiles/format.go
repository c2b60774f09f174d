// Package tiles is the layout that stores a matrix of distances, and finds one
// in three loads.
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
// Weights of more than 31 bits are cut into planes, which stand side by side as if
// they were more targets.
package tiles

import (
	"math/bits"

	"example.com/hoptable/internal/band"
	"example.com/hoptable/internal/graph"
)

const (
	blockWords = 256
	blockBytes = 8 * blockWords
	leafAlign  = 4 // leaves start at multiples of this many words

	// A page holds 1<<pageBits words. The header says how many, for each array.
	minPageBits = 8
	maxPageBits = 14
)

// An array is one of three, each a section of the file.
type array = int

var sectionNames = [arrays]string{"top", "block", "leaf"}

const (
	tops array = iota
	blocks
	leaves
	arrays // their number
)

// lengths are those of the arrays, in words.
type lengths [arrays]uint64

func (l lengths) bytes() int64 { return 8 * int64(l[tops]+l[blocks]+l[leaves]) }

// A ref is a word of the top grid or of a block: a pointer and a base. In the
// top grid the pointer is a block's number, and in a block a leaf's address.
type ref struct{ pointer, base uint64 }

// A packing is the number of bits that a ref's base has, below its pointer.
type packing uint8

// narrow holds any distance that counts hops.
const narrow packing = 27

func packingOf(longest graph.Weight) packing {
	return max(narrow, packing(bits.Len64(uint64(min(longest, graph.MaxNarrow)))))
}

func (p packing) pack(r ref) uint64      { return r.pointer<<(p%64) | r.base }
func (p packing) unpack(word uint64) ref { return ref{word >> (p % 64), word & (1<<(p%64) - 1)} }

// pointers returns how many a ref can tell apart.
func (p packing) pointers() uint64 { return 1 << (64 - p) }

// A leaf is the place of one in its array, above two bits for the size of its cells.
type leaf uint64

func (l leaf) word() uint64     { return uint64(l) >> 2 * leafAlign }
func (l leaf) cellBits() uint64 { return 4 << (l & 3) }

// A slot is where a stored source lives: its stripe times 256, plus its lane.
type slot uint64

func (s slot) stripe() int  { return int(s / band.Lanes) }
func (s slot) lane() uint64 { return uint64(s % band.Lanes) }
