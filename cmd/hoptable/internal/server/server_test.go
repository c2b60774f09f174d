package server

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"io"
	"log"
	"log/slog"
	"math"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"example.com/hoptable/bfs"
	"example.com/hoptable/table"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// build returns the path of a table of a space.
func build(t testing.TB, space *bfs.Space, opts table.BuildOptions) string {
	path := filepath.Join(t.TempDir(), "secret.hop")
	must(table.Build(t.Context(), path, space, opts))
	return path
}

func open(t testing.TB, path string, opts table.Options) *table.Table {
	opened := must(table.Open(path, opts))
	t.Cleanup(func() { must(0, opened.Close()) })
	return opened
}

func stored(t testing.TB, space *bfs.Space) *table.Table {
	return open(t, build(t, space, table.BuildOptions{}), table.Options{})
}

// towns is one-way, with costs: 310 → 7157 → Malmö & "Lund", and an island.
func towns() *bfs.Space {
	space, _, err := bfs.FromGraph(bfs.Graph{
		Nodes:    bfs.Named([]string{"310", "7157", `Malmö & "Lund"`, "island"}),
		Edges:    []bfs.Edge{{From: 0, To: 1}, {From: 1, To: 2}, {From: 0, To: 2}},
		Costs:    []float64{0.1, 0.2, 12.5},
		Directed: true,
	})
	return must(space, err)
}

// A running server listens on a port of its own.
type running struct {
	*server
	address string
	client  *http.Client
	stop    context.CancelFunc
	wait    func() error // for serve to return
}

// newServer returns a server of one table, which does not listen. The log may be nil.
func newServer(of *table.Table, l limits, faults *log.Logger) *server {
	opts := Options{}
	if faults != nil {
		opts.Log = logTo(faults.Writer())
	}
	return serverOf(opts, l, newEdition("only", of))
}

// serverOf fills in the options that a server cannot do without.
func serverOf(opts Options, l limits, editions ...*edition) *server {
	opts.Log = cmp.Or(opts.Log, logTo(io.Discard))
	opts.Table.Pool = cmp.Or(opts.Table.Pool, table.NewCachePool(1))
	return opts.newServer(l, editions)
}

func logTo(w io.Writer) *slog.Logger { return slog.New(slog.NewTextHandler(w, nil)) }

func start(t *testing.T, of *table.Table, l limits) *running {
	return startLogging(t, of, l, t.Output())
}

func startLogging(t *testing.T, of *table.Table, l limits, faults io.Writer) *running {
	return listen(t, newServer(of, l, log.New(faults, "", 0)))
}

func listen(t *testing.T, s *server) *running {
	listener := must(net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)}))
	ctx, stop := context.WithCancel(t.Context())
	done := make(chan error, 1)
	r := &running{
		server: s, address: listener.Addr().String(),
		client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64}},
		stop:   stop, wait: sync.OnceValue(func() error { return <-done }),
	}
	go func() { done <- r.serve(ctx, listener) }()
	t.Cleanup(func() {
		r.client.CloseIdleConnections()
		if err := r.wait(); err != nil || r.working() != 0 {
			t.Errorf("the server ends with error %v, and %d requests at work", err, r.working())
		}
		eventually(t, "all memory is given back", func() bool { return r.held() == 0 })
	})
	return r
}

func (s *server) working() int { return len(s.smallSlots) + len(s.largeSlots) }

func (s *server) held() int64 { return s.budget.inUse() }

func (s *server) waiting() int64 {
	s.budget.mu.Lock()
	defer s.budget.mu.Unlock()
	return s.budget.waiting
}

// direct makes a request that can be handed to the server without a network.
func (s *server) direct(url string) *http.Request {
	ctx := withConn(context.Background(), &conn{claim: claim{budget: &s.budget}})
	return httptest.NewRequestWithContext(ctx, http.MethodGet, url, nil)
}

// request makes a request from a line such as "GET /v1/info".
func (r *running) request(line, body string) *http.Request {
	method, path, _ := strings.Cut(line, " ")
	return must(http.NewRequest(method, "http://"+r.address+path, strings.NewReader(body)))
}

// send returns the answer to a request, once it has held both against the OpenAPI file.
func (r *running) send(t *testing.T, request *http.Request) (status int, body string) {
	t.Helper()
	response, text := r.fetch(request)
	checkExchange(t, request, response, []byte(text))
	return response.StatusCode, strings.TrimSuffix(text, "\n")
}

// fetch returns a response, whose body it has read and closed.
func (r *running) fetch(request *http.Request) (_ *http.Response, body string) {
	response := must(r.client.Do(request))
	text := must(io.ReadAll(response.Body))
	must(0, response.Body.Close())
	return response, string(text)
}

// An exchange wants its answer exactly if the status is 200, and else as part of the error.
type exchange struct {
	line, body string
	status     int
	want       string
}

func (r *running) expect(t *testing.T, exchanges ...exchange) {
	t.Helper()
	for _, e := range exchanges {
		status, got := r.send(t, r.request(e.line, e.body))
		if status != e.status || !strings.Contains(got, e.want) || status == http.StatusOK && got != e.want || strings.Contains(got, "secret") {
			t.Errorf("%s %.80s\ngives %d %s\nwant  %d %s", e.line, e.body, status, got, e.status, e.want)
		}
	}
}

func TestTheManualsExamples(t *testing.T) {
	rows := regexp.MustCompile("(?m)^\\| `(.*?)` \\| (?:`(.*?)` )?\\| `(.*?)` \\|$").
		FindAllStringSubmatch(string(must(os.ReadFile("../../../../docs/server.md"))), -1)
	if len(rows) < 6 {
		t.Fatalf("found %d examples", len(rows))
	}
	r := start(t, table.Live(bfs.Classic(), table.Options{}), defaultLimits())
	for _, row := range rows {
		r.expect(t, exchange{row[1], row[2], 200, row[3]})
	}
}

func TestNamesAndUnits(t *testing.T) {
	const malmö = `"Malmö \u0026 \"Lund\""`
	for _, of := range []*table.Table{stored(t, towns()), table.Live(towns(), table.Options{})} {
		start(t, of, defaultLimits()).expect(t,
			exchange{"GET /v1/distance?source=310&target=Malm%C3%B6+%26+%22Lund%22&path=true", "", 200,
				`{"source":"310","target":` + malmö + `,"distance":0.3,"path":["310","7157",` + malmö + `]}`},
			exchange{"GET /v1/distance?source=7157&target=310&path=true", "", 200, `{"source":"7157","target":"310","distance":null,"path":null}`},
			exchange{"POST /v1/distances", `{"pairs": [[310, 7157], ["310", ` + malmö + `], [7157, 310], ["island", "island"]]}`, 200, `{"distances":[0.1,0.3,null,0]}`},
			exchange{"POST /v1/distances", `{"pairs": [[0, 1]]}`, 404, `pairs[0]: no such state`},
			exchange{"POST /v1/distances", `{"pairs": []}`, 200, `{"distances":[]}`},
			exchange{"POST /v1/matrix", `{"sources": [7157, 310, 7157], "targets": [7157, 310]}`, 200, `{"distances":[[0,null],[0.1,0],[0,null]]}`},
			exchange{"POST /v1/matrix", `{"sources": [310], "targets": []}`, 200, `{"distances":[[]]}`},
			exchange{"POST /v1/near", `{"sources": [310], "within": 0.29}`, 200,
				`{"near":[{"source":"310","target":"310","distance":0},{"source":"310","target":"7157","distance":0.1}]}`},
			exchange{"POST /v1/near", `{"sources": [310], "targets": [` + malmö + `], "within": 0.3}`, 200, `{"near":[{"source":"310","target":` + malmö + `,"distance":0.3}]}`},
			exchange{"POST /v1/near", `{"sources": [310], "targets": []}`, 200, `{"near":[]}`},
			exchange{"POST /v1/near", `{"sources": []}`, 200, `{"near":[]}`},
			exchange{"GET /v1/states?offset=2", "", 200, `{"states":[` + malmö + `,"island"]}`},
			exchange{"GET /v1/states?offset=4", "", 200, `{"states":[]}`},
		)
	}
}

func TestStatesKeepAll64Bits(t *testing.T) {
	start(t, stored(t, must(bfs.NewRange(1<<60, 1<<60+9, "x+1"))), defaultLimits()).expect(t,
		exchange{"POST /v1/distances", `{"pairs": [[1152921504606846977, "1152921504606846980"]]}`, 200, `{"distances":[3]}`},
		exchange{"GET /v1/states?offset=9", "", 200, `{"states":[1152921504606846985]}`},
		exchange{"POST /v1/distances", `{"pairs": [[1.152921504606847e18, 1]]}`, 404, "not an integer"},
	)
}

func TestVariablesAndGoals(t *testing.T) {
	space := must(bfs.NewPuzzle([]bfs.Variable{{Name: "a", Hi: 3}, {Name: "b", Lo: -1, Hi: 1}}, "R: (a+1,b), D: (a,b-1)"))
	start(t, stored(t, space), defaultLimits()).expect(t,
		exchange{"GET /v1/distance?source=0:0&target=3:-1", "", 200, `{"source":"0:0","target":"3:-1","distance":4}`},
		exchange{"GET /v1/distance?source=0:0&target=where+a>1&path=true", "", 200, `{"source":"0:0","target":"2:0","distance":2,"path":["0:0","1:0","2:0"],"moves":["R","R"]}`},
		exchange{"GET /v1/distance?source=0:0&target=where+b==1", "", 200, `{"source":"0:0","target":null,"distance":null}`},
		exchange{"GET /v1/distance?source=0:0&target=where+c==1", "", 400, "unknown name"},
		exchange{"GET /v1/distance?source=0:0&target=3", "", 404, "colons"},
	)
}

func TestMatrixAsNPY(t *testing.T) {
	r := start(t, stored(t, towns()), defaultLimits())
	want := must(binary.Append(nil, binary.LittleEndian, []float64{0, 0.1, math.Inf(1)}))
	for accept, npy := range map[string]bool{
		npyType: true, "application/json;q=0.5, " + npyType: true, npyType + ";q=0": false, npyType + ";q=0.5, application/json": false, "*/*": false,
	} {
		request := r.request("POST /v1/matrix", `{"sources": [310], "targets": [310, 7157, "island"]}`)
		request.Header.Set("Accept", accept)
		_, got := r.send(t, request)
		if npy != (strings.HasPrefix(got, "\x93NUMPY") && strings.Contains(got, "(1, 3)") && strings.HasSuffix(got, string(want))) {
			t.Errorf("Accept: %s gives %q", accept, got)
		}
	}
}

func TestBadRequests(t *testing.T) {
	start(t, stored(t, must(bfs.NewRange(0, 20, "x+1"))), defaultLimits()).expect(t,
		exchange{"GET /v1/distance?source=5", "", 400, "both needed"},
		exchange{"GET /v1/distance?source=5&target=6&paths=true", "", 400, "unknown parameter"},
		exchange{"GET /v1/distance?source=5&target=6&source=7", "", 400, "twice"},
		exchange{"GET /v1/distance?source=5&target=6&path=please", "", 400, "true or false"},
		exchange{"GET /v1/distance?source=5&target=%zz", "", 400, "escape"},
		exchange{"GET /v1/distance?source=5&target=21", "", 404, "outside the range"},
		exchange{"GET /v1/states?offset=-1", "", 400, "offset"},
		exchange{"GET /v1/info?stats=true", "", 400, "unknown parameter"},
		exchange{"GET /nothing", "", 404, "no such route"},
		exchange{"GET /v1/matrix", "", 405, "takes POST"},
		exchange{"DELETE /v1/info", "", 405, "takes GET"},
		exchange{"POST /v1/distances", "", 400, "empty"},
		exchange{"POST /v1/distances", `{"pairs": [[5, 6]`, 400, "unexpected EOF"},
		exchange{"POST /v1/distances", `{"pairs": []} {"pairs": []}`, 400, "text follows"},
		exchange{"POST /v1/distances", `[[5, 6]]`, 400, "unexpected array"},
		exchange{"POST /v1/distances", `{}`, 400, "pairs is missing"},
		exchange{"POST /v1/distances", `{"pairs": [5, 6]}`, 400, "unexpected number"},
		exchange{"POST /v1/distances", `{"pairs": [[5, 6], [5, 6, 7]]}`, 400, "pairs[1]: a pair has 2 states, not 3"},
		exchange{"POST /v1/distances", `{"pairs": [[5, null]]}`, 400, "pairs[0]: a state is a string or a number, not null"},
		exchange{"POST /v1/matrix", `{"sources": [5]}`, 400, "targets is missing"},
		exchange{"POST /v1/matrix", `{"sources": [5], "targets": [6, 5.5]}`, 404, "targets[1]"},
		exchange{"POST /v1/near", `{"sources": [5], "radius": 1}`, 400, "radius"},
		exchange{"POST /v1/near", `{"sources": [5], "within": -1}`, 400, "within"},
		exchange{"POST /v1/near", `{"sources": [5], "nearest": 0}`, 400, "nearest"},
		exchange{"POST /v1/near", `{"sources": [5], "nearest": 1.5}`, 400, "nearest"},
	)
}

func TestOnlyThisMachineIsAHost(t *testing.T) {
	r := start(t, stored(t, towns()), defaultLimits())
	for want, hosts := range map[int][]string{
		200: {"localhost", "LOCALHOST:9", "127.0.0.1:9", "[::1]:9", "0.0.0.0"},
		403: {"other.test", "localhost.other.test:9", "127.0.0.1.other.test", "0.0.0.0.other.test", "192.0.2.1"},
	} {
		for _, host := range hosts {
			request := r.request("GET /v1/info", "")
			request.Host = host // only the header: the request still goes to our port
			if status, body := r.send(t, request); status != want {
				t.Errorf("Host %s gives %d %s", host, status, body)
			}
		}
	}
}

func TestTheTablesErrorsDoNotNameItsFile(t *testing.T) {
	path := build(t, must(bfs.NewRange(0, 3000, "x-1, 2*x")), table.BuildOptions{Sources: []bfs.State{5}})
	start(t, open(t, path, table.Options{NoFallback: true}), defaultLimits()).expect(t,
		exchange{"GET /v1/distance?source=6&target=5", "", 422, "does not store"})

	// Damage the last byte that Open does not read, which is a page's.
	whole := must(os.ReadFile(path))
	for i := range slices.Backward(whole) {
		data := bytes.Clone(whole)
		data[i] ^= 1
		if _, err := table.Load(data, table.Options{}); err == nil {
			damaged := filepath.Join(t.TempDir(), "secret.hop")
			must(0, os.WriteFile(damaged, data, 0o666))
			start(t, open(t, damaged, table.Options{}), defaultLimits()).expect(t,
				exchange{"GET /v1/distance?source=5&target=3000&path=true", "", 500, "damaged"})
			return
		}
	}
	t.Error("found no page to damage")
}
