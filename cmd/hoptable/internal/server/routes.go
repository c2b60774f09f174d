package server

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"example.com/hoptable/cmd/hoptable/internal/server/osrm"
)

// routes are all that the server answers. docs/openapi.yaml describes its own, and docs/osrm.md the others.
var routes = []endpoint{
	// The server itself.
	{"GET", "/healthz", (*call).health},
	{"GET", "/metrics", (*call).metrics},
	{"GET", "/v1/tables", (*call).tables},

	// Questions.
	{"GET", "/v1/info", onTable((*call).info)},
	{"GET", "/v1/states", onTable((*call).states)},
	{"GET", "/v1/distance", onTable((*call).distance)},
	{"POST", "/v1/distances", onTable((*call).distances)},
	{"POST", "/v1/matrix", onTable(withBody((*call).matrix))},
	{"POST", "/v1/next", onTable(withBody((*call).next))},
	{"POST", "/v1/near", onTable(withBody((*call).near))},
	{"POST", "/v1/near/page", onTable(withBody((*call).nearPage))},
	{"POST", "/v1/reach", onTable(withBody((*call).reach))},
	{"POST", "/v1/centrality", onTable(withBody((*call).centrality))},
	{"POST", "/v1/snap", onTable(withBody((*call).snap))},
	{"POST", "/v1/isochrones", onTable(withBody((*call).isochrones))},

	// The command's rules for lists of points, which need no table.
	{"POST", "/v1/points", (*call).points},
	{"POST", "/v1/columns", withBody((*call).columns)},

	// The page, and what it asks.
	{"GET", "/{$}", (*call).page},
	{"GET", "/page/{file}", (*call).page},
	{"GET", "/v1/stored", onTable((*call).stored)},
	{"GET", "/v1/explain", onTable((*call).explainRoute)},
	{"GET", "/v1/cells", onTable((*call).cells)},
	{"GET", "/v1/road", onTable((*call).road)},
	{"GET", "/v1/roads", onTable((*call).roads)},
	{"GET", "/v1/spread", onTable((*call).spread)},
	{"POST", "/v1/export", onTable(withBody((*call).export))},

	// OSRM's services, which choose their table by the PROFILE word.
	{"GET, POST", "/table/", (*call).osrm},
	{"GET, POST", "/route/", (*call).osrm},
	{"GET, POST", "/nearest/", (*call).osrm},
}

// An endpoint is one route: a path, and what answers it.
type endpoint struct {
	methods string // as the header Allow lists them, but for HEAD, which goes with GET
	path    string // a pattern of [http.ServeMux], without the secret
	handle  handler
}

// name returns the path as messages, the metrics and the log show it.
func (e endpoint) name() string { return strings.TrimSuffix(e.path, "{$}") }

// A handler makes the reply to a request.
type handler func(*call) (reply, error)

// newRouter puts the secret into the patterns, so that the router's own redirects keep it. The
// patterns have no method, since the router would refuse a wrong one in plain text.
func (s *server) newRouter() *http.ServeMux {
	router := http.NewServeMux()
	for _, r := range routes {
		router.Handle(s.secret+r.path, s.respond(r.name(), byMethod(r)))
	}
	router.Handle("/", s.respond(other, (*call).unrouted))
	return router
}

// byMethod refuses the methods that a route does not take.
func byMethod(r endpoint) handler {
	allowed := strings.Replace(r.methods, "GET", "GET, HEAD", 1)
	methods := strings.Split(allowed, ", ")
	return func(c *call) (reply, error) {
		if !slices.Contains(methods, c.request.Method) {
			c.response.Header().Set("Allow", allowed)
			return reply{}, refusef(http.StatusMethodNotAllowed, causeWrongMethod, "%s takes %s", r.name(), allowed)
		}
		return r.handle(c)
	}
}

// unrouted refuses a path that is no route's. If it may be meant for OSRM, the refusal has OSRM's form.
func (c *call) unrouted() (reply, error) {
	path := c.pathOf(c.request)
	hasRoads := slices.ContainsFunc(c.currentEditions(), func(e *edition) bool { return e.hasRoads })
	hasOSRMsParts := strings.Count(path, "/") >= 3 // as in /SERVICE/v1/PROFILE
	if osrm.IsService(path) || hasRoads && hasOSRMsParts && !strings.HasPrefix(path, "/v1/") {
		return c.osrm()
	}
	var paths []string
	for _, r := range routes {
		if strings.HasPrefix(r.path, "/v1/") {
			paths = append(paths, r.path)
		}
	}
	const format = "no such route: there are %s"
	return reply{}, refusef(http.StatusNotFound, causeUnknownRoute, format, strings.Join(paths, ", "))
}

// A question answers a request that has a body. It has been admitted to decode that.
type question func(c *call, ctx context.Context, body []byte) (reply, error)

// withBody reads the body of a question. The work ends if the client goes away.
func withBody(ask question) handler {
	return func(c *call) (reply, error) {
		body, err := c.readBody()
		if err != nil {
			return reply{}, err
		}
		ctx, cancel := context.WithTimeout(c.request.Context(), c.limits.work)
		defer cancel()
		if err := c.admitToDecode(ctx, len(body), itemsIn(body)); err != nil {
			return reply{}, err
		}
		return ask(c, ctx, body)
	}
}
