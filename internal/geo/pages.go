package geo

import "sync/atomic"

// A Reader gives parse the bytes of a page, which need last only until that returns. It
// is called from any goroutine.
type Reader func(page int, parse func([]byte) error) error

// inMemory returns the Reader of some pages.
func inMemory(pages [][]byte) Reader {
	return func(number int, parse func([]byte) error) error { return parse(pages[number]) }
}

// A Section is a network's pages of one kind, for storing and checking them.
type Section interface {
	Read(page int, parse func([]byte) error) error
	// Check decodes a page, and does not keep it.
	Check(page int) error
}

// A section decodes each of its pages when that is first needed.
type section[T any] struct {
	read    Reader
	decode  func(page int, data []byte) (T, error)
	decoded []atomic.Pointer[T]
}

func newSection[T any](pages int, read Reader, decode func(int, []byte) (T, error)) *section[T] {
	return &section[T]{read, decode, make([]atomic.Pointer[T], pages)}
}

func (s *section[T]) Read(page int, parse func([]byte) error) error { return s.read(page, parse) }

func (s *section[T]) Check(page int) error {
	_, err := s.load(page)
	return err
}

func (s *section[T]) get(page int) (T, error) {
	if decoded := s.decoded[page].Load(); decoded != nil {
		return *decoded, nil
	}
	decoded, err := s.load(page)
	if err == nil {
		s.decoded[page].Store(new(decoded))
	}
	return decoded, err
}

func (s *section[T]) load(page int) (decoded T, err error) {
	err = s.read(page, func(data []byte) error {
		decoded, err = s.decode(page, data)
		return err
	})
	return decoded, err
}
