// Package page holds the page on which users look at a table, as docs/page.md describes. Its
// files are served as they are written. They start at index.html and main.js, and ask only the
// server's public routes.
package page

import (
	"embed"
	"net/http"
	"path"
	"strings"
)

//go:embed files/*.html files/*.css files/*.js files/*.svg
var files embed.FS

// Index is the name of the page itself. It expects the other files under page/ beside it.
const Index = "index.html"

// File returns the content of a file and its type, or false if there is no such file.
func File(name string) (content []byte, contentType string, ok bool) {
	content, err := files.ReadFile("files/" + name)
	return content, typeOf(name), err == nil
}

// typeOf does not ask the system, whose list may call a script plain text.
func typeOf(name string) string {
	switch path.Ext(name) {
	case ".js":
		return "text/javascript; charset=utf-8"
	case ".css":
		return "text/css; charset=utf-8"
	case ".svg":
		return "image/svg+xml"
	}
	return "text/html; charset=utf-8"
}

// policy lets the page reach no other host, run no code but its own files, and parse no text as HTML.
var policy = []string{
	"default-src 'none'", "script-src 'self'", "style-src 'self'", "img-src 'self'", "connect-src 'self'",
	"base-uri 'none'", "form-action 'none'", "frame-ancestors 'none'",
	"require-trusted-types-for 'script'", "trusted-types 'none'",
}

// Guard sets the headers with which every file is sent.
func Guard(header http.Header) {
	header.Set("Content-Security-Policy", strings.Join(policy, "; "))
	header.Set("Referrer-Policy", "no-referrer") // the address may hold a secret
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-cache") // a newer program may be at the same address tomorrow
}
