package server

import (
	"context"
	"net/http"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/table"
)

// near answers POST /v1/near.
func (s *server) near(ctx context.Context, _ http.Header, body []byte) (reply, error) {
	sources, opts, err := s.nearRequest(body)
	if err != nil {
		return reply{}, err
	}
	b, separator := []byte(`{"near":[`), ""
	err = s.table.Near(ctx, sources, opts, func(source bfs.State, near []bfs.Neighbor) error {
		for _, n := range near {
			b, separator = appendNeighbor(append(b, separator...), s.table.Space(), source, n), ","
			if err := s.checkAnswer(len(b)); err != nil {
				return err
			}
		}
		return nil
	})
	return reply{jsonType, append(b, "]}\n"...)}, err
}

func appendNeighbor(b []byte, space *bfs.Space, source bfs.State, n bfs.Neighbor) []byte {
	b = answer.AppendJSONState(append(b, `{"source":`...), space, source)
	b = answer.AppendJSONState(append(b, `,"target":`...), space, n.State)
	return append(answer.AppendJSONDistance(append(b, `,"distance":`...), space, n.Distance), '}')
}

func (s *server) nearRequest(body []byte) (sources []bfs.State, opts table.NearOptions, err error) {
	var request struct {
		Sources []name   `json:"sources"`
		Targets []name   `json:"targets"`
		Within  *float64 `json:"within"`
		Nearest *int     `json:"nearest"`
	}
	if err := decode(body, &request, `{"sources": [5], "within": 2}`); err != nil {
		return nil, opts, err
	}
	space := s.table.Space()
	if request.Within != nil {
		if *request.Within < 0 {
			return nil, opts, badf("within must be 0 or more")
		}
		opts.Within = new(space.Within(*request.Within))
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
	sources, err = resolve(space, "sources", request.Sources)
	return sources, opts, err
}
