package server

import (
	"cmp"
	"net/http"

	"example.com/hoptable/cmd/hoptable/internal/server/page"
)

// page answers GET / and GET /page/FILE.
func (c *call) page() (reply, error) {
	name := cmp.Or(c.request.PathValue("file"), page.Index)
	content, contentType, ok := page.File(name)
	if !ok {
		return reply{}, refusef(http.StatusNotFound, causeUnknownRoute, "the page has no file %.80q", name)
	}
	page.Guard(c.response.Header())
	return reply{contentType, [][]byte{content}}, nil
}
