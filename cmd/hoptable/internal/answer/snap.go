package answer

import (
	"bufio"
	"cmp"
	"context"
	"math"

	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/cmd/hoptable/internal/input/pairs"
	"example.com/hoptable/cmd/hoptable/internal/output"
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
	Far map[int]*roads.FarError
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
	return w.Print(out, func(text *bufio.Writer) error {
		for i, place := range list.Places {
			if far := opts.Far[i]; far != nil {
				if _, err := text.Write(farRow(w.Row(text.AvailableBuffer()), far)); err != nil {
					return err
				}
				continue
			}
			snaps, err := t.Snap([]table.Place{place})
			if err != nil {
				return err
			}
			_, err = text.Write(snapRow(opts.begin(w, text.AvailableBuffer(), list, i), snaps[0]))
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
		}
		return nil
	})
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
