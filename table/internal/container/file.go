package container

import (
	"context"
	"errors"
	"fmt"
	"math"

	"example.com/hoptable/internal/cache"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/internal/space"
)

// A File is an open table, whatever its layout. It is safe for concurrent use once
// its layout has been opened.
type File struct {
	Name    string // for errors; may be empty
	Version Version
	Kind    Kind
	Fields  []byte // the layout's own

	Space     *space.Space
	NameType  string         // may be empty
	Outline   *graph.Outline // of the space's moves, which is all that a layout needs of it
	Numbering *Numbering

	// Cache holds all that is decoded, of the space and of the layout, which sets its budget.
	Cache *cache.Cache

	data     *mapping
	sections []*Section
}

// Open maps a file, and checks and reads its header and directory.
func Open(path string) (*File, error) {
	data, err := mapFile(path)
	if err != nil {
		return nil, err
	}
	return open(path, data)
}

// Load is Open for a file in memory.
func Load(data []byte) (*File, error) { return open("", &mapping{size: int64(len(data)), data: data}) }

func open(name string, data *mapping) (*File, error) {
	f := &File{data: data, Cache: cache.New(math.MaxInt64)}
	err := f.readFrames()
	if err == nil {
		err = f.readNameType()
	}
	f.Name = name // only now, so that no error has it twice
	if err != nil {
		_ = data.close() // err says more
		return nil, f.Named(err)
	}
	f.Outline = f.Space.Moves.Outline()
	return f, nil
}

// Close releases the mapping. Reading a layout's page then fails with [ErrClosed],
// but the space goes on working.
func (f *File) Close() error {
	for _, s := range f.sections {
		if s.check != nil {
			_ = s.keep() // if the file has been cut, whoever needs the pages will say so
		}
	}
	f.Cache.Leave()
	return f.data.close()
}

// Named puts the file's name on an error about it.
func (f *File) Named(err error) error {
	if err == nil || f.Name == "" {
		return err
	}
	return fmt.Errorf("%s: %w", f.Name, err)
}

// Size returns the bytes of the file.
func (f *File) Size() int64 { return f.data.size }

// Section returns the pages under a name, of which there may be none. It is for
// opening a space or a layout.
func (f *File) Section(name string) *Section {
	for _, s := range f.sections {
		if s.Name == name {
			s.known = true
			return s
		}
	}
	return &Section{Name: name, file: f}
}

// CheckSums returns an error that lists every page that fails its checksum.
func (f *File) CheckSums() error {
	var faults []error
	for _, s := range f.sections {
		faults = append(faults, s.checkSums())
	}
	return f.Named(errors.Join(faults...))
}

// Check decodes every page, the layout's through its own function. Of a section that
// nobody knows, it checks the sums. It returns the number of pages, and an error that
// lists each one that is damaged.
func (f *File) Check(ctx context.Context, jobs int, layout func(*Section, int) error) (pages int, err error) {
	var faults []error
	for _, s := range f.sections {
		check := func(_ context.Context, number int) (fault, _ error) {
			switch {
			case s.check != nil:
				return s.check(number), nil
			case s.known:
				return layout(s, number), nil
			default:
				return f.Named(s.read(number, new([]byte))), nil
			}
		}
		err := pipeline.Map(jobs, pipeline.Count(s.Pages()), pipeline.Shared(check))(ctx, func(fault error) error {
			if !errors.Is(fault, ErrDamaged) || errors.Is(fault, errVanished) {
				return fault // nil, or what every other page would say too
			}
			faults = append(faults, fault)
			return nil
		})
		pages += s.Pages()
		if err != nil {
			return pages, err
		}
	}
	return pages, errors.Join(faults...)
}
