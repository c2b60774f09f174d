package answer

import (
	"bufio"
	"cmp"
	"context"
	"math"

	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/cmd/hoptable/internal/output"
	"example.com/hoptable/table"
)

// Snap writes a row for each point, which says where it lands on a road.
func Snap(ctx context.Context, out Output, t *table.Table, points List) error {
	snaps, err := t.Snap(points.Places)
	if err != nil {
		return err
	}
	w := out.writer(t, []output.Column{
		{Name: "id", Echo: points.Names == nil},
		{Name: "lat"},
		{Name: "lon", Lead: ','},
		{Name: "metres"},
		{Name: "way_id"},
	})
	return w.Print(out, func(text *bufio.Writer) error {
		for i, snap := range snaps {
			row := points.begin(w, text.AvailableBuffer(), i)
			lat, lon := roads.LatLon(snap.On)
			row.Float(lat)
			row.Float(lon)
			row.Float(math.Round(10*snap.Metres) / 10)
			row.Int(snap.Way)
			_, err := text.Write(row.End(point(snap.On)))
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
		}
		return nil
	})
}
