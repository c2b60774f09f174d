package labels

import (
	"sync"

	"example.com/hoptable/internal/cache"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/table/internal/container"
)

// A store is a volume in an open file, whose pages it decodes into the cache.
type store struct {
	*volume
	stored  []*container.Section // by side
	decoded []*cache.Pages[page] // by side
	slab    *slab                // nil if pages may be evicted
}

func openStore(f *container.File, v *volume, sides []side, policy cache.Policy) (*store, error) {
	st := &store{volume: v}
	if policy == cache.Keep {
		st.slab = &slab{left: v.bytes / 4}
	}
	for _, s := range sides {
		section := f.Section(v.sections[s])
		if section.Pages() != v.pages() {
			return nil, f.Named(container.ErrDirectory)
		}
		load := func(number int, p *page) (int64, error) { return st.load(s, number, p) }
		st.stored = append(st.stored, section)
		st.decoded = append(st.decoded, cache.NewPages(f.Cache, v.pages(), policy, load))
	}
	return st, nil
}

func (st *store) close() {
	for _, pages := range st.decoded {
		pages.Close()
	}
}

// pageAt returns the page of a node. That of a full table is for the caller to release.
func (st *store) pageAt(s side, node int32) (*cache.Page[page], error) {
	return st.decoded[s].Get(int(node >> (st.pageBits % 32)))
}

func (st *store) load(s side, number int, p *page) (bytes int64, err error) {
	if st.slab != nil {
		p.words = st.slab.take(st.words(s, number))
	}
	err = st.decode(s, number, p)
	return 4 * int64(cap(p.words)), err
}

// decode fills a page, in its own memory if that is enough.
func (st *store) decode(s side, number int, p *page) error {
	const maxPerEntry, maxPerNode = 32, 24 // bytes
	size := st.sizes[s][number]
	first, end := st.span(number)
	return st.stored[s].Page(number, maxPerEntry*size+maxPerNode*(end-first+1), func(plain []byte) error {
		if int64(size) > maxRun*int64(len(plain)) {
			return container.ErrMalformed
		}
		p.words, p.size = memory.Resize(p.words, st.words(s, number)), size
		p.starts = p.words[len(p.words)-padded(1<<st.pageBits+1):][:end-first+1]
		read := readPage[uint32]
		if st.decodesWide() {
			read = readPage[uint64]
		}
		if !read(st.volume, p, first, plain) {
			return container.ErrMalformed
		}
		return nil
	})
}

// A slab hands out memory for pages that are kept for good. Its blocks grow, so
// that a few questions cost little and many get huge pages.
type slab struct {
	mu          sync.Mutex
	free        []uint32
	given, left int64 // words
}

func (s *slab) take(words int) []uint32 {
	s.mu.Lock()
	defer s.mu.Unlock()
	if words > len(s.free) {
		s.free = memory.Huge[uint32](max(words, int(min(4*s.given, s.left, 16<<20))))
	}
	block := s.free[:words:words]
	s.free = s.free[words:]
	s.given += int64(words)
	s.left -= int64(words)
	return block
}
