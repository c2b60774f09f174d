package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/hoptable/internal/atomicfile"
	"example.com/hoptable/internal/records"
)

// A Folder holds the cases of one trial, as NAME.in and NAME.out.
type Folder struct {
	dir   string
	stale []string // the files of an earlier trial
}

// OpenFolder finds the files of an earlier trial, and changes nothing. They cannot
// stay among the new ones, so any is an error without replace, or if it is an input.
func OpenFolder(dir string, replace bool, inputs ...string) (*Folder, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	f := &Folder{dir: dir}
	for _, entry := range entries {
		if !isCase(entry.Name()) {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		if err := cmp.Or(atomicfile.Distinct(path, inputs...), atomicfile.Check(path, replace)); err != nil {
			return nil, err
		}
		f.stale = append(f.stale, path)
	}
	return f, nil
}

func isCase(name string) bool {
	stem, ext, _ := strings.Cut(name, ".")
	number, prefixed := strings.CutPrefix(stem, "case-")
	numbered := prefixed && len(number) >= 4 && records.IsDigits(number)
	return (ext == "in" || ext == "out") && (stem == "failure" || numbered)
}

func (f *Folder) clear() error {
	for _, path := range f.stale {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return os.MkdirAll(f.dir, 0o777)
}

func (f *Folder) write(name, content string) error {
	return atomicfile.Write(filepath.Join(f.dir, name), false, func(file *os.File) error {
		_, err := file.WriteString(content)
		return err
	})
}

func (j *Trial) saveCases(ctx context.Context) error {
	if j.Folder == nil {
		return nil
	}
	err := j.Folder.clear()
	for i := 0; i < len(j.cases) && err == nil; i += j.Batch {
		err = j.save(ctx, fmt.Sprintf("case-%04d", i/j.Batch+1), j.cases[i:min(i+j.Batch, len(j.cases))])
	}
	return err
}

// save writes NAME.in and NAME.out, if there is a folder for them.
func (j *Trial) save(ctx context.Context, name string, cases []solved) error {
	if j.Folder == nil {
		return nil
	}
	output, err := j.output(ctx, cases)
	if err := errors.Join(err, ctx.Err()); err != nil {
		return err
	}
	if err := j.Folder.write(name+".in", j.input(cases)); err != nil {
		return err
	}
	return j.Folder.write(name+".out", output)
}
