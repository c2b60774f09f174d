// Package export writes distances as a matrix, for other programs.
package export

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/hoptable/internal/atomicfile"
	"example.com/hoptable/internal/records"
)

// Format returns the format that a file's name asks for, such as "csv".
func Format(path string) string { return strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")) }

// Files returns the files that exporting to path writes. A .npy file has no room
// for names, so they go beside it.
func Files(path string) ([]string, error) {
	switch Format(path) {
	case "csv", "tsv":
		return []string{path}, nil
	case "npy":
		stem := strings.TrimSuffix(path, filepath.Ext(path))
		return []string{path, stem + ".rows.txt", stem + ".columns.txt"}, nil
	}
	return nil, fmt.Errorf("%s: the output's name must end in .csv, .tsv or .npy, or be -: %w", path, fs.ErrInvalid)
}

// Write writes the matrix in the format that path's extension names. It writes
// all of its [Files] or none. Without replace, none of them may exist.
func (m *Matrix) Write(ctx context.Context, path string, replace bool) error {
	files, err := Files(path)
	if err != nil {
		return err
	}
	if len(files) == 1 {
		return atomicfile.Write(path, replace, func(f *os.File) error { return m.WriteText(ctx, f, Format(path)) })
	}
	return atomicfile.WriteSet(replace,
		atomicfile.File{Path: files[1], Write: m.rows.writeNames},
		atomicfile.File{Path: files[2], Write: m.columns.writeNames},
		atomicfile.File{Path: path, Write: func(f *os.File) error { return m.writeNPY(ctx, f) }})
}

// writeNames writes a name on each line.
func (a axis) writeNames(f *os.File) error {
	var text []byte
	for i := range a.n {
		name := a.name(i)
		if strings.ContainsAny(name, "\r\n") {
			return fmt.Errorf("the name %s has a line break, so it cannot be listed beside a .npy file: export to .csv: %w", records.Quote(name), fs.ErrInvalid)
		}
		text = append(append(text, name...), '\n')
	}
	_, err := f.Write(text)
	return err
}
