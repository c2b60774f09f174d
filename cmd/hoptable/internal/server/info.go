package server

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strconv"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/describe"
)

// info answers GET /v1/info.
func (c *call) info() (reply, error) {
	var format [1]string
	if err := parameters(c.request.URL.RawQuery, []string{"format"}, format[:]); err != nil {
		return reply{}, err
	}
	description := describe.New(c.table)
	switch format[0] {
	case "", "json":
		text, err := json.Marshal(description)
		return jsonReply(append(text, '\n')), err
	case "text":
		return reply{"text/plain; charset=utf-8", [][]byte{[]byte(description.Text(false))}}, nil
	}
	return reply{}, badf("format is json or text, not %.80q", format[0])
}

// stored answers GET /v1/stored.
func (c *call) stored() (reply, error) {
	var name [1]string
	if err := parameters(c.request.URL.RawQuery, []string{"source"}, name[:]); err != nil {
		return reply{}, err
	}
	if name[0] == "" {
		return reply{}, badf("source is needed, as in /v1/stored?source=5")
	}
	source, err := c.table.Space().State(name[0])
	if err != nil {
		return reply{}, err
	}
	return jsonReply(fmt.Appendf(nil, `{"stored":%t}`+"\n", c.table.Has(source))), nil
}

// pageBytes is about the most text in a page of states.
const pageBytes = 4 << 20

// states answers GET /v1/states, with one page of them.
func (c *call) states() (reply, error) {
	var values [3]string
	if err := parameters(c.request.URL.RawQuery, []string{"offset", "step", "limit"}, values[:]); err != nil {
		return reply{}, err
	}
	offset, errOffset := wholeNumber("offset", cmp.Or(values[0], "0"), 0)
	step, errStep := wholeNumber("step", cmp.Or(values[1], "1"), 1)
	limit, errLimit := wholeNumber("limit", cmp.Or(values[2], strconv.Itoa(c.limits.states)), 1)
	if err := cmp.Or(errOffset, errStep, errLimit); err != nil {
		return reply{}, err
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
	length := 0
	if offset < count {
		length = min((count-1-offset)/step+1, limit, c.limits.states)
	}
	// Long names end a page early, rather than make it too large to send.
	for i := 0; i < length && len(b) < min(pageBytes, c.limits.answer/2); i++ {
		if i > 0 {
			b = append(b, ',')
		}
		b = c.names.AppendJSON(b, state(offset+i*step))
	}
	return jsonReply(append(b, "]}\n"...)), nil
}

// wholeNumber reads the parameter with a key.
func wholeNumber(key, text string, least int) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < least {
		return 0, badf("%s is a whole number, %d or more, not %.80q", key, least, text)
	}
	return n, nil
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
