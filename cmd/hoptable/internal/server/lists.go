package server

import (
	"context"
	"errors"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/table"
)

// list locates the list that a request must have under key.
func (e *edition) list(ctx context.Context, key string, names []name) (answer.List, error) {
	return e.listWith(ctx, key, names, e.locate)
}

// listWith is list with other options than the server's.
func (e *edition) listWith(
	ctx context.Context, key string, names []name, opts table.LocateOptions,
) (answer.List, error) {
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
	places, err := e.table.Locate(ctx, states, opts)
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
