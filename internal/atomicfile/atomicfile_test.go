package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func text(s string) func(*os.File) error {
	return func(f *os.File) error {
		_, err := f.WriteString(s)
		return err
	}
}

func TestTheLoserOfARaceForANewNameFails(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "file")
	err := Write(path, false, func(f *os.File) error {
		return errors.Join(text("slow")(f), Write(path, false, text("fast")))
	})
	got, _ := os.ReadFile(path)
	files, _ := os.ReadDir(dir)
	if !errors.Is(err, fs.ErrExist) || string(got) != "fast" || len(files) != 1 {
		t.Errorf("got %v, the content %q and the files %v", err, got, files)
	}
}

func TestReplacingKeepsLinkAndMode(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	if err := errors.Join(os.WriteFile(target, nil, 0o600), os.Symlink(target, link)); err != nil {
		t.Skip(err)
	}
	if err := Write(link, true, text("new")); err != nil {
		t.Fatal(err)
	}
	if info, err := os.Stat(target); err != nil || info.Size() != 3 || info.Mode().Perm() != 0o600 {
		t.Errorf("the target is %v, %v", info, err)
	}
	if err := Distinct(link, target); !errors.Is(err, fs.ErrInvalid) {
		t.Errorf("a link and its target are distinct: %v", err)
	}
}

func TestASetIsReplacedWholeOrNotAtAll(t *testing.T) {
	dir := t.TempDir()
	names, matrix := filepath.Join(dir, "names"), filepath.Join(dir, "matrix")
	holds := func(want string) {
		t.Helper()
		a, _ := os.ReadFile(names)
		b, _ := os.ReadFile(matrix)
		if files, _ := os.ReadDir(dir); string(a) != want || string(b) != want || len(files) != 2 {
			t.Fatalf("want %q twice, got %q and %q among %v", want, a, b, files)
		}
	}
	for _, content := range []string{"first", "old"} {
		if err := WriteSet(true, File{names, text(content)}, File{matrix, text(content)}); err != nil {
			t.Fatal(err)
		}
		holds(content)
	}
	failToWrite := func(*os.File) error { return fs.ErrPermission }
	failToRename := func(f *os.File) error { return os.Remove(f.Name()) }
	for _, fail := range []func(*os.File) error{failToWrite, failToRename} {
		for _, set := range [][]File{{{names, fail}, {matrix, text("new")}}, {{names, text("new")}, {matrix, fail}}} {
			if WriteSet(true, set...) == nil {
				t.Error("there is no error")
			}
			holds("old")
		}
	}
}

func TestASetThatLosesARaceForOneNameLeavesNoFile(t *testing.T) {
	dir := t.TempDir()
	names, matrix := filepath.Join(dir, "names"), filepath.Join(dir, "matrix")
	err := WriteSet(false, File{names, text("slow")}, File{matrix, func(*os.File) error { return Write(matrix, false, text("fast")) }})
	got, _ := os.ReadFile(matrix)
	files, _ := os.ReadDir(dir)
	if !errors.Is(err, fs.ErrExist) || string(got) != "fast" || len(files) != 1 {
		t.Errorf("got %v, the content %q and the files %v", err, got, files)
	}
}
