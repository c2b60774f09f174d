package server

import (
	"encoding/binary"
	"io"
	"math"
	"strings"
	"testing"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/output"
)

func npyOf[T int64 | float64](descr string, columns int, cells ...T) string {
	header := output.NPYHeader(descr, len(cells)/columns, columns)
	return string(must(binary.Append(header, binary.LittleEndian, cells)))
}

func TestPairsAsNumPy(t *testing.T) {
	small := defaultLimits()
	small.pairs = 2
	onTowns := start(t, stored(t, towns()), small)
	onRange := start(t, stored(t, must(bfs.NewRange(-5, 20, "x+1"))), small)
	onRoads := start(t, stored(t, byVan()), small)
	whole := npyOf[int64]("<i8", 2, -5, 7, 0, 1)
	for _, c := range []struct {
		on          *running
		query, body string
		status      int
		want        string
	}{
		{onRange, "", whole, 200, npyOf[float64]("<f8", 1, 12, 1)},
		{onRange, "", npyOf[int64]("<i8", 2), 200, npyOf[float64]("<f8", 1)},
		{onTowns, "", npyOf[int64]("<i8", 2, 310, 7157, 7157, 310), 200, npyOf("<f8", 1, 0.1, math.Inf(1))},
		{onRoads, "", npyOf("<f8", 4, 0, 0, 0, 0.02), 200, npyOf("<f8", 1, 222.6)},
		{onRoads, "?measure=metres", npyOf("<f8", 4, 0, 0.001, 0, 0.002), 200, npyOf("<f8", 1, 111.3)},

		{onRange, "", npyOf[int64]("<i8", 2, 0, 1, 0, 21), 404, "pairs[1]: no such state"},
		{onTowns, "", npyOf[int64]("<i8", 2, 0, 1), 404, "pairs[0]: no such state"},
		{onRoads, "", npyOf("<f8", 4, 0, 0, 0, 0, 0, 0, 0.25, 0), 404, `"list":"pairs","index":1`},
		{onRoads, "", npyOf("<f8", 4, 0, 0, math.NaN(), 0), 404, "not a latitude"},
		{onRange, "", npyOf[int64]("<i8", 2, 0, 1, 0, 1, 0, 1), 413, "3 pairs are too many"},
		{onRange, "", npyOf[float64]("<f8", 2, 0, 1), 400, "the shape (N, 2)"},
		{onRoads, "", whole, 400, "the shape (N, 4)"},
		{onRange, "", strings.Replace(whole, "False", "True ", 1), 400, "C's order"},
		{onRange, "", whole[:len(whole)-16], 400, "whole NumPy file"},
		{onRange, "", whole + "x", 400, "whole NumPy file"},
		{onRange, "", whole[:9], 400, "whole NumPy file"},
	} {
		request := c.on.request("POST /v1/distances"+c.query, c.body)
		request.Header.Set("Content-Type", npyType)
		request.Header.Set("Accept", npyType)
		response := must(c.on.client.Do(request))
		got := string(must(io.ReadAll(response.Body)))
		must(0, response.Body.Close())
		if response.StatusCode != c.status || !strings.Contains(got, c.want) {
			t.Errorf("%q\ngives %d %q\nwant  %d %q", c.body, response.StatusCode, got, c.status, c.want)
		}
	}
}
