package output

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/atomicfile"
	"example.com/hoptable/internal/records"
)

// A Matrix is distances in named rows and columns.
type Matrix struct {
	Space         *bfs.Space
	Measure       bfs.Measure
	Corner        string // says what the rows are
	Rows, Columns Axis
	// AnyRows says that rows cost the same, however few are read at a time.
	AnyRows bool
	// Read visits the rows from first up to end, which it numbers from 0, in any order
	// and several at once.
	Read func(ctx context.Context, first, end int, visit func(i int, row []bfs.Distance) error) error
	Options
}

// An Axis is the names of a matrix's rows, or of its columns.
type Axis struct {
	Len  int
	Name func(i int) string
	// States says that the names are those of the space, and not the user's own.
	States bool
}

// NoWayText returns what stands for a pair without a way.
func (m *Matrix) NoWayText() string { return m.noWay(m.Space) }

// MatrixFiles returns the files that writing a matrix to path makes. A .npy file has no
// room for names, so they go beside it.
func MatrixFiles(path string) ([]string, error) {
	if f := ForFile(path); f != nil && f.Delimiter != 0 {
		return []string{path}, nil
	}
	if ending(path) != "npy" {
		return nil, fmt.Errorf("%s: the output's name must end in .csv, .tsv or .npy, or be -: %w", path, fs.ErrInvalid)
	}
	stem := strings.TrimSuffix(path, filepath.Ext(path))
	return []string{path, stem + ".rows.txt", stem + ".columns.txt"}, nil
}

// Write writes the matrix in the format that path's extension names. It writes
// all of its [MatrixFiles] or none. Without replace, none of them may exist.
func (m *Matrix) Write(ctx context.Context, path string, replace bool) error {
	files, err := MatrixFiles(path)
	if err != nil {
		return err
	}
	if len(files) == 1 {
		return atomicfile.Write(path, replace, func(f *os.File) error { return m.WriteText(ctx, f, ForFile(path)) })
	}
	return atomicfile.WriteSet(replace,
		atomicfile.File{Path: files[1], Write: m.Rows.writeNames},
		atomicfile.File{Path: files[2], Write: m.Columns.writeNames},
		atomicfile.File{Path: path, Write: func(f *os.File) error { return m.writeNPY(ctx, f) }})
}

// writeNames writes a name on each line.
func (a Axis) writeNames(f *os.File) error {
	var text []byte
	for i := range a.Len {
		name := a.Name(i)
		if strings.ContainsAny(name, "\r\n") {
			const why = "has a line break, so it cannot be listed beside a .npy file: export to .csv"
			return fmt.Errorf("the name %s %s: %w", records.Quote(name), why, fs.ErrInvalid)
		}
		text = append(append(text, name...), '\n')
	}
	_, err := f.Write(text)
	return err
}
