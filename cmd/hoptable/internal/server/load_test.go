package server

import (
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"
)

// TestLoad runs rounds of 64 clients, a few of which misbehave in each way. Every
// answer must be right, and the later rounds must leave no more in memory.
func TestLoad(t *testing.T) {
	const states, clients = 1000, 64
	rounds, requests := 5, 30
	if testing.Short() {
		rounds, requests = 3, 10
	}
	r := start(t, stored(t, line(states)), defaultLimits())
	r.client.Timeout = time.Minute
	var settled uint64
	for round := range rounds {
		var wg sync.WaitGroup
		for client := range clients {
			wg.Go(func() {
				random := rand.New(rand.NewPCG(uint64(round), uint64(client)))
				for i := 0; i < requests && !t.Failed(); i++ {
					if got, want := r.loadOnce(client%16, random.IntN(states), random.IntN(states)); !strings.HasPrefix(got, want) {
						t.Errorf("client %d got %.200s, want %.200s", client, got, want)
					}
				}
			})
		}
		wg.Wait()
		r.client.CloseIdleConnections()
		eventually(t, "nothing is held", func() bool { return r.held() == 0 })
		if round == 0 {
			settled = liveBytes()
		}
	}
	// The padded bodies of one round alone are several times this allowance.
	eventually(t, "memory settles", func() bool { return liveBytes() < settled+2<<20 })
}

// loadOnce sends one request of some kind about states a and b. It returns the
// status with the answer, and how they must start.
func (r *running) loadOnce(kind, a, b int) (got, want string) {
	join := func(status int, body string) string { return fmt.Sprint(status, " ", body) }
	send := func(line, body string) string {
		response, err := r.client.Do(r.request(line, body))
		if err != nil {
			return err.Error()
		}
		text := must(io.ReadAll(response.Body))
		must(0, response.Body.Close())
		return join(response.StatusCode, string(text))
	}
	d, pair := max(a-b, b-a), fmt.Sprintf(`{"pairs": [[%d, %d]]}`, a, b)
	answer := fmt.Sprintf(`200 {"distances":[%d]}`, d)
	switch kind {
	case 0: // slow
		conn := r.begin(len(pair), pair[:5])
		time.Sleep(5 * time.Millisecond)
		return join(finish(conn, pair[5:])), answer
	case 1: // oversized
		return join(finish(r.begin(r.limits.body+1, pair), "")), `413 {"error"`
	case 2: // malformed
		return send("POST /v1/distances", pair[:a%len(pair)]), `400 {"error"`
	case 3, 4, 5:
		return send("POST /v1/distances", pair+strings.Repeat(" ", 64<<10)), answer
	case 6, 7:
		return send("POST /v1/matrix", fmt.Sprintf(`{"sources": [%d, %d], "targets": [%[2]d, 0]}`, a, b)),
			fmt.Sprintf(`200 {"distances":[[%d,%d],[0,%d]]}`, d, a, b)
	case 8:
		return send("POST /v1/near", fmt.Sprintf(`{"sources": [%d], "targets": [%d]}`, a, b)),
			fmt.Sprintf(`200 {"near":[{"source":%d,"target":%d,"distance":%d}]}`, a, b, d)
	default:
		return send(fmt.Sprintf("GET /v1/distance?source=%d&target=%d", a, b), ""),
			fmt.Sprintf(`200 {"source":%d,"target":%d,"distance":%d}`, a, b, d)
	}
}

func liveBytes() uint64 {
	var m runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&m)
	return m.HeapAlloc
}

// BenchmarkDistance is what the server adds to net/http's cost of one request.
func BenchmarkDistance(b *testing.B) {
	s := newServer(stored(b, line(1000)), defaultLimits(), log.Default())
	s.local = true
	w, request := httptest.NewRecorder(), s.direct("http://127.0.0.1:8080/v1/distance?source=5&target=917")
	b.ReportAllocs()
	for b.Loop() {
		w.Body.Reset()
		s.ServeHTTP(w, request)
		trackState(connOf(request), http.StateIdle)
	}
	if !strings.Contains(w.Body.String(), `"distance":912`) {
		b.Errorf("got %s", w.Body)
	}
}
