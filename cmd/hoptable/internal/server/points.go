package server

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	pointfile "example.com/hoptable/cmd/hoptable/internal/input/points"
	"example.com/hoptable/internal/records"
)

// A listedPoint is one row of an uploaded file. It has either coordinates or an error.
type listedPoint struct {
	Name  string   `json:"name"`
	Lat   *float64 `json:"lat,omitempty"`
	Lon   *float64 `json:"lon,omitempty"`
	Error string   `json:"error,omitempty"`
}

// points answers POST /v1/points, whose body is a file that the command would take as a list.
func (c *call) points() (reply, error) {
	opts, encoding, err := pointParameters(c.request.URL.RawQuery)
	if err != nil {
		return reply{}, err
	}
	body, err := c.readBody()
	if err != nil {
		return reply{}, err
	}
	if records.IsCompressed(body) { // neither its size nor its dictionary could be foreseen
		return reply{}, badf("the file is compressed: unpack it first")
	}
	ctx, cancel := context.WithTimeout(c.request.Context(), c.limits.work)
	defer cancel()
	if err := c.admit(ctx, needForFile(body, c.limits.states)); err != nil {
		return reply{}, err
	}
	in := records.NewScanner("the file", bytes.NewReader(body))
	in.Encoding, in.Spell, opts.Limit = encoding, asParameter, c.limits.states
	file, err := pointfile.Read(in, opts)
	switch {
	case errors.Is(err, pointfile.ErrTooMany):
		return reply{}, tooLargef("%v: a request may have %d", err, opts.Limit)
	case err != nil:
		return reply{}, badf("%v", err)
	}
	return describeFile(file)
}

func pointParameters(query string) (opts pointfile.Options, encoding records.Encoding, err error) {
	var values [4]string
	if err := parameters(query, []string{"point_columns", "name_column", "side", "encoding"}, values[:]); err != nil {
		return opts, encoding, err
	}
	opts = pointfile.Options{Columns: values[0], NameColumn: values[1], NameOption: records.Option{Name: "name_column"}}
	if opts.Side, err = parseSide(values[2]); err != nil {
		return opts, encoding, err
	}
	if encoding, err = records.ParseEncoding(values[3]); err != nil {
		err = badf("encoding: %v", err)
	}
	return opts, encoding, err
}

func parseSide(text string) (int, error) {
	side := slices.Index([]string{"source", "target"}, cmp.Or(text, "source"))
	if side < 0 {
		return 0, badf("side is source or target, not %.80q", text)
	}
	return side, nil
}

// asParameter spells an option of the readers as a part of a query.
func asParameter(o records.Option) string {
	names := map[string]string{pointfile.OptColumns.Name: "point_columns", records.OptEncoding.Name: "encoding"}
	return strings.TrimSuffix(cmp.Or(names[o.Name], o.Name)+"="+o.Value, "=")
}

// needForFile is what it takes to read a file of points and to describe it. The figures are bytes, rounded
// up from measurements of the files that take the most for their size.
func needForFile(body []byte, mostPoints int) int64 {
	const scannerBytes, textBytes, cellBytes, pointBytes, valueBytes = 512 << 10, 8, 48, 384, 288
	count := func(marks string) (n int64) {
		for _, mark := range []byte(marks) {
			n += int64(bytes.Count(body, []byte{mark}))
		}
		return n
	}
	need := scannerBytes + textBytes*int64(len(body)) + pointBytes*min(count("\r\n{"), int64(mostPoints))
	if bytes.Contains(body, []byte("{")) { // it may be GeoJSON, which is decoded whole
		need += valueBytes * count(",{")
	}
	return need + cellBytes*count(",;|\t ")
}

func describeFile(file *pointfile.File) (reply, error) {
	answer := struct {
		NameColumn   *string       `json:"name_column"`
		PointColumns []string      `json:"point_columns"`
		Notices      []string      `json:"notices"`
		Points       []listedPoint `json:"points"`
	}{nil, []string{}, append([]string{}, file.Notices...), make([]listedPoint, len(file.Points))}
	nameOf := func(column int) string { return cmp.Or(file.Table.Name(column), fmt.Sprint(column+1)) }
	if file.NameColumn >= 0 {
		answer.NameColumn = new(nameOf(file.NameColumn))
	}
	if file.Columns != nil {
		for _, column := range file.Columns.List() {
			answer.PointColumns = append(answer.PointColumns, nameOf(column))
		}
	}
	for i, p := range file.Points {
		switch {
		case p.Err == nil:
			lat, lon := roads.LatLon(p.State)
			answer.Points[i] = listedPoint{Name: p.Name, Lat: &lat, Lon: &lon}
		case errors.Is(p.Err, bfs.ErrState): // the command would leave it out with --skip-unknown
			answer.Points[i] = listedPoint{Name: p.Name, Error: p.Err.Error()}
		default:
			return reply{}, badf("%v", file.Refuse(&p, p.Err))
		}
	}
	text, err := json.Marshal(answer)
	return jsonReply(append(text, '\n')), err
}

// columns answers POST /v1/columns. It gives a client that holds a table the choices that the
// command would make in it.
func (c *call) columns(_ context.Context, body []byte) (reply, error) {
	var request struct {
		Rows    int    `json:"rows"`
		Side    string `json:"side"`
		Columns []struct {
			Name     string `json:"name"`
			Distinct int    `json:"distinct"`
			Numbers  bool   `json:"numbers"`
		} `json:"columns"`
	}
	if err := decode(body, &request, `{"rows": 2, "columns": [{"name": "GEOID", "distinct": 2}]}`); err != nil {
		return reply{}, err
	}
	side, err := parseSide(request.Side)
	if err != nil {
		return reply{}, err
	}
	header := pointfile.Header{Side: side}
	for _, column := range request.Columns {
		header.Names = append(header.Names, column.Name)
	}
	var answer struct {
		NameColumn   *int   `json:"name_column"`
		PointColumns []int  `json:"point_columns"`
		Notice       string `json:"notice"`
	}
	if at, ok := pointfile.Named(header.Names, side); ok {
		header.Points, answer.PointColumns = &at, at.List()
	}
	column, notice := header.NameColumn(request.Rows, func(i int) pointfile.Summary {
		return pointfile.Summary{Distinct: request.Columns[i].Distinct, AreNumbers: request.Columns[i].Numbers}
	})
	if answer.Notice = notice; column >= 0 {
		answer.NameColumn = &column
	}
	text, err := json.Marshal(answer)
	return jsonReply(append(text, '\n')), err
}
