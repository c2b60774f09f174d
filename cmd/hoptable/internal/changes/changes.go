// Package changes reads a table of ways and their new speeds.
package changes

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"example.com/hoptable/internal/records"
)

// Read returns the km/h of each way. The columns are way_id and kmh, by name or,
// without a header, in that order.
func Read(in *records.Scanner) (map[int64]float64, error) {
	isWay, isSpeed := records.Called("wayid", "way", "osmid", "osmwayid"), records.Called("kmh", "speedkmh")
	t, err := in.Table(records.Search{Knows: func(names []string) bool {
		return slices.ContainsFunc(names, isWay) && slices.ContainsFunc(names, isSpeed)
	}})
	if err != nil {
		return nil, err
	}
	ways, speeds := []int{0}, []int{1}
	if t.Names != nil {
		ways = t.Where(func(i int) bool { return isWay(t.Name(i)) })
		speeds = t.Where(func(i int) bool { return isSpeed(t.Name(i)) })
	}
	if len(ways) != 1 || len(speeds) != 1 || t.Names == nil && t.Width > 2 {
		return nil, in.Fatalf(t.Header, "a table of changes needs one column called way_id and one called kmh")
	}
	t.Needed = []int{ways[0], speeds[0]}
	changes := map[int64]float64{}
	for {
		line, fields, err := t.Row()
		if errors.Is(err, io.EOF) {
			return changes, nil
		}
		if err != nil {
			return nil, err
		}
		way, errWay := records.Integer(fields[ways[0]], t.Delimiter)
		kmh, errSpeed := records.Float(fields[speeds[0]])
		if err := cmp.Or(errWay, errSpeed); err != nil {
			return nil, in.Errorf(line, "%v", err)
		}
		if earlier, listed := changes[way]; listed && earlier != kmh {
			return nil, in.Errorf(line, "way %d already has a speed of %g: keep one row for it", way, earlier)
		}
		changes[way] = kmh
	}
}
