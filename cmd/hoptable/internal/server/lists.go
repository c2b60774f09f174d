package server

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/cmd/hoptable/internal/output"
	"example.com/hoptable/table"
)

// An itemError is about one item of a request's list.
type itemError struct {
	key   string
	index int
	err   error
}

func (e *itemError) Error() string { return fmt.Sprintf("%s[%d]: %v", e.key, e.index, e.err) }
func (e *itemError) Unwrap() error { return e.err }

// list locates the list that a request must have under key.
func (e *edition) list(ctx context.Context, key string, names []name) (answer.List, error) {
	if names == nil {
		return answer.List{}, badf("%s is missing", key)
	}
	states := make([]bfs.State, len(names))
	for i, n := range names {
		var err error
		if states[i], err = n.state(e.table.Space()); err != nil {
			return answer.List{}, &itemError{key, i, err}
		}
	}
	places, err := e.table.Locate(ctx, states, e.locate)
	if failed, ok := errors.AsType[*table.PlaceError](err); ok {
		err = &itemError{key, failed.Index, failed.Err}
	}
	return answer.List{Places: places}, err
}

// lists locates the sources of a request, and its targets, which are all if it has none.
func (e *edition) lists(ctx context.Context, sources, targets []name) (from, to answer.List, err error) {
	from, err = e.list(ctx, "sources", sources)
	if err == nil && targets != nil {
		to, err = e.list(ctx, "targets", targets)
	}
	return from, to, err
}

// checkSources refuses more of them than a question about each may have.
func (e *edition) checkSources(n int) error {
	if n > e.limits.states {
		return tooLargef("%d sources are too many: a request may have %d", n, e.limits.states)
	}
	return nil
}

// rows returns the reply that has a question's rows in an array under key.
func (e *edition) rows(key string, ask func(answer.Output) error) (reply, error) {
	text := &gatherer{server: e.server}
	err := ask(answer.Output{Writer: text, Format: output.JSONArray(key)})
	if err := cmp.Or(e.checkAnswer(text.size), err); err != nil {
		return reply{}, err
	}
	return reply{jsonType, slices.Concat(text.pieces...)}, nil
}

// A gatherer keeps an answer up to the limit of its size. It keeps pieces, since one
// growing slice would leave several times the limit behind as garbage.
type gatherer struct {
	*server
	pieces [][]byte
	size   int
}

func (g *gatherer) Write(piece []byte) (int, error) {
	g.size += len(piece)
	if err := g.checkAnswer(g.size); err != nil {
		return 0, err
	}
	g.pieces = append(g.pieces, bytes.Clone(piece))
	return len(piece), nil
}
