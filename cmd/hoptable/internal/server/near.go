package server

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strconv"

	"example.com/hoptable/bfs"
	"example.com/hoptable/table"
)

// near answers POST /v1/near.
func (e *edition) near(ctx context.Context, _ http.Header, body []byte) (reply, error) {
	sources, opts, err := e.nearRequest(body)
	if err != nil {
		return reply{}, err
	}
	// The text is gathered in pieces: one growing slice would leave several times
	// the limit behind as garbage.
	const pieceBytes = 64 << 10
	var pieces [][]byte
	b, separator, gathered := []byte(`{"near":[`), "", 0
	err = e.table.Near(ctx, sources, opts, func(source bfs.State, near []bfs.Neighbor) error {
		for _, n := range near {
			b, separator = e.json.AppendNeighbor(append(b, separator...), source, n), ","
			if err := e.checkAnswer(gathered + len(b)); err != nil {
				return err
			}
			if len(b) >= pieceBytes {
				pieces = append(pieces, slices.Clone(b))
				gathered += len(b)
				b = b[:0]
			}
		}
		return nil
	})
	if err != nil {
		return reply{}, err
	}
	return reply{jsonType, slices.Concat(append(pieces, b, []byte("]}\n"))...)}, nil
}

func (e *edition) nearRequest(body []byte) (sources []bfs.State, opts table.NearOptions, err error) {
	var request struct {
		Sources []name `json:"sources"`
		Targets []name `json:"targets"`
		Within  *name  `json:"within"`
		Nearest *int   `json:"nearest"`
	}
	if err := decode(body, &request, `{"sources": [5], "within": 2}`); err != nil {
		return nil, opts, err
	}
	space := e.table.Space()
	if request.Within != nil {
		if limit, err := strconv.ParseFloat(request.Within.text, 64); err != nil || !(limit >= 0) {
			return nil, opts, badf("within must be a number, 0 or more")
		}
		opts.Within = new(space.Measure().Within(request.Within.text))
	}
	if request.Nearest != nil {
		if opts.Nearest = *request.Nearest; opts.Nearest < 1 {
			return nil, opts, badf("nearest must be 1 or more")
		}
	}
	if request.Targets != nil {
		if opts.Targets, err = resolve(space, "targets", request.Targets); err != nil {
			return nil, opts, err
		}
	}
	// In a vast space, stop each list where it is sure to be over the limit.
	most := e.limits.answer/len(`{"source":0,"target":0,"distance":0}`) + 1
	if opts.Targets == nil && (space.Wide() || space.Len() > most) {
		opts.Nearest = min(cmp.Or(opts.Nearest, most), most)
	}
	sources, err = resolve(space, "sources", request.Sources)
	return sources, opts, err
}
