package roads

import (
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/graph"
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
	s, report, err := Read(f, o)
	if err != nil {
		return nil, report, fmt.Errorf("%s: %w", path, err)
	}
	return s, report, nil
}

// Read is Load for a reader. A map is read twice, so a reader that cannot seek is
// first copied to a temporary file.
func Read(r io.Reader, o Options) (*bfs.Space, Report, error) {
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
	network, g, report, err := build(file, o)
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

func build(file *io.SectionReader, o Options) (*geo.Network, *graph.Graph, Report, error) {
	if o.Profile == nil {
		o.Profile = Builtin("car")
	}
	for _, way := range slices.Sorted(maps.Keys(o.Changes)) {
		if kmh := o.Changes[way]; kmh != 0 && !(kmh >= minSpeed && kmh <= maxSpeed) {
			return nil, nil, Report{}, &ChangeError{Way: way, Speed: kmh}
		}
	}
	x, err := readExtract(file, o.Profile, o.Changes)
	if err != nil {
		return nil, nil, Report{}, err
	}
	network, g, err := x.network()
	return network, g, x.report, err
}
