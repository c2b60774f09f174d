package geo

import (
	"math"

	"example.com/hoptable/internal/cache"
)

// A Reader gives parse the bytes of a page, which need last only until that returns. It
// is called from any goroutine.
type Reader func(page int, parse func([]byte) error) error

// inMemory returns the Reader of some pages.
func inMemory(pages [][]byte) Reader {
	return func(number int, parse func([]byte) error) error { return parse(pages[number]) }
}

// A Store is where a network's pages are kept.
type Store struct {
	Roads, Streets Reader
	Cache          *cache.Cache // for those that are decoded
	// Damaged is the error to give where sound pages contradict each other or the graph.
	Damaged error
}

// unbounded returns a cache for a network that was just made, and so fits in memory.
func unbounded() *cache.Cache { return cache.New(math.MaxInt64) }

// A Section is a network's pages of one kind, for storing and checking them.
type Section interface {
	Read(page int, parse func([]byte) error) error
	// Check decodes a page, and does not keep it.
	Check(page int) error
}

// A section decodes its pages as they are needed.
type section[T any] struct {
	read    Reader
	decode  func(page int, data []byte, content *T) (bytes int, err error)
	decoded *cache.Pages[T]
}

func newSection[T any](c *cache.Cache, pages int, read Reader, decode func(int, []byte, *T) (int, error)) *section[T] {
	s := &section[T]{read: read, decode: decode}
	s.decoded = cache.NewPages(c, pages, cache.Drop, s.load)
	return s
}

func (s *section[T]) Read(page int, parse func([]byte) error) error { return s.read(page, parse) }

func (s *section[T]) Check(page int) error {
	_, err := s.load(page, new(T))
	return err
}

func (s *section[T]) get(page int) (*T, error) {
	p, err := s.decoded.Get(page)
	if err != nil {
		return nil, err
	}
	return &p.Content, nil
}

func (s *section[T]) load(page int, content *T) (bytes int64, err error) {
	err = s.read(page, func(data []byte) error {
		size, err := s.decode(page, data, content)
		bytes = int64(size)
		return err
	})
	return bytes, err
}
