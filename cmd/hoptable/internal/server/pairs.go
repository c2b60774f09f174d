package server

import (
	"bufio"
	"cmp"
	"context"
	"strconv"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/cmd/hoptable/internal/input/sources"
	"example.com/hoptable/cmd/hoptable/internal/output"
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
	text, err := single.Answer(ctx, ends)
	return jsonReply(text), err
}

// distances answers POST /v1/distances, whose pairs are JSON or a NumPy file.
func (c *call) distances() (reply, error) {
	if c.request.Header.Get("Content-Type") == npyType {
		return withBody((*call).distancesOfArray)(c)
	}
	return withBody((*call).distancesOfNames)(c)
}

func (c *call) distancesOfNames(ctx context.Context, body []byte) (reply, error) {
	var request struct {
		Pairs   [][]name `json:"pairs"`
		Measure string   `json:"measure"`
	}
	if err := decode(body, &request, `{"pairs": [[5, 17]]}`); err != nil {
		return reply{}, err
	}
	pairs, err := c.namedPairs(request.Pairs)
	if err != nil {
		return reply{}, err
	}
	return c.lookUp(ctx, pairs, request.Measure)
}

func (c *call) distancesOfArray(ctx context.Context, body []byte) (reply, error) {
	var measure [1]string
	if err := parameters(c.request.URL.RawQuery, []string{"measure"}, measure[:]); err != nil {
		return reply{}, err
	}
	pairs, err := c.arrayPairs(body)
	if err != nil {
		return reply{}, err
	}
	return c.lookUp(ctx, pairs, measure[0])
}

// lookUp replies with the distances of some pairs, in the form that the client accepts.
func (c *call) lookUp(ctx context.Context, pairs []table.Pair, measure string) (reply, error) {
	wanted, err := c.measures(measure)
	if err != nil {
		return reply{}, err
	}
	if err := c.admit(ctx, c.needForPlaces(2*len(pairs))); err != nil {
		return reply{}, err
	}
	distances := cells(len(pairs), wanted)
	if err := c.fillPairs(ctx, pairs, distances); err != nil {
		return reply{}, err
	}
	if wantsNPY(c.request.Header) {
		return c.npyReply(wanted[0], distances[wanted[0]], len(pairs), 1), nil
	}
	return c.measuresReply(wanted, func(b []byte, measure int) []byte {
		return c.appendDistances(b, measure, distances[measure])
	}), nil
}

// fillPairs reads the distance of each pair into cells. Only points need to be located first.
func (c *call) fillPairs(ctx context.Context, pairs []table.Pair, cells [2][]bfs.Distance) error {
	if !c.hasRoads {
		_, err := c.table.LookupAlong(ctx, pairs, cells[0], cells[1])
		return err
	}
	sources, targets, err := c.locatePairs(ctx, pairs)
	if err != nil {
		return err
	}
	_, err = c.table.Trips(ctx, sources, targets, cells[0], cells[1])
	return err
}

// next answers POST /v1/next.
func (c *call) next(ctx context.Context, body []byte) (reply, error) {
	var request struct {
		Pairs [][]name `json:"pairs"`
	}
	if err := decode(body, &request, `{"pairs": [[5, 17]]}`); err != nil {
		return reply{}, err
	}
	pairs, err := c.namedPairs(request.Pairs)
	if err != nil {
		return reply{}, err
	}
	if err := c.admit(ctx, c.needForPlaces(2*len(pairs))); err != nil {
		return reply{}, err
	}
	sources, targets, err := c.locatePairs(ctx, pairs)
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
