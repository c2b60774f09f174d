package container

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"example.com/hoptable/internal/pipeline"
)

// A File is an open table, whatever its layout. It is safe for concurrent use.
type File struct {
	Header
	Name    string // for errors; may be empty
	Version int
	Totals  [2]uint64 // what the layout knew only once it had written its pages

	data    *mapping
	extents [arrays][]extent
	pieces  *pieces // of a graph, from version 2
}

// An extent is where a compressed page lies in the file.
type extent struct {
	offset int64
	size   uint32
	sum    uint32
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
	f := &File{Name: name, data: data}
	if err := f.readFrames(); err != nil {
		_ = data.close() // err says more
		return nil, f.Named(err)
	}
	return f, nil
}

// Close releases the mapping. Reading a layout's page then fails with [ErrClosed],
// but the space goes on working.
func (f *File) Close() error {
	if f.pieces != nil {
		_, _ = f.pieces.keep(edgeArray), f.pieces.keep(positionArray) // if the file has been cut, whoever needs them will say so
	}
	return f.data.close()
}

// Named puts the file's name on an error about it.
func (f *File) Named(err error) error {
	if err == nil || f.Name == "" {
		return err
	}
	return fmt.Errorf("%s: %w", f.Name, err)
}

// Summary returns the part of a summary that does not depend on the layout.
func (f *File) Summary() Summary {
	return Summary{Version: f.Version, Layout: f.Layout, States: f.Numbering.Space.Len(), Bytes: f.data.size}
}

// Pages returns the number of pages of an array.
func (f *File) Pages(a Array) int { return len(f.extents[a]) }

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// Page checks a page, and gives parse what it decompresses to, which may be at
// most limit bytes and is valid until parse returns.
func (f *File) Page(a Array, number, limit int, parse func(plain []byte) error) (err error) {
	frame, e := buffers.Get().(*[]byte), f.extents[a][number]
	defer buffers.Put(frame)
	if *frame, err = f.data.read((*frame)[:0], e.offset, int64(e.size)); err != nil {
		return f.Named(err)
	}
	return f.decodeFrame(a, number, *frame, limit, parse)
}

func (f *File) decodeFrame(a Array, number int, frame []byte, limit int, parse func([]byte) error) (err error) {
	if err := f.checkSum(a, number, frame); err != nil {
		return f.Named(err)
	}
	plain := buffers.Get().(*[]byte)
	defer buffers.Put(plain)
	content, err := decompress(frame, plain, limit)
	if err == nil {
		err = parse(content)
	}
	if err != nil {
		return f.Named(Damaged("%s: %v", f.describe(a, number), err))
	}
	return nil
}

func (f *File) checkSum(a Array, number int, frame []byte) error {
	if checksum(0, frame) != f.extents[a][number].sum {
		return Damaged("%s, fails its checksum", f.describe(a, number))
	}
	return nil
}

// checkSums returns an error that lists every page, from an array on, that fails
// its checksum.
func (f *File) checkSums(first Array) error {
	var faults []error
	for a := first; a < arrays; a++ {
		for number, e := range f.extents[a] {
			if err := f.data.look(e.offset, int64(e.size), func(frame []byte) { faults = append(faults, f.checkSum(a, number, frame)) }); err != nil {
				return err
			}
		}
	}
	return errors.Join(faults...)
}

func (f *File) describe(a Array, number int) string {
	return fmt.Sprintf("%s page %d, at byte %d", arrayNames[f.Layout][a], number, f.extents[a][number].offset)
}

// Check decodes every page, the layout's through its own function. It returns
// their number, and an error that lists each one that is damaged.
func (f *File) Check(ctx context.Context, jobs int, layout func(Array, int) error) (pages int, err error) {
	var faults []error
	for a := range arrays {
		check := layout
		if a >= LayoutArrays {
			check = f.pieces.check
		}
		results := pipeline.Map(jobs, pipeline.Count(f.Pages(a)), pipeline.Shared(func(_ context.Context, number int) (fault, _ error) {
			return check(a, number), nil
		}))
		err := results(ctx, func(fault error) error {
			if !errors.Is(fault, ErrDamaged) || errors.Is(fault, errVanished) {
				return fault // nil, or what every other page would say too
			}
			faults = append(faults, fault)
			return nil
		})
		if pages += f.Pages(a); err != nil {
			return pages, err
		}
	}
	return pages, errors.Join(faults...)
}
