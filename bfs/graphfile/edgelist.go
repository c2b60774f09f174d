package graphfile

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"example.com/hoptable/internal/records"
)

// An edgeList reads a file with one edge on each line.
type edgeList struct {
	*reader
	*records.Table
	records.Ends
	comments
	directions

	weightColumn, alongColumn int   // or -1
	bare                      bool  // neither a header nor the user says what the columns are
	rivals                    []int // when hops are counted, the columns of which any could be the weight
	rows                      int64
	fields                    []string
	// If all fields are whole numbers, lines of different widths may be lists of neighbours.
	mustBeEven bool
	width      int // of the first line
}

func (r *reader) readEdgeList() {
	l := &edgeList{reader: r}
	l.readPreamble()
	r.fail(l.findColumns())
	if r.err != nil {
		return
	}
	l.refuseLookalikes()
	l.mustBeEven = l.bare && !l.konect && r.opts.Format == "" && every(slices.Concat(l.Rows...), records.IsDigits)
	// It takes the rest of the file to tell a first edge from counts, or from a header in words.
	var first records.Line
	if l.Header.Number == 0 && l.Names == nil && r.opts.Header == Auto && len(l.Rows) > 1 && l.nextRow() {
		if parseCounts(r.line.Text) != nil || len(l.Rows[0]) == 2 && !strings.ContainsAny(r.line.Text, "0123456789") {
			first = r.line
		} else {
			l.readEdge()
		}
	}
	if l.mark < 0 && l.pairs == nil && !l.dynamic {
		r.fast = shortcut{delimiter: l.Delimiter, take: l.take}
	}
	for l.nextRow() {
		l.readEdge()
	}
	if first.Number > 0 && r.err == nil {
		l.judgeFirst(first)
	}
	l.judgeHeader()
	l.judgeComments()
}

func (l *edgeList) nextRow() bool {
	for l.nextLine() {
		if l.line.IsRecord() {
			return true
		}
		l.keepComment()
	}
	return false
}

// findColumns reads past the header, and chooses the columns.
func (l *edgeList) findColumns() error {
	columns, err := records.ParseColumns(l.opts.Columns)
	if err != nil {
		return l.in.Fatalf(records.Line{}, "%v: %v", optColumns, err)
	}
	knows := func(names []string) bool {
		has := func(name string) bool { return name != "" && records.HasName(names, name) }
		hasMeasure := len(names) > 2 && (has(l.opts.Weight) || has(l.opts.Along))
		return columns.AreIn(names) || hasMeasure && !slices.ContainsFunc(names, records.IsValue)
	}
	search := records.Search{Knows: knows, Optional: true, Always: l.opts.Header == Yes, Never: l.opts.Header == No}
	if l.Table, err = l.in.Table(search); err != nil {
		return err
	}
	if l.konect {
		l.Delimiter, l.Rows = records.Space, nil
		l.Width = max(l.Width, 4) // two nodes, and perhaps a weight and a time
	}
	isWeighted := func(row []string) bool { return len(row) == 3 && records.IsQuantity(row[2]) }
	if l.Names != nil && l.Width == 2 && len(l.Rows) > 0 && every(l.Rows, isWeighted) {
		l.Width++ // the weights lack a name
	}
	l.bare = l.Names == nil && l.opts.Columns == ""
	return l.chooseColumns(columns)
}

// chooseColumns finds those of the nodes, the direction and the measures.
func (l *edgeList) chooseColumns(columns records.Columns) (err error) {
	role := records.Role{What: "the weight", Option: optWeight, Choice: l.opts.Weight}
	role.Known = append(role.Known, records.Called("weight", "weights", "cost"))
	along := records.Role{What: "the second measure", Option: optAlong, Choice: l.opts.Along}
	if l.bare && slices.ContainsFunc(l.Rows, func(row []string) bool { return strings.HasPrefix(field(row, 2), "{") }) {
		role.Choice, along.Choice, l.Width = "3", "", 3
	}
	if l.alongColumn, err = l.Column(along); err != nil {
		return err
	}
	var unclear error
	l.weightColumn, unclear = l.Column(role)
	if unclear != nil && l.weight.wanted {
		return unclear
	}
	taken := l.weightColumn
	if taken < 0 || taken == l.alongColumn && role.Choice == "" {
		taken, l.weightColumn = l.alongColumn, -1
	}
	if l.Ends, err = l.Table.Ends(columns, taken); err != nil {
		return err
	}
	l.findMarks()
	if l.weightColumn < 0 && unclear == nil {
		candidates := l.Where(l.couldWeigh)
		l.weightColumn, unclear = l.Only(role, candidates)
		l.unused = !l.weight.wanted && len(candidates) > 1
	}
	switch {
	case l.weight.wanted && unclear != nil:
		return unclear
	case l.weight.wanted && slices.Contains(l.Needed, l.weightColumn), slices.Contains(l.Needed, l.alongColumn):
		return l.in.Fatalf(l.Header, "a measure must be in a column beside those of the nodes: "+
			"choose with %v, %v or %v", optWeight, optAlong, optColumns)
	}
	l.weight.spelling, l.along.spelling = l.Name(l.weightColumn), l.Name(l.alongColumn)
	l.findReverse()
	if l.weightColumn < 0 && l.pairs == nil {
		l.rivals = l.Where(l.couldWeigh)
	}
	l.noteColumns()
	return nil
}

// couldWeigh reports whether a column has numbers that serve no other purpose.
func (l *edgeList) couldWeigh(column int) bool {
	if l.konect || l.bare && l.Width == 3 {
		return column == 2 && column != l.alongColumn
	}
	name, cells := l.Name(column), records.Cells(l.Rows, column)
	switch {
	case slices.Contains(l.Needed, column), column == l.mark:
		return false
	case column == l.alongColumn, column == l.reverseOf(l.Name(l.alongColumn)):
		return false
	case records.IsID(name), records.IsCoordinate(name):
		return false
	}
	return records.AreNumbers(cells) || records.AreNumbers(slices.DeleteFunc(cells, l.isMark))
}

func (l *edgeList) noteColumns() {
	l.notes = append(l.notes, l.Dropped()...)
	if l.bare && (l.Width <= 3 || l.konect) {
		return
	}
	note := "took " + l.Describe(" and ", l.Source, l.Target) + " as the nodes"
	took := func(used bool, column int, as string) {
		if used {
			note += ", " + l.Describe("", column) + " as " + as
		}
	}
	took(l.mark >= 0, l.mark, "the direction")
	took(l.weight.wanted, l.weightColumn, "the weight")
	took(l.alongColumn >= 0, l.alongColumn, "the second measure")
	for _, p := range l.pairs {
		took(true, p[1], "the way back")
	}
	l.notef("%s", note)
}

func (l *edgeList) readEdge() {
	fields, err := l.split(l.line)
	if !l.opts.ExactNames && l.Repeats(fields) {
		return
	}
	l.rows++
	if err == nil {
		err = l.Check(fields)
	}
	source, target := field(fields, l.Source), field(fields, l.Target)
	switch {
	case (err == nil || errors.Is(err, records.ErrMissing)) && (l.isMark(source) || l.isMark(target)):
		l.leaveOut(source, target)
	case err != nil && l.rows == 1 && l.Names == nil:
		l.failf("%v; if the line is a title or a header, use %v", err, optHeader)
	case err != nil:
		l.failf("%v", err)
	case l.dynamic && strings.HasPrefix(field(fields, 2), "-"):
		l.failf("this dynamic KONECT network removes edges, so it is no one graph: " +
			"keep only the edges of the time that you want")
	default:
		l.linkRow(l.node(source), l.node(target), fields)
	}
}

// split returns the fields of a line. Where columns have no names, only numbers,
// NetworkX's {attributes} or a comment may follow the two nodes: anything else
// could as well be a node.
func (l *edgeList) split(line records.Line) (fields []string, err error) {
	fields, err = l.Split(line, l.fields)
	l.fields = fields
	if !l.bare {
		return fields, err
	}
	if l.Delimiter == records.Tab { // tabs may be doubled to line the columns up
		fields = slices.DeleteFunc(fields, func(f string) bool { return f == "" })
	}
	for i := 2; i < len(fields); i++ {
		switch extra := fields[i]; {
		case extra == "" || records.IsQuantity(extra) || l.isMark(extra):
		case extra[0] == '#' || extra[0] == '%':
			return fields[:i], nil
		case extra[0] == '{':
			return fields[:i+1], nil
		default:
			return fields, l.in.Errorf(line, "column %d has no name and is not a weight: "+
				"add a header such as source,target, choose two columns with %v, or use %v sif or adjlist",
				i+1, optColumns, optFormat)
		}
	}
	l.width = cmp.Or(l.width, len(fields))
	if l.mustBeEven && len(fields) != l.width && len(fields) > 1 {
		err = l.in.Errorf(line, "the lines differ in length, so a third field could be a weight or a neighbour: "+
			"choose with %v edgelist or adjlist", optFormat)
	}
	return fields, err
}

// take is readEdge for a line of whole numbers.
func (l *edgeList) take(n []int64) bool {
	if len(n) != cmp.Or(l.width, l.Width) || len(n) <= max(l.Source, l.Target) ||
		max(n[l.Source], n[l.Target]) > maxNumber {
		return false
	}
	cost, ok := l.wholeCost(n, l.weightColumn, l.alongColumn)
	if ok {
		l.rows++
		l.link(l.nodes.number(n[l.Source]), l.nodes.number(n[l.Target]), unsaid, cost)
	}
	return ok
}

// rowCost returns the cost of a row, forth for 0 and back for 1.
func (l *edgeList) rowCost(fields []string, side int) cost {
	if l.bare && strings.HasPrefix(field(fields, 2), "{") {
		return l.dictCosts()
	}
	c := l.costs(field(fields, l.weights[side]), field(fields, l.alongs[side]))
	if c != closed && l.rivalsClose(fields) {
		return closed
	}
	return c
}

// rivalsClose reports whether a row is closed whichever column is the weight, and
// refuses it if that depends on the column.
func (l *edgeList) rivalsClose(fields []string) bool {
	shut, open := -1, -1
	for _, column := range l.rivals {
		if cell := field(fields, column); l.isClosed(&l.weight, cell) {
			shut = column
		} else if cell != "" {
			open = column
		}
	}
	if shut >= 0 && open >= 0 {
		l.failf(`%s closes the edge, but %s does not: choose one with %v, or call it "weight" to count hops`,
			l.Describe("", shut), l.Describe("", open), optWeight)
	}
	return shut >= 0
}
