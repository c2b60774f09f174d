package answer

import (
	"io"
	"strconv"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
)

// featureStart begins each row of GeoJSON, which is otherwise a row of JSONL. Rows are
// made in parallel, so each has a comma, and a collection drops the first.
const featureStart = ",\n" + `{"type":"Feature","properties":`

// enclose makes the rows of GeoJSON one collection. After an error it leaves that open,
// so that a part cannot pass for the whole.
func (s *style) enclose(w io.Writer, rows func(io.Writer) error) error {
	if !s.features {
		return rows(w)
	}
	if err := write(w, []byte(`{"type":"FeatureCollection","attribution":"`+roads.Credit+`","features":[`)); err != nil {
		return err
	}
	if err := rows(&collection{w: w}); err != nil {
		return err
	}
	return write(w, []byte("\n]}\n"))
}

type collection struct {
	w     io.Writer
	begun bool
}

func (c *collection) Write(rows []byte) (int, error) {
	if c.begun || len(rows) == 0 {
		return c.w.Write(rows)
	}
	c.begun = true
	n, err := c.w.Write(rows[1:])
	return n + 1, err
}

// appendGeometry ends a feature with a point, a line, or nothing.
func appendGeometry(b []byte, shape []bfs.State) []byte {
	switch b = append(b, `},"geometry":`...); len(shape) {
	case 0:
		return append(b, "null}"...)
	case 1:
		b = appendPosition(append(b, `{"type":"Point","coordinates":`...), shape[0])
	default:
		b = AppendJSONArray(append(b, `{"type":"LineString","coordinates":`...), shape, appendPosition)
	}
	return append(b, "}}"...)
}

func appendPosition(b []byte, x bfs.State) []byte {
	lat, lon := roads.LatLon(x)
	b = strconv.AppendFloat(append(b, '['), lon, 'f', -1, 64)
	b = strconv.AppendFloat(append(b, ','), lat, 'f', -1, 64)
	return append(b, ']')
}
