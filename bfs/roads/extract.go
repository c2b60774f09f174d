package roads

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/graph"
)

// An extract is the part of a map that a traveller can use.
type extract struct {
	*traveller
	file         *mapFile
	ways         []way // by id
	restrictions []restriction
	crossings    []crossing
	areas        []square
	named        map[int64]bool // the ways that changes name, and whether the map has each
	streets      streets

	// These have an entry for each node of each way.
	refs    []int64     // its id, until nodes is made
	carried []geo.Point // its point, as far as ways carry those
	nodes   []int32     // its number
	changed [][2]change // to the segment that begins there, by side; nil without changes
	lengths []float32   // of that segment in metres, if its way has changes

	// Nodes are numbered in the order of their ids.
	idIndex
	points   []geo.Point // or missing
	controls []control
}

var (
	errTooLarge = fmt.Errorf("the roads need more than %d nodes: cut the map with osmium extract", graph.MaxNodes)
	errNoNodes  = errors.New("the map lacks the nodes of its roads")
)

// readExtract reads a file for its roads, and then for the nodes that those name. So the
// order of the file does not matter, and nothing else is kept.
func readExtract(file *mapFile, t *traveller, changes []Changes) (*extract, error) {
	x := &extract{traveller: t, file: file, named: map[int64]bool{}}
	for _, set := range changes {
		for _, c := range set.Ways {
			x.named[c.Way] = false
		}
	}
	if err := x.readWays(); err != nil {
		return nil, err
	}
	x.numberNodes()
	if err := x.readNodes(); err != nil {
		return nil, err
	}
	x.timeFerries()
	x.crossSquares()
	x.report.UnknownBlocks = file.unknownBlocks
	return x, nil
}

// manyWays is more than a real map has without any relation.
const manyWays = 1000

func (x *extract) readWays() error {
	var shared []sharedTags
	relations := 0
	err := x.file.scanAhead(visitor{
		way: func(e *element) error {
			if _, ok := x.named[e.id]; ok {
				x.named[e.id] = true
			}
			if e.tags.get("area") == "yes" {
				x.addSquare(e, []int64{e.id}, nil)
			}
			return x.addWay(e)
		},
		relation: func(e *element) error {
			relations++
			x.addRestriction(e)
			shared = x.appendSharedTags(shared, e)
			return nil
		},
	})
	if err == nil {
		err = x.sortWays()
	}
	if err == nil && len(shared) > 0 {
		err = x.readMembers(shared)
	}
	if err == nil && len(x.ways) == 0 {
		err = fmt.Errorf("the map has no roads for the profile %s", x.name)
	}
	x.sortRestrictions()
	x.report.NoRelations = relations == 0 && len(x.ways) >= manyWays
	x.streets = streets{}
	return err
}

// addWay keeps a way if the traveller may use it.
func (x *extract) addWay(e *element) error {
	if w, usable := x.newWay(e, &x.streets); usable {
		return x.keepWay(w, e)
	}
	return nil
}

// keepWay adds a way, with the nodes of its element.
func (x *extract) keepWay(w way, e *element) error {
	if len(x.refs)+len(e.nodes) > math.MaxInt32 {
		return errTooLarge
	}
	x.ways, x.refs = withRoom(x.ways, 1), withRoom(x.refs, len(e.nodes))
	w.first = int32(len(x.refs))
	for i, id := range e.nodes {
		if i > 0 && id == e.nodes[i-1] {
			continue
		}
		if len(e.points) > 0 && e.points[i] != missing {
			for len(x.carried) < len(x.refs) {
				x.carried = append(x.carried, missing)
			}
			x.carried = append(x.carried, e.points[i])
		}
		x.refs = append(x.refs, id)
	}
	w.last = int32(len(x.refs))
	x.ways = append(x.ways, w)
	if w.ferry {
		if seconds := x.crossingTime(e); seconds > 0 {
			x.crossings = append(x.crossings, crossing{[]int64{w.id}, seconds})
		}
	}
	return nil
}

// withRoom doubles a list that cannot take n more. Append grows a long list by a quarter, and
// so leaves four times its size as garbage.
func withRoom[T any](list []T, n int) []T {
	if len(list)+n <= cap(list) {
		return list
	}
	return slices.Grow(list, max(n, len(list)))
}

// sortWays also drops repeats, since extracts that were joined have the ways on their border twice.
func (x *extract) sortWays() (err error) {
	slices.SortStableFunc(x.ways, func(a, b way) int { return cmp.Compare(a.id, b.id) })
	x.ways = slices.CompactFunc(x.ways, func(a, b way) bool {
		if a.id != b.id {
			return false
		}
		sameNodes := slices.Equal(x.refs[a.first:a.last], x.refs[b.first:b.last])
		if !sameNodes || a.rights != b.rights || a.street.Speeds != b.street.Speeds {
			err = fmt.Errorf("way %d has two versions, as in a history file: keep one with osmium time-filter", a.id)
		}
		return true
	})
	return err
}

// findWay returns the one with an id among ways that are sorted, or nil.
func findWay(ways []way, id int64) *way {
	i, ok := slices.BinarySearchFunc(ways, id, func(w way, id int64) int { return cmp.Compare(w.id, id) })
	if !ok {
		return nil
	}
	return &ways[i]
}

func (x *extract) numberNodes() {
	x.idIndex = newIDIndex(x.refs)
	x.nodes = make([]int32, len(x.refs))
	inParallel(len(x.refs), func(first, end int) {
		for i := first; i < end; i++ {
			x.nodes[i] = x.number(x.refs[i])
		}
	})
	x.refs = nil
}

func (x *extract) readNodes() error {
	x.points = slices.Repeat([]geo.Point{missing}, len(x.ids))
	x.controls = make([]control, len(x.ids))
	err := x.file.scan(visitor{node: func(e *element) error {
		node := x.number(e.id)
		if node < 0 {
			return nil
		}
		if x.points[node] != missing && x.points[node] != e.at {
			return fmt.Errorf("node %d has two versions, as in a history file: keep one with osmium time-filter", e.id)
		}
		x.points[node] = e.at
		if len(e.tags) > 0 {
			x.controls[node] = x.control(e)
		}
		return nil
	}})
	for i, p := range x.carried {
		if node := x.nodes[i]; x.points[node] == missing {
			x.points[node] = p
		}
	}
	x.carried = nil
	for _, p := range x.points {
		if p == missing {
			x.report.MissingNodes++
		}
	}
	if err == nil && x.report.MissingNodes == len(x.points) {
		return errNoNodes
	}
	return err
}

// segment returns the ends of the one that begins at an entry of x.nodes, if the map has both.
func (x *extract) segment(i int32) (from, to geo.Point, ok bool) {
	from, to = x.points[x.nodes[i]], x.points[x.nodes[i+1]]
	return from, to, from != missing && to != missing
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
