//go:build unix

package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"net/http"
	"os"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/table"
)

// osrm measures a table of both measures in OSRM's protocol, from request to last byte.
func (b *bench) osrm() {
	t := b.table(city, "labels")
	points := randomPoints(t, b.scaled(3000), 1)
	coordinates := make([]string, len(points))
	for i, x := range points {
		lat, lon := roads.LatLon(x)
		coordinates[i] = fmt.Sprintf("%.7f,%.7f", lon, lat)
	}
	path := "/table/v1/car/" + strings.Join(coordinates, ";") + "?annotations=duration,distance"

	var text bytes.Buffer
	b.askOnce(t, path, &text)
	var answer struct{ Durations, Distances [][]json.Number }
	check(json.Unmarshal(text.Bytes(), &answer))
	live := table.Live(t.Space(), table.Options{})
	for i := 0; i < len(points); i += 1 + len(points)/20 {
		j := len(points) - 1 - i
		route := must(live.Route(context.Background(), points[i], points[j]))
		agree("live search", [2]bfs.Distance{inTenths(answer.Durations[i][j]), inTenths(answer.Distances[i][j])}, [2]bfs.Distance{route.Distance(), route.Along()})
	}

	u := b.repeat(5, func() usage { return b.askOnce(t, path, io.Discard) })
	heading(b.title(city)+" in OSRM's protocol", "hoptable", "Peak memory")
	row(fmt.Sprintf("%[1]s × %[1]s, both measures, over HTTP", figure(float64(len(points)))),
		searches(u.seconds, b.yardstick(b.table(ny, "labels"))), u.memory())
}

// inTenths returns a cell as a table has it.
func inTenths(cell json.Number) bfs.Distance {
	if cell == "" {
		return bfs.Unreachable
	}
	return bfs.Distance(math.Round(10 * must(cell.Float64())))
}

// askOnce starts a server for one request. It returns that request's time and the server's memory.
func (b *bench) askOnce(t *built, path string, answer io.Writer) usage {
	stdin, stop, err := os.Pipe()
	check(err)
	defer func() { _, _ = stdin.Close(), stop.Close() }() // which also ends the server after a failure
	printed, stdout := io.Pipe()
	ended := make(chan usage, 1)
	var failed error
	go func() {
		var u usage
		u, failed = attempt(patience, stdin, stdout, b.binary, "serve", "-t", t.path, "--listen", "127.0.0.1:0", "--watch-stdin")
		_ = stdout.CloseWithError(failed) // it cannot fail
		ended <- u
	}()
	url := strings.TrimSpace(must(bufio.NewReader(printed).ReadString('\n')))
	seconds := timed(func() {
		response := must(http.Get(url + path))
		agree("the server", "200 OK", response.Status)
		must(io.CopyBuffer(struct{ io.Writer }{answer}, response.Body, make([]byte, 1<<20))) // without the small buffer of a ReadFrom
		check(response.Body.Close())
	})
	check(stop.Close())
	u := <-ended
	check(failed)
	return usage{seconds, u.peak}
}
