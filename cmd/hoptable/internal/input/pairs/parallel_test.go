package pairs

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/table"
)

func TestPointsKeepTheirOrderAndLines(t *testing.T) {
	space, _, err := roads.Read(strings.NewReader(`<osm><node id="1" lat="0" lon="0"/><node id="2" lat="0" lon="0.01"/>
		<way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="residential"/></way></osm>`), roads.Options{})
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	lines := []string{"from_id,from_lat,from_lon,to_lat,to_lon"}
	var want, got []string
	for number := 2; number < 9000; number++ {
		switch random.IntN(1500) {
		case 0:
			lines = append(lines, "# a, b, c, d, e")
		case 3:
			lines, want = append(lines, "# a,0,0,0,0"), append(want, fmt.Sprint("line ", number))
		case 1:
			lines = append(lines, lines[0])
		case 2:
			lines, want = append(lines, "off,95,5,0,0"), append(want, fmt.Sprint("line ", number))
		default:
			lines = append(lines, fmt.Sprintf("p%d,0,0.%06d1,0,0%s", number, number, strings.Repeat("\r", number%2)))
			want = append(want, fmt.Sprintf("p%d 0,0.%06d1 on line %d", number, number, number))
		}
	}
	opts := Options{Named: true, Jobs: 4}
	r := NewReader(records.NewScanner("pairs", strings.NewReader(strings.Join(lines, "\n"))), space, opts)
	for batch := make([]table.Pair, 1000); !errors.Is(err, io.EOF); {
		var n int
		n, err = r.Read(batch)
		for i, p := range batch[:n] {
			got = append(got, strings.Replace(r.Rows()[i], nameBreak, " ", 1)+fmt.Sprint(space.Name(p.Source), " on line ", r.Lines()[i]))
		}
		if bad, ok := errors.AsType[*records.Error](err); ok {
			got = append(got, fmt.Sprint("line ", bad.Line.Number))
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("read %d records, which are not the %d that were written", len(got), len(want))
	}
}
