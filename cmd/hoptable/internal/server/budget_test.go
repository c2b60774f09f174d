package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"runtime/debug"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func TestLargeClaimsLeaveRoomForSmallOnes(t *testing.T) {
	b := &budget{total: 8000, largest: 9000}
	for _, step := range []struct {
		bytes int64
		want  error
	}{
		{7001, errNoRoom}, {4000, nil}, {3001, errBusy}, {3000, nil}, // which leaves an eighth
		{112, errBusy}, {111, nil}, {99, errBusy}, {10, nil},
	} {
		c := claim{budget: b}
		if err := c.resize(step.bytes); !errors.Is(err, step.want) {
			t.Errorf("a claim of %d beside %d gives %v", step.bytes, b.held, err)
		}
	}
	c := claim{budget: b}
	if err := c.await(t.Context(), 9001); !errors.Is(err, errNoRoom) {
		t.Errorf("a claim of more than the machine has gives %v", err)
	}
}

// Inside synctest, claims that wait for each other for ever fail the test.
func TestClaimsNeverWaitForEachOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := &budget{total: 8000, largest: 9000}
		var wg sync.WaitGroup
		for client := range 40 {
			wg.Go(func() {
				random := rand.New(rand.NewPCG(1, uint64(client)))
				for range 50 {
					c := claim{budget: b}
					if c.resize(random.Int64N(500)) == nil && c.await(t.Context(), random.Int64N(9000)) == nil {
						b.mu.Lock()
						if b.held > b.total {
							t.Errorf("%d bytes are held", b.held)
						}
						b.mu.Unlock()
					}
					time.Sleep(time.Duration(random.IntN(9)))
					c.shrink(0)
				}
			})
		}
		wg.Wait()
		if b.held != 0 || b.waiting != 0 {
			t.Errorf("%d bytes are left held, and %d waiting", b.held, b.waiting)
		}
	})
}

func TestAClaimStopsWaitingWithItsContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		c := claim{budget: &budget{total: 8000, largest: 9000, held: 7000}}
		if err := c.await(ctx, 500); !errors.Is(err, errBusy) || ctx.Err() == nil {
			t.Errorf("got %v", err)
		}
	})
}

func TestTheBudgetFollowsTheMemoryThatIsThere(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(300 << 20))
	l := defaultLimits()
	l.fit(1<<20, false)
	if l.memory > 100<<20 || l.memory/2+2*l.largest > 300<<20 || l.largest < l.memory/2 {
		t.Errorf("the budget is %d, and the largest request %d", l.memory, l.largest)
	}
}

// zeros is a JSON list of n.
func zeros(n int) string { return "[" + strings.Repeat("0,", n-1) + "0]" }

var smallRequests = []exchange{
	{"GET /v1/distance?source=0,0&target=0,0", "", 200, `{"source":"0,0","target":"0,0","seconds":0,"metres":0}`},
	{"POST /v1/next", `{"pairs": [["0,0", "0,0"]]}`, 200, `{"next":["0,0"]}`},
}

func TestARequestWaitsForMemoryBeforeItWorks(t *testing.T) {
	l := defaultLimits()
	r := start(t, stored(t, line(10)), l)
	others := claim{budget: &r.budget}
	must(0, others.resize(l.memory*7/8))
	body := `{"pairs": [` + strings.Repeat("[1,3],", 9999) + `[1,3]]}`
	conn := r.begin(len(body), body)
	eventually(t, "the request waits", func() bool { return r.waiting() > 0 })
	if r.working() != 0 {
		t.Error("it waits with a slot")
	}
	r.expect(t, exchange{"POST /v1/distances", onePair, 200, `{"distances":[2]}`})
	others.shrink(0)
	if _, got := finish(conn, ""); got != `{"distances":[`+strings.Repeat("2,", 9999)+`2]}` {
		t.Errorf("the request that waited gives %.80s", got)
	}
}

func TestWorkInFlightIsBounded(t *testing.T) {
	l := defaultLimits()
	l.working, l.work = 1, 300*time.Millisecond
	r := start(t, stored(t, line(10)), l)
	large := exchange{"POST /v1/matrix", `{"sources": ` + zeros(500) + `, "targets": ` + zeros(500) + `}`, 503, "busy"}
	r.smallSlots <- struct{}{}
	r.expect(t,
		exchange{"POST /v1/distances", onePair, 503, "busy"},
		exchange{"GET /v1/distance?source=1&target=3", "", 200, `{"source":1,"target":3,"distance":2}`},
	)
	r.largeSlots <- <-r.smallSlots
	r.expect(t, large)
	<-r.largeSlots
}

func TestSmallRequestsDoNotQueueBehindLargeOnes(t *testing.T) {
	l := defaultLimits()
	l.working = 1
	r := start(t, stored(t, byVan()), l)
	r.largeSlots <- struct{}{}
	r.expect(t, smallRequests...)
	r.answers(t, "/nearest/v1/car/@a", `"waypoints":[`+atA+`],`)
	<-r.largeSlots
}

func TestAnAnswerThatOutgrowsTheBudgetIsRefused(t *testing.T) {
	l := defaultLimits()
	l.memory = 8 << 20
	start(t, stored(t, line(1000)), l).expect(t,
		exchange{"POST /v1/near", `{"within": 999, "sources": ` + zeros(300) + `}`, 413, "too little memory"},
		exchange{"POST /v1/distances", onePair, 200, `{"distances":[2]}`},
	)
}

// TestClientsThatDawdle lets each kind ask for many times the budget, and then neither send nor
// read. What is really in memory must stay within the budget, and small requests must be answered.
func TestClientsThatDawdle(t *testing.T) {
	const clients, version = 100, " HTTP/1.1\r\nHost: localhost\r\n"
	post := func(path, body string, missing int) string {
		return fmt.Sprintf("POST %s%sContent-Length: %d\r\n\r\n%s", path, version, len(body)+missing, body)
	}
	var lines strings.Builder
	for i := range 10_000 {
		fmt.Fprintf(&lines, "%x:\r\n", i)
	}
	list := "[" + strings.Repeat(`"0,0.015","0.01,0.03",`, 500) + `"0,0"]`
	for kind, request := range map[string]string{
		"half a URL":    "GET /table/v1/car/" + strings.Repeat("0", 1_000_000),
		"half a header": "GET /v1/info" + version + lines.String(),
		"half a body":   post("/v1/matrix", strings.Repeat(" ", 1<<20), 1),
		"table":         street(5000) + version + "\r\n",
		"matrix":        post("/v1/matrix", `{"sources": `+list+`, "targets": `+list+`}`, 0),
	} {
		t.Run(kind, func(t *testing.T) {
			l := defaultLimits()
			l.memory = 32 << 20
			r := start(t, stored(t, byVan()), l)
			before, text := liveBytes(), []byte(request)
			for range clients {
				conn := must(net.Dial("tcp", r.address))
				defer func() { must(0, conn.Close()) }()
				_, _ = conn.Write(text) // a client that is refused may be cut off
			}
			eventually(t, "the budget is in use", func() bool { return r.held() > l.memory/4 })
			eventually(t, "the work pauses", func() bool { return r.working() == 0 })
			r.expect(t, smallRequests...)
			if used := int64(liveBytes() - before); used > l.memory {
				t.Errorf("%d bytes are in memory, and %d are claimed", used, r.held())
			}
		})
	}
}

func TestAHeaderWithoutRoomIsAnswered(t *testing.T) {
	l := defaultLimits()
	l.memory = 1 << 20
	r := start(t, stored(t, byVan()), l)
	response := must(r.client.Do(r.request("GET /table/v1/car/"+strings.Repeat("0", 900_000), "")))
	body := string(must(io.ReadAll(response.Body)))
	must(0, response.Body.Close())
	inBothForms := strings.Contains(body, `"cause":"busy"`) && strings.Contains(body, `"code":"ServiceUnavailable"`)
	saysWhen := response.Header.Get("Retry-After") != ""
	if response.StatusCode != http.StatusServiceUnavailable || !saysWhen || !inBothForms {
		t.Errorf("got %s %s", response.Status, body)
	}
	r.expect(t, smallRequests...)
}

func TestAConnectionThatIsKeptGivesBackEachRequest(t *testing.T) {
	r := start(t, stored(t, byVan()), defaultLimits())
	r.expect(t, smallRequests...)
	eventually(t, "only the connection is claimed", func() bool { return r.held() == connBytes })
}
