// Package container is what the layouts of a table share: the file with its
// versions, frames and checksums, the space stored in it, and the cache of
// decoded pages. docs/format.md describes the file, which is a valid zstd stream:
//
//	preamble    skippable frame: signature and version
//	header      skippable frame: the space, and the layout's own fields
//	pages       one zstd frame each, of several arrays in any mix
//	directory   skippable frame: the size and checksum of each page
package container

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
)

const (
	newestVersion = 2
	signature     = "HOPTABLE"

	skippableMagic = 0x184d2a58
	framePrefix    = 8 // the magic number and size of a skippable frame
	preambleSize   = framePrefix + len(signature) + 8
	footerSize     = 8 // ends the directory: its size and checksum
)

// A Layout is the way that a table's distances are arranged.
type Layout uint8

// The layouts. Version 1 has only tiles.
const (
	Tiles Layout = iota
	Labels
)

// An Array is a sequence of pages. The first few belong to the layout.
type Array uint8

// LayoutArrays is how many arrays a layout may use.
const LayoutArrays Array = 3

// From version 2, a graph has a page of each of these for each of its pieces.
const (
	edgeArray = LayoutArrays + iota
	nameArray
	positionArray
	arrays // their number
)

var arrayNames = [...][arrays]string{
	Tiles:  {"top", "block", "leaf", "edge", "name", "position"},
	Labels: {"label", "reverse label", "unused", "edge", "name", "position"},
}

// arrayBits is how many low bits of a directory's entry hold the array.
func arrayBits(version int) int { return min(version+1, 3) }

// checksum continues sum, which is 0 at the start.
func checksum(sum uint32, b []byte) uint32 {
	return crc32.Update(sum, crc32.MakeTable(crc32.Castagnoli), b)
}

// skippable returns the start of a frame that zstd decoders pass over.
func skippable(payload int64) ([]byte, error) {
	if payload > math.MaxInt32-framePrefix {
		return nil, fmt.Errorf("%d bytes of header or directory are more than a table can hold", payload)
	}
	return binary.LittleEndian.AppendUint64(nil, uint64(payload)<<32|skippableMagic), nil
}

func preamble(version uint32) []byte {
	b := binary.LittleEndian.AppendUint32(nil, skippableMagic)
	b = binary.LittleEndian.AppendUint32(b, uint32(preambleSize-framePrefix))
	b = binary.LittleEndian.AppendUint32(append(b, signature...), version)
	return binary.LittleEndian.AppendUint32(b, checksum(0, b))
}

// CeilDiv divides and rounds up.
func CeilDiv[T int | uint64](a, b T) T { return (a + b - 1) / b }
