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

// An attributeReader has what GraphML, GEXF, GML and DOT have in common.
type attributeReader struct {
	*reader
	weightName string // of the attribute that has given the costs so far
}

// get is [attributes.find] for an attribute that must have at most one value.
func (r *attributeReader) get(a attributes, names ...string) string {
	spelling, value := a.find(names...)
	if value == several {
		r.failf("the attribute %s has several values: keep one", records.Quote(spelling))
	}
	return value
}

// edgeCost returns the cost of an edge with the given attributes.
func (r *attributeReader) edgeCost(a attributes) float64 {
	names := []string{cmp.Or(r.opts.Weight, "weight")}
	if r.format == GML && r.opts.Weight == "" {
		names = append(names, "value")
	}
	spelling, weight := a.find(names...)
	if !r.weighted || r.isClosed(weight) {
		return r.cost(weight)
	}
	r.weightName = cmp.Or(r.weightName, spelling)
	switch {
	case weight == "":
		maps.DeleteFunc(a, func(_, value string) bool { return !records.IsNumber(value) })
		if len(a) > 0 {
			r.failf("the edge has no %s: give it one, or choose among %q with --weight", names[0], slices.Sorted(maps.Keys(a)))
		}
	case spelling != r.weightName:
		r.failf("this edge has %q where others have %q: give all edges the one that --weight names", spelling, r.weightName)
	}
	return r.cost(r.get(a, names...))
}

// way reads a word for a direction. If there is none, the direction is usual.
func (r *attributeReader) way(word string, usual way) way {
	switch strings.ToLower(word) {
	case "", "mixed":
	case "directed", "true", "1":
		return oneWay
	case "undirected", "mutual", "false", "0":
		return twoWay
	default:
		if r.opts.Directed != No {
			r.failf("%s is not a direction that the format has: mend it, or use --undirected", records.Quote(word))
		}
	}
	return usual
}

// edgeWay is way for an edge's own mark, which --directed does not overrule.
func (r *attributeReader) edgeWay(word string, usual way) way {
	w := r.way(word, unsaid)
	r.halved = r.halved || w == twoWay
	return cmp.Or(w, usual)
}

// checkDeclared refuses an edge to a node that is not among those declared. It is
// a slip, or the part of the file with that node is lost.
func (r *attributeReader) checkDeclared() {
	for x := range r.nodes.all() {
		if _, declared := r.labels[x]; !declared && len(r.labels) > 0 {
			r.refusef("an edge names the node %s, but no node has that id: declare it, or mend the edge", records.Quote(r.nodes.name(x)))
			return
		}
	}
}

// refuseChanging is for a node or an edge that does not last, since a path could
// then join edges that never exist together.
func (r *reader) refuseChanging() {
	if r.opts.Format == "" {
		r.failf("this node or edge ends at some time: save the graph of one moment, or use --graph-format %s to take all that ever exist", r.format)
	}
}
