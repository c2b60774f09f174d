//go:build unix

package main

import (
	"bufio"
	"io"
	"net/http"
	"strings"
	"syscall"
	"testing"
)

func TestServe(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	printed := func(args string) string {
		stdout, _, _ := shell(t, dir, "hoptable "+args)
		return stdout
	}
	printed("build -o t.hop --range 0..100")
	near := strings.Fields(printed("near -t t.hop --format jsonl --sources 5,9 --within 2"))
	wants := map[string]string{
		"distance?source=5&target=17&path=true": printed("query -t t.hop --format jsonl --path 5 17"),
		"info":                                  printed("info --json t.hop"),
		`near {"sources": [5, 9], "within": 2}`: `{"near":[` + strings.Join(near, ",") + "]}\n",
	}
	for _, ending := range []string{"SIGTERM", "the end of input"} {
		cmd := command(t, dir, strings.Fields("hoptable serve -t t.hop --listen :0 --watch-stdin")...)
		in, out := must(cmd.StdinPipe()), bufio.NewScanner(must(cmd.StdoutPipe()))
		must(0, cmd.Start())
		if !out.Scan() || !strings.HasPrefix(out.Text(), "http://127.0.0.1:") {
			t.Fatalf("the first line is %q", out.Text())
		}
		for request, want := range wants {
			route, body, posts := strings.Cut(request, " ")
			method := http.MethodGet
			if posts {
				method = http.MethodPost
			}
			response := must(http.DefaultClient.Do(must(http.NewRequest(method, out.Text()+"/v1/"+route, strings.NewReader(body)))))
			if got := string(must(io.ReadAll(response.Body))); got != want {
				t.Errorf("%s gives %s, and the command prints %s", request, got, want)
			}
			must(0, response.Body.Close())
		}

		taken := strings.TrimPrefix(out.Text(), "http://")
		for listen, want := range map[string]int{taken: exitSystem, "8080": exitUsage, ":99999": exitUsage} {
			if _, stderr, code := shell(t, dir, "hoptable serve -t t.hop --listen "+listen); code != want || !strings.Contains(stderr, "--listen") {
				t.Errorf("--listen %s exits with %d: %s", listen, code, stderr)
			}
		}

		if ending == "SIGTERM" {
			must(0, cmd.Process.Signal(syscall.SIGTERM))
		} else {
			must(0, in.Close())
		}
		if err := cmd.Wait(); err != nil {
			t.Errorf("after %s: %v", ending, err)
		}
	}
}

func TestServeKeepsItsSnapLimitForARebuiltTable(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	const build = `echo '<osm><node id="1" lat="0" lon="0"/><node id="2" lat="0" lon="0.02"/>
		<way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="primary"/></way></osm>' > street.osm
		hoptable build --force -o t.hop --graph street.osm`
	shell(t, dir, build)
	cmd := command(t, dir, strings.Fields("hoptable serve -t t.hop --listen :0 --watch-stdin --snap 50")...)
	in, out, notes := must(cmd.StdinPipe()), bufio.NewScanner(must(cmd.StdoutPipe())), bufio.NewScanner(must(cmd.StderrPipe()))
	must(0, cmd.Start())
	out.Scan()
	ask := func() {
		response := must(http.Get(out.Text() + "/v1/distance?source=0,0&target=0.001,0.01"))
		if got := string(must(io.ReadAll(response.Body))); !strings.Contains(got, "0.001,0.01 is 111 m from the nearest road, and the limit is 50 m") {
			t.Errorf("a far point gives %s", got)
		}
		must(0, response.Body.Close())
	}
	if !notes.Scan() || !strings.Contains(notes.Text(), "browser") {
		t.Errorf("the server begins with %q", notes.Text())
	}
	ask()
	shell(t, dir, build)
	if !notes.Scan() || !strings.Contains(notes.Text(), "took up") {
		t.Errorf("the server says %q", notes.Text())
	}
	ask()
	must(0, in.Close())
	must(0, cmd.Wait())
}

func TestServeGivesEachTableTheFlagsThatSuitIt(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	shell(t, dir, `echo '<osm><node id="1" lat="0" lon="0"/><node id="2" lat="0" lon="0.02"/>
		<way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="residential"/></way></osm>' > street.osm
		for p in car foot; do hoptable build -o $p.hop --graph street.osm --profile $p; done
		hoptable build -o puzzle.hop --range 0..9`)
	const args = "hoptable serve --listen :0 --watch-stdin --kerb --snap 50 -t car.hop foot.hop puzzle.hop"
	cmd := command(t, dir, strings.Fields(args)...)
	in, out := must(cmd.StdinPipe()), bufio.NewScanner(must(cmd.StdoutPipe()))
	must(0, cmd.Start())
	out.Scan()
	for query, want := range map[string]string{
		// Both points lie to the left of the way east. So a driver goes west, and turns at both ends of 2,226 m.
		"car&source=0.0001,0.005&target=0.0001,0.01": `"metres":3896`,
		"foot&source=0,0&target=0.001,0.01":          "the limit is 50 m",
		"puzzle&source=1&target=8":                   `"distance":3`,
	} {
		response := must(http.Get(out.Text() + "/v1/distance?table=" + query))
		if got := string(must(io.ReadAll(response.Body))); !strings.Contains(got, want) {
			t.Errorf("%s gives %s", query, got)
		}
		must(0, response.Body.Close())
	}
	must(0, in.Close())
	must(0, cmd.Wait())
}

func TestServeNamesItsTables(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	shell(t, dir, `hoptable build -o t.hop --range 0..9; mkdir day=1; for f in a=b.hop day=1/c.d.hop; do cp t.hop $f; done`)
	const args = "hoptable serve --listen :0 --watch-stdin --log -t t.hop -t u=a=b.hop -t a=b.hop day=1/c.d.hop"
	cmd := command(t, dir, strings.Fields(args)...)
	var log strings.Builder
	cmd.Stderr = &log
	in, out := must(cmd.StdinPipe()), bufio.NewScanner(must(cmd.StdoutPipe()))
	must(0, cmd.Start())
	out.Scan()
	for _, name := range []string{"t", "u", "a=b", "c.d"} {
		response := must(http.Get(out.Text() + "/v1/info?table=" + name))
		must(0, response.Body.Close())
		if response.StatusCode != http.StatusOK {
			t.Errorf("the table %s gives %s", name, response.Status)
		}
	}
	must(0, in.Close())
	must(0, cmd.Wait())
	if strings.Count(log.String(), "msg=request") != 4 {
		t.Errorf("the log is %s", &log)
	}

	for args, want := range map[string]string{
		"-t t.hop -t t=a=b.hop":       `t.hop and a=b.hop are both named "t"`,
		"-t =t.hop":                   "want TABLE or NAME=TABLE",
		"-t t.hop --cors example.com": "such as https://example.com",
		"-t t.hop --snap 50":          "--snap applies to roads",
	} {
		_, stderr, code := shell(t, dir, "hoptable serve --listen :0 --watch-stdin "+args)
		if code != exitUsage || !strings.Contains(stderr, want) {
			t.Errorf("%s exits with %d: %s", args, code, stderr)
		}
	}
}
