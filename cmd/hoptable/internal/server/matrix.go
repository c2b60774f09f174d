package server

import (
	"context"
	"encoding/binary"
	"math"
	"mime"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/cmd/hoptable/internal/export"
)

// matrix answers POST /v1/matrix.
func (e *edition) matrix(ctx context.Context, header http.Header, body []byte) (reply, error) {
	var request struct {
		Sources []name `json:"sources"`
		Targets []name `json:"targets"`
	}
	if err := decode(body, &request, `{"sources": [5, 6], "targets": [17, 18]}`); err != nil {
		return reply{}, err
	}
	rows, columns := len(request.Sources), len(request.Targets)
	if int64(rows)*int64(columns) > int64(e.limits.cells) {
		return reply{}, tooLargef("%d × %d cells are too many: a request may have %d", rows, columns, e.limits.cells)
	}
	space := e.table.Space()
	sources, err := resolve(space, "sources", request.Sources)
	if err != nil {
		return reply{}, err
	}
	targets, err := resolve(space, "targets", request.Targets)
	if err != nil {
		return reply{}, err
	}
	cells := make([]bfs.Distance, rows*columns)
	if len(cells) > 0 {
		err := e.table.Rows(ctx, sources, targets, func(i int, row []bfs.Distance) error {
			copy(cells[i*columns:], row)
			return nil
		})
		if err != nil {
			return reply{}, err
		}
	}
	if wantsNPY(header) {
		b := slices.Grow(export.NPYHeader("<f8", rows, columns), 8*len(cells))
		for _, d := range cells {
			b = binary.LittleEndian.AppendUint64(b, math.Float64bits(space.Float(d)))
		}
		return reply{npyType, b}, nil
	}
	matrix := make([][]bfs.Distance, rows)
	for i := range matrix {
		matrix[i] = cells[i*columns:][:columns]
	}
	b := answer.AppendJSONArray([]byte(`{"distances":`), matrix, e.appendDistances)
	return reply{jsonType, append(b, "}\n"...)}, nil
}

// wantsNPY reports whether a client accepts .npy, and likes JSON no better.
func wantsNPY(header http.Header) bool {
	liking := map[string]float64{}
	for item := range strings.SplitSeq(strings.Join(header.Values("Accept"), ","), ",") {
		if kind, parameters, err := mime.ParseMediaType(item); err == nil {
			if liking[kind], err = strconv.ParseFloat(parameters["q"], 64); err != nil {
				liking[kind] = 1
			}
		}
	}
	return liking[npyType] > 0 && liking[npyType] >= liking[jsonType]
}
