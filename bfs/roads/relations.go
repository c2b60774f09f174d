package roads

import (
	"cmp"
	"slices"
	"strings"

	"example.com/hoptable/internal/geo"
)

// sharedTags are those that a relation has on behalf of its ways. It is a square, whose
// ways are its outline, or a ferry route.
type sharedTags struct {
	relation int64
	tags     tags
	ways     []int64
	seconds  float64 // that a ferry takes along them all, or 0
}

// appendSharedTags appends a relation if it is a square or a ferry.
func (x *extract) appendSharedTags(all []sharedTags, e *element) []sharedTags {
	shared := sharedTags{relation: e.id}
	switch kind := e.tags.get("type"); {
	case x.ferries.matches(e.tags):
		shared.tags = slices.DeleteFunc(slices.Clone(e.tags), func(t tag) bool { return t.key == "duration" })
		shared.seconds = x.crossingTime(e)
	case kind == "multipolygon" && x.kindOf(e.tags) != roadKind{}:
		shared.tags = e.tags.with("area", "yes")
		if x.closed.matches(shared.tags) {
			return all
		}
		x.addMultipolygon(e)
	default:
		return all
	}
	for _, m := range e.members {
		if m.kind == "way" && !strings.HasPrefix(m.role, "platform") && !strings.HasPrefix(m.role, "stop") {
			shared.ways = append(shared.ways, m.id)
		}
	}
	slices.Sort(shared.ways)
	shared.ways = slices.Compact(shared.ways)
	return append(all, shared)
}

func (x *extract) addMultipolygon(e *element) {
	var outer, inner []int64
	for _, m := range e.members {
		if m.kind == "way" && m.role == "inner" {
			inner = append(inner, m.id)
		} else if m.kind == "way" {
			outer = append(outer, m.id)
		}
	}
	x.addSquare(e, outer, inner)
}

// tagsFor returns the tags that a member has by the relation, or nil if it is a road in
// its own right, such as a ramp or a street beside the square.
func (x *extract) tagsFor(member tags, shared *sharedTags) tags {
	switch {
	case x.ferries.matches(shared.tags) && (member.get("highway") == "" || x.ferries.matches(member)):
		return slices.Concat(member, shared.tags) // its own come first, and so win
	case member.get("highway") == "":
		return shared.tags // its own are about something else, such as a building
	}
	return nil
}

// readMembers reads the file again, for the ways that are roads only by a relation.
func (x *extract) readMembers(all []sharedTags) error {
	slices.SortFunc(all, func(a, b sharedTags) int { return cmp.Compare(a.relation, b.relation) })
	own := x.ways
	parents := map[int64][]*sharedTags{}
	for i := range all {
		for _, id := range all[i].ways {
			if findWay(own, id) == nil {
				parents[id] = append(parents[id], &all[i])
			}
		}
	}
	if len(parents) > 0 {
		err := x.file.scan(visitor{way: func(e *element) error { return x.addMember(e, parents[e.id]) }})
		if err = cmp.Or(err, x.sortWays()); err != nil {
			return err
		}
	}
	// A way's own duration wins, so it comes last.
	var crossings []crossing
	for _, shared := range slices.Backward(all) {
		if shared.seconds > 0 && x.mayBoard(shared.tags) {
			crossings = append(crossings, crossing{shared.ways, shared.seconds})
		}
	}
	x.crossings = append(crossings, x.crossings...)
	return nil
}

// mayBoard reports whether a ferry route is not closed to the traveller in so many words.
// One for passengers may share its ways with a slower one for cars.
func (x *extract) mayBoard(ts tags) bool { return x.grant(ts, x.access, 0, true).right != forbidden }

// addMember keeps a way by the first of its relations that opens it, or else by one that is suspended.
func (x *extract) addMember(e *element, parents []*sharedTags) error {
	var best way
	for _, shared := range parents {
		member := *e
		member.tags = x.tagsFor(e.tags, shared)
		if w, usable := x.newWay(&member, &x.streets); usable {
			if best = w; w.open() {
				break
			}
		}
	}
	if best.street == nil {
		return nil
	}
	return x.keepWay(best, e)
}

// A crossing is the ways of a ferry, and how long it takes along them all.
type crossing struct {
	ways    []int64
	seconds float64
}

// timeFerries gives each crossing the speed that its duration asks for.
func (x *extract) timeFerries() {
	for _, c := range x.crossings {
		if ferries, metres, whole := x.measure(c); whole {
			for _, w := range ferries {
				w.setSpeed(max(metres, 0.1) * 3.6 / c.seconds)
			}
		}
	}
}

// measure returns the ferries among a crossing's ways, and their length. A duration says
// nothing of the speed unless the map has the whole crossing.
func (x *extract) measure(c crossing) (ferries []*way, metres float64, whole bool) {
	for _, id := range c.ways {
		w := findWay(x.ways, id)
		if w == nil {
			return nil, 0, false
		}
		if !w.ferry {
			continue
		}
		ferries = append(ferries, w)
		for i := w.first; i < w.last-1; i++ {
			from, to, ok := x.segment(i)
			if !ok {
				return nil, 0, false
			}
			metres += geo.Distance(from, to)
		}
	}
	return ferries, metres, true
}
