package server

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"strconv"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/describe"
)

// info answers GET /v1/info.
func (e *edition) info(r *http.Request) (reply, error) {
	if err := parameters(r.URL.RawQuery, nil, nil); err != nil {
		return reply{}, err
	}
	text, err := json.Marshal(describe.New(e.table))
	return reply{jsonType, append(text, '\n')}, err
}

// states answers GET /v1/states, with one page of them.
func (e *edition) states(r *http.Request) (reply, error) {
	var values [1]string
	if err := parameters(r.URL.RawQuery, []string{"offset"}, values[:]); err != nil {
		return reply{}, err
	}
	offset, err := strconv.Atoi(cmp.Or(values[0], "0"))
	if err != nil || offset < 0 {
		return reply{}, badf("offset is a whole number, 0 or more, not %.80q", values[0])
	}
	return e.inSlot(r.Context(), func(context.Context) (reply, error) {
		space := e.table.Space()
		state, err := e.lister()
		if err != nil {
			return reply{}, err
		}
		b := []byte(`{"states":[`)
		// Long names end a page early, rather than make it too large to send.
		for i := offset; i < space.Len() && i-offset < e.limits.states && len(b) < e.limits.body; i++ {
			if i > offset {
				b = append(b, ',')
			}
			b = e.names.AppendJSON(b, state(i))
		}
		return reply{jsonType, append(b, "]}\n"...)}, nil
	})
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
