//go:build unix

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// blocks returns the fenced blocks of a language in a Markdown file.
func blocks(path, language string) (found []string) {
	for _, m := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(string(must(os.ReadFile(path))), -1) {
		found = append(found, m[1])
	}
	return found
}

// In a console block, a line after "$ " is a command and the rest is its standard output.
func TestConsoleExamples(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the full table")
	}
	t.Parallel()
	ran := 0
	for _, path := range append(must(filepath.Glob("../../docs/*.md")), "../../README.md") {
		dir := t.TempDir()
		if err := os.CopyFS(filepath.Join(dir, "docs"), os.DirFS("../../docs")); err != nil {
			t.Fatal(err)
		}
		for _, example := range strings.Split("\n"+strings.Join(blocks(path, "console"), ""), "\n$ ")[1:] {
			script, want, _ := strings.Cut(example, "\n")
			if stdout, stderr, code := shell(t, dir, script); code != 0 || strings.TrimSpace(stdout) != strings.TrimSpace(want) {
				t.Errorf("%s: %s\nexits with %d and prints\n%s%s", path, script, code, stdout, stderr)
			}
			ran++
		}
	}
	if ran == 0 {
		t.Error("found no examples")
	}
}

func TestTheReadmeQuotesARunnableExample(t *testing.T) {
	example := strings.Join(strings.Fields(string(must(os.ReadFile("../../table/example_test.go")))), " ")
	quote := strings.Join(strings.Fields(blocks("../../README.md", "go")[0]), " ")
	if !strings.Contains(example, strings.Replace(quote, `"classic.hop"`, "path", 1)) {
		t.Errorf("no example has %s", quote)
	}
}
