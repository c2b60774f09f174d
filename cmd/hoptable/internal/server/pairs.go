package server

import (
	"bufio"
	"cmp"
	"context"
	"errors"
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
func (c *call) distance() (reply, error) {
	var values [3]string
	if err := parameters(c.request.URL.RawQuery, []string{"source", "target", "path"}, values[:]); err != nil {
		return reply{}, err
	}
	if values[0] == "" || values[1] == "" {
		return reply{}, badf("source and target are both needed, as in /v1/distance?source=5&target=17")
	}
	path, err := strconv.ParseBool(cmp.Or(values[2], "false"))
	if err != nil {
		return reply{}, badf("path is true or false, not %.80q", values[2])
	}
	source, target := values[0], values[1]
	if err := c.hold(int64(len(target)) * goalBytes); err != nil {
		return reply{}, err
	}
	c.kept = c.claim.bytes
	goal, err := sources.Goal(c.table.Space(), target)
	if err != nil {
		return reply{}, badf("target: %v", err)
	}
	if goal != nil {
		target = source // until the match is known
	}
	ctx := c.request.Context()
	ends, err := c.table.Places(ctx, c.locate, source, target)
	if err != nil {
		return reply{}, err
	}
	// A stored distance costs less than waiting for a turn would.
	if path || goal != nil || !c.table.Has(ends[0].State()) {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, c.limits.work)
		defer cancel()
		if err := c.admit(ctx, c.needForPlaces(len(ends))); err != nil {
			return reply{}, err
		}
	}
	single, err := c.plainPair()
	if path || goal != nil {
		single, err = answer.NewSingle(output.JSONL, c.table, answer.PairOptions{Path: path, Goal: goal})
	}
	if err != nil {
		return reply{}, err
	}
	return c.gather(output.JSONL, func(out answer.Output) error { return single.Answer(ctx, out, ends[0], ends[1]) })
}

// distances answers POST /v1/distances.
func (c *call) distances(ctx context.Context, body []byte) (reply, error) {
	var request struct {
		Pairs   [][]name `json:"pairs"`
		Measure string   `json:"measure"`
	}
	if err := decode(body, &request, `{"pairs": [[5, 17]]}`); err != nil {
		return reply{}, err
	}
	sources, targets, err := c.pairs(ctx, request.Pairs)
	if err != nil {
		return reply{}, err
	}
	wanted, err := c.measures(request.Measure)
	if err != nil {
		return reply{}, err
	}
	distances := cells(len(sources), wanted)
	if _, err := c.table.Trips(ctx, sources, targets, distances[0], distances[1]); err != nil {
		return reply{}, err
	}
	return c.measuresReply(wanted, func(b []byte, measure int) []byte {
		return c.appendDistances(b, measure, distances[measure])
	}), nil
}

// next answers POST /v1/next.
func (c *call) next(ctx context.Context, body []byte) (reply, error) {
	var request struct {
		Pairs [][]name `json:"pairs"`
	}
	if err := decode(body, &request, `{"pairs": [[5, 17]]}`); err != nil {
		return reply{}, err
	}
	sources, targets, err := c.pairs(ctx, request.Pairs)
	if err != nil {
		return reply{}, err
	}
	text := &gatherer{call: c}
	out := bufio.NewWriter(text)
	b := []byte(`{"next":[`)
	for i := range sources {
		next, d, err := c.table.Step(ctx, sources[i], targets[i])
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return reply{}, err
		}
		if i > 0 {
			b = append(b, ',')
		}
		if d == bfs.Unreachable {
			b = append(b, "null"...)
		} else {
			b = c.names.AppendJSON(b, next)
		}
		if _, err := out.Write(b); err != nil {
			return reply{}, err
		}
		b = b[:0]
	}
	_, _ = out.Write(append(b, "]}\n"...)) // Flush reports a failure
	err = out.Flush()
	return reply{jsonType, text.pieces}, err
}

// pairs admits a request, and locates the list that it must have under "pairs".
func (c *call) pairs(ctx context.Context, list [][]name) (sources, targets []table.Place, err error) {
	switch n := len(list); {
	case list == nil:
		return nil, nil, badf("pairs is missing")
	case n > c.limits.pairs:
		return nil, nil, tooLargef("%d pairs are too many: a request may have %d", n, c.limits.pairs)
	}
	if err := c.admit(ctx, c.needForPlaces(2*len(list))); err != nil {
		return nil, nil, err
	}
	names := make([]name, 0, 2*len(list))
	for i, pair := range list {
		if len(pair) != 2 {
			return nil, nil, &itemError{"pairs", i, badf("a pair has 2 states, not %d", len(pair))}
		}
		names = append(names, pair...)
	}
	ends, err := c.list(ctx, "pairs", names)
	if item, ok := errors.AsType[*itemError](err); ok {
		item.index /= 2
	}
	for pair := range slices.Chunk(ends.Places, 2) {
		sources, targets = append(sources, pair[0]), append(targets, pair[1])
	}
	return sources, targets, err
}

// appendDistances appends an array in the units of a measure, with null for no way.
func (c *call) appendDistances(b []byte, measure int, distances []bfs.Distance) []byte {
	printer := digits.New(c.table.Space().Measures()[measure], "null")
	return printer.AppendArray(b, distances)
}

// measures returns the numbers of those that a request wants: the one that it names, or all.
func (c *call) measures(name string) ([]int, error) {
	if name == "" {
		return []int{0, 1}[:len(c.table.Space().Measures())], nil
	}
	number, err := answer.FindMeasure(c.table.Space(), name)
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
func (c *call) measuresReply(wanted []int, appendValue func(b []byte, measure int) []byte) reply {
	pieces := [][]byte{appendValue([]byte(`{"distances":`), wanted[0])}
	for _, measure := range wanted[1:] {
		key := output.AppendJSON([]byte{','}, answer.MeasureName(c.table.Space().Measures()[measure]))
		pieces = append(pieces, appendValue(append(key, ':'), measure))
	}
	return reply{jsonType, append(pieces, []byte("}\n"))}
}
