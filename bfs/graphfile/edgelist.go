package graphfile

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"example.com/hoptable/internal/records"
)

// An edgeList reads a file with one edge on each line.
type edgeList struct {
	*reader
	layout
	comments

	// first is the first record, if it takes the rest of the file to tell
	// whether that is an edge.
	first records.Line

	weightColumn, typeColumn int     // or -1
	widths                   [2]bool // whether lines had just their nodes, and whether more
	unknownType              bool
	fields                   []string
}

func (r *reader) readEdgeList() {
	l := &edgeList{reader: r}
	if r.sample(); r.opts.Format == "" && r.opts.Columns == "" && r.isTGF() {
		r.refusef(tgf + "; if it is an edge list as it stands, use --graph-format edgelist")
	}
	l.readPreamble()
	if l.findLayout(); r.err != nil || len(r.body) == 0 {
		return
	}
	l.findColumns()
	if l.typeColumn < 0 && !l.dynamic {
		r.fast = shortcut{delimiter: l.Delimiter, take: l.take}
	}
	for r.nextLine() {
		if _, isComment := r.line.Comment(); isComment {
			l.late++
			l.keepComment()
		} else if r.line.IsRecord() {
			l.readEdge()
		}
	}
	if r.line = l.first; r.line.Number > 0 && r.err == nil {
		l.judgeFirst()
	}
	l.judgeComments()
	l.noteColumns()
}

// identifier matches the title of a column that numbers things and measures nothing.
var identifier = records.Pattern(`(?i:^(.*[\W_]|edge|link|osm|f)?(id|key|index)$)|[a-z](Id|ID)$`)

// findColumns finds those of the weight and the direction.
func (l *edgeList) findColumns() {
	find := func(fits func(string) bool) int {
		for i, title := range l.titles {
			if i != l.Source && i != l.Target && fits(title) {
				return i
			}
		}
		return -1
	}
	l.typeColumn = find(func(title string) bool { return strings.EqualFold(title, "type") })
	if i := find(func(title string) bool { return strings.HasPrefix(records.Key(title), "direct") }); i >= 0 && l.opts.Directed == Auto {
		l.notef("column %s is not read as a direction: use --directed or --undirected", records.Quote(l.titles[i]))
	}

	l.weightColumn = find(l.isWeight)
	number, err := strconv.Atoi(l.opts.Weight)
	switch {
	case l.weightColumn >= 0:
	case l.opts.Weight == "":
		if l.weightColumn = find(func(title string) bool { return records.Key(title) == "weight" }); l.weightColumn < 0 {
			l.weightColumn = max(l.Source, l.Target, 1) + 1
		}
		if title := field(l.titles, l.weightColumn); l.weighted && identifier().MatchString(title) {
			l.refusef("no column is called weight, and the next after the nodes, %s, looks like an id: choose one with --weight", records.Quote(title))
		}
	case err == nil && (number < 1 || number-1 == l.Source || number-1 == l.Target):
		l.refusef("--weight %d is not a column beside those of the nodes, %d and %d", number, l.Source+1, l.Target+1)
	case err == nil:
		l.weightColumn = number - 1
	case !l.unnamed || !slices.ContainsFunc(l.body, func(line records.Line) bool { return strings.Contains(line.Text, "{") }):
		l.refusef("no column is called %s: give --weight a name from the header, or a number", records.Quote(l.opts.Weight))
	}
}

func (l *edgeList) readEdge() {
	var err error
	if l.fields, err = l.split(l.line.Text, l.fields); errors.Is(err, records.ErrOpenQuote) {
		if l.line, err = l.in.Whole(l.line, l.Delimiter); err != nil {
			l.fail(err)
		}
		l.fields, err = l.split(l.line.Text, l.fields)
	}
	fields := l.fields
	switch {
	case err != nil:
		l.failf("%v", err)
	case slices.Equal(fields, l.Names): // as in joined files
	case l.dynamic && strings.HasPrefix(field(fields, 2), "-"):
		l.failf("this dynamic KONECT network removes edges, so it is no one graph: keep only the edges of the time that you want")
	default:
		l.widths[min(len(fields)-2, 1)] = true
		l.link(l.node(fields[l.Source]), l.node(fields[l.Target]), l.way(field(fields, l.typeColumn)), l.cost(l.weight(fields)))
	}
}

// take is readEdge for a line of whole numbers.
func (l *edgeList) take(n []int64) bool {
	if len(n) != l.Width || len(n) <= max(l.Source, l.Target) || max(n[l.Source], n[l.Target]) > maxNumber || l.Names != nil && records.IsDigits(l.Names[l.Source]) {
		return false
	}
	cost, ok := l.wholeCost(n, l.weightColumn)
	if ok = ok && !l.couldSplitWeight(len(n)); ok {
		l.widths[min(len(n)-2, 1)] = true
		l.link(l.nodes.number(n[l.Source]), l.nodes.number(n[l.Target]), unsaid, cost)
	}
	return ok
}

func (l *edgeList) weight(fields []string) string {
	if last := fields[len(fields)-1]; l.unnamed && len(fields) > 2 && strings.HasPrefix(last, "{") {
		return l.dictWeight()
	}
	if l.couldSplitWeight(len(fields)) && records.IsDigits(fields[l.weightColumn]) && records.IsDigits(fields[l.weightColumn+1]) {
		l.failf("the last field could be the decimals of the weight: write a decimal point, or name the last column")
	}
	return field(fields, l.weightColumn)
}

// couldSplitWeight reports whether a line has one field more than the header,
// just after the weight, as it would with an unquoted decimal comma.
func (l *edgeList) couldSplitWeight(width int) bool {
	return l.weighted && l.Delimiter == records.Comma && l.weightColumn == len(l.titles)-1 && l.weightColumn > 0 && width == len(l.titles)+1
}

// way reads the Type column that Gephi writes.
func (l *edgeList) way(word string) way {
	switch strings.ToLower(word) {
	case "directed":
		return oneWay
	case "undirected", "mutual":
		return twoWay
	}
	if word != "" && !l.unknownType && l.opts.Directed == Auto {
		l.unknownType = true
		l.notef("the type %s in line %d is not known as a direction: if it is one, use --directed or --undirected", records.Quote(word), l.line.Number)
	}
	return unsaid
}

func (l *edgeList) noteColumns() {
	switch title := field(l.titles, l.weightColumn); {
	case !l.widths[1]:
	case !l.weighted:
		l.notef("took columns %d and %d as the nodes, and dropped the rest, such as weights: distances are hops without --weighted or --weight",
			l.Source+1, l.Target+1)
	case title != "" && l.opts.Weight == "":
		l.notef("took column %d, %s, as the weights", l.weightColumn+1, records.Quote(title))
	}
	if l.uneven = l.unnamed && l.widths[0] && l.widths[1] && !l.konect; l.uneven && l.opts.Format == "" {
		l.notef("only some lines have a third column: if it is a second neighbour, use --graph-format adjlist")
	}
}
