package container

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"

	"example.com/hoptable/internal/wire"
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
	header := &wire.Cursor{Rest: head[framePrefix:]}
	directory := &wire.Cursor{Rest: dir[framePrefix : dirSize-footerSize]}
	if f.Version < Sections {
		return f.readUnnamed(header, directory, start, end)
	}
	for range directory.UpTo(maxSections) {
		f.sections = append(f.sections, &Section{Name: directory.Text(), file: f})
	}
	f.Fields = directory.Bytes(directory.Count())
	if err := f.readEntries(directory, sectionBits, start, end); err != nil {
		return err
	}
	f.Kind = Kind(header.UpTo(int(Labels)))
	if err := f.readSpace(header); err != nil {
		return err
	}
	if !header.Done() {
		return errSpace
	}
	return nil
}

var errNoDirectory = Damaged("the page directory is not at the end: the file was cut short, added to or altered")

func readPreamble(m *mapping) (Version, error) {
	if m.size == 0 {
		return 0, fmt.Errorf("%w: the file is empty", ErrNotTable)
	}
	got, err := m.read(nil, 0, min(m.size, int64(preambleSize)))
	if err != nil {
		return 0, err
	}
	// Either half of the opening is enough to tell a damaged table from a stranger.
	if !bytes.HasPrefix(preamble(Newest), got[:min(len(got), framePrefix)]) && !bytes.Contains(got, []byte(signature)) {
		return 0, fmt.Errorf("%w: the file does not begin with a hoptable signature", ErrNotTable)
	}
	if len(got) < preambleSize {
		return 0, Damaged("the file is cut short")
	}
	switch v := Version(binary.LittleEndian.Uint32(got[framePrefix+len(signature):])); {
	case v == 0 || !bytes.Equal(got, preamble(v)):
		return 0, Damaged("the first %d bytes fail their checksum", preambleSize)
	case v > Newest:
		return 0, fmt.Errorf("%w: it is version %d, and this release reads up to version %d: upgrade hoptable",
			ErrVersion, v, Newest)
	default:
		return v, nil
	}
}

// ErrDirectory is for pages that do not match what the header says.
var ErrDirectory = Damaged("the page directory does not match the file: bytes were lost or added")

// An entry of the directory has the number of its section in its low bits.
const (
	sectionBits = 4
	maxSections = 1 << sectionBits
)

// readEntries accepts only pages that fill start..end exactly, so that every byte of
// the file is under a checksum.
func (f *File) readEntries(c *wire.Cursor, bits int, start, end int64) error {
	for len(c.Rest) > 0 {
		entry := c.Number(math.MaxInt32 << bits)
		section, size, sum := int(entry%(1<<bits)), entry>>bits, binary.LittleEndian.Uint32(c.Bytes(4))
		c.Require(section < len(f.sections) && size > 0)
		if !c.Bad {
			s := f.sections[section]
			s.extents = append(s.extents, extent{start, uint32(size), sum})
			start += int64(size)
		}
	}
	if c.Bad || start != end {
		return ErrDirectory
	}
	return nil
}
