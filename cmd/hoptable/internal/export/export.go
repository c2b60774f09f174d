// Package export writes part of a table as a matrix, for other programs.
package export

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/atomicfile"
	"example.com/hoptable/table"
)

// A Matrix is the distances from some sources, its rows, to some targets.
type Matrix struct {
	Table            *table.Table
	Sources, Targets []bfs.State
}

// FillDefaults takes every stored source, and every target, where none are chosen.
func (m *Matrix) FillDefaults() {
	if m.Sources == nil {
		m.Sources = m.Table.Sources()
	}
	if m.Targets == nil {
		lo, _ := m.Table.Space().Bounds()
		for i := range m.Table.Space().Len() {
			m.Targets = append(m.Targets, lo+bfs.State(i))
		}
	}
}

// Files returns the files that exporting to path writes. A .npy file has no room
// for names, so they go beside it.
func Files(path string) ([]string, error) {
	switch ext := filepath.Ext(path); strings.ToLower(ext) {
	case ".csv":
		return []string{path}, nil
	case ".npy":
		stem := strings.TrimSuffix(path, ext)
		return []string{path, stem + ".rows.txt", stem + ".columns.txt"}, nil
	}
	return nil, fmt.Errorf("%s: the output's name must end in .csv or .npy: %w", path, fs.ErrInvalid)
}

// Write writes the matrix in the format that path's extension names. No file
// is replaced until all are complete.
func (m *Matrix) Write(ctx context.Context, path string) error {
	files, err := Files(path)
	if err != nil {
		return err
	}
	if len(files) == 1 {
		return atomicfile.Write(path, true, func(f *os.File) error { return m.writeCSV(ctx, f) })
	}
	return m.withNames(files[1], m.Sources, func() error {
		return m.withNames(files[2], m.Targets, func() error {
			return atomicfile.Write(path, true, func(f *os.File) error { return m.writeNPY(ctx, f) })
		})
	})
}

// withNames writes a name on each line, and keeps the file if rest succeeds.
func (m *Matrix) withNames(path string, states []bfs.State, rest func() error) error {
	return atomicfile.Write(path, true, func(f *os.File) error {
		var text []byte
		for _, x := range states {
			text = append(append(text, m.Table.Space().Name(x)...), '\n')
		}
		if _, err := f.Write(text); err != nil {
			return err
		}
		return rest()
	})
}
