package table

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/atomicfile"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/table/internal/container"
	"example.com/hoptable/table/internal/labels"
	"example.com/hoptable/table/internal/tiles"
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
	// Layout may be Labels only for all sources of a graph.
	Layout Layout
	// Notice, if set, is told what a person waiting for the build should know: that
	// it will be long, or that Auto has turned from labels to tiles.
	Notice func(message string)
}

// A Progress function is told, one call at a time, how many of the sources are done.
// For labels, which are done all at once, that stands for a share of the work.
type Progress func(done, total int)

func (p Progress) report(done, total int) {
	if p != nil {
		p(done, total)
	}
}

// A Shard is slice Index, from 1, of Count nearly equal slices of the sources.
// The zero Shard is the whole.
type Shard struct{ Index, Count int }

func (o *BuildOptions) check(space *bfs.Space) error {
	switch s := o.Shard; {
	case space.Wide():
		return fmt.Errorf("%w: a table cannot hold it, but single pairs need no table", space.Load(context.Background()))
	case s != (Shard{}) && (s.Index < 1 || s.Index > s.Count || s.Count > tiles.MaxShards):
		return fmt.Errorf("shard %d/%d: want I/N with 1 <= I <= N <= %d: %w", s.Index, s.Count, tiles.MaxShards, fs.ErrInvalid)
	case o.Layout != Auto && o.Layout != Tiles && o.Layout != Labels:
		return fmt.Errorf("there is no layout %q: %w", o.Layout, fs.ErrInvalid)
	case o.Layout == Labels && !o.allOfAGraph(space):
		return fmt.Errorf("labels hold all sources of a graph, so a range, chosen sources and shards need tiles: %w", fs.ErrInvalid)
	}
	return checkStates(space, o.Sources)
}

func (o *BuildOptions) allOfAGraph(space *bfs.Space) bool {
	return space.IsGraph() && o.Sources == nil && o.Shard == Shard{}
}

func (o *BuildOptions) notef(format string, args ...any) {
	if o.Notice != nil {
		o.Notice(fmt.Sprintf(format, args...))
	}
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

// autoTiles is the most nodes of a graph without costs that Auto takes tiles for.
const autoTiles = 100_000

// Write streams the table of a space to w. Tiles need memory for the space and
// for each job, however large the table grows. Labels are held until all are
// done; where they would grow too long, the error wraps [ErrNoHubs].
func Write(ctx context.Context, w io.Writer, space *bfs.Space, opts BuildOptions) (Info, error) {
	if err := opts.check(space); err != nil {
		return Info{}, err
	}
	numbering, err := container.Choose(ctx, space)
	if err != nil {
		return Info{}, err
	}
	if opts.Layout == Labels || opts.Layout == Auto && opts.allOfAGraph(space) && (space.Weighted() || space.Len() > autoTiles) {
		summary, err := labels.Write(ctx, w, numbering, labels.Job{Jobs: opts.Jobs, Progress: opts.Progress.report, Notice: opts.Notice})
		switch {
		case !errors.Is(err, ErrNoHubs):
			return infoOf(summary), err
		case opts.Layout == Labels || space.Weighted():
			return Info{}, fmt.Errorf("%w: build it as tiles, in shards if that takes too long", err)
		}
		// Such a graph builds as tiles in every release, so it must here too.
		opts.notef("%v; building tiles instead", err)
	}
	summary, err := tiles.Write(ctx, w, numbering, opts.Sources, container.Shard(opts.Shard), tiles.Job{Jobs: opts.Jobs, Progress: opts.forecaster(time.Now)})
	return infoOf(summary), err
}

// forecaster returns a progress function for tiles that also says, once and as
// early as it can tell, what a long build will take.
func (o *BuildOptions) forecaster(now func() time.Time) func(done, total int, bytes int64) {
	const enough, long = 2 * time.Second, time.Minute
	start, stripes, told := now(), 0, false
	var firstDone int
	var firstBytes int64 // has the space in it
	return func(done, total int, bytes int64) {
		o.Progress.report(done, total)
		if stripes++; stripes == 1 {
			firstDone, firstBytes = done, bytes
		}
		// Jobs finish their first stripes together, so a rate needs one from each.
		if elapsed := now().Sub(start); !told && elapsed >= enough && stripes >= max(2, pipeline.Jobs(o.Jobs)) {
			told = true
			size := float64(bytes) + float64(bytes-firstBytes)/float64(done-firstDone)*float64(total-done)
			if whole := elapsed.Seconds() * float64(total) / float64(done); whole >= long.Seconds() {
				o.notef("these tiles will take about %s and %s; shards can share out the work",
					strings.TrimSpace(humanize.RelTime(start, start.Add(time.Duration(min(whole, 1e9))*time.Second), "", "")), humanize.Bytes(uint64(size)))
			}
		}
	}
}
