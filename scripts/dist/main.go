// Dist builds the release archives and their checksums in dist/. Run it with
// "make dist".
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

func main() {
	log.SetFlags(0)
	version := flag.String("version", "dev", "the version in the archives' names")
	ldflags := flag.String("ldflags", "", "flags for the linker")
	flag.Parse()

	var sums []byte
	for _, system := range []string{"linux", "darwin", "windows"} {
		for _, arch := range []string{"amd64", "arm64"} {
			name, data, err := archive(*version, system, arch, *ldflags)
			if err == nil {
				err = os.WriteFile(filepath.Join("dist", name), data, 0o666)
			}
			if err != nil {
				log.Fatalf("%s/%s: %v", system, arch, err)
			}
			sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), name)
		}
	}
	if err := os.WriteFile("dist/SHA256SUMS", sums, 0o666); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", sums)
}

// archive returns the name and the bytes of one platform's archive.
func archive(version, system, arch, ldflags string) (name string, data []byte, err error) {
	name = fmt.Sprintf("hoptable-%s-%s-%s", version, system, arch)
	stage := filepath.Join("dist", "stage")
	defer func() { err = errors.Join(err, os.RemoveAll(stage)) }()
	if err := populate(filepath.Join(stage, name), system, arch, ldflags); err != nil {
		return "", nil, err
	}
	var buf bytes.Buffer
	if system == "windows" {
		w := zip.NewWriter(&buf)
		err = errors.Join(w.AddFS(os.DirFS(stage)), w.Close())
		return name + ".zip", buf.Bytes(), err
	}
	err = writeTarball(&buf, stage)
	return name + ".tar.gz", buf.Bytes(), err
}

func writeTarball(out io.Writer, dir string) error {
	compressed := gzip.NewWriter(out)
	w := tar.NewWriter(compressed)
	return errors.Join(w.AddFS(os.DirFS(dir)), w.Close(), compressed.Close())
}

// contents is what an archive holds beside the program: the manual, the sources
// that it links to, the cluster script and the Python package.
var contents = []string{
	"README.md", "docs/*", "table/example_test.go", "scripts/bench/peers/*",
	"scripts/slurm-build.sh",
	"scripts/python/pyproject.toml", "scripts/python/hoptable/*.py", "scripts/python/hoptable/py.typed",
}

// populate fills a folder with the program and the contents.
func populate(dir, system, arch, ldflags string) error {
	for _, pattern := range contents {
		files, _ := filepath.Glob(pattern) // the patterns are well formed
		if files == nil {
			return fmt.Errorf("no file matches %s", pattern)
		}
		for _, file := range files {
			if err := copyFile(filepath.Join(dir, file), file); err != nil {
				return err
			}
		}
	}
	build := exec.Command("go", "build", "-trimpath", "-ldflags", ldflags, "-o", dir, "./cmd/hoptable")
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch)
	build.Stderr = os.Stderr
	return build.Run()
}

func copyFile(to, from string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	mode := os.FileMode(0o644)
	if filepath.Ext(from) == ".sh" {
		mode = 0o755
	}
	return errors.Join(os.MkdirAll(filepath.Dir(to), 0o777), os.WriteFile(to, data, mode))
}
