package export

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/hoptable/bfs"
	"example.com/hoptable/table"
)

func TestNPYHasTheSmallestType(t *testing.T) {
	space, _ := bfs.NewRange(0, 40000, "x+1")
	path := filepath.Join(t.TempDir(), "m.npy")
	for far, c := range map[bfs.State]struct{ descr, cells string }{
		127:   {"|i1", "\x7f\x00" + "\x7e\xff"},
		128:   {"<i2", "\x80\x00\x00\x00" + "\x7f\x00\xff\xff"},
		32768: {"<i4", "\x00\x80\x00\x00\x00\x00\x00\x00" + "\xff\x7f\x00\x00\xff\xff\xff\xff"},
	} {
		m := Matrix{table.Live(space, table.Options{}), []bfs.State{0, 1}, []bfs.State{far, 0}}
		if err := m.Write(t.Context(), path); err != nil {
			t.Fatal(err)
		}
		// This is the header that numpy.save writes.
		header := "\x93NUMPY\x01\x00v\x00{'descr': '" + c.descr + "', 'fortran_order': False, 'shape': (2, 2), }"
		want := header + strings.Repeat(" ", 127-len(header)) + "\n" + c.cells
		if got, err := os.ReadFile(path); err != nil || string(got) != want {
			t.Errorf("up to %d: %q, %v", far, got, err)
		}
	}
}
