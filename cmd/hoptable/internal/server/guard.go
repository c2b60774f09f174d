package server

import (
	"crypto/subtle"
	"errors"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"strings"

	"github.com/rs/cors"
)

// authorize refuses a stranger, whatever the route and the method.
func (s *server) authorize(r *http.Request) error {
	forbidf := func(format string, args ...any) error {
		return refusef(http.StatusForbidden, causeForbidden, format, args...)
	}
	path, secret := r.URL.Path, s.secret
	if len(path) < len(secret) || subtle.ConstantTimeCompare([]byte(path[:len(secret)]), []byte(secret)) == 0 {
		return forbidf("this server is private: use the whole URL that it printed")
	}
	if s.local && !s.isOwn(r.Host) {
		return forbidf("the Host %.80q is not this machine: ask for localhost or 127.0.0.1", r.Host)
	}
	return nil
}

// isOwn reports whether a Host header names this machine. A web page that points
// its own domain at the loopback address sends that domain. The port is not
// compared, since a tunnel changes it.
func (s *server) isOwn(header string) bool {
	host := (&url.URL{Host: header}).Hostname()
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip.IsLoopback() || ip.IsUnspecified() // VROOM asks for 0.0.0.0, which reaches this machine
	}
	return strings.EqualFold(host, "localhost") || host != "" && strings.EqualFold(host, s.host)
}

// pathOf returns a request's path without the secret.
func (s *server) pathOf(r *http.Request) string {
	return strings.TrimPrefix(r.URL.Path, s.secret)
}

// allowOrigins lets web pages of some origins read what a handler answers, and answers the
// OPTIONS by which their browsers ask first.
func allowOrigins(origins []string, handler http.Handler) http.Handler {
	if len(origins) == 0 {
		return handler // package cors would take no origins for all
	}
	return cors.New(cors.Options{
		AllowedOrigins: origins,
		AllowedHeaders: []string{"*"},
		ExposedHeaders: []string{editionHeader, "Retry-After"},
		MaxAge:         600, // seconds until a browser asks again
	}).Handler(handler)
}

// ParseOrigin returns an origin as browsers send it, or "*" for all.
func ParseOrigin(text string) (string, error) {
	origin := strings.TrimSuffix(strings.ToLower(text), "/")
	form := regexp.MustCompile(`^[a-z][a-z0-9+.-]*://([a-z0-9_.-]+|\[[0-9a-f:]+\])(:[0-9]+)?$`)
	switch {
	case text == "*":
		return text, nil
	case !form.MatchString(origin):
		return "", errors.New("want SCHEME://HOST[:PORT] without a path, such as https://example.com, or * for all")
	case strings.HasPrefix(origin, "http:"):
		return strings.TrimSuffix(origin, ":80"), nil
	case strings.HasPrefix(origin, "https:"):
		return strings.TrimSuffix(origin, ":443"), nil
	}
	return origin, nil
}
