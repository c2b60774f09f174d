package server

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"time"

	"example.com/hoptable/internal/memory"
	"example.com/hoptable/table"
)

// A File holds a table, and may be rebuilt while it is served.
type File struct {
	Name string // by which clients choose the table
	Path string
}

// A source makes the editions of one table.
type source struct {
	File
	options Options
	small   int64       // bytes of a file that is held in memory, at most
	seen    fs.FileInfo // as the file was before it was last opened; nil if it was missing
}

func newSources(opts Options) []*source {
	cache := cmp.Or(opts.Table.CacheBytes, memory.Cache(table.DefaultCacheBytes))
	sources := make([]*source, len(opts.Files))
	for i, file := range opts.Files {
		sources[i] = &source{File: file, options: opts, small: cache / int64(len(opts.Files))}
	}
	return sources
}

// open returns the edition that the file holds now.
func (s *source) open() (*edition, error) {
	t, err := s.read()
	if err != nil {
		return nil, err
	}
	e := newEdition(s.Name, t)
	e.written = s.seen.ModTime()
	if e.locate, err = s.options.Locate(t); err != nil {
		_ = t.Close() // err says more
		if len(s.options.Files) > 1 {
			err = fmt.Errorf("%s: %w", s.Path, err)
		}
		return nil, err
	}
	return e, nil
}

// read does not map a small table, so that it outlives a copy over its file.
func (s *source) read() (*table.Table, error) {
	info, err := os.Stat(s.Path)
	s.seen = info
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > s.small || memory.Check(info.Size()+s.small, "") != nil {
		return table.Open(s.Path, s.options.Table)
	}
	data, err := os.ReadFile(s.Path)
	if err != nil {
		return nil, err
	}
	t, err := table.Load(data, s.options.Table)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.Path, err)
	}
	return t, nil
}

// changed reports whether the file is not as it was when open last tried it.
func (s *source) changed() bool {
	now, err := os.Stat(s.Path)
	if missing, wasMissing := err != nil, s.seen == nil; missing || wasMissing {
		return missing != wasMissing
	}
	untouched := now.ModTime().Equal(s.seen.ModTime()) && now.Size() == s.seen.Size() && now.Mode() == s.seen.Mode()
	return !os.SameFile(now, s.seen) || !untouched
}

// follow takes up each intact table that appears in the sources' files, until ctx ends. It takes
// one at a time, so that tables which are rebuilt together are not all in memory twice.
func (s *server) follow(ctx context.Context, sources []*source) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(200 * time.Millisecond):
		}
		for _, source := range sources {
			if source.changed() {
				s.takeUp(source)
			}
		}
	}
}

// takeUp tries a source's file, and tells the log and the metrics how that went.
func (s *server) takeUp(source *source) {
	err := s.reload(source)
	s.tally.addReload(reload{source.Name, err == nil})
	if err == nil {
		s.log.Info("took up the new table", "table", source.Name, "file", source.Path)
		return
	}
	editions := s.currentEditions()
	old := editions[indexByName(editions, source.Name)]
	old.noteDamage(old.table.CheckSums()) // a copy over its file may have spoilt it
	if old.damaged.Load() {
		s.log.Error("the table is damaged until its file is whole", "table", source.Name, "error", err)
	} else {
		s.log.Error("kept the old table", "table", source.Name, "error", err)
	}
}

func (s *server) reload(source *source) (err error) {
	defer catchPanic(&err)
	e, err := source.open()
	if err != nil {
		return err
	}
	if err := e.table.CheckSums(); err != nil {
		_ = e.table.Close() // err says more
		return err
	}
	s.install(e)
	return nil
}
