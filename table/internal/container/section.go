package container

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
)

// A Section is a named sequence of pages. It is safe for concurrent use.
type Section struct {
	Name string

	file    *File
	extents []extent
	known   bool                   // some reader has asked for it
	check   func(number int) error // decodes a page, if the section belongs to the space
	kept    atomic.Pointer[[][]byte]
}

// An extent is where a compressed page lies in the file.
type extent struct {
	offset int64
	size   uint32
	sum    uint32
}

// Pages returns the number of pages.
func (s *Section) Pages() int { return len(s.extents) }

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// Page checks a page, and gives parse what it decompresses to, which may be at
// most limit bytes and is valid until parse returns.
func (s *Section) Page(number, limit int, parse func(plain []byte) error) error {
	frame, plain := buffers.Get().(*[]byte), buffers.Get().(*[]byte)
	defer buffers.Put(frame)
	defer buffers.Put(plain)
	if err := s.read(number, frame); err != nil {
		return s.file.Named(err)
	}
	content, err := decompress(*frame, plain, limit)
	if err == nil {
		err = parse(content)
	}
	if err != nil {
		return s.file.Named(Damaged("%s: %v", s.describe(number), err))
	}
	return nil
}

// read copies a page into a buffer, still compressed, and checks it.
func (s *Section) read(number int, frame *[]byte) (err error) {
	e := s.extents[number]
	*frame, err = s.file.data.read((*frame)[:0], e.offset, int64(e.size))
	if kept := s.kept.Load(); err != nil && kept != nil {
		*frame, err = append((*frame)[:0], (*kept)[number]...), nil
	}
	if err == nil && checksum(0, *frame) != e.sum {
		return Damaged("%s, fails its checksum", s.describe(number))
	}
	return err
}

// keep copies the pages, still compressed, to outlast the file.
func (s *Section) keep() error {
	if s.kept.Load() != nil {
		return nil
	}
	frames := make([][]byte, s.Pages())
	for number := range frames {
		if err := s.read(number, &frames[number]); err != nil {
			return err
		}
	}
	s.kept.Store(&frames)
	return nil
}

// checkSums returns an error that lists every page that fails its checksum.
func (s *Section) checkSums() error {
	var faults []error
	var frame []byte
	for number := range s.extents {
		faults = append(faults, s.read(number, &frame))
	}
	return errors.Join(faults...)
}

func (s *Section) describe(number int) string {
	return fmt.Sprintf("%s page %d, at byte %d", s.Name, number, s.extents[number].offset)
}
