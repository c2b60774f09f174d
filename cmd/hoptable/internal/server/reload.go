package server

import (
	"context"
	"crypto/rand"
	"fmt"
	"io/fs"
	"os"
	"sync"
	"time"

	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/cmd/hoptable/internal/output"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/table"
)

// An edition is the table as its file held it at one time. Each request is answered
// from one edition alone.
type edition struct {
	*server
	table    *table.Table
	names    output.Names
	hasRoads bool
	id       []string       // the header by which clients tell editions apart
	users    sync.WaitGroup // requests that have yet to finish with the table
	// plainPair answers the commonest request, which costs less than to get ready for it.
	plainPair func() (answer.Single, error)
}

// borrow returns the current edition, which stays open until users.Done is called.
func (s *server) borrow() *edition {
	s.mu.RLock()
	defer s.mu.RUnlock()
	s.current.users.Add(1)
	return s.current
}

// install gives t to all later requests, and closes the table before it once the
// earlier ones are done.
func (s *server) install(t *table.Table) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if old := s.current; old != nil {
		go func() {
			old.users.Wait()
			_ = old.table.Close() // it was only read
		}()
	}
	s.current = &edition{
		server: s, table: t, id: []string{rand.Text()},
		names: output.NamesOf(t.Space()), hasRoads: roads.Of(t.Space()) != nil,
		plainPair: sync.OnceValues(func() (answer.Single, error) {
			return answer.NewSingle(output.JSONL, t, answer.PairOptions{})
		}),
	}
}

// A File is the file of a table, which may be rebuilt while it is served.
type File struct {
	Path string
	table.Options
	Check func(*table.Table) error // if set, may refuse a table that is opened
	seen  fs.FileInfo              // as it was before the last Open
}

// Open opens the table that the file holds now.
func (f *File) Open() (*table.Table, error) {
	t, err := f.read()
	if err != nil || f.Check == nil {
		return t, err
	}
	if err := f.Check(t); err != nil {
		_ = t.Close() // err says more
		return nil, err
	}
	return t, nil
}

// read does not map a table that is no larger than the cache, so that it outlives a copy
// over its file.
func (f *File) read() (*table.Table, error) {
	info, err := os.Stat(f.Path)
	if err != nil {
		return nil, err
	}
	f.seen = info
	if !info.Mode().IsRegular() || info.Size() > f.CacheBytes || memory.Check(info.Size()+f.CacheBytes, "") != nil {
		return table.Open(f.Path, f.Options)
	}
	data, err := os.ReadFile(f.Path)
	if err != nil {
		return nil, err
	}
	t, err := table.Load(data, f.Options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Path, err)
	}
	return t, nil
}

// changed reports whether there is a file that Open has not tried.
func (f *File) changed() bool {
	now, err := os.Stat(f.Path)
	if err != nil {
		return false
	}
	untouched := now.ModTime().Equal(f.seen.ModTime()) && now.Size() == f.seen.Size() && now.Mode() == f.seen.Mode()
	return !os.SameFile(now, f.seen) || !untouched
}

// follow takes up each intact table that appears in a file, until ctx ends.
func (s *server) follow(ctx context.Context, f *File) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(200 * time.Millisecond):
		}
		if !f.changed() {
			continue
		}
		if err := s.reload(f); err != nil {
			s.log.Printf("kept the old table: %v", err)
		} else {
			s.log.Printf("took up the new %s", f.Path)
		}
	}
}

func (s *server) reload(f *File) (err error) {
	defer catchPanic(&err)
	t, err := f.Open()
	if err != nil {
		return err
	}
	if err := t.CheckSums(); err != nil {
		_ = t.Close() // err says more
		return err
	}
	s.install(t)
	return nil
}
