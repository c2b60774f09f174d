// Package atomicfile writes files that appear whole or not at all.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
)

// Write calls write with a temporary file beside path, syncs the file and gives
// it that name. On any error it removes the temporary file and leaves path as
// it was. Without replace, a file at path is an error that wraps [fs.ErrExist].
//
// It finds out whether path can be written before it calls write.
func Write(path string, replace bool, write func(*os.File) error) error {
	return stage(path, replace, write, func(temp, target string) error { return publish(temp, target, replace) })
}

// A File is a path, and the function that writes what belongs there.
type File struct {
	Path  string
	Write func(*os.File) error
}

// WriteSet is Write for files that are read together: it writes all of them or, on
// any error, none. The last gives up its name first and gets it back last, so not
// even a crash leaves it beside files of another set.
func WriteSet(replace bool, files ...File) error {
	return writeSet(replace, files, nil, nil)
}

// A rename is one step in replacing a set of files.
type rename struct{ from, to string }

// writeSet stages each file in turn, and notes the renames that take the old
// file out and bring the new one in.
func writeSet(replace bool, files []File, out, in []rename) error {
	if len(files) == 0 {
		slices.Reverse(out)
		if err := renameAll(append(out, in...), replace); err != nil {
			return err
		}
		for _, old := range out {
			_ = os.Remove(old.to) // the new set is complete all the same
		}
		return nil
	}
	return stage(files[0].Path, replace, files[0].Write, func(temp, target string) error {
		if _, err := os.Lstat(target); err == nil && replace {
			out = append(out, rename{target, tempBeside(target)})
		}
		return writeSet(replace, files[1:], out, append(in, rename{temp, target}))
	})
}

// renameAll does the renames in order. If one fails, it takes back the others.
func renameAll(renames []rename, replace bool) error {
	for i, r := range renames {
		if err := publish(r.from, r.to, replace); err != nil {
			for _, done := range slices.Backward(renames[:i]) {
				err = errors.Join(err, os.Rename(done.to, done.from))
			}
			return err
		}
	}
	return nil
}

func tempBeside(path string) string {
	return filepath.Join(filepath.Dir(path), ".hoptable-"+rand.Text()[:10]+".tmp")
}

// stage writes and syncs a temporary file, which is removed unless commit renames it.
func stage(path string, replace bool, write func(*os.File) error, commit func(temp, target string) error) (err error) {
	target, old, err := inspect(path, replace)
	if err != nil {
		return err
	}
	temp := tempBeside(target)
	defer func() {
		// Users know the file by its final name.
		if e := (*fs.PathError)(nil); errors.As(err, &e) && e.Path == temp {
			e.Path = path
		}
	}()
	mode := fs.FileMode(0o666)
	if old != nil {
		mode = old.Mode().Perm() // from the start, so that nobody opens a private file meanwhile
	}
	f, err := os.OpenFile(temp, os.O_RDWR|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer func() { _, _ = f.Close(), os.Remove(temp) }() // harmless once both are done
	if old != nil {
		_ = f.Chmod(mode) // despite the umask; not every file system has modes
	}
	if err := write(f); err != nil {
		return err
	}
	// A file system that cannot sync has still taken the whole file.
	if err := f.Sync(); err != nil && !errors.Is(err, syscall.EINVAL) && !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	if err := f.Close(); err != nil {
		return err
	}
	if err := commit(temp, target); err != nil {
		return err
	}
	syncDir(filepath.Dir(target))
	return nil
}

// Check returns the error that Write would start with, and writes nothing.
func Check(path string, replace bool) error {
	stop := errors.New("checked")
	if err := Write(path, replace, func(*os.File) error { return stop }); !errors.Is(err, stop) {
		return err
	}
	return nil
}

// inspect returns the path behind any symbolic links, and the file there, if any.
func inspect(path string, replace bool) (string, fs.FileInfo, error) {
	info, err := os.Stat(path)
	switch {
	case path == "" || path == "-":
		return "", nil, fmt.Errorf("the output must be a named file, not %q: %w", path, fs.ErrInvalid)
	case errors.Is(err, fs.ErrNotExist):
		if _, err := os.Lstat(path); err == nil {
			return "", nil, fmt.Errorf("%s is a link to nothing: %w", path, fs.ErrInvalid)
		}
		return path, nil, nil
	case err != nil:
		return "", nil, err
	case !info.Mode().IsRegular():
		return "", nil, fmt.Errorf("%s is a folder or a device, not a file: %w", path, fs.ErrInvalid)
	case !replace:
		return "", nil, fmt.Errorf("%s: %w", path, fs.ErrExist)
	}
	target, err := filepath.EvalSymlinks(path)
	return target, info, err
}

func publish(temp, target string, replace bool) error {
	if !replace {
		// Unlike a rename, a link fails if someone else took the name meanwhile.
		if os.Link(temp, target) == nil {
			_ = os.Remove(temp) // the file has its name all the same
			return nil
		}
		if _, err := os.Lstat(target); err == nil {
			return fmt.Errorf("%s: %w", target, fs.ErrExist)
		}
		// The file system has no hard links.
	}
	return os.Rename(temp, target)
}

// syncDir makes a new name durable where the system allows it. Windows and
// some network file systems do not.
func syncDir(dir string) {
	if d, err := os.Open(dir); err == nil {
		_, _ = d.Sync(), d.Close()
	}
}

// Distinct returns an error that wraps [fs.ErrInvalid] if output is one of the
// inputs, by any name. The input "-" is standard input.
func Distinct(output string, inputs ...string) error {
	if out, err := os.Stat(output); err == nil {
		return distinct(out, inputs)
	}
	return nil
}

// DistinctStream is Distinct for an output that is open already.
func DistinctStream(output io.Writer, inputs ...string) error {
	if f, ok := output.(*os.File); ok {
		if out, err := f.Stat(); err == nil {
			return distinct(out, inputs)
		}
	}
	return nil
}

func distinct(out fs.FileInfo, inputs []string) error {
	for _, input := range inputs {
		in, err := os.Stat(input)
		if input == "-" {
			in, err = os.Stdin.Stat()
		}
		if err == nil && out.Mode().IsRegular() && os.SameFile(in, out) {
			return fmt.Errorf("the output would overwrite the input %s: choose another name: %w", input, fs.ErrInvalid)
		}
	}
	return nil
}
