//go:build unix

package main

import (
	"bufio"
	"cmp"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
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

// manual returns the paths of the README and the pages of the manual.
func manual() []string {
	return append(must(filepath.Glob("../../docs/*.md")), "../../README.md")
}

// manualAddress is where the manual's server listens. The test takes a free port in its place.
const manualAddress = "127.0.0.1:5000"

// serveExample starts the server of an example until the test ends, and returns its address.
func serveExample(t *testing.T, dir, script string) string {
	server := command(t, dir, strings.Fields(strings.Replace(script, manualAddress, "127.0.0.1:0", 1))...)
	stdout := bufio.NewReader(must(server.StdoutPipe()))
	must(0, server.Start())
	t.Cleanup(func() { _ = server.Wait() }) // The end of the test's context has killed it.
	return must(url.Parse(strings.TrimSpace(must(stdout.ReadString('\n'))))).Host
}

// In a console block, a line after "$ " is a command and the rest is its standard output.
// A command that ends in "&" is a server, which the later ones ask with curl.
func TestConsoleExamples(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the full table")
	}
	t.Parallel()
	ran := 0
	for _, path := range manual() {
		dir, address := t.TempDir(), ""
		if err := os.CopyFS(filepath.Join(dir, "docs"), os.DirFS("../../docs")); err != nil {
			t.Fatal(err)
		}
		for _, example := range strings.Split("\n"+strings.Join(blocks(path, "console"), ""), "\n$ ")[1:] {
			script, want, _ := strings.Cut(example, "\n")
			if server, ok := strings.CutSuffix(script, " &"); ok {
				address = serveExample(t, dir, server)
				continue
			}
			if strings.HasPrefix(script, "curl ") {
				if _, err := exec.LookPath("curl"); err != nil {
					t.Logf("skipped %s: %v", script, err)
					continue
				}
				script = "no_proxy='*' " + strings.Replace(script, manualAddress, address, 1)
			}
			stdout, stderr, code := shell(t, dir, script)
			if code != 0 || strings.TrimSpace(stdout) != strings.TrimSpace(want) {
				t.Errorf("%s: %s\nexits with %d and prints\n%s%s", path, script, code, stdout, stderr)
			}
			ran++
		}
	}
	if ran == 0 {
		t.Error("found no examples")
	}
}

// anchors returns the anchors that GitHub gives to the headings of a page.
func anchors(page string) (found []string) {
	punctuation := regexp.MustCompile(`[^\pL\pN _-]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(page, -1) {
		words := punctuation.ReplaceAllString(strings.ToLower(heading[1]), "")
		found = append(found, strings.ReplaceAll(words, " ", "-"))
	}
	return found
}

func TestTheManualsLinksResolve(t *testing.T) {
	localLink := regexp.MustCompile(`(?:\]\(|src=")([^:#)"]*)(?:#([^)]*))?[)"]`)
	for _, path := range manual() {
		for _, link := range localLink.FindAllStringSubmatch(string(must(os.ReadFile(path))), -1) {
			file, anchor := cmp.Or(link[1], filepath.Base(path)), link[2]
			target := filepath.Join(filepath.Dir(path), file)
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", path, err)
			} else if anchor != "" && !slices.Contains(anchors(string(must(os.ReadFile(target)))), anchor) {
				t.Errorf("%s: %s has no heading %s", path, file, anchor)
			}
		}
	}
}

func TestTheReadmeQuotesARunnableExample(t *testing.T) {
	example := strings.Join(strings.Fields(string(must(os.ReadFile("../../table/example_test.go")))), " ")
	quote := strings.Join(strings.Fields(blocks("../../README.md", "go")[0]), " ")
	if !strings.Contains(example, strings.Replace(quote, `"classic.hop"`, "path", 1)) {
		t.Errorf("no example has %s", quote)
	}
}
