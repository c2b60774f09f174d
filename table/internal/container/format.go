// Package container is what the layouts of a table share: the file with its
// versions, frames and checksums, and the space stored in it.
// docs/format.md describes the file, which is a valid zstd stream:
//
//	preamble    skippable frame: signature and version
//	header      skippable frame: the layout, and the outline of the space
//	pages       one zstd frame each, of several sections in any mix
//	directory   skippable frame: the sections' names, the layout's own fields, and
//	            the size and checksum of each page
package container

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
)

const (
	signature = "HOPTABLE"

	skippableMagic = 0x184d2a58
	framePrefix    = 8 // the magic number and size of a skippable frame
	preambleSize   = framePrefix + len(signature) + 8
	footerSize     = 8 // ends the directory: its size and checksum
)

// A Version is one of the file's format.
type Version uint32

// The versions. All are read, and the newest is written.
const (
	// WholeGraph has only tiles, and keeps all of a graph in the header.
	WholeGraph Version = 1 + iota
	// Pieces adds labels, costs and maps, and keeps a graph in pages.
	Pieces
	// Sections names the kinds of page, and adds 64-bit weights, a second measure and zones.
	Sections
	// Streets adds to roads their names, and what decides where a point lands. It gives
	// partial labels their top nodes and shortcuts.
	Streets

	Newest = Streets
)

// A Kind is the layout of a table's distances.
type Kind uint8

// The kinds.
const (
	Tiles Kind = iota
	Labels
)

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

func preamble(version Version) []byte {
	b := binary.LittleEndian.AppendUint32(nil, skippableMagic)
	b = binary.LittleEndian.AppendUint32(b, uint32(preambleSize-framePrefix))
	b = binary.LittleEndian.AppendUint32(append(b, signature...), uint32(version))
	return binary.LittleEndian.AppendUint32(b, checksum(0, b))
}

// CeilDiv divides and rounds up.
func CeilDiv[T int | uint64](a, b T) T { return (a + b - 1) / b }
