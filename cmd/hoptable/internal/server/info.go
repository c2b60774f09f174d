package server

import (
	"cmp"
	"context"
	"encoding/json"
	"strconv"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/describe"
)

// info answers GET /v1/info.
func (c *call) info() (reply, error) {
	if err := parameters(c.request.URL.RawQuery, nil, nil); err != nil {
		return reply{}, err
	}
	text, err := json.Marshal(describe.New(c.table))
	return jsonReply(append(text, '\n')), err
}

// states answers GET /v1/states, with one page of them.
func (c *call) states() (reply, error) {
	var values [1]string
	if err := parameters(c.request.URL.RawQuery, []string{"offset"}, values[:]); err != nil {
		return reply{}, err
	}
	offset, err := strconv.Atoi(cmp.Or(values[0], "0"))
	if err != nil || offset < 0 {
		return reply{}, badf("offset is a whole number, 0 or more, not %.80q", values[0])
	}
	ctx, cancel := context.WithTimeout(c.request.Context(), c.limits.work)
	defer cancel()
	count := c.table.Space().Len()
	if err := c.admit(ctx, c.needForPage()); err != nil {
		return reply{}, err
	}
	state, err := c.lister()
	if err != nil {
		return reply{}, err
	}
	b := []byte(`{"states":[`)
	// Long names end a page early, rather than make it too large to send.
	for i := offset; i < count && i-offset < c.limits.states && len(b) < c.limits.body; i++ {
		if i > offset {
			b = append(b, ',')
		}
		b = c.names.AppendJSON(b, state(i))
	}
	return jsonReply(append(b, "]}\n"...)), nil
}

// lister returns a function that gives the i-th state. It makes no list of consecutive ones.
func (e *edition) lister() (func(i int) bfs.State, error) {
	space := e.table.Space()
	if lo, hi := space.Bounds(); space.Wide() || hi-lo+1 == bfs.State(space.Len()) {
		return func(i int) bfs.State { return lo + bfs.State(i) }, nil
	}
	states, err := space.States()
	return func(i int) bfs.State { return states[i] }, err
}
