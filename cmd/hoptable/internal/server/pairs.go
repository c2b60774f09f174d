package server

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strconv"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/cmd/hoptable/internal/sources"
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
	goal, err := sources.Goal(e.table.Space(), values[1])
	if err != nil {
		return reply{}, badf("target: %v", err)
	}
	if goal != nil {
		values[1] = values[0] // until the match is known
	}
	p, err := e.pair(name{text: values[0]}, name{text: values[1]})
	if err != nil {
		return reply{}, err
	}
	work := func(ctx context.Context) (reply, error) {
		text, err := answer.One(ctx, e.table, p, answer.Options{Format: answer.JSONL, Path: path, Goal: goal})
		return reply{jsonType, text}, err
	}
	// A stored distance costs less than waiting for a slot would.
	if !path && goal == nil && e.table.Has(p.Source) {
		return work(context.Background())
	}
	return e.inSlot(r.Context(), work)
}

// distances answers POST /v1/distances.
func (e *edition) distances(ctx context.Context, _ http.Header, body []byte) (reply, error) {
	var request struct {
		Pairs   [][]name `json:"pairs"`
		Measure string   `json:"measure"`
	}
	if err := decode(body, &request, `{"pairs": [[5, 17]]}`); err != nil {
		return reply{}, err
	}
	pairs, err := e.pairs(request.Pairs)
	if err != nil {
		return reply{}, err
	}
	wanted, err := e.measures(request.Measure)
	if err != nil {
		return reply{}, err
	}
	distances := cells(len(pairs), wanted)
	if _, err := e.table.LookupAlong(ctx, pairs, distances[0], distances[1]); err != nil {
		return reply{}, err
	}
	return e.measuresReply(wanted, func(b []byte, measure int) []byte { return e.json.AppendDistances(b, measure, distances[measure]) }), nil
}

// next answers POST /v1/next.
func (e *edition) next(ctx context.Context, _ http.Header, body []byte) (reply, error) {
	var request struct {
		Pairs [][]name `json:"pairs"`
	}
	if err := decode(body, &request, `{"pairs": [[5, 17]]}`); err != nil {
		return reply{}, err
	}
	pairs, err := e.pairs(request.Pairs)
	if err != nil {
		return reply{}, err
	}
	b := []byte(`{"next":[`)
	for i, p := range pairs {
		next, d, err := e.table.Next(ctx, p.Source, p.Target)
		if err := cmp.Or(err, ctx.Err(), e.checkAnswer(len(b))); err != nil {
			return reply{}, err
		}
		if i > 0 {
			b = append(b, ',')
		}
		if d == bfs.Unreachable {
			b = append(b, "null"...)
		} else {
			b = e.json.AppendState(b, next)
		}
	}
	return reply{jsonType, append(b, "]}\n"...)}, nil
}

// pairs resolves the list that a request must have under "pairs".
func (e *edition) pairs(list [][]name) (_ []table.Pair, err error) {
	switch n := len(list); {
	case list == nil:
		return nil, badf("pairs is missing")
	case n > e.limits.pairs:
		return nil, tooLargef("%d pairs are too many: a request may have %d", n, e.limits.pairs)
	}
	pairs := make([]table.Pair, len(list))
	for i, names := range list {
		if len(names) != 2 {
			return nil, badf("pairs[%d]: a pair has 2 states, not %d", i, len(names))
		}
		if pairs[i], err = e.pair(names[0], names[1]); err != nil {
			return nil, fmt.Errorf("pairs[%d]: %w", i, err)
		}
	}
	return pairs, nil
}

func (e *edition) pair(source, target name) (p table.Pair, err error) {
	if p.Source, err = source.state(e.table.Space()); err == nil {
		p.Target, err = target.state(e.table.Space())
	}
	return p, err
}

// measures returns the numbers of those that a request wants: the one that it names, or all.
func (e *edition) measures(name string) ([]int, error) {
	if name == "" {
		return []int{0, 1}[:len(e.table.Space().Measures())], nil
	}
	number, err := answer.FindMeasure(e.table.Space(), name)
	if err != nil {
		return nil, badf("measure: %v", err)
	}
	return []int{number}, nil
}

// cells returns room for n distances of the first measure, and of the second if it is wanted.
func cells(n int, wanted []int) (byMeasure [2][]bfs.Distance) {
	byMeasure[0] = make([]bfs.Distance, n)
	if slices.Contains(wanted, 1) {
		byMeasure[1] = make([]bfs.Distance, n)
	}
	return byMeasure
}

// measuresReply has the first wanted measure under "distances", and any other under its name.
func (e *edition) measuresReply(wanted []int, appendValue func(b []byte, measure int) []byte) reply {
	b := appendValue([]byte(`{"distances":`), wanted[0])
	for _, measure := range wanted[1:] {
		b = appendValue(e.json.AppendKey(b, measure), measure)
	}
	return reply{jsonType, append(b, "}\n"...)}
}
