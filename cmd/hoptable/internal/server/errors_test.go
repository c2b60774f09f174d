package server

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"sync"
	"testing"

	"example.com/hoptable/internal/pipeline"
)

func TestErrorsHaveFields(t *testing.T) {
	r := start(t, stored(t, byVan()), defaultLimits())
	for _, e := range []exchange{
		{"GET /v1/nothing", "", 404, `{"cause":"unknown_route"}`},
		{"GET /v1/near", "", 405, `{"cause":"wrong_method"}`},
		{"POST /v1/near", "{", 400, `{"cause":"bad_request"}`},
		{"POST /v1/near", `{"sources": ["x"]}`, 404, `{"cause":"unknown_state","index":0,"list":"sources"}`},
		{"POST /v1/next", `{"pairs": [["0,0", "0,0"], []]}`, 400, `{"cause":"bad_request","index":1,"list":"pairs"}`},
		// A hundredth of a degree south is 1,105.74 m.
		{"GET /v1/distance?source=0,0&target=-0.01,0", "", 404, `{"cause":"far_point","metres":1105.8}`},
		{"POST /v1/distances", `{"pairs": [["0,0", "0,0"], ["0,0", "-0.01,0"]]}`, 404,
			`{"cause":"far_point","index":1,"list":"pairs","metres":1105.8}`},
	} {
		status, body := r.send(t, r.request(e.line, e.body))
		var fields map[string]any
		must(0, json.Unmarshal([]byte(body), &fields))
		if reason, ok := fields["reason"].(string); ok != (fields["list"] != nil) ||
			!strings.HasSuffix(fields["error"].(string), reason) {
			t.Errorf("%s %s has the wrong reason: %s", e.line, e.body, body)
		}
		delete(fields, "error")
		delete(fields, "reason")
		if got := string(must(json.Marshal(fields))); status != e.status || got != e.want {
			t.Errorf("%s %s gives %d %s", e.line, e.body, status, body)
		}
	}
}

// A journal is a log that can be read while it is written.
type journal struct {
	mu   sync.Mutex
	text strings.Builder
}

func (j *journal) Write(p []byte) (int, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.text.Write(p)
}

func (j *journal) has(text string) bool { return strings.Contains(j.read(), text) }

func (j *journal) read() string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.text.String()
}

func TestAPanicIsALoggedFailure(t *testing.T) {
	inHandler := func(*call) (reply, error) { panic("secret of the handler") }
	inWorker := func(_ *call, ctx context.Context, _ []byte) (reply, error) {
		work := pipeline.Shared(func(context.Context, int) (int, error) { panic("secret of the worker") })
		return reply{}, pipeline.Map(2, pipeline.Count(9), work)(ctx, func(int) error { return nil })
	}
	usual := routes
	routes = append(routes, endpoint{"POST", "/v1/handler", inHandler}, endpoint{"POST", "/v1/worker", withBody(inWorker)})
	t.Cleanup(func() { routes = usual })
	l := defaultLimits()
	l.working = 1 // so that a slot which is not given back would show
	var log journal
	r := startLogging(t, stored(t, line(10)), l, &log)
	for _, who := range []string{"handler", "worker"} {
		r.expect(t,
			exchange{"POST /v1/" + who, "{}", http.StatusInternalServerError, `"cause":"internal"`},
			exchange{"POST /v1/distances", onePair, http.StatusOK, `{"distances":[2]}`},
		)
		if !log.has("secret of the "+who) || !log.has("errors_test.go") {
			t.Errorf("the log lacks the panic of the %s, or its stack", who)
		}
	}
}
