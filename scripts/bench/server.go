//go:build unix

package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"example.com/hoptable/bfs"
	"example.com/hoptable/table"
)

const clients = 16

// server measures single pairs over loopback, beside a handler that does nothing.
func (b *bench) server() {
	empty, stop := startServer(b.goPeer("handler.go"))
	defer stop()
	heading("Single pairs over HTTP", "hoptable", "An empty Go handler", "Share")
	b.build("classic.hop")
	b.serve("Classic space", b.path("classic.hop"), empty)
	b.serve(b.title(ny)+", labels", b.table(ny, "labels").path, empty)
}

func (b *bench) serve(title, path, empty string) {
	t := must(table.Open(path, table.Options{}))
	defer func() { check(t.Close()) }()
	address, stop := startServer(b.binary, "serve", "-t", path, "--listen", "127.0.0.1:0")
	defer stop()

	pairs := randomPairs(b.scaled(20_000), t.Space())
	requests, answers := make([][]byte, len(pairs)), make([][]byte, len(pairs))
	for i, p := range pairs {
		const format = "GET /v1/distance?source=%s&target=%s HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"
		requests[i] = fmt.Appendf(nil, format, t.Space().Name(p.Source), t.Space().Name(p.Target))
	}
	rates := b.alternate(7,
		func() float64 { return load(empty, requests, answers) },
		func() float64 { return load(address, requests, answers) })
	for i, p := range pairs {
		answer := struct{ Distance bfs.Distance }{bfs.Unreachable} // which null leaves as it is
		check(json.Unmarshal(answers[i], &answer))
		agree("the server", must(t.Distance(p.Source, p.Target)), answer.Distance)
	}
	row(title, figure(rates[1])+" a second", figure(rates[0])+" a second", figure(100*rates[1]/rates[0])+"%")
}

// startServer runs a program that first prints its URL.
func startServer(command ...string) (address string, stop func()) {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stderr = os.Stderr
	out := must(cmd.StdoutPipe())
	check(cmd.Start())
	url := must(bufio.NewReader(out).ReadString('\n'))
	return strings.TrimPrefix(strings.TrimSpace(url), "http://"), func() {
		check(cmd.Process.Kill())
		_ = cmd.Wait() // it reports the kill
	}
}

// load sends the requests over several connections, keeps the answers, and returns
// the requests a second.
func load(address string, requests, answers [][]byte) float64 {
	errs := make([]error, clients)
	seconds := timed(func() {
		var wg sync.WaitGroup
		for i := range clients {
			from, to := i*len(requests)/clients, (i+1)*len(requests)/clients
			wg.Go(func() { errs[i] = converse(address, requests[from:to], answers[from:to]) })
		}
		wg.Wait()
	})
	check(errors.Join(errs...))
	return float64(len(requests)) / seconds
}

// converse is a bare client, since net/http's costs more than the servers do and
// would hide their difference. Both servers end a body with its only newline.
func converse(address string, requests, answers [][]byte) (err error) {
	conn, err := net.Dial("tcp", address)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, conn.Close()) }()
	if err := conn.SetDeadline(time.Now().Add(time.Minute)); err != nil {
		return err
	}
	buffer := make([]byte, 4096)
	for i, request := range requests {
		if _, err := conn.Write(request); err != nil {
			return err
		}
		var header, body []byte
		for n := 0; !bytes.HasSuffix(body, []byte("\n")); {
			more, err := conn.Read(buffer[n:])
			if err != nil {
				return err
			}
			n += more
			header, body, _ = bytes.Cut(buffer[:n], []byte("\r\n\r\n"))
		}
		if !bytes.HasPrefix(header, []byte("HTTP/1.1 200")) {
			return fmt.Errorf("%s\n%s", header, body)
		}
		answers[i] = append(answers[i][:0], body...)
	}
	return nil
}
