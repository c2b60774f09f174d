package server

import (
	"net/http"
	"strings"
	"testing"
)

func TestOnlyListedOriginsMayRead(t *testing.T) {
	const friend, stranger = "http://localhost:3000", "https://other.test"
	roads := stored(t, byVan())
	for _, c := range []struct {
		allowed      []string
		origin, want string
	}{
		{nil, friend, ""},
		{[]string{friend}, friend, friend},
		{[]string{friend}, stranger, ""},
		{[]string{friend}, "null", ""},
		{[]string{friend, stranger}, stranger, stranger},
		{[]string{"*"}, stranger, "*"},
	} {
		r := listen(t, serverOf(Options{Origins: c.allowed}, defaultLimits(), newEdition("van", roads)))
		for _, line := range []string{"GET /route/v1/car/0,0;0.01,0", "GET /v1/nothing", "OPTIONS /v1/matrix"} {
			request := r.request(line, "")
			request.Header.Set("Origin", c.origin)
			if request.Method == http.MethodOptions {
				request.Header.Set("Access-Control-Request-Method", "POST")
				request.Header.Set("Access-Control-Request-Headers", "content-type")
			}
			response, _ := r.fetch(request)
			if got := response.Header.Get("Access-Control-Allow-Origin"); got != c.want {
				t.Errorf("with %v, %s from %s may be read by %q", c.allowed, line, c.origin, got)
			}
			mayPost := response.StatusCode == http.StatusNoContent &&
				response.Header.Get("Access-Control-Allow-Headers") == "content-type"
			if request.Method == http.MethodOptions && mayPost != (c.want != "") {
				t.Errorf("with %v, OPTIONS from %s gives %d %v", c.allowed, c.origin, response.StatusCode, response.Header)
			}
		}
	}
}

func TestOriginsAreReadAsBrowsersSendThem(t *testing.T) {
	for text, want := range map[string]string{
		"https://Example.com/": "https://example.com", "https://example.com:443": "https://example.com",
		"http://example.com:80": "http://example.com", "http://[::1]:8080": "http://[::1]:8080", "*": "*",
		"example.com": "", "localhost:3000": "", "https://example.com/map": "", "https://*.example.com": "",
		"https://a.test,https://b.test": "", "null": "", "": "",
	} {
		if got, err := ParseOrigin(text); got != want || (err != nil) != (want == "") {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
}

func TestTheGuardsComeBeforeEveryRoute(t *testing.T) {
	opts := Options{Secret: "/SECRET", Origins: []string{"*"}}
	r := listen(t, serverOf(opts, defaultLimits(), newEdition("van", stored(t, byVan()))))
	for _, route := range routes {
		for _, method := range []string{"GET", "POST", "OPTIONS"} {
			for prefix, host := range map[string]string{"": "localhost", "/SECRET": "other.test", "/SECREX": "localhost"} {
				request := r.request(method+" "+prefix+route.path, "")
				request.Host = host // only the header: the request still goes to our port
				request.Header.Set("Origin", "https://other.test")
				request.Header.Set("Access-Control-Request-Method", "POST")
				response, body := r.fetch(request)
				if response.StatusCode != http.StatusForbidden || response.Header.Get("Access-Control-Allow-Origin") != "" ||
					strings.Contains(body, "SECRET") {
					t.Errorf("%s %s on %s gives %d %v", method, request.URL.Path, host, response.StatusCode, response.Header)
				}
			}
		}
	}
	// The router's redirect to a clean path keeps the secret.
	for _, path := range []string{"/SECRET/healthz", "/SECRET/metrics", "/SECRET//v1/info"} {
		if response, body := r.fetch(r.request("GET "+path, "")); response.StatusCode != http.StatusOK {
			t.Errorf("%s gives %d %s", path, response.StatusCode, body)
		}
	}
}
