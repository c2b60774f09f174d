package roads

import (
	"errors"
	"slices"
)

func (x *extract) accountForAll(overlays []*overlay, skipUnknown bool) error {
	for _, o := range overlays {
		if err := x.accountFor(o, skipUnknown); err != nil {
			return err
		}
	}
	return nil
}

// accountFor refuses the changes to what the map lacks, or counts them. It also counts
// those to roads that the traveller does not use.
func (x *extract) accountFor(o *overlay, skipUnknown bool) error {
	fault := &ChangeError{Name: o.Name}
	count := func(known bool, subject func() string) {
		if known {
			x.report.IdleChanges++
		} else if fault.Unknown++; fault.Unknown == 1 {
			fault.Subject = subject()
		}
	}
	for _, c := range o.Ways {
		if !x.isOpen(c) {
			count(x.named[c.Way], c.subject)
		}
	}
	elsewhere, err := x.findUnusedSegments(o)
	if err != nil {
		return err
	}
	for i, c := range o.Segments {
		if !o.usedSegments[i] {
			count(elsewhere[unordered(c.From, c.To)], c.subject)
		}
	}
	if fault.Unknown > 0 && !skipUnknown {
		return fault
	}
	x.report.UnknownChanges += fault.Unknown
	return x.accountForAreas(o)
}

func (x *extract) isOpen(c WayChange) bool {
	w, named := findWay(x.ways, c.Way), c.Direction.Sides()
	return w != nil && (named[0] && w.street.Speeds[0] > 0 || named[1] && w.street.Speeds[1] > 0)
}

func unordered(a, b int64) [2]int64 { return [2]int64{min(a, b), max(a, b)} }

// findUnusedSegments says which of the segments that lie on no usable road the map has at all.
// It reads the file again if there are any.
func (x *extract) findUnusedSegments(o *overlay) (found map[[2]int64]bool, err error) {
	found = map[[2]int64]bool{}
	for i, c := range o.Segments {
		if !o.usedSegments[i] {
			found[unordered(c.From, c.To)] = false
		}
	}
	if len(found) == 0 {
		return found, nil
	}
	return found, x.file.scan(visitor{way: func(e *element) error {
		if findWay(x.ways, e.id) != nil {
			return nil // the changes to its segments were used
		}
		for i := 1; i < len(e.nodes); i++ {
			segment := unordered(e.nodes[i-1], e.nodes[i])
			if _, wanted := found[segment]; wanted {
				found[segment] = true
			}
		}
		return nil
	}})
}

var errSwapped = errors.New("it lies off the map, and its latitudes and longitudes look swapped: " +
	"GeoJSON has the longitude first")

func (x *extract) accountForAreas(o *overlay) error {
	if !slices.Contains(o.usedAreas, false) {
		return nil
	}
	bounds := x.boxAround(x.nodes)
	for i, a := range o.areas {
		if o.usedAreas[i] {
			continue
		}
		if !a.near(bounds) && a.box.swapped().meets(bounds) {
			return &ChangeError{Name: o.Name, Subject: areaSubject(i), Cause: errSwapped}
		}
		x.report.IdleChanges++
	}
	return nil
}
