package table

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/reference"
)

var errFull = errors.New("disk full")

type failingWriter struct{ left int }

func (w *failingWriter) Write(b []byte) (int, error) {
	if w.left--; w.left == -1 {
		return len(b) / 2, errFull
	}
	return len(b), nil
}

func TestEveryFailedWriteIsReported(t *testing.T) {
	t.Parallel()
	_, graph := tangle(1200)
	for _, jobs := range []int{1, 3} {
		for n := 0; ; n++ {
			w := &failingWriter{n}
			_, err := Write(t.Context(), w, graph, BuildOptions{Jobs: jobs})
			if w.left >= 0 && err == nil && n > 3 {
				break // there is no nth write
			}
			if !errors.Is(err, errFull) {
				t.Fatalf("failing write %d gave %v", n, err)
			}
		}
	}
}

func TestAFailedBuildChangesNothing(t *testing.T) {
	old := encoded(classicUpTo(20), BuildOptions{})
	path := saved(t, old)
	var cancel func()
	for want, opts := range map[error]BuildOptions{
		fs.ErrExist:      {Progress: func(int, int) { t.Error("the work began") }},
		bfs.ErrState:     {Replace: true, Sources: []bfs.State{-1}},
		fs.ErrInvalid:    {Replace: true, Shard: Shard{3, 2}},
		context.Canceled: {Replace: true, Progress: func(int, int) { cancel() }},
	} {
		ctx, stop := context.WithCancel(t.Context())
		cancel = stop
		if _, err := Build(ctx, path, bfs.Classic(), opts); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
		if files := must(os.ReadDir(filepath.Dir(path))); len(files) != 1 || !bytes.Equal(must(os.ReadFile(path)), old) {
			t.Errorf("after %v the folder has %v", want, files)
		}
		stop()
	}
}

func TestRivalBuildsLeaveOneWholeTable(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not replace a mapped file")
	}
	path := saved(t, encoded(classicUpTo(20), BuildOptions{}))
	reader := must(Open(path, Options{}))
	var wg sync.WaitGroup
	for hi := range bfs.State(4) {
		wg.Go(func() { must(Build(t.Context(), path, classicUpTo(900+hi), BuildOptions{Replace: true})) })
	}
	wg.Wait()
	winner := must(Open(path, Options{}))
	if r := must(winner.Verify(t.Context(), VerifyOptions{})); r.Wrong > 0 || r.Sources <= 900 || must(reader.Distance(5, 17)) != 4 {
		t.Errorf("the new table gives %+v, or the old reader fails", r)
	}
	must(0, errors.Join(reader.Close(), winner.Close()))
}

func merged(dir string, parts ...[]byte) ([]byte, error) {
	var paths []string
	for i, data := range parts {
		paths = append(paths, filepath.Join(dir, fmt.Sprint("part", i)))
		must(0, os.WriteFile(paths[i], data, 0o666))
	}
	out := filepath.Join(dir, "merged")
	if _, err := Merge(context.Background(), out, paths, MergeOptions{Replace: true}); err != nil {
		return nil, err
	}
	return os.ReadFile(out)
}

func TestMergeEqualsOneBuild(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		m := reference.Any(600).Draw(t, "space")
		sources, count := drawSources(t, m), rapid.IntRange(1, 4).Draw(t, "shards")
		var parts [][]byte
		for _, i := range reference.Random(t).Perm(count) {
			parts = append(parts, encoded(m.Space, BuildOptions{Sources: sources, Shard: Shard{i + 1, count}, Layout: Tiles}))
		}
		if more := drawSources(t, m); sources != nil && more != nil {
			parts, sources = append(parts, encoded(m.Space, BuildOptions{Sources: more})), append(sources, more...)
		}
		if got, err := merged(dir, parts...); err != nil || !bytes.Equal(got, encoded(m.Space, BuildOptions{Sources: sources, Layout: Tiles})) {
			t.Fatalf("the merged table differs: %v", err)
		}
	})
}

func TestShardsAreContiguousSlices(t *testing.T) {
	opts := BuildOptions{Sources: []bfs.State{900, 5, 300, 7, 301}, Shard: Shard{2, 2}}
	if got := must(Load(encoded(classicUpTo(999), opts), Options{})).Sources(); !slices.Equal(got, []bfs.State{300, 301, 900}) {
		t.Errorf("shard 2/2 has %v", got)
	}
}

func TestMergeRefuses(t *testing.T) {
	space := classicUpTo(50)
	shard := func(i, n int, sources ...bfs.State) []byte {
		return encoded(space, BuildOptions{Shard: Shard{i, n}, Sources: sources})
	}
	wrong := withOneWrong(encoded(space, BuildOptions{Sources: []bfs.State{9}}))
	for _, c := range []struct {
		parts   [][]byte
		kind    error
		message string
	}{
		{[][]byte{shard(1, 3), shard(3, 3), shard(3, 3)}, ErrMerge, "missing shard 2/3,"},
		{[][]byte{shard(2, 6)}, ErrMerge, "1/6, 3..6/6"},
		{[][]byte{shard(1, 2), shard(2, 3), shard(3, 3)}, ErrMerge, "2/2"},
		{[][]byte{shard(1, 2), shard(2, 2, 7, 8)}, ErrMerge, "2/2"},
		{[][]byte{shard(1, 1), encoded(classicUpTo(51), BuildOptions{})}, ErrMerge, "different spaces"},
		{[][]byte{shard(1, 1), wrong}, ErrDamaged, "source 9"},
		{[][]byte{encoded(lattice(3), BuildOptions{})}, ErrMerge, "labels, which are not sharded"},
		{nil, ErrMerge, "no parts"},
	} {
		if _, err := merged(t.TempDir(), c.parts...); !errors.Is(err, c.kind) || !strings.Contains(err.Error(), c.message) {
			t.Errorf("got %v, want %q", err, c.message)
		}
	}
}

func TestAutoLayout(t *testing.T) {
	path := func(n int) *bfs.Space {
		g := bfs.Graph{Nodes: bfs.Numbered(0, n)}
		for i := range bfs.State(n - 1) {
			g.Edges = append(g.Edges, bfs.Edge{From: i, To: i + 1})
		}
		return spaceOf(g)
	}
	cells := spaceOf(bfs.Graph{Nodes: bfs.Cells(2, 1, []bool{true, true}), Edges: []bfs.Edge{{To: 1}}})
	for i, c := range []struct {
		space  *bfs.Space
		opts   BuildOptions
		layout Layout
	}{
		{must(bfs.NewRange(0, 9, "x+1, 2*x cost 0")), BuildOptions{}, Tiles},
		{must(bfs.NewRange(0, 9, "x+1 cost 2")), BuildOptions{}, Tiles},
		{path(9), BuildOptions{}, Tiles},
		{path(9), BuildOptions{Layout: Labels}, Labels},
		{path(autoTiles + 1), BuildOptions{}, Labels},
		{path(autoTiles + 1), BuildOptions{Sources: []bfs.State{3}}, Tiles},
		{lattice(3), BuildOptions{}, Labels},
		{lattice(3), BuildOptions{Shard: Shard{1, 2}}, Tiles},
		{cells, BuildOptions{}, Tiles},
	} {
		var buf bytes.Buffer
		info := must(Write(t.Context(), &buf, c.space, c.opts))
		if opened := must(Load(buf.Bytes(), Options{})); info.Layout != c.layout || info.FormatVersion != 4 || opened.Info() != info || !opened.Space().Equal(c.space) {
			t.Errorf("case %d: wrote %+v, and opened %+v", i, info, opened.Info())
		}
	}
	for _, opts := range []BuildOptions{{Layout: "heap"}, {Layout: Labels, Sources: []bfs.State{1}}, {Layout: Labels, Shard: Shard{1, 2}}} {
		if _, err := Write(t.Context(), io.Discard, path(9), opts); !errors.Is(err, fs.ErrInvalid) {
			t.Errorf("%+v: got %v", opts, err)
		}
	}
}

func TestLabelsStopEarlyWithoutHubs(t *testing.T) {
	if testing.Short() {
		t.Skip("a large graph")
	}
	t.Parallel()
	const n = 120_000
	g := bfs.Graph{Nodes: bfs.Numbered(0, n)}
	for _, p := range randomPairs(5*n, n) {
		g.Edges = append(g.Edges, bfs.Edge{From: p.Source, To: p.Target})
	}
	var buf bytes.Buffer
	if _, err := Write(t.Context(), &buf, spaceOf(g), BuildOptions{Layout: Labels}); !errors.Is(err, ErrNoHubs) || buf.Len() > 0 {
		t.Errorf("got %v after %d bytes", err, buf.Len())
	}
	ctx, cancel := context.WithCancel(t.Context())
	notice := ""
	_, err := Write(ctx, io.Discard, spaceOf(g), BuildOptions{Notice: func(message string) {
		if notice = message; strings.Contains(message, "instead") {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) || !strings.Contains(notice, "tiles instead") {
		t.Errorf("Auto said %q, and ended with %v", notice, err)
	}
}

func TestALongBuildIsForetold(t *testing.T) {
	for total, want := range map[int]string{25600: "", 2560000: "about 1 hour and 10 GB"} {
		now, got := time.Now(), ""
		opts := BuildOptions{Jobs: 2, Notice: func(message string) { got += message }}
		progress := opts.forecaster(func() time.Time { return now })
		for i := 1; i < 20; i++ {
			now = now.Add(time.Second / 2)
			progress(256*i, total, int64(5e6+1e6*i))
		}
		if !strings.Contains(got, want) || strings.Count(got, "about") != min(len(want), 1) {
			t.Errorf("%d sources: %q", total, got)
		}
	}
}
