package graphfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/hoptable/internal/records"
)

// backward is the way of a row that goes only from its target to its source.
const backward = twoWay + 1

// A marking is a kind of column that gives each row's direction, with the words
// that it has for each way.
type marking struct {
	names                    string
	oneWay, twoWay, backward string
}

const (
	yesWords = "yes y true 1 "
	noWords  = "no n false 0 "
)

// markings are in the order in which they are looked for.
var markings = []marking{
	{"oneway isoneway", yesWords + "ft", noWords + "b both unknown none", "-1 reverse reversed tf"},                   // OpenStreetMap
	{"directed isdirected", yesWords + "t directed", noWords + "f undirected", ""},                                    // GMNS
	{"twoway bidirectional isbidirectional undirected", noWords + "f", yesWords + "t", ""},                            // GTFS
	{"direction dir dirflag", "1 ab ft forward " + oneWayWords, "0 both " + twoWayWords, "-1 ba tf backward reverse"}, // AequilibraE
	{"type", oneWayWords, twoWayWords, ""},                                                                            // Gephi
}

const (
	oneWayWords = "directed oneway one-way one_way"
	twoWayWords = "undirected mutual bidirectional twoway two-way two_way"
)

// A pair is the columns of a measure for the way forth and the way back, which may be one.
type pair [2]int

// directions says how the rows of an edge list give their direction.
type directions struct {
	mark            int            // the column with a word for it, or -1
	ways            map[string]way // by those words
	junction        int            // OpenStreetMap's column that marks roundabouts, or -1
	weights, alongs pair           // the columns of the measures
	pairs           []pair         // that say which ways are open
}

// findMarks finds the column that has a word for each row's direction.
func (l *edgeList) findMarks() {
	l.mark, l.junction, l.natural = -1, -1, l.Twins
	for _, m := range markings {
		called := records.Called(strings.Fields(m.names)...)
		found := l.Where(func(i int) bool {
			return called(l.Name(i)) && !slices.Contains(l.Needed, i) && i != l.weightColumn && i != l.alongColumn
		})
		if found == nil {
			continue
		}
		l.ways = map[string]way{}
		for w, words := range map[way]string{oneWay: m.oneWay, twoWay: m.twoWay, backward: m.backward} {
			for word := range strings.FieldsSeq(words) {
				l.ways[word] = w
			}
		}
		l.mark = found[len(found)-1] // osm2pgrouting has codes of its own in one_way, before oneway
		switch known := slices.ContainsFunc(l.Rows, func(row []string) bool { return l.wayOf(field(row, l.mark)) != unsaid }); {
		case called("oneway"):
			l.ways[""], l.junction, l.paired = twoWay, slices.Index(l.Names, "junction"), true
		case known:
		case l.opts.Directed != Auto, called("type") && !strings.EqualFold(l.Name(l.Source), "source"):
			l.mark = -1 // it is about something else, such as the compass or the kind of road
			continue
		}
		if called("type") {
			l.ways[""] = unsaid
		}
		break
	}
}

func (l *edgeList) wayOf(word string) way {
	if records.IsMissing(word) {
		word = ""
	}
	return l.ways[strings.TrimSuffix(strings.ToLower(word), ".0")]
}

// stem returns the words of a name without the given ones, and whether it had both kinds.
func stem(name string, marks ...string) (string, bool) {
	words := records.Words(name)
	if records.Called("rcost", "revcost", "reversecost")(name) {
		words = []string{"r", "cost"}
	}
	rest := slices.DeleteFunc(slices.Clone(words), func(w string) bool { return slices.Contains(marks, w) })
	return strings.Join(rest, " "), len(rest) < len(words) && len(rest) > 0
}

// reverseOf returns the column for the way back of one with the given name, as
// reverse_cost is for cost and time_ba for time_ab, or -1.
func (l *edgeList) reverseOf(name string) int {
	name, _ = stem(name, "forward", "fwd", "ab")
	return slices.IndexFunc(l.Names, func(other string) bool {
		other, reversed := stem(other, "reverse", "reversed", "rev", "r", "back", "backward", "bwd", "ba")
		return reversed && other == name
	})
}

// pairOf returns the columns of a measure, and keeps them if they are two.
func (l *edgeList) pairOf(forth int, name string) pair {
	back := l.reverseOf(name)
	if forth < 0 || back < 0 || back == forth || back == l.alongColumn {
		return pair{forth, forth}
	}
	if !slices.Contains(l.pairs, pair{forth, back}) {
		l.pairs = append(l.pairs, pair{forth, back})
	}
	return pair{forth, back}
}

// findReverse finds the measures' columns for the way back. If the weight has
// none, a pair of costs still says which ways are open.
func (l *edgeList) findReverse() {
	name := l.Name(l.weightColumn)
	if l.reverseOf(name) < 0 && !slices.ContainsFunc(l.Names, records.Called("cost", "costforward", "forwardcost", "costfwd", "costab")) {
		name = "cost" // a lone reverse_cost belongs to the weight
	}
	l.weights = l.pairOf(l.weightColumn, name)
	for i := 0; i < len(l.Names) && l.pairs == nil; i++ {
		if name, _ := stem(l.Names[i], "forward", "fwd", "ab"); strings.HasPrefix(name, "cost") {
			l.pairOf(i, name)
		}
	}
	l.alongs = l.pairOf(l.alongColumn, l.Name(l.alongColumn))
}

// linkRow adds the edges of a row.
func (l *edgeList) linkRow(from, to node, fields []string) {
	switch w := l.rowWay(fields); {
	case l.pairs != nil:
		l.link(from, to, oneWay, l.wayCost(fields, 0, w != backward))
		l.link(to, from, oneWay, l.wayCost(fields, 1, w != oneWay))
	case w == backward:
		l.link(to, from, oneWay, l.rowCost(fields, 0))
	default:
		l.link(from, to, w, l.rowCost(fields, 0))
	}
}

// wayCost is rowCost where each way has columns of its own, which close it if negative.
func (l *edgeList) wayCost(fields []string, side int, open bool) cost {
	empty := -1
	for _, p := range l.pairs {
		switch cell := field(fields, p[side]); {
		case isNegative(cell), records.IsInfinite(cell), l.isMark(cell):
			open = false
		case cell == "" || records.IsMissing(cell):
			empty = p[side]
		}
	}
	if !open {
		return closed
	}
	if empty >= 0 {
		l.failf("%s is empty: write a cost, or -1 for a way that is closed, or give its mark to --no-edge", l.Describe("", empty))
	}
	return l.rowCost(fields, side)
}

func isNegative(cell string) bool {
	return records.IsNumber(cell) && cell[0] == '-' && strings.Trim(cell, "-0.,") != "" || strings.HasPrefix(cell, "−")
}

// rowWay reads a row's mark, which --directed does not overrule.
func (l *edgeList) rowWay(fields []string) way {
	if l.mark < 0 {
		return unsaid
	}
	word := field(fields, l.mark)
	w := l.wayOf(word)
	_, mayLack := l.ways[""]
	switch lacking := word == "" || records.IsMissing(word); {
	case lacking && field(fields, l.junction) == "roundabout":
		w = oneWay
	case w == unsaid && l.opts.Directed != No && (!lacking || !mayLack):
		l.failf("%s in %s is not a known direction: correct it, or rename the column and choose with --directed or --undirected", records.Quote(word), l.Describe("", l.mark))
	}
	l.halved = true
	return w
}

// twoWaysAreArcs reports whether every two-way road is listed both ways, as OSMnx
// does. Each row then has the cost of its own way.
func (r *reader) twoWaysAreArcs() bool {
	s := &r.edges[twoWay]
	_, lopsided := s.lopsided()
	arcs := !lopsided || every(s.list, s.hasReverse)
	if arcs && lopsided {
		r.said[oneWay] = cmp.Or(r.said[oneWay], r.said[twoWay])
	}
	return arcs
}

// direction decides whether the graph is directed.
func (r *reader) direction() (directed bool, why string) {
	directed = r.said[oneWay] > 0
	switch line := cmp.Or(r.said[oneWay], r.said[twoWay]); {
	case r.opts.Directed != Auto:
		return r.opts.Directed == Yes, "as the flag says"
	case r.why != "":
		return directed, r.why
	case line > 0:
		return directed, fmt.Sprintf("as line %d of the file says", line)
	default:
		return false, "as nothing says otherwise"
	}
}

// mayHideDirection reports whether the file is a list that says nothing of its direction.
func (r *reader) mayHideDirection() bool {
	return (r.format == EdgeList || r.format == AdjacencyList) && r.opts.Directed == Auto && r.said[oneWay]+r.said[twoWay] == 0 && !r.natural
}

// checkUnstated refuses such a list if it is probably directed: it has some pairs
// both ways but not all, or at different costs.
func (r *reader) checkUnstated(s *edgeSet) {
	odd, found := s.lopsided()
	if !found {
		return
	}
	const remedy = ", so the graph may be directed: choose with --directed or --undirected"
	ends := func(e edge) string {
		return records.Quote(r.nodes.name(e.from)) + " and " + records.Quote(r.nodes.name(e.to))
	}
	if s.hasReverse(odd) {
		r.refusef("%s are listed both ways at different costs"+remedy, ends(odd))
	} else if at := slices.IndexFunc(s.list, s.hasReverse); at >= 0 {
		r.refusef("%s are listed both ways, but %s one way"+remedy, ends(s.list[at]), ends(odd))
	}
}
