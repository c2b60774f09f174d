package roads

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"

	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/graph"
)

// An extract is the part of a map that a profile can use.
type extract struct {
	profile      *Profile
	changes      int
	ways         []way // by id
	restrictions []restriction
	report       Report

	// Nodes are numbered in the order of their ids.
	ids      []int64
	points   []geo.Point // or missing
	controls []control
	nodes    []int32 // those of all ways
}

const missing geo.Point = -1

type way struct {
	id          int64
	first, last int32 // its nodes are nodes[first:last]
	passages    [2]passage
	ferry       bool
	seconds     float32 // from end to end, if a timetable says
}

// readExtract reads a file twice: for its roads, and then for the nodes that those
// name. So the order of the file does not matter, and nothing else is kept.
func readExtract(file *io.SectionReader, profile *Profile, changes map[int64]float64) (*extract, error) {
	x := &extract{profile: profile, changes: len(changes)}
	refs, err := x.readWays(file, changes)
	if err != nil {
		return nil, err
	}
	ids := slices.Clone(refs)
	slices.Sort(ids)
	x.ids = slices.Clone(slices.Compact(ids))
	x.nodes = make([]int32, len(refs))
	node := 0
	for i, id := range refs {
		node, _ = x.find(id, node)
		x.nodes[i] = int32(node)
	}
	return x, x.readNodes(file)
}

// readWays returns the ids of the ways' nodes.
func (x *extract) readWays(file *io.SectionReader, changes map[int64]float64) (refs []int64, err error) {
	unseen := maps.Clone(changes)
	addWay := func(e *element) error {
		w := way{id: e.id, first: int32(len(refs))}
		w.passages, w.ferry = x.profile.passages(e.tags)
		kmh, changed := changes[e.id]
		if changed {
			delete(unseen, e.id)
			w.change(kmh)
		} else if w.ferry {
			w.seconds = float32(duration(e.tags.get("duration")))
		}
		if w.passages[0].kmh+w.passages[1].kmh == 0 {
			return nil
		}
		if len(refs)+len(e.nodes) > math.MaxInt32 {
			return errTooLarge
		}
		refs = append(refs, slices.Compact(e.nodes)...)
		w.last = int32(len(refs))
		x.ways = append(x.ways, w)
		return nil
	}
	if err := scan(file, visitor{way: addWay, relation: x.addRestriction}); err != nil {
		return nil, err
	}
	if len(unseen) > 0 {
		return nil, &ChangeError{Way: slices.Min(slices.Collect(maps.Keys(unseen))), Missing: len(unseen)}
	}
	// Extracts that were joined have the ways on their border twice.
	slices.SortFunc(x.ways, func(a, b way) int { return cmp.Compare(a.id, b.id) })
	x.ways = slices.CompactFunc(x.ways, func(a, b way) bool {
		if a.id == b.id && (a.passages != b.passages || !slices.Equal(refs[a.first:a.last], refs[b.first:b.last])) {
			err = fmt.Errorf("way %d has two versions, as in a history file: keep one with osmium time-filter", a.id)
		}
		return a.id == b.id
	})
	if len(x.ways) == 0 {
		return nil, fmt.Errorf("the map has no roads for the profile %s", x.profile.name)
	}
	return refs, err
}

var errTooLarge = fmt.Errorf("the roads need more than %d nodes: cut the map with osmium extract", graph.MaxNodes)

// change sets the speed in each direction that is open.
func (w *way) change(kmh float64) {
	for dir := range w.passages {
		if w.passages[dir].kmh > 0 {
			w.passages[dir].kmh = float32(kmh)
		}
	}
}

// find returns the number of a node, or of the next one. It is quick if that is the
// hint or follows it.
func (x *extract) find(id int64, hint int) (node int, ok bool) {
	for node = max(hint, 1); node < min(hint+2, len(x.ids)); node++ {
		if x.ids[node-1] < id && id <= x.ids[node] {
			return node, id == x.ids[node]
		}
	}
	return slices.BinarySearch(x.ids, id)
}

func (x *extract) readNodes(file *io.SectionReader) error {
	x.points = slices.Repeat([]geo.Point{missing}, len(x.ids))
	x.controls = make([]control, len(x.ids))
	node := 0
	err := scan(file, visitor{node: func(e *element) error {
		var ok bool
		node, ok = x.find(e.id, node)
		if !ok {
			return nil
		}
		if x.points[node] != missing && x.points[node] != e.at {
			return fmt.Errorf("node %d has two versions, as in a history file: keep one with osmium time-filter", e.id)
		}
		x.points[node] = e.at
		if len(e.tags) > 0 {
			x.controls[node] = x.profile.control(e.tags)
		}
		return nil
	}})
	for _, p := range x.points {
		if p == missing {
			x.report.MissingNodes++
		}
	}
	if err == nil && x.report.MissingNodes == len(x.points) {
		return errors.New("the map lacks the nodes of its roads")
	}
	x.joinMeridian()
	return err
}

// joinMeridian makes one node of two that face each other at longitudes 180 and -180,
// where OpenStreetMap cuts every way.
func (x *extract) joinMeridian() {
	byLatitude := map[float64]int32{}
	for i, node := range x.nodes {
		if p := x.points[node]; p != missing && math.Abs(p.Lon()) == 180 {
			if _, ok := byLatitude[p.Lat()]; !ok {
				byLatitude[p.Lat()] = node
			}
			x.nodes[i] = byLatitude[p.Lat()]
		}
	}
}
