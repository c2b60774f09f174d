package digits

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"example.com/hoptable/bfs"
)

func TestTenths(t *testing.T) {
	distances, want := []bfs.Distance{bfs.Unreachable, math.MaxInt64 - 1}, []byte("[null,922337203685477580.6,")
	for d := range bfs.Distance(1_000_100) {
		distances = append(distances, d)
		want = append(want, strings.TrimSuffix(fmt.Sprintf("%d.%d", d/10, d%10), ".0")+","...)
	}
	if got := AppendTenths([]byte("["), distances, "null", ','); string(got) != string(want) {
		t.Error("the text differs")
	}
}
