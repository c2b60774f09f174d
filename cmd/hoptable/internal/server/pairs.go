package server

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strconv"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/cmd/hoptable/internal/input/sources"
	"example.com/hoptable/cmd/hoptable/internal/output"
	"example.com/hoptable/cmd/hoptable/internal/output/digits"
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
	ends, err := e.table.Places(r.Context(), e.locate, values[0], values[1])
	if err != nil {
		return reply{}, err
	}
	work := func(ctx context.Context) (reply, error) {
		var text bytes.Buffer
		out := answer.Output{Writer: &text, Format: output.JSONL}
		err := answer.One(ctx, out, e.table, ends[0], ends[1], answer.PairOptions{Path: path, Goal: goal})
		return reply{jsonType, text.Bytes()}, err
	}
	// A stored distance costs less than waiting for a slot would.
	if !path && goal == nil && e.table.Has(ends[0].State()) {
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
	sources, targets, err := e.pairs(ctx, request.Pairs)
	if err != nil {
		return reply{}, err
	}
	wanted, err := e.measures(request.Measure)
	if err != nil {
		return reply{}, err
	}
	distances := cells(len(sources), wanted)
	if _, err := e.table.Trips(ctx, sources, targets, distances[0], distances[1]); err != nil {
		return reply{}, err
	}
	return e.measuresReply(wanted, func(b []byte, measure int) []byte {
		return e.appendDistances(b, measure, distances[measure])
	}), nil
}

// next answers POST /v1/next.
func (e *edition) next(ctx context.Context, _ http.Header, body []byte) (reply, error) {
	var request struct {
		Pairs [][]name `json:"pairs"`
	}
	if err := decode(body, &request, `{"pairs": [[5, 17]]}`); err != nil {
		return reply{}, err
	}
	sources, targets, err := e.pairs(ctx, request.Pairs)
	if err != nil {
		return reply{}, err
	}
	b := []byte(`{"next":[`)
	for i := range sources {
		next, d, err := e.table.Step(ctx, sources[i], targets[i])
		if err := cmp.Or(err, ctx.Err(), e.checkAnswer(len(b))); err != nil {
			return reply{}, err
		}
		if i > 0 {
			b = append(b, ',')
		}
		if d == bfs.Unreachable {
			b = append(b, "null"...)
		} else {
			b = e.names.AppendJSON(b, next)
		}
	}
	return reply{jsonType, append(b, "]}\n"...)}, nil
}

// pairs locates the list that a request must have under "pairs".
func (e *edition) pairs(ctx context.Context, list [][]name) (sources, targets []table.Place, err error) {
	switch n := len(list); {
	case list == nil:
		return nil, nil, badf("pairs is missing")
	case n > e.limits.pairs:
		return nil, nil, tooLargef("%d pairs are too many: a request may have %d", n, e.limits.pairs)
	}
	names := make([]name, 0, 2*len(list))
	for i, pair := range list {
		if len(pair) != 2 {
			return nil, nil, &itemError{"pairs", i, badf("a pair has 2 states, not %d", len(pair))}
		}
		names = append(names, pair...)
	}
	ends, err := e.list(ctx, "pairs", names)
	if item, ok := errors.AsType[*itemError](err); ok {
		item.index /= 2
	}
	for pair := range slices.Chunk(ends.Places, 2) {
		sources, targets = append(sources, pair[0]), append(targets, pair[1])
	}
	return sources, targets, err
}

// appendDistances appends an array in the units of a measure, with null for no way.
func (e *edition) appendDistances(b []byte, measure int, distances []bfs.Distance) []byte {
	printer := digits.New(e.table.Space().Measures()[measure], "null")
	return printer.AppendArray(b, distances)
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
		b = output.AppendJSON(append(b, ','), answer.MeasureName(e.table.Space().Measures()[measure]))
		b = appendValue(append(b, ':'), measure)
	}
	return reply{jsonType, append(b, "}\n"...)}
}
