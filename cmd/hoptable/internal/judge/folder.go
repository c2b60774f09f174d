package judge

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/hoptable/internal/atomicfile"
	"example.com/hoptable/internal/records"
)

// ledgerName is the file in which a folder lists the files that judge wrote
// there, each with a checksum.
const ledgerName = ".hoptable-cases"

// A Folder holds the cases of one trial, as NAME.in and NAME.out.
type Folder struct {
	dir      string
	stale    []string // the files of an earlier trial
	unlisted []string // those of them that the ledger lacks
}

// OpenFolder finds the files of an earlier trial, and changes nothing. It refuses
// a folder where a case has been edited, or is one of the inputs: that
// file can neither be removed nor stay among the new ones.
func OpenFolder(dir string, inputs ...string) (*Folder, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	ledger, err := os.ReadFile(filepath.Join(dir, ledgerName))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	written := map[string]string{} // the line of each name
	for line := range strings.Lines(string(ledger)) {
		_, name, _ := strings.Cut(strings.TrimSpace(line), " ")
		written[name] = line
	}
	f := &Folder{dir: dir}
	for _, entry := range entries {
		if !isCase(entry.Name()) {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		if err := atomicfile.Distinct(path, inputs...); err != nil {
			return nil, err
		}
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		if line, listed := written[entry.Name()]; !listed {
			f.unlisted = append(f.unlisted, path)
		} else if line != ledgerLine(entry.Name(), content) {
			return nil, fmt.Errorf("%s was edited after judge wrote it: move it away, or save to another folder: %w", path, fs.ErrInvalid)
		}
		f.stale = append(f.stale, path)
	}
	return f, nil
}

func isCase(name string) bool {
	stem, ext, _ := strings.Cut(name, ".")
	number, numbered := strings.CutPrefix(stem, "case-")
	return (ext == "in" || ext == "out") && (stem == "failure" || numbered && len(number) >= 4 && records.IsDigits(number))
}

func ledgerLine(name string, content []byte) string {
	return fmt.Sprintf("%08x %s\n", crc32.ChecksumIEEE(content), name)
}

func (f *Folder) clear() error {
	for _, path := range append(f.stale, filepath.Join(f.dir, ledgerName)) {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return os.MkdirAll(f.dir, 0o777)
}

// write lists a file before it exists, so an interruption leaves none unlisted.
func (f *Folder) write(name, content string) error {
	ledger, err := os.OpenFile(filepath.Join(f.dir, ledgerName), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	_, err = ledger.WriteString(ledgerLine(name, []byte(content)))
	if err := errors.Join(err, ledger.Close()); err != nil {
		return err
	}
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
