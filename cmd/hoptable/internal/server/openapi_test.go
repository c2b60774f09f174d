package server

import (
	"encoding/json"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"

	"example.com/hoptable/bfs"
)

var description = sync.OnceValue(func() *openapi3.T {
	openapi3filter.RegisterBodyDecoder(npyType, openapi3filter.FileBodyDecoder)
	return must(openapi3.NewLoader().LoadFromFile("../../../../docs/openapi.yaml"))
})

// checkExchange requires that the OpenAPI file allows a response, and the request
// too if the server answered it.
func checkExchange(t *testing.T, request *http.Request, response *http.Response, body []byte) {
	t.Helper()
	answered := response.StatusCode == http.StatusOK
	item := description().Paths.Value(request.URL.Path)
	if item == nil || item.GetOperation(request.Method) == nil {
		if answered {
			t.Errorf("%s %s is answered but not described", request.Method, request.URL.Path)
		}
		return
	}
	in := &openapi3filter.RequestValidationInput{
		Request: request.Clone(t.Context()),
		Route:   &routers.Route{Spec: description(), PathItem: item, Operation: item.GetOperation(request.Method)},
	}
	if answered {
		in.Request.Body = must(request.GetBody())
		in.Request.Header.Set("Content-Type", jsonType)
		if err := openapi3filter.ValidateRequest(t.Context(), in); err != nil {
			t.Errorf("%s: %v", request.URL, err)
		}
	}
	out := &openapi3filter.ResponseValidationInput{
		RequestValidationInput: in, Status: response.StatusCode, Header: response.Header,
		Options: &openapi3filter.Options{IncludeResponseStatus: true},
	}
	if err := openapi3filter.ValidateResponse(t.Context(), out.SetBodyBytes(body)); err != nil {
		t.Errorf("%s: %v", request.URL, err)
	}
}

func TestEveryDescribedOperationAnswersItsExample(t *testing.T) {
	if err := description().Validate(t.Context()); err != nil {
		t.Fatal(err)
	}
	cells, _, err := bfs.FromGraph(bfs.Graph{Nodes: bfs.Cells(2, 1, []bool{true, true}), Edges: []bfs.Edge{{To: 1}}})
	byTag := map[string]*running{
		"":          start(t, stored(t, must(bfs.NewRange(0, 20, "x-1, x+1, 2*x"))), defaultLimits()),
		"roads":     start(t, stored(t, byVan()), defaultLimits()),
		"game maps": start(t, stored(t, must(cells, err)), defaultLimits()),
	}
	for path, item := range description().Paths.Map() {
		for method, operation := range item.Operations() {
			r := byTag[strings.Join(operation.Tags, "")]
			var body []byte
			if operation.RequestBody != nil {
				body = must(json.Marshal(operation.RequestBody.Value.Content[jsonType].Example))
			}
			request := r.request(method+" "+path, string(body))
			for _, p := range operation.Parameters {
				if example, ok := p.Value.Example.(string); ok {
					request.URL.RawQuery += p.Value.Name + "=" + example + "&"
				}
			}
			if status, answer := r.send(t, request); status != http.StatusOK {
				t.Errorf("%s %s gives %d %s", method, path, status, answer)
			}
		}
	}
}

func TestEveryRouteIsDescribed(t *testing.T) {
	for _, route := range routes {
		if !strings.HasPrefix(route.path, "/v1/") {
			continue // OSRM's have their own specification, and the page's are for the page
		}
		if item := description().Paths.Value(route.path); item == nil || item.GetOperation(route.methods) == nil {
			t.Errorf("%s %s is not described", route.methods, route.path)
		}
	}
}
