package container

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
)

// readFrames checks and decodes all of a table but its pages.
func (f *File) readFrames() (err error) {
	m := f.data
	if f.Version, err = readPreamble(m); err != nil {
		return err
	}
	prefix, err := m.read(nil, int64(preambleSize), framePrefix)
	if err != nil {
		return err
	}
	footer, err := m.read(nil, m.size-footerSize, footerSize)
	if err != nil {
		return err
	}
	headSize := framePrefix + int64(binary.LittleEndian.Uint32(prefix[4:]))
	dirSize := int64(binary.LittleEndian.Uint32(footer))
	start, end := int64(preambleSize)+headSize, m.size-dirSize // of the pages
	if dirSize < framePrefix+footerSize || start > end {
		return errNoDirectory
	}
	if prefix, err = m.read(nil, end, framePrefix); err != nil {
		return err
	}
	if binary.LittleEndian.Uint64(prefix) != uint64(dirSize-framePrefix)<<32|skippableMagic {
		return errNoDirectory
	}
	head, err := m.read(nil, int64(preambleSize), headSize)
	if err != nil {
		return err
	}
	dir, err := m.read(nil, end, dirSize)
	if err != nil {
		return err
	}
	if checksum(checksum(0, head), dir[:dirSize-4]) != binary.LittleEndian.Uint32(footer[4:]) {
		return Damaged("the header or the page directory fails its checksum")
	}
	if err := f.decodeDirectory(dir[framePrefix:dirSize-footerSize], start, end); err != nil {
		return err
	}
	return f.decodeHeader(head[framePrefix:])
}

var errNoDirectory = Damaged("the page directory is not at the end: the file was cut short, added to or altered")

func readPreamble(m *mapping) (version int, err error) {
	if m.size == 0 {
		return 0, fmt.Errorf("%w: the file is empty", ErrNotTable)
	}
	got, err := m.read(nil, 0, min(m.size, int64(preambleSize)))
	if err != nil {
		return 0, err
	}
	// Either half of the opening is enough to tell a damaged table from a stranger.
	if !bytes.HasPrefix(preamble(1), got[:min(len(got), framePrefix)]) && !bytes.Contains(got, []byte(signature)) {
		return 0, fmt.Errorf("%w: the file does not begin with a hoptable signature", ErrNotTable)
	}
	if len(got) < preambleSize {
		return 0, Damaged("the file is cut short")
	}
	switch v := binary.LittleEndian.Uint32(got[framePrefix+len(signature):]); {
	case v == 0 || !bytes.Equal(got, preamble(v)):
		return 0, Damaged("the first %d bytes fail their checksum", preambleSize)
	case v > newestVersion:
		return 0, fmt.Errorf("%w: it is version %d, and this release reads up to version %d: upgrade hoptable", ErrVersion, v, newestVersion)
	default:
		return int(v), nil
	}
}

// ErrDirectory is for pages that do not match what the header says.
var ErrDirectory = Damaged("the page directory does not match the file: bytes were lost or added")

// decodeDirectory accepts only pages that fill start..end exactly, so that
// every byte of the file is under a checksum.
func (f *File) decodeDirectory(payload []byte, start, end int64) error {
	const maxTotal = 1 << 48
	c, bits, known := &Cursor{Rest: payload}, arrayBits(f.Version), arrays
	if f.Version == 1 {
		known = LayoutArrays
	}
	f.Totals = [2]uint64{c.Number(maxTotal), c.Number(maxTotal)}
	f.extents[0] = make([]extent, 0, len(c.Rest)/6) // most pages of labels are these
	for len(c.Rest) > 0 {
		entry := c.Number(math.MaxInt32 << bits)
		a, size, sum := Array(entry%(1<<bits)), entry>>bits, binary.LittleEndian.Uint32(c.Bytes(4))
		if c.Require(a < known && size > 0); !c.Bad {
			f.extents[a] = append(f.extents[a], extent{start, uint32(size), sum})
			start += int64(size)
		}
	}
	if c.Bad || start != end {
		return ErrDirectory
	}
	return nil
}
