package server

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strconv"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/table"
)

// distance answers GET /v1/distance.
func (e *edition) distance(r *http.Request) (reply, error) {
	var values [3]string
	if err := parameters(r.URL.RawQuery, []string{"source", "target", "path"}, values[:]); err != nil {
		return reply{}, err
	}
	if values[0] == "" || values[1] == "" {
		return reply{}, badf("source and target are both needed, as in /v1/distance?source=5&target=17")
	}
	path, err := strconv.ParseBool(cmp.Or(values[2], "false"))
	if err != nil {
		return reply{}, badf("path is true or false, not %.80q", values[2])
	}
	p, err := e.pair(name{text: values[0]}, name{text: values[1]})
	if err != nil {
		return reply{}, err
	}
	work := func(ctx context.Context) (reply, error) {
		text, err := answer.One(ctx, e.table, p, answer.Options{Format: answer.JSONL, Path: path})
		return reply{jsonType, text}, err
	}
	// A stored distance costs less than waiting for a slot would.
	if !path && e.table.Has(p.Source) {
		return work(context.Background())
	}
	return e.inSlot(r.Context(), work)
}

// distances answers POST /v1/distances.
func (e *edition) distances(ctx context.Context, _ http.Header, body []byte) (_ reply, err error) {
	var request struct {
		Pairs [][]name `json:"pairs"`
	}
	if err := decode(body, &request, `{"pairs": [[5, 17]]}`); err != nil {
		return reply{}, err
	}
	switch n := len(request.Pairs); {
	case request.Pairs == nil:
		return reply{}, badf("pairs is missing")
	case n > e.limits.pairs:
		return reply{}, tooLargef("%d pairs are too many: a request may have %d", n, e.limits.pairs)
	}
	pairs := make([]table.Pair, len(request.Pairs))
	for i, names := range request.Pairs {
		if len(names) != 2 {
			return reply{}, badf("pairs[%d]: a pair has 2 states, not %d", i, len(names))
		}
		if pairs[i], err = e.pair(names[0], names[1]); err != nil {
			return reply{}, fmt.Errorf("pairs[%d]: %w", i, err)
		}
	}
	distances := make([]bfs.Distance, len(pairs))
	if _, err := e.table.Lookup(ctx, pairs, distances); err != nil {
		return reply{}, err
	}
	return reply{jsonType, append(e.appendDistances([]byte(`{"distances":`), distances), "}\n"...)}, nil
}

func (e *edition) pair(source, target name) (p table.Pair, err error) {
	if p.Source, err = source.state(e.table.Space()); err == nil {
		p.Target, err = target.state(e.table.Space())
	}
	return p, err
}

func (e *edition) appendDistances(b []byte, distances []bfs.Distance) []byte {
	return answer.AppendJSONArray(b, distances, func(b []byte, d bfs.Distance) []byte {
		return answer.AppendJSONDistance(b, e.table.Space(), d)
	})
}
