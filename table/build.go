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
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/internal/space"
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
	// NameType is a word that the table keeps, to tell a program that opens it what the
	// names stand for, as "integer" does. It changes no answer.
	NameType string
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

func (o *BuildOptions) check(s *space.Space) error {
	_, atNodes := s.StateAt(0)
	switch shard := o.Shard; {
	case s.Moves.Outline().Wide:
		_, err := s.Moves.Graph()
		return fmt.Errorf("%w: a table cannot hold it, but single pairs need no table", err)
	case shard != (Shard{}) && (shard.Index < 1 || shard.Index > shard.Count || shard.Count > tiles.MaxShards):
		const format = "shard %d/%d: want I/N with 1 <= I <= N <= %d: %w"
		return fmt.Errorf(format, shard.Index, shard.Count, tiles.MaxShards, fs.ErrInvalid)
	case o.Layout != Auto && o.Layout != Tiles && o.Layout != Labels:
		return fmt.Errorf("there is no layout %q: %w", o.Layout, fs.ErrInvalid)
	case o.Layout == Labels && !o.allOfAGraph(s):
		const format = "labels hold all sources of a graph, so a range, chosen sources and shards need tiles: %w"
		return fmt.Errorf(format, fs.ErrInvalid)
	case !atNodes && (o.Layout == Tiles || !o.allOfAGraph(s)):
		const format = "a table of roads answers from every point, so it is built whole and as labels: " +
			"choose sources, or shards, when you export: %w"
		return fmt.Errorf(format, fs.ErrInvalid)
	}
	return s.Check(o.Sources...)
}

func (o *BuildOptions) allOfAGraph(s *space.Space) bool {
	return !s.Moves.Outline().Regular && o.Sources == nil && o.Shard == Shard{}
}

// sources returns the rows for tiles to store.
func (o *BuildOptions) sources(s *space.Space, positions *container.Positions) (rows tiles.Sources, err error) {
	rows.Shard = container.Shard(o.Shard)
	states := o.Sources
	if states == nil && s.Sites != nil { // not every node is a source
		states, err = s.Names.All()
	}
	if states != nil {
		first, _ := s.Names.Bounds()
		rows.Positions = make([]int32, len(states))
		for i, x := range states {
			rows.Positions[i] = positions.Position(graph.Node(x - first))
		}
	}
	return rows, err
}

func (o *BuildOptions) notef(format string, args ...any) {
	if o.Notice != nil {
		o.Notice(fmt.Sprintf(format, args...))
	}
}

// Build writes the table of a space to a file, which appears whole or not at
// all. Without opts.Replace, a file that exists is an error that wraps
// [fs.ErrExist].
func Build(ctx context.Context, path string, s *bfs.Space, opts BuildOptions) (info Info, err error) {
	err = atomicfile.Write(path, opts.Replace, func(f *os.File) error {
		info, err = Write(ctx, f, s, opts)
		return err
	})
	return info, err
}

// autoTiles is the most nodes of a graph without costs that Auto takes tiles for.
const autoTiles = 100_000

// Write streams the table of a space to w. Tiles need memory for the space and for each
// job, however large the table grows. Where labels would grow too long, the error wraps
// [ErrNoHubs].
func Write(ctx context.Context, w io.Writer, public *bfs.Space, opts BuildOptions) (Info, error) {
	s := space.Open(public)
	if err := opts.check(s); err != nil {
		return Info{}, err
	}
	positions, err := container.Choose(ctx, s)
	if err != nil {
		return Info{}, err
	}
	moves, err := positions.Renumber(ctx, s.Moves)
	if err != nil {
		return Info{}, err
	}
	writer := func(kind container.Kind) *container.Writer {
		header := container.Header{Kind: kind, Space: s, Positions: positions, NameType: opts.NameType}
		return container.NewWriter(ctx, w, header, opts.Jobs)
	}
	outline := moves.Outline()
	suitsLabels := outline.Weighted || outline.Nodes > autoTiles
	if opts.Layout == Labels || opts.Layout == Auto && opts.allOfAGraph(s) && suitsLabels {
		summary, err := opts.writeLabels(ctx, writer(container.Labels), moves)
		switch {
		case !errors.Is(err, ErrNoHubs):
			return infoOf(s, container.Labels, summary), err
		case opts.Layout == Labels || outline.Weighted: // tiles would take a search for each source
			return Info{}, fmt.Errorf("%w: build it as tiles, in shards if that takes too long", err)
		}
		opts.notef("%v; building tiles instead", err)
	}
	sources, err := opts.sources(s, positions)
	if err != nil {
		return Info{}, err
	}
	job := tiles.Job{Jobs: opts.Jobs, Progress: opts.forecaster(time.Now)}
	summary, err := tiles.Write(ctx, writer(container.Tiles), moves, sources, job)
	return infoOf(s, container.Tiles, summary), err
}

func (o *BuildOptions) writeLabels(
	ctx context.Context, w *container.Writer, moves graph.Moves,
) (container.Summary, error) {
	g, err := graph.Load(ctx, moves)
	if err != nil {
		return container.Summary{}, err
	}
	job := labels.Job{Jobs: o.Jobs, Progress: o.Progress.report, Notice: o.Notice}
	return labels.Write(ctx, w, g, moves.Outline(), job)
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
				end := start.Add(time.Duration(min(whole, 1e9)) * time.Second)
				wait := strings.TrimSpace(humanize.RelTime(start, end, "", ""))
				const format = "these tiles will take about %s and %s; shards can share out the work"
				o.notef(format, wait, humanize.Bytes(uint64(size)))
			}
		}
	}
}
