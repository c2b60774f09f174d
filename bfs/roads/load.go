package roads

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/space"
)

// Load reads the map in a file: PBF, or XML that may be compressed. Errors name the
// file, and those about its content wrap [bfs.ErrSpace].
func Load(path string, o Options) (*bfs.Space, Report, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, Report{}, err
	}
	defer func() { _ = f.Close() }() // it was only read
	s, report, err := read(f, filepath.Base(path), o)
	if err != nil {
		return nil, report, fmt.Errorf("%s: %w", path, err)
	}
	return s, report, nil
}

// Read is Load for a reader. A map is read more than once, so a reader that cannot seek is
// first copied to a temporary file.
func Read(r io.Reader, o Options) (*bfs.Space, Report, error) { return read(r, "", o) }

func read(r io.Reader, name string, o Options) (*bfs.Space, Report, error) {
	var report Report
	t, err := newTraveller(o, &report)
	if err != nil {
		return nil, report, fmt.Errorf("%w: %w", bfs.ErrSpace, err)
	}
	file := section(r)
	if file == nil {
		spool, err := os.CreateTemp("", "hoptable-*.osm")
		if err != nil {
			return nil, Report{}, err
		}
		_ = os.Remove(spool.Name()) // where the system allows it, so that not even a kill leaves it behind
		defer func() { _, _ = spool.Close(), os.Remove(spool.Name()) }()
		size, err := io.Copy(spool, r)
		if err != nil {
			return nil, Report{}, err
		}
		file = io.NewSectionReader(spool, 0, size)
	}
	l, err := readLayout(&mapFile{content: file}, name, t, o)
	if err != nil {
		return nil, report, fmt.Errorf("%w: %w", bfs.ErrSpace, err)
	}
	network, g, err := l.network()
	if err != nil {
		return nil, report, fmt.Errorf("%w: %w", bfs.ErrSpace, err)
	}
	s, err := space.NewRoads(network, g)
	return space.Seal[bfs.Space](s), report, err
}

// section returns the rest of a reader, or nil if that cannot be read twice.
func section(r io.Reader) *io.SectionReader {
	f, ok := r.(interface {
		io.ReaderAt
		io.Seeker
	})
	if !ok {
		return nil
	}
	start, errStart := f.Seek(0, io.SeekCurrent)
	end, errEnd := f.Seek(0, io.SeekEnd)
	if errStart != nil || errEnd != nil {
		return nil
	}
	return io.NewSectionReader(f, start, end-start)
}

// readLayout goes from a file to ways, and from those to stretches.
func readLayout(file *mapFile, name string, t *traveller, o Options) (*layout, error) {
	mode := t.mode(o)
	x, err := readExtract(file, t, o.Changes)
	if err != nil {
		return nil, err
	}
	mode.Changes, err = x.applyChanges(o.Changes, o.SkipUnknown)
	if err != nil {
		return nil, err
	}
	mode.Recipe.Map, mode.Recipe.MapDate = name, file.date()
	mode.Recipe.SkippedChanges = t.report.UnknownChanges
	mode.Recipe.Conditions = t.report.AppliedConditions
	x.joinMeridian()

	l := x.cut(&mode)
	if len(l.stretches) == 0 {
		return nil, errNoNodes
	}
	l.openRamps()
	l.chooseSides(o.DriveOn)
	return l, nil
}
