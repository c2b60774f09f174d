package describe

import (
	"slices"
	"strings"
	"testing"

	"example.com/hoptable/bfs"
)

func TestBars(t *testing.T) {
	want := "distance  pairs\n" +
		"       1   1000  " + strings.Repeat("█", 40) + "\n" +
		"       2      0\n" +
		"       3    510  " + strings.Repeat("█", 20) + "▍\n" +
		"       4      1  ▏\n"
	if got := histogram(bfs.Classic(), []int64{0, 1000, 0, 510, 1}, 1, true); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestLongHistogramsAreBinned(t *testing.T) {
	words := strings.Fields(histogram(bfs.Classic(), slices.Repeat([]int64{2}, 103), 1, false))
	if got := strings.Join(slices.Concat(words[2:4], words[len(words)-2:]), " "); got != "0..4 10 100..102 6" {
		t.Errorf("the first and last bins are %s", got)
	}
}
