package roads

import (
	"cmp"
	"slices"
	"strings"

	"example.com/hoptable/internal/geo"
)

// A restriction forbids a manoeuvre, or every other one. It leads through a node or
// through ways. See https://wiki.openstreetmap.org/wiki/Relation:restriction.
type restriction struct {
	id                          int64
	only                        bool
	from, viaNodes, viaWays, to []int64
}

// addRestriction keeps a relation if it is a restriction that binds the traveller. One
// that is not understood is kept without members, to be counted.
func (x *extract) addRestriction(e *element) error {
	modes := x.profile.access
	kind, mode, _ := strings.Cut(e.tags.get("type"), ":")
	if kind != "restriction" || !x.profile.hasTurns() || mode != "" && !slices.Contains(modes, mode) {
		return nil
	}
	for excepted := range strings.SplitSeq(e.tags.get("except"), ";") {
		if slices.Contains(modes, strings.TrimSpace(excepted)) {
			return nil
		}
	}
	var keys, conditional []string
	for _, mode := range modes {
		keys = append(keys, "restriction:"+mode)
	}
	keys = append(keys, "restriction")
	for _, key := range keys {
		conditional = append(conditional, key+":conditional")
	}
	value := e.tags.first(keys)
	forOthers := slices.ContainsFunc(e.tags, func(t tag) bool { return strings.HasPrefix(t.key, "restriction:") })
	if value == "" && forOthers && e.tags.first(conditional) == "" || value == "none" || strings.HasSuffix(value, "_on_red") {
		return nil
	}
	r := restriction{id: e.id, only: strings.HasPrefix(value, "only_")}
	if r.only || strings.HasPrefix(value, "no_") {
		lists := map[member]*[]int64{
			{kind: "way", role: "from"}: &r.from, {kind: "way", role: "to"}: &r.to,
			{kind: "way", role: "via"}: &r.viaWays, {kind: "node", role: "via"}: &r.viaNodes,
		}
		for _, m := range e.members {
			if list := lists[member{kind: m.kind, role: m.role}]; list != nil {
				*list = append(*list, m.id)
			}
		}
	}
	x.restrictions = append(x.restrictions, r)
	return nil
}

// manoeuvres returns the arcs of each manoeuvre that a restriction names.
func (l *layout) manoeuvres(r *restriction) (all [][]arc) {
	if len(r.viaNodes) > 1 || len(r.viaNodes) == 0 == (len(r.viaWays) == 0) {
		return nil
	}
	for _, from := range r.from {
		for _, to := range r.to {
			var found [][]arc
			for _, first := range l.arcsOf(from) {
				path := l.follow(first, r)
				for _, last := range l.arcsOf(to) {
					if path != nil && l.tails[last] == l.head(path[len(path)-1]) {
						found = append(found, append(slices.Clone(path), last))
					}
				}
			}
			if from == to && len(r.viaWays) == 0 { // it is about turning round, not about going on
				found = slices.DeleteFunc(found, func(m []arc) bool { return m[1] != m[0].reverse() })
			}
			if len(found) == 1 { // ways that run on past the via leave open which one is meant
				all = append(all, found[0])
			}
		}
	}
	return all
}

// arcsOf returns the open arcs of a way, in its order.
func (l *layout) arcsOf(way int64) (arcs []arc) {
	first, _ := slices.BinarySearchFunc(l.stretches, way, func(s geo.Stretch, way int64) int { return cmp.Compare(s.Way, way) })
	for a := arc(2 * first); a < l.arcs() && l.stretches[a.stretch()].Way == way; a++ {
		if l.open(a) {
			arcs = append(arcs, a)
		}
	}
	return arcs
}

// follow returns the path from an arc through all that a restriction leads through, in
// whatever order that is listed, or nil if there is none.
func (l *layout) follow(first arc, r *restriction) []arc {
	if len(r.viaNodes) > 0 && l.junctions[l.head(first)].id != r.viaNodes[0] {
		return nil
	}
	path := []arc{first}
	for ways := slices.Clone(r.viaWays); len(ways) > 0; {
		var next []arc
		i := slices.IndexFunc(ways, func(way int64) bool {
			next = l.traverse(way, l.head(path[len(path)-1]))
			return next != nil
		})
		if i < 0 {
			return nil
		}
		path, ways = append(path, next...), slices.Delete(ways, i, i+1)
	}
	return path
}

// traverse returns the arcs of a whole way from the junction at one of its ends, or nil.
func (l *layout) traverse(way int64, start int32) []arc {
	for side := range 2 {
		arcs := slices.DeleteFunc(l.arcsOf(way), func(a arc) bool { return a.side() != side })
		if side == 1 {
			slices.Reverse(arcs)
		}
		at, joined := start, len(arcs) > 0
		for _, a := range arcs {
			joined = joined && l.tails[a] == at
			at = l.head(a)
		}
		if joined {
			return arcs
		}
	}
	return nil
}
