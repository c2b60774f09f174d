package answer

import (
	"context"
	"io"
	"math"

	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/cmd/hoptable/internal/input/pairs"
	"example.com/hoptable/cmd/hoptable/internal/output"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/table"
)

// SnapOptions adjust [Snap].
type SnapOptions struct {
	// Sheet, if set, is the form of Rows, which are the user's own. Answers are added to those,
	// whatever the format.
	Sheet *pairs.Sheet
	Rows  []records.SparseRow
	// Far has the points that are too far from a road to have a place, by their index in the list.
	// Their rows tell only how far.
	Far  map[int]*roads.FarError
	Jobs int
}

// Snap writes a row for each point, which says where it lands on a road.
func Snap(ctx context.Context, out Output, t *table.Table, list List, opts SnapOptions) error {
	columns := []output.Column{
		{Name: "id", Echo: list.Names == nil},
		{Name: "lat"},
		{Name: "lon", Lead: ','},
		{Name: "metres"},
		{Name: "way_id"},
	}
	if sheet := opts.Sheet; sheet != nil {
		out.Format, out.DecimalComma = output.Delimited("", sheet.Delimiter), sheet.DecimalComma
		for i := range columns {
			columns[i].Name = unusedName(columns[i].Name, sheet.Names)
		}
		columns[0] = output.Column{Copied: new(sheet.Header())}
	}
	w := out.writer(t, columns)
	const chunk = 1 << 10 // points
	chunks := pipeline.Count((len(list.Places) + chunk - 1) / chunk)
	texts := pipeline.Map(opts.Jobs, chunks, pipeline.Shared(func(_ context.Context, number int) (b []byte, err error) {
		for i := number * chunk; i < min((number+1)*chunk, len(list.Places)) && err == nil; i++ {
			b, err = opts.appendRow(w, b, t, list, i)
		}
		return b, err
	}))
	return w.Enclose(out, func(dst io.Writer) error {
		return texts(ctx, func(text []byte) error {
			_, err := dst.Write(text)
			return err
		})
	})
}

// appendRow appends that of point i of a list.
func (o SnapOptions) appendRow(w *output.Writer, b []byte, t *table.Table, list List, i int) ([]byte, error) {
	if far := o.Far[i]; far != nil {
		return farRow(w.Row(b), far), nil
	}
	snaps, err := t.Snap(list.Places[i : i+1])
	if err != nil {
		return b, err
	}
	return snapRow(o.begin(w, b, list, i), snaps[0]), nil
}

// begin begins a row with one of the list, or with the user's own row for it.
func (o SnapOptions) begin(w *output.Writer, b []byte, list List, i int) output.Row {
	if o.Sheet == nil {
		return list.begin(w, b, i)
	}
	row := w.Row(b)
	row.Verbatim(o.Sheet.Row(o.Rows[i].Fields()))
	return row
}

func snapRow(row output.Row, snap table.Snap) []byte {
	lat, lon := roads.LatLon(snap.On)
	row.Float(lat)
	row.Float(lon)
	row.Float(math.Round(10*snap.Metres) / 10)
	row.Int(snap.Way)
	return row.End(point(snap.On))
}

func farRow(row output.Row, far *roads.FarError) []byte {
	x, _ := roads.Point(far.Lat, far.Lon) // it was a point before it was found to be far
	row.State(x, "")
	row.None()
	row.None()
	row.Float(math.Ceil(10*far.Metres) / 10)
	row.None()
	return row.End(output.Shape{})
}
