package table

import (
	"bytes"
	"encoding/binary"
	"fmt"
)

// A directory locates the pages of the three arrays.
type directory struct {
	pageBits [arrays]uint8
	words    lengths
	pages    [arrays][]extent
}

// An extent is where a compressed page lies in the file.
type extent struct {
	offset int64
	size   uint32
	sum    uint32
}

// readFrames checks and decodes all of a table but its pages.
func readFrames(f *file) (*header, *directory, error) {
	if err := checkPreamble(f); err != nil {
		return nil, nil, err
	}
	prefix, err := f.read(nil, int64(preambleSize), framePrefix)
	if err != nil {
		return nil, nil, err
	}
	footer, err := f.read(nil, f.size-footerSize, footerSize)
	if err != nil {
		return nil, nil, err
	}
	headSize := framePrefix + int64(binary.LittleEndian.Uint32(prefix[4:]))
	dirSize := int64(binary.LittleEndian.Uint32(footer))
	start, end := int64(preambleSize)+headSize, f.size-dirSize // of the pages
	if dirSize < framePrefix+footerSize || start > end {
		return nil, nil, errNoDirectory
	}
	if prefix, err = f.read(nil, end, framePrefix); err != nil {
		return nil, nil, err
	}
	if binary.LittleEndian.Uint64(prefix) != uint64(dirSize-framePrefix)<<32|skippableMagic {
		return nil, nil, errNoDirectory
	}
	head, err := f.read(nil, int64(preambleSize), headSize)
	if err != nil {
		return nil, nil, err
	}
	dir, err := f.read(nil, end, dirSize)
	if err != nil {
		return nil, nil, err
	}
	if checksum(head, dir[:dirSize-4]) != binary.LittleEndian.Uint32(footer[4:]) {
		return nil, nil, damaged("the header or the page directory fails its checksum")
	}
	h, err := decodeHeader(head[framePrefix:])
	if err != nil {
		return nil, nil, err
	}
	d, err := decodeDirectory(h, dir[framePrefix:dirSize-footerSize], start, end)
	return h, d, err
}

var errNoDirectory = damaged("the page directory is not at the end: the file was cut short, added to or altered")

func checkPreamble(f *file) error {
	if f.size == 0 {
		return fmt.Errorf("%w: the file is empty", ErrNotTable)
	}
	got, err := f.read(nil, 0, min(f.size, int64(preambleSize)))
	if err != nil {
		return err
	}
	// Either half of the opening is enough to tell a damaged table from a stranger.
	want := preamble(formatVersion)
	if !bytes.HasPrefix(want, got[:min(len(got), framePrefix)]) && !bytes.Contains(got, []byte(signature)) {
		return fmt.Errorf("%w: the file does not begin with a hoptable signature", ErrNotTable)
	}
	if len(got) < preambleSize {
		return damaged("the file is cut short")
	}
	version := binary.LittleEndian.Uint32(got[framePrefix+len(signature):])
	switch {
	case version == 0 || !bytes.Equal(got, preamble(version)):
		return damaged("the first %d bytes fail their checksum", preambleSize)
	case version > formatVersion:
		return fmt.Errorf("%w: it is version %d, and this release reads up to version %d: upgrade hoptable", ErrVersion, version, formatVersion)
	}
	return nil
}

// decodeDirectory accepts only pages that fill start..end exactly, so that
// every byte of the file is under a checksum, and that match the arrays' sizes,
// so that no size can claim more than the file has.
func decodeDirectory(h *header, payload []byte, start, end int64) (*directory, error) {
	const maxWords = 1 << 48
	c, d := &cursor{rest: payload}, &directory{pageBits: h.pageBits}
	d.words[tops] = uint64(len(h.stripes)) * uint64(h.across())
	d.words[blocks] = c.number(maxWords)
	d.words[leaves] = c.number(maxWords)
	maxFrame := 2 * maxPlainSize(1<<maxPageBits)
	for len(c.rest) > 0 {
		entry := c.upTo(maxFrame << 2)
		sum := binary.LittleEndian.Uint32(c.bytes(4))
		if a, size := array(entry&3), entry>>2; a < arrays && size > 0 {
			d.pages[a] = append(d.pages[a], extent{start, uint32(size), sum})
			start += int64(size)
		} else {
			c.fail()
		}
	}
	for a, pages := range d.pages {
		if uint64(len(pages)) != ceilDiv(d.words[a], 1<<h.pageBits[a]) {
			c.fail()
		}
	}
	if c.bad || start != end || d.words[blocks]%blockWords != 0 || d.words[leaves]%leafAlign != 0 {
		return nil, damaged("the page directory does not match the file: bytes were lost or added")
	}
	return d, nil
}
