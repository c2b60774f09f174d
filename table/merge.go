package table

import (
	"context"
	"fmt"
	"os"

	"example.com/hoptable/internal/atomicfile"
	"example.com/hoptable/table/internal/container"
	"example.com/hoptable/table/internal/tiles"
)

// MergeOptions adjust [Merge]. Its fields mean what they do in [BuildOptions].
type MergeOptions struct {
	Jobs     int
	Replace  bool
	Progress Progress
}

// mergeCache is the cache budget of all parts together.
const mergeCache = 256 << 20

// Merge joins the tables of [Tiles] in the files parts, in any order, into one at
// path. It searches nothing, and writes the bytes that one build of all their
// sources would.
//
// Labels, parts of different spaces, or some but not all shards of a set, are an
// error that wraps [ErrMerge]. Parts may overlap; if they then disagree, the error
// wraps [ErrDamaged].
func Merge(ctx context.Context, path string, parts []string, opts MergeOptions) (info Info, err error) {
	if len(parts) == 0 {
		return info, fmt.Errorf("%w: there are no parts", ErrMerge)
	}
	if err := atomicfile.Distinct(path, parts...); err != nil {
		return info, err
	}
	var m tiles.Merger
	for _, name := range parts {
		f, err := container.Open(name)
		if err != nil {
			return info, err
		}
		defer func() { _ = f.Close() }() // it was only read
		if f.Kind == container.Labels {
			const format = "%w: %s holds labels, which are not sharded and already have every source; " +
				"only tiles are built in parts"
			return info, fmt.Errorf(format, ErrMerge, name)
		}
		part, err := tiles.Open(f, container.Options{CacheBytes: mergeCache / int64(len(parts))})
		if err == nil {
			err = m.Add(part)
		}
		if err != nil {
			return info, err
		}
	}
	if err := m.CheckShards(); err != nil {
		return info, err
	}
	err = atomicfile.Write(path, opts.Replace, func(f *os.File) error {
		progress := func(done, total int, _ int64) { opts.Progress.report(done, total) }
		summary, err := m.Write(ctx, f, tiles.Job{Jobs: opts.Jobs, Progress: progress})
		info = infoOf(m.Space(), container.Tiles, summary)
		return err
	})
	return info, err
}
