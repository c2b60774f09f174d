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
	// OpenStreetMap
	{"oneway isoneway", yesWords + "t ft", noWords + "f b both unknown none", "-1 reverse reversed tf"},
	// GMNS
	{"directed isdirected", yesWords + "t directed", noWords + "f undirected", ""},
	// GTFS
	{"twoway bidirectional isbidirectional undirected", noWords + "f", yesWords + "t", ""},
	// AequilibraE
	{"direction dir dirflag", "1 ab ft forward " + oneWayWords, "0 both " + twoWayWords, "-1 ba tf backward reverse"},
	// Gephi
	{"type", oneWayWords, twoWayWords, ""},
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
		isKnown := func(row []string) bool { return l.wayOf(field(row, l.mark)) != unsaid }
		switch {
		case called("oneway"):
			l.ways[""], l.junction, l.paired = twoWay, slices.Index(l.Names, "junction"), true
			l.identified = slices.ContainsFunc(l.Names, records.Called("id", "gid", "fid", "edgeid", "linkid", "wayid"))
		case slices.ContainsFunc(l.Rows, isKnown):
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
	if l.paired && (word == "T" || word == "F") {
		return unsaid // unlike PostgreSQL's t and f, these may be "to" and "from", which are both one-way
	}
	return l.ways[strings.TrimSuffix(strings.ToLower(word), ".0")]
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

// rowWay reads a row's mark, which Options.Directed does not overrule.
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
		l.failf("%s in %s is not a known direction: correct it, or rename the column and choose with %v or %v",
			records.Quote(word), l.Describe("", l.mark), optDirected, optUndirected)
	}
	l.halved = true
	return w
}

// untwinned returns the two-way edges that also stand for their way back. Under oneway,
// a row whose twin is listed, as OSMnx does, has the cost of its own way alone.
func (r *reader) untwinned() []edge {
	s := &r.edges[twoWay]
	if !r.paired {
		return s.list
	}
	if _, lopsided := s.lopsided(); !lopsided {
		return nil
	}
	var lone []edge
	uneven := false
	for _, e := range s.list {
		if s.hasReverse(e) || r.shut[[2]node{e.to, e.from}] {
			uneven = uneven || !s.hasMirror(e)
		} else {
			lone = append(lone, e)
		}
	}
	if r.identified && 2*len(lone) > len(s.list) {
		return s.list // each road is listed once, as pyrosm does, and what look like twins are two roads
	}
	if uneven {
		r.said[oneWay] = cmp.Or(r.said[oneWay], r.said[twoWay])
	}
	return lone
}

// direction decides whether the graph is directed.
func (r *reader) direction() (directed bool, why string) {
	directed = r.said[oneWay] > 0
	switch line := cmp.Or(r.said[oneWay], r.said[twoWay]); {
	case r.opts.Directed != Auto:
		return r.opts.Directed == Yes, r.sprintf("as %v says", optDirection)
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
	isList := r.format == EdgeList || r.format == AdjacencyList
	stated := r.opts.Directed != Auto || r.said[oneWay]+r.said[twoWay] > 0
	return isList && !stated && !r.natural
}

// checkUnstated refuses such a list if it is probably directed: it has some pairs
// both ways but not all, or at different costs.
func (r *reader) checkUnstated(s *edgeSet) {
	odd, found := s.lopsided()
	if !found {
		return
	}
	const remedy = ", so the graph may be directed: choose with %v or %v"
	ends := func(e edge) string {
		return records.Quote(r.nodes.name(e.from)) + " and " + records.Quote(r.nodes.name(e.to))
	}
	if s.hasReverse(odd) {
		r.refusef("%s are listed both ways at different costs"+remedy, ends(odd), optDirected, optUndirected)
	} else if at := slices.IndexFunc(s.list, s.hasReverse); at >= 0 {
		r.refusef("%s are listed both ways, but %s one way"+remedy,
			ends(s.list[at]), ends(odd), optDirected, optUndirected)
	}
}
