package server

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"example.com/hoptable/bfs"
	"example.com/hoptable/table"
)

// line has a distance of |a-b| from a to b.
func line(states bfs.State) *bfs.Space { return must(bfs.NewRange(0, states-1, "x-1, x+1")) }

const onePair = `{"pairs": [[1, 3]]}`

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("it never happens that " + what)
		}
	}
}

// begin sends the header of a request for distances, and the start of its body.
func (r *running) begin(length int, start string) net.Conn {
	conn := must(net.Dial("tcp", r.address))
	must(0, conn.SetDeadline(time.Now().Add(time.Minute)))
	must(fmt.Fprintf(conn, beginning, length, start))
	return conn
}

const beginning = "POST /v1/distances HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s"

// begun is begin for the server's only request. It waits until that has claimed room for its body.
func (r *running) begun(t *testing.T, length int, start string) net.Conn {
	conn := r.begin(length, start)
	header := connBytes + headerBytes(len(fmt.Sprintf(beginning, length, start)), strings.Count(beginning, "\n"))
	eventually(t, "the request has begun", func() bool { return r.held() > header })
	return conn
}

// finish sends the rest of a request, and returns the answer.
func finish(conn net.Conn, rest string) (status int, body string) {
	must(io.WriteString(conn, rest))
	response := must(http.ReadResponse(bufio.NewReader(conn), nil))
	text := must(io.ReadAll(response.Body))
	must(0, errors.Join(response.Body.Close(), conn.Close()))
	return response.StatusCode, strings.TrimSpace(string(text))
}

func TestLimitsOfOneRequest(t *testing.T) {
	l := defaultLimits()
	l.body, l.answer, l.pairs, l.cells, l.states = 100, 200, 2, 4, 3
	r := start(t, stored(t, line(100)), l)
	full := fmt.Sprintf("%-100s", onePair)
	r.expect(t,
		exchange{"POST /v1/distances", full, 200, `{"distances":[2]}`},
		exchange{"POST /v1/distances", full + " ", 413, "the body is over 100 B"},
		exchange{"POST /v1/distances", `{"pairs": [[1, 3], [1, 4]]}`, 200, `{"distances":[2,3]}`},
		exchange{"POST /v1/distances", `{"pairs": [[1, 3], [1, 4], [1, 5]]}`, 413, "3 pairs"},
		exchange{"POST /v1/matrix", `{"sources": [1, 2], "targets": [3, 4]}`, 200, `{"distances":[[2,3],[1,2]]}`},
		exchange{"POST /v1/matrix", `{"sources": [1], "targets": [1, 2, 3, 4, 5]}`, 413, "1 × 5 cells"},
		exchange{"POST /v1/near", `{"sources": [1]}`, 413, "the answer is over 200 B"},
		exchange{"GET /v1/distance?source=0&target=99&path=true", "", 413, "the answer is over 200 B"},
		exchange{"GET /v1/states", "", 200, `{"states":[0,1,2]}`},
	)
	chunked := r.request("POST /v1/distances", full+" ")
	chunked.ContentLength = -1
	if status, body := r.send(t, chunked); status != http.StatusRequestEntityTooLarge {
		t.Errorf("a long body of no stated length gives %d %s", status, body)
	}
	if status, body := finish(r.begin(1<<30, ""), ""); status != http.StatusRequestEntityTooLarge {
		t.Errorf("the claim of a long body gives %d %s", status, body)
	}
}

func TestSlowRequestsTimeOut(t *testing.T) {
	l := defaultLimits()
	l.read = 50 * time.Millisecond
	if status, body := finish(start(t, stored(t, line(10)), l).begin(100, "{"), ""); status != http.StatusRequestTimeout {
		t.Errorf("a body that stops gives %d %s", status, body)
	}
	l = defaultLimits()
	l.readHeader = 50 * time.Millisecond
	conn := must(net.Dial("tcp", start(t, stored(t, line(10)), l).address))
	must(0, conn.SetDeadline(time.Now().Add(l.read/2)))
	if _, err := io.ReadAll(conn); errors.Join(err, conn.Close()) != nil {
		t.Errorf("a silent connection is not closed: %v", err)
	}
}

// endless returns a server and a request that would keep it at work for minutes.
func endless(t *testing.T, l limits) (*running, *http.Request) {
	r := start(t, table.Live(line(1_000_000), table.Options{Jobs: 1}), l)
	var sources []string
	for x := 0; x < 1_000_000; x += 10 {
		sources = append(sources, fmt.Sprint(x))
	}
	return r, r.request("POST /v1/near", `{"targets": [0, 999999], "sources": [`+strings.Join(sources, ",")+`]}`)
}

func TestWorkStopsWhenItsClientGoesAway(t *testing.T) {
	r, request := endless(t, defaultLimits())
	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	left := make(chan error, 1)
	go func() {
		_, err := r.client.Do(request.WithContext(ctx))
		left <- err
	}()
	eventually(t, "the work starts", func() bool { return r.working() == 1 })
	leave()
	eventually(t, "the work stops", func() bool { return r.working() == 0 })
	if err := <-left; !errors.Is(err, context.Canceled) {
		t.Errorf("the request ended by itself, with error %v", err)
	}
}

func TestWorkRunsOutOfTime(t *testing.T) {
	l := defaultLimits()
	l.work = 200 * time.Millisecond
	r, request := endless(t, l)
	if status, body := r.send(t, request); status != http.StatusGatewayTimeout {
		t.Errorf("got %d %.80s", status, body)
	}
}

func TestAnIdleServerDoesNotCallALateRequestBusy(t *testing.T) {
	l := defaultLimits()
	l.work = time.Nanosecond
	r := start(t, table.Live(line(100_000), table.Options{Jobs: 1}), l)
	late := exchange{"POST /v1/near", `{"sources": [0, 1, 2], "targets": [99999]}`, 504, "no answer within"}
	for range 20 {
		r.expect(t, late)
	}
}

func TestStoppingLetsARunningRequestFinish(t *testing.T) {
	r := start(t, stored(t, line(10)), defaultLimits())
	conn := r.begun(t, len(onePair), onePair[:5])
	idle := r.begin(len(onePair), onePair)
	eventually(t, "the other is answered", func() bool { n, _ := idle.Read(make([]byte, 1)); return n == 1 })
	r.stop()
	must(io.Copy(io.Discard, idle)) // until the server, which is now stopping, closes it
	must(0, idle.Close())
	if _, body := finish(conn, onePair[5:]); body != `{"distances":[2]}` {
		t.Errorf("got %s", body)
	}
}
