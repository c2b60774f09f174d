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
	"net"
	"net/http"
	"os"
	"slices"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/table"
)

// osrm measures a table of both measures in OSRM's protocol, from request to last byte.
func (b *bench) osrm() {
	t := b.table(city, "labels")
	points := randomPoints(t, b.scaled(3000), 1)
	path := osrmPath("table", points, "annotations=duration,distance")

	var text bytes.Buffer
	b.askOnce(t, path, &text)
	var answer struct{ Durations, Distances [][]json.Number }
	check(json.Unmarshal(text.Bytes(), &answer))
	live := table.Live(t.Space(), table.Options{})
	for i := 0; i < len(points); i += 1 + len(points)/20 {
		j := len(points) - 1 - i
		route := must(live.Route(context.Background(), points[i], points[j]))
		served := [2]bfs.Distance{inTenths(answer.Durations[i][j]), inTenths(answer.Distances[i][j])}
		agree("live search", served, [2]bfs.Distance{route.Distance(), route.Along()})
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

func osrmPath(service string, points []bfs.State, options string) string {
	coordinates := make([]string, len(points))
	for i, x := range points {
		lat, lon := roads.LatLon(x)
		coordinates[i] = fmt.Sprintf("%.7f,%.7f", lon, lat)
	}
	return "/" + service + "/v1/car/" + strings.Join(coordinates, ";") + "?" + options
}

// requests returns the measure of a warm server's answer about so many points: the median of
// some requests, each with new points and on a connection of its own. As many go before them.
func (b *bench) requests(points, count int, service, options string) func(*built) usage {
	return func(t *built) usage {
		var paths []string
		for some := range slices.Chunk(randomPoints(t, 2*b.scaled(count)*points, 5), points) {
			paths = append(paths, osrmPath(service, some, options))
		}
		return b.withServer(t, func(url string) float64 {
			var times []float64
			for _, path := range paths {
				times = append(times, timed(func() { fetch(strings.TrimPrefix(url, "http://"), path) }))
			}
			return median(times[len(times)/2:])
		})
	}
}

// fetch is a bare client, which asks once and reads to the end.
func fetch(address, path string) {
	conn := must(net.Dial("tcp", address))
	must(fmt.Fprintf(conn, "GET %s HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n\r\n", path))
	answer := must(io.ReadAll(conn))
	check(conn.Close())
	if !bytes.Contains(answer, []byte(`"code":"Ok"`)) && !bytes.Contains(answer, []byte(`"code":"NoRoute"`)) {
		panic(fmt.Sprintf("%.80s gives %.400s", path, answer))
	}
}

// askOnce starts a server for one request. It returns that request's time and the server's memory.
func (b *bench) askOnce(t *built, path string, answer io.Writer) usage {
	return b.withServer(t, func(url string) float64 {
		return timed(func() {
			response := must(http.Get(url + path))
			agree("the server", "200 OK", response.Status)
			onlyWriter := struct{ io.Writer }{answer} // without the small buffer of a ReadFrom
			must(io.CopyBuffer(onlyWriter, response.Body, make([]byte, 1<<20)))
			check(response.Body.Close())
		})
	})
}

// withServer serves a table while ask runs. It returns the seconds that ask does, and the server's memory.
func (b *bench) withServer(t *built, ask func(url string) (seconds float64)) usage {
	stdin, stop, err := os.Pipe()
	check(err)
	defer func() { _, _ = stdin.Close(), stop.Close() }() // which also ends the server after a failure
	printed, stdout := io.Pipe()
	ended := make(chan usage, 1)
	var failed error
	go func() {
		command := []string{b.binary, "serve", "-t", t.path, "--listen", "127.0.0.1:0", "--watch-stdin"}
		var u usage
		u, failed = attempt(patience, stdin, stdout, command...)
		_ = stdout.CloseWithError(failed) // it cannot fail
		ended <- u
	}()
	url := strings.TrimSpace(must(bufio.NewReader(printed).ReadString('\n')))
	seconds := ask(url)
	check(stop.Close())
	u := <-ended
	check(failed)
	return usage{seconds, u.peak}
}
