package server

import (
	"context"
	"net/http"
	"strings"

	"example.com/hoptable/cmd/hoptable/internal/server/osrm"
)

// A question answers a request that has a body. It has been admitted to decode that.
type question func(c *call, ctx context.Context, body []byte) (reply, error)

// The server's own routes, by their method.
var (
	gets = map[string]func(*call) (reply, error){
		"/v1/distance": (*call).distance,
		"/v1/info":     (*call).info,
		"/v1/states":   (*call).states,
	}
	posts = map[string]question{
		"/v1/centrality": (*call).centrality,
		"/v1/distances":  (*call).distances,
		"/v1/matrix":     (*call).matrix,
		"/v1/near":       (*call).near,
		"/v1/next":       (*call).next,
		"/v1/reach":      (*call).reach,
		"/v1/snap":       (*call).snap,
	}
)

var errNoRoute = refusef(http.StatusNotFound, causeUnknownRoute,
	"no such route: there are /v1/distance, distances, matrix, near, next, reach, centrality, snap, states and info")

// route hands the request to what answers its path.
func (c *call) route(w http.ResponseWriter, path string) (reply, error) {
	get, post, method := gets[path], posts[path], c.request.Method
	var allowed string
	switch {
	case get != nil && (method == http.MethodGet || method == http.MethodHead):
		return get(c)
	case get != nil:
		allowed = "GET, HEAD"
	case post != nil && method == http.MethodPost:
		return c.ask(post)
	case post != nil:
		allowed = http.MethodPost
	case osrm.IsService(path), c.hasRoads && !strings.HasPrefix(path, "/v1/"):
		return c.osrm(w, path)
	default:
		return reply{}, errNoRoute
	}
	w.Header().Set("Allow", allowed)
	return reply{}, refusef(http.StatusMethodNotAllowed, causeWrongMethod, "%s takes %s", path, allowed)
}

// ask reads the body of a question. The work ends if the client goes away.
func (c *call) ask(q question) (reply, error) {
	body, err := c.readBody()
	if err != nil {
		return reply{}, err
	}
	ctx, cancel := context.WithTimeout(c.request.Context(), c.limits.work)
	defer cancel()
	if err := c.admitToDecode(ctx, len(body), itemsIn(body)); err != nil {
		return reply{}, err
	}
	return q(c, ctx, body)
}
