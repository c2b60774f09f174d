package server

import (
	"compress/gzip"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
)

func TestLargeAnswersAreCompressedForAnotherMachine(t *testing.T) {
	l := defaultLimits()
	l.piece = 20_000
	r := start(t, stored(t, byVan()), l)
	// A client that connects from another address is taken for one on another machine.
	dialer := &net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 0, 2)}}
	probe, err := dialer.Dial("tcp", r.address)
	if err != nil {
		t.Skip("this system has only one loopback address")
	}
	must(0, probe.Close())
	near := &http.Transport{DisableCompression: true, DisableKeepAlives: true}
	far := &http.Transport{DisableCompression: true, DisableKeepAlives: true, DialContext: dialer.DialContext}

	list := "[" + strings.Repeat(`"0,0", "0,0.01", `, 30) + `"0,0.02"]`
	whole := exchange{line: "POST /v1/matrix", body: `{"sources": ` + list + `, "targets": ` + list + "}"}
	streamed := exchange{line: "GET /table/v1/car/" + strings.Repeat("0,0;0.01,0;", 100) + "0.02,0"}
	for _, c := range []struct {
		exchange
		from       *http.Transport
		accepts    string
		compressed bool
	}{
		{whole, far, "gzip, deflate, br", true},
		{streamed, far, "GZIP;q=0.5", true},
		{whole, far, "gzip;q=0, br", false},
		{streamed, far, "", false}, // as VROOM asks
		{whole, near, "gzip", false},
		{exchange{line: "GET /v1/info"}, far, "gzip", false},
	} {
		_, want := r.fetch(r.request(c.line, c.body))
		request := r.request(c.line, c.body)
		request.Header.Set("Accept-Encoding", c.accepts)
		response := must(c.from.RoundTrip(request))
		var body io.Reader = response.Body
		compressed := response.Header.Get("Content-Encoding") == "gzip"
		if compressed {
			stream := must(gzip.NewReader(body))
			stream.Multistream(false) // as browsers read it
			body = stream
		}
		if got := string(must(io.ReadAll(body))); got != want || compressed != c.compressed {
			t.Errorf("%.20s, accepting %q, gives %v and %.80s", c.line, c.accepts, response.Header, got)
		}
		if response.TransferEncoding != nil || (response.ContentLength < 0) != (c.exchange == streamed) {
			t.Errorf("%.20s has the length %d, and is %v", c.line, response.ContentLength, response.TransferEncoding)
		}
		must(0, response.Body.Close())
	}
}
