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
	timed                       bool // it binds at the time of the build, but not always
	from, viaNodes, viaWays, to []int64
}

// restrictionKeys returns those that can hold a restriction on the traveller, the most specific first.
func (p *Profile) restrictionKeys() (keys []string) {
	for _, key := range p.access {
		keys = append(keys, "restriction:"+key)
	}
	return append(keys, "restriction")
}

// addRestriction keeps a relation if it is a restriction that binds the traveller. One
// that is not understood is kept without members, to be counted.
func (x *extract) addRestriction(e *element) {
	kind, mode, _ := strings.Cut(e.tags.get("type"), ":")
	if kind != "restriction" || !x.hasTurns() {
		return
	}
	if mode != "" && mode != "conditional" && !slices.Contains(x.access, mode) {
		return
	}
	ts := x.settle(e).forAll
	value := ts.first(x.restrictionKeys()...)
	hasOtherForm := slices.ContainsFunc(ts, func(t tag) bool { return strings.HasPrefix(t.key, "restriction:") })
	switch {
	case value == "" && hasOtherForm: // it is for other vehicles or other times
	case value == "none", strings.HasSuffix(value, "_on_red"):
	case x.isExcepted(ts), x.isOutOfHours(e):
	default:
		r := newRestriction(e, value)
		r.timed = x.atOtherTimes(e.tags) != nil
		x.restrictions = append(x.restrictions, r)
	}
}

// sortRestrictions also drops repeats, as sortWays does.
func (x *extract) sortRestrictions() {
	slices.SortFunc(x.restrictions, func(a, b restriction) int { return cmp.Compare(a.id, b.id) })
	x.restrictions = slices.CompactFunc(x.restrictions, func(a, b restriction) bool { return a.id == b.id })
	x.report.Restrictions = len(x.restrictions)
}

func (t *traveller) isExcepted(ts tags) bool {
	for mode := range strings.FieldsFuncSeq(ts.get("except"), func(c rune) bool { return c == ';' || c == ',' }) {
		if slices.Contains(t.modes, strings.TrimSpace(mode)) {
			return true
		}
	}
	return false
}

// isOutOfHours reports whether the older keys for a restriction's times rule it out. Unless
// they are known to, it is obeyed.
func (t *traveller) isOutOfHours(e *element) bool {
	between := func(first, last string) string {
		starts, ends := strings.Split(e.tags.get(first), ";"), strings.Split(e.tags.get(last), ";")
		for i := range min(len(starts), len(ends)) {
			if ends[i] != "" {
				starts[i] += "-" + ends[i]
			}
		}
		return strings.Join(starts, ",")
	}
	hours := cmp.Or(between("hour_on", "hour_off"), e.tags.get("time"))
	condition := strings.TrimSpace(between("day_on", "day_off") + " " + hours)
	if condition == "" || t.at.IsZero() {
		return false
	}
	return t.tallied(e, tag{"hour_on", condition}, clause{"yes", condition}) == fails
}

func newRestriction(e *element, value string) restriction {
	r := restriction{id: e.id, only: strings.HasPrefix(value, "only_")}
	if !r.only && !strings.HasPrefix(value, "no_") {
		return r
	}
	for _, m := range e.members {
		switch m.kind + " " + m.role {
		case "way from":
			r.from = append(r.from, m.id)
		case "way to":
			r.to = append(r.to, m.id)
		case "way via":
			r.viaWays = append(r.viaWays, m.id)
		case "node via":
			r.viaNodes = append(r.viaNodes, m.id)
		}
	}
	return r
}

// manoeuvres returns the arcs of each manoeuvre that a restriction names.
func (l *layout) manoeuvres(r *restriction) (all [][]arc) {
	throughNode := len(r.viaNodes) == 1 && len(r.viaWays) == 0
	throughWays := len(r.viaNodes) == 0 && len(r.viaWays) > 0
	if !throughNode && !throughWays {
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
			if from == to && throughNode { // it is about turning round, not about going on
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
	byWay := func(s geo.Stretch, way int64) int { return cmp.Compare(s.Way, way) }
	first, _ := slices.BinarySearchFunc(l.stretches, way, byWay)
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
	if id, ok := l.viaNodes[l.head(first)]; len(r.viaNodes) > 0 && (!ok || id != r.viaNodes[0]) {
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
