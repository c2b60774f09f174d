package graphfile

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"math"
	"slices"
	"strings"

	"example.com/hoptable/bfs"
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

// directions says how the rows of an edge list give their direction.
type directions struct {
	mark        int            // the column with a word for it, or -1
	ways        map[string]way // by those words
	junction    int            // OpenStreetMap's column that marks roundabouts, or -1
	forth, back int            // the columns of the costs each way, or -1
}

func (d *directions) isPlain() bool { return d.mark < 0 && d.back < 0 }

// findMarks finds the column that has a word for each row's direction.
func (l *edgeList) findMarks() {
	l.mark, l.junction, l.natural = -1, -1, l.Twins
	for _, m := range markings {
		called := records.Called(strings.Fields(m.names)...)
		found := l.Where(func(i int) bool { return called(l.Name(i)) && !slices.Contains(l.Needed, i) && i != l.weightColumn })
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

// findReverse finds a pair of columns such as cost and reverse_cost, or time_ab
// and time_ba: that of the weight, or else any, to say which ways are open.
func (l *edgeList) findReverse() {
	stem := func(name string, marks ...string) (string, bool) {
		words := records.Words(name)
		if records.Called("rcost", "revcost", "reversecost")(name) {
			words = []string{"r", "cost"}
		}
		rest := slices.DeleteFunc(slices.Clone(words), func(w string) bool { return slices.Contains(marks, w) })
		return strings.Join(rest, " "), len(rest) < len(words) && len(rest) > 0
	}
	l.forth, l.back = -1, -1
	for back := range l.Names {
		name, reversed := stem(l.Names[back], "reverse", "reversed", "rev", "r", "back", "backward", "bwd", "ba")
		if !reversed {
			continue
		}
		forth := slices.IndexFunc(l.Names, func(other string) bool {
			other, _ = stem(other, "forward", "fwd", "ab")
			return other == name
		})
		if forth < 0 && name == "cost" {
			forth = l.weightColumn
		}
		if forth >= 0 && forth != back && (forth == l.weightColumn || l.back < 0 && strings.HasPrefix(name, "cost")) {
			l.forth, l.back = forth, back
		}
	}
}

// linkRow adds the edges of a row.
func (l *edgeList) linkRow(from, to node, fields []string) {
	w := l.rowWay(fields)
	if l.back < 0 {
		if w == backward {
			from, to, w = to, from, oneWay
		}
		l.link(from, to, w, l.cost(l.weight(fields)))
		return
	}
	for i, column := range [...]int{l.forth, l.back} {
		cost := math.Inf(1)
		switch cell := field(fields, column); {
		case w == [...]way{backward, oneWay}[i], isNegative(cell), l.isClosed(cell):
		case l.forth == l.weightColumn && (l.weighted || cell != ""):
			cost = l.cost(cell)
		case cell == "" || records.IsMissing(cell):
			l.failf("%s is empty: write a cost, or -1 for a way that is closed, or give its mark to --no-edge", l.Describe("", column))
		default:
			cost = l.cost(l.weight(fields))
		}
		l.link(from, to, oneWay, cost)
		from, to = to, from
	}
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
	arcs := every(s.list, s.hasReverse)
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

// isBalanced reports whether each edge is listed as often backwards, at the same
// cost. It compares sums of 64-bit hashes, which is far quicker than sorting.
func isBalanced(g bfs.Graph) bool {
	seed, sum := maphash.MakeSeed(), uint64(0)
	for i, e := range g.Edges {
		var cost uint64
		if g.Costs != nil {
			cost = math.Float64bits(g.Costs[i])
		}
		hash := maphash.Comparable(seed, [3]uint64{uint64(min(e.From, e.To)), uint64(max(e.From, e.To)), cost})
		sum += hash * uint64(cmp.Compare(e.From, e.To))
	}
	return sum == 0
}

// checkUnstated refuses a list that does not state its direction, and is probably
// directed: it has some pairs both ways but not all, or at different costs.
func (r *reader) checkUnstated(g bfs.Graph, space *bfs.Space) {
	stated := r.opts.Directed != Auto || r.said[oneWay]+r.said[twoWay] > 0 || r.natural
	if stated || r.format != EdgeList && r.format != AdjacencyList || len(g.Edges) == space.Edges() || isBalanced(g) {
		return
	}
	s := edgeSet{list: make([]edge, len(g.Edges))}
	for i, e := range g.Edges {
		s.list[i] = edge{node(e.From), node(e.To), 1}
		if g.Costs != nil {
			s.list[i].cost = g.Costs[i]
		}
	}
	odd, found := s.lopsided()
	at := slices.IndexFunc(s.list, s.hasReverse)
	if !found || at < 0 {
		return
	}
	first, _ := space.Bounds()
	pair := func(e edge) string {
		return records.Quote(space.Name(first+bfs.State(e.from))) + " and " + records.Quote(space.Name(first+bfs.State(e.to)))
	}
	cause := fmt.Sprintf("%s are listed both ways, but %s one way", pair(s.list[at]), pair(odd))
	if s.hasReverse(odd) {
		cause = pair(odd) + " are listed both ways at different costs"
	}
	r.refusef("%s, so the graph may be directed: choose with --directed or --undirected", cause)
}
