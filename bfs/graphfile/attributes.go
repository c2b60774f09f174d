package graphfile

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/hoptable/internal/records"
)

// attributes are the values of a node or an edge, by name.
type attributes map[string]string

// several stands for the value of an attribute that has more than one.
const several = "\x00"

func (a attributes) add(name, value string) {
	if old, ok := a[name]; ok && old != value {
		value = several
	}
	a[name] = value
}

// withDefaults returns a, and for all that it lacks the defaults. It changes neither.
func (a attributes) withDefaults(defaults attributes) attributes {
	if len(defaults) == 0 {
		return a
	}
	all := maps.Clone(defaults)
	maps.Copy(all, a)
	return all
}

// find returns the first of the names that has a value, as a spells it. An exact
// name beats one in another case.
func (a attributes) find(names ...string) (spelling, value string) {
	for _, name := range names {
		spelling, value = name, a[name]
		if _, exact := a[name]; !exact {
			for other := range a {
				if strings.EqualFold(other, name) && value == "" {
					spelling, value = other, a[other]
				} else if strings.EqualFold(other, name) && a[other] != "" {
					return name, several
				}
			}
		}
		if value != "" {
			return spelling, value
		}
	}
	return "", ""
}

// get is [attributes.find] for an attribute that must have at most one value.
func (r *reader) get(a attributes, names ...string) string {
	spelling, value := a.find(names...)
	if value == several {
		r.failf("the attribute %s has several values: keep one", records.Quote(spelling))
	}
	return value
}

// edgeCost returns the cost of an edge with the given attributes.
func (r *reader) edgeCost(a attributes) cost {
	names := []string{r.weight.name}
	if r.format == GML && r.opts.Weight == "" {
		names = append(names, "value")
	}
	weight, along := r.attribute(&r.weight, a, names...), r.attribute(&r.along, a, r.along.name)
	if !r.isClosed(&r.weight, weight) && !r.isClosed(&r.along, along) {
		r.offer(&r.weight, weight, a)
		r.offer(&r.along, along, a)
	}
	return r.costs(weight, along)
}

// attribute returns the text of a measure, which all edges must have under one name.
func (r *reader) attribute(m *measure, a attributes, names ...string) string {
	if m.name == "" {
		return ""
	}
	spelling, text := a.find(names...)
	if !m.wanted || text == "" {
		return text
	}
	m.spelling = cmp.Or(m.spelling, spelling)
	if spelling != m.spelling {
		r.failf("this edge has %q where others have %q: give all edges the one that %v names",
			spelling, m.spelling, m.option)
	}
	return r.get(a, names...)
}

// offer refuses an edge that lacks a measure, with the numbers that it does have.
func (r *reader) offer(m *measure, text string, a attributes) {
	if !m.wanted || text != "" {
		return
	}
	maps.DeleteFunc(a, func(_, value string) bool { return !records.IsNumber(value) })
	if len(a) > 0 {
		r.failf("the edge has no %s: give it one, or choose among %q with %v",
			m.name, slices.Sorted(maps.Keys(a)), m.option)
	}
}

// way reads a word for a direction. If there is none, the direction is usual.
func (r *reader) way(word string, usual way) way {
	switch strings.ToLower(word) {
	case "", "mixed":
	case "directed", "true", "1":
		return oneWay
	case "undirected", "mutual", "false", "0":
		return twoWay
	default:
		if r.opts.Directed != No {
			r.failf("%s is not a direction that the format has: mend it, or use %v", records.Quote(word), optUndirected)
		}
	}
	return usual
}

// edgeWay is way for an edge's own mark, which Options.Directed does not overrule.
func (r *reader) edgeWay(word string, usual way) way {
	w := r.way(word, unsaid)
	r.halved = r.halved || w == twoWay
	return cmp.Or(w, usual)
}

// checkDeclared refuses an edge to a node that is not among those declared. It is
// a slip, or the part of the file with that node is lost.
func (r *reader) checkDeclared() {
	for x := range r.nodes.all() {
		if _, declared := r.labels[x]; !declared && len(r.labels) > 0 {
			r.refusef("an edge names the node %s, but no node has that id: declare it, or mend the edge",
				records.Quote(r.nodes.name(x)))
			return
		}
	}
}

// refuseChanging is for a node or an edge that does not last, since a path could
// then join edges that never exist together.
func (r *reader) refuseChanging() {
	if r.opts.Format == "" {
		r.failf("this node or edge ends at some time: "+
			"save the graph of one moment, or use %v to take all that ever exist", optFormat.With(string(r.format)))
	}
}
