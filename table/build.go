package table

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/band"
	"example.com/hoptable/internal/atomicfile"
	"example.com/hoptable/internal/pipeline"
)

// BuildOptions adjust [Build] and [Write]. The zero value stores every source.
type BuildOptions struct {
	// Sources are the sources to store, in any order. Nil means all states.
	Sources []bfs.State
	// Shard, if set, keeps one slice of the sources.
	Shard Shard
	// Jobs is the number of parallel searches; 0 means one for each processor.
	// It does not change the bytes written.
	Jobs int
	// Replace lets Build replace a file that exists.
	Replace bool
	// Progress may be nil.
	Progress Progress
}

// A Progress function is told, one call at a time, how many of the sources are done.
type Progress func(done, total int)

func (p Progress) report(done, total int) {
	if p != nil {
		p(done, total)
	}
}

// A Shard is slice Index, from 1, of Count nearly equal slices of the sources.
// The zero Shard is the whole.
type Shard struct{ Index, Count int }

const maxShards = 1 << 20

func (s Shard) check() error {
	if s != (Shard{}) && (s.Index < 1 || s.Index > s.Count || s.Count > maxShards) {
		return fmt.Errorf("shard %d/%d: want I/N with 1 <= I <= N <= %d: %w", s.Index, s.Count, maxShards, fs.ErrInvalid)
	}
	return nil
}

// Build writes the table of a space to a file, which appears whole or not at
// all. Without opts.Replace, a file that exists is an error that wraps
// [fs.ErrExist].
func Build(ctx context.Context, path string, space *bfs.Space, opts BuildOptions) (info Info, err error) {
	err = atomicfile.Write(path, opts.Replace, func(f *os.File) error {
		info, err = Write(ctx, f, space, opts)
		return err
	})
	return info, err
}

// Write searches from each source and streams the table to w. It needs memory
// for the space and for each job, however large the table grows.
func Write(ctx context.Context, w io.Writer, space *bfs.Space, opts BuildOptions) (Info, error) {
	h, err := planTable(space, opts)
	if err != nil {
		return Info{}, err
	}
	renumbered, err := h.renumbered()
	if err != nil {
		return Info{}, err
	}
	bands := pipeline.Map(opts.Jobs, pipeline.From(slices.Values(h.stripes)), func() pipeline.Worker[stripe, *band.Band] {
		sweeper := band.NewSweeper(renumbered)
		return func(ctx context.Context, s stripe) (*band.Band, error) { return sweeper.Sweep(ctx, s.sources(h.lo)) }
	})
	return writeTable(ctx, w, h, bands, opts.Jobs, opts.Progress)
}

func planTable(space *bfs.Space, opts BuildOptions) (*header, error) {
	if err := opts.Shard.check(); err != nil {
		return nil, err
	}
	h := newHeader(chooseNumbering(space))
	positions := func(yield func(int32) bool) {
		for p := range int32(space.Len()) {
			if !yield(p) {
				return
			}
		}
	}
	if opts.Sources != nil {
		chosen, err := h.positions(opts.Sources)
		if err != nil {
			return nil, err
		}
		slices.Sort(chosen)
		positions = slices.Values(slices.Compact(chosen))
	}
	h.stripes = planStripes(space, positions)
	if s := opts.Shard; s.Count > 1 {
		h.shard, h.whole = s, sha256.Sum256(appendStripes(nil, h.stripes))
		total := int64(totalHeight(h.stripes))
		cut := func(i int) int { return int(total * int64(i) / int64(s.Count)) }
		h.stripes = sliceStripes(h.stripes, cut(s.Index-1), cut(s.Index))
	}
	return h, nil
}

// newHeader returns a header without stripes. A range gets large pages, which
// compress its repeats better and are mostly decoded once. A graph's table may
// dwarf the cache, so it gets small ones, which are quick to decode.
func newHeader(n numbering) *header {
	if n.space.IsGraph() {
		return &header{pageBits: [arrays]uint8{tops: 8, blocks: 8, leaves: 9}, numbering: n}
	}
	return &header{pageBits: [arrays]uint8{tops: 14, blocks: 14, leaves: 14}, numbering: n}
}
