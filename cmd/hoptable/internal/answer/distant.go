package answer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/table"
)

// A point over distantMetres from its road may not be where its user thinks it is.
const distantMetres, distantShown = 200, 3

// Distant keeps count of the points that lie far from their road.
type Distant struct {
	count    int
	farthest []distantPoint // the first is the farthest
}

type distantPoint struct {
	table.Place
	name string
}

// AddList takes note of a list.
func (d *Distant) AddList(l List) {
	for i, place := range l.Places {
		if place.Metres() > distantMetres {
			d.add(place, l.name(i))
		}
	}
}

func (d *Distant) add(place table.Place, name string) {
	d.count++
	point := distantPoint{place, name}
	if !slices.Contains(d.farthest, point) {
		d.farthest = append(d.farthest, point)
		slices.SortStableFunc(d.farthest, func(a, b distantPoint) int { return cmp.Compare(b.Metres(), a.Metres()) })
		d.farthest = d.farthest[:min(len(d.farthest), distantShown)]
	}
}

// Notice returns what a user should know of them, or "" if there are none.
func (d *Distant) Notice(space *bfs.Space) string {
	var points []string
	for _, p := range d.farthest {
		name := space.Name(p.State())
		if p.name != "" {
			name = records.Quote(p.name)
		}
		points = append(points, fmt.Sprintf("%s at %.0f m", name, p.Metres()))
	}
	switch d.count {
	case 0:
		return ""
	case 1:
		return fmt.Sprintf("1 point lies over %d m from its road: %s", distantMetres, points[0])
	}
	return fmt.Sprintf("%d points lie over %d m from their road; the farthest: %s",
		d.count, distantMetres, strings.Join(points, "; "))
}
