package server

import (
	"errors"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"

	"example.com/hoptable/bfs"
	"example.com/hoptable/table"
)

func zeroToTwenty(distance string) exchange {
	return exchange{"GET /v1/distance?source=0&target=20", "", 200, `{"source":0,"target":20,"distance":` + distance + "}"}
}

// startFrom serves a file.
func startFrom(t *testing.T, path string, cacheBytes int64) (*running, *source) {
	opts := Options{
		Files: []File{{"only", path}}, Table: table.Options{CacheBytes: cacheBytes, Pool: table.NewCachePool(1)},
		Locate: func(*table.Table) (table.LocateOptions, error) { return table.LocateOptions{}, nil },
	}
	f := newSources(opts)[0]
	return listen(t, serverOf(opts, defaultLimits(), must(f.open()))), f
}

func TestDamageToAnyByteKeepsTheOldTable(t *testing.T) {
	r, f := startFrom(t, build(t, line(21), table.BuildOptions{}), 1<<20)
	tiles := must(os.ReadFile(build(t, must(bfs.NewRange(0, 20, "x+2")), table.BuildOptions{})))
	labels := must(os.ReadFile(build(t, towns(), table.BuildOptions{Layout: table.Labels})))
	for _, data := range [][]byte{tiles, labels} {
		for i := range data {
			data[i] ^= 1
			must(0, os.WriteFile(f.Path, data, 0o666)) // in place, as cp does
			data[i] ^= 1
			if r.reload(f) == nil {
				t.Fatalf("took up a table with byte %d changed", i)
			}
		}
	}
	r.expect(t, zeroToTwenty("20"))
	must(0, os.WriteFile(f.Path, tiles, 0o666))
	must(0, r.reload(f))
	r.expect(t, zeroToTwenty("10"))
	eventually(t, "only one table has a share of the cache", func() bool { return r.cache.Stats().Budget == 1<<20 })
}

func TestHealthFailsOnlyWhileATableCannotAnswer(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a mapped file cannot be replaced")
	}
	r, f := startFrom(t, build(t, line(21), table.BuildOptions{}), 1) // so that the file is mapped
	whole := must(os.ReadFile(f.Path))
	healthy := exchange{"GET /healthz", "", 200, `{"status":"ok"}`}
	for _, step := range []struct {
		change func() error
		want   exchange
	}{
		{
			func() error { return os.WriteFile(f.Path, whole[:len(whole)/3], 0o666) },
			exchange{"GET /healthz", "", 503, "is damaged"},
		},
		{func() error { return os.WriteFile(f.Path, whole, 0o666) }, healthy},
		{func() error { return os.Remove(f.Path) }, healthy},
	} {
		must(0, step.change())
		if !f.changed() {
			t.Fatal("the change went unseen")
		}
		r.takeUp(f)
		r.expect(t, step.want)
	}
	r.expect(t, zeroToTwenty("20"))
	if f.changed() {
		t.Error("a missing file would be reported again")
	}
}

func TestARequestFinishesOnTheTableThatItBeganWith(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a mapped file cannot be replaced")
	}
	r, f := startFrom(t, build(t, line(21), table.BuildOptions{}), 1) // so that the file is mapped
	old := r.currentEditions()[0].table
	var following sync.WaitGroup
	following.Go(func() { r.follow(t.Context(), []*source{f}) })
	t.Cleanup(following.Wait)
	const head, tail = `{"pairs": `, `[[0, 20]]}`
	conn := r.begun(t, len(head+tail), head)

	must(table.Build(t.Context(), f.Path, must(bfs.NewRange(0, 20, "x+2")), table.BuildOptions{Replace: true}))
	rebuilt := zeroToTwenty("10")
	eventually(t, "the new table answers", func() bool {
		_, got := r.send(t, r.request(rebuilt.line, ""))
		return got == rebuilt.want
	})
	if status, got := finish(conn, tail); status != 200 || got != `{"distances":[20]}` {
		t.Errorf("the running request gives %d %s", status, got)
	}
	eventually(t, "the old table is closed", func() bool {
		_, err := old.Distance(0, 1)
		return errors.Is(err, table.ErrClosed)
	})
}

func TestNearInPiecesAndInAVastSpace(t *testing.T) {
	l := defaultLimits()
	l.answer = 1 << 20
	r := start(t, table.Live(must(bfs.NewRange(0, 1<<40, "x+1")), table.Options{}), l)
	r.expect(t, exchange{"POST /v1/near", `{"sources": [0]}`, 413, "the answer is over"})
	if _, got := r.send(t, r.request("POST /v1/near", `{"sources": [0], "within": 4999}`)); strings.Count(got, "target") != 5000 {
		t.Errorf("got %d targets of 5000", strings.Count(got, "target"))
	}
}
