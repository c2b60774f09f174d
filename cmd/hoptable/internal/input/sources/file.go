package sources

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/input/pairs"
	"example.com/hoptable/internal/records"
)

// isLabel knows the names that a list's column may have, if none says node, source or target.
var isLabel = records.Called(
	"id", "osmid", "name", "value",
	"gene", "symbol", "protein", "genesymbol", "genename", "geneid", "proteinid",
	"zone", "zoneid", "zoneno", "taz", "centroid", "centroidid",
)

// read reads a file of states and ranges: one column of a table, or else any
// number on each line.
func (l *list) read(in *records.Scanner) error {
	var t *records.Table
	isLabelled := func(line records.Line) bool { return t != nil && t.Needed[0] > 0 && t.IsMarkedRow(line) }
	in.NotComment = func(line records.Line) bool {
		return pairs.NamesState(l.space, line) || isLabelled(line) || line.IsEmptyCell()
	}
	t, err := l.findColumn(in)
	var last records.Line
	for err == nil {
		var line records.Line
		switch line, err = in.Next(); {
		case err != nil:
		case !in.IsRecord(line):
			if t != nil {
				t.SkipComment(line)
			}
		case isLabelled(line):
			err = in.Errorf(line, "%v", records.ErrMarkedRow)
		default:
			last, err = line, l.addLine(in, line, t)
		}
	}
	switch {
	case !errors.Is(err, io.EOF):
		return err
	case l.isTotal(last, t):
		return in.Errorf(last, "this could be a row or the total of those above: remove it, or move it up")
	case t != nil:
		for _, note := range t.CommentedRows() {
			l.noticef("%s: %s", in.Name(), note)
		}
	}
	return nil
}

var totalWord = records.Pattern(`(?i)(?:^|[\t,;|])[ "]*((?:grand |sub)?totals?|sum):?[ "]*(?:[\t,;|]|\s[\d.]|$)`)

// isTotal reports whether a line has a cell such as Total, and may have added a state that
// is only a sum.
func (l *list) isTotal(line records.Line, t *records.Table) bool {
	m := totalWord().FindStringSubmatch(line.Text)
	if m == nil || !strings.ContainsAny(line.Text, "0123456789") {
		return false
	}
	if t != nil {
		fields, _ := t.Split(line, nil)
		return records.IsQuantity(records.Field(fields, t.Needed[0]))
	}
	_, err := l.space.State(m[1])
	return err != nil
}

// findColumn returns the table that the list is, with the column to read as the
// one that is needed, or nil if the list has no columns.
func (l *list) findColumn(in *records.Scanner) (*records.Table, error) {
	t, err := in.Table(records.Search{Knows: l.knows, IsRow: func(line records.Line) bool {
		_, _, err := l.split(line.Text)
		return err == nil
	}})
	if err != nil {
		return nil, err
	}
	for _, note := range t.Dropped() {
		l.noticef("%s: %s", in.Name(), note)
	}
	noneChosen := l.Column == "" && l.Sum == nil
	if t.Names == nil && noneChosen && !l.hasStrangeHeader(t) {
		return nil, nil
	}
	comment, isHeader := t.HeaderComment()
	if isHeader && noneChosen && (l.SkipUnknown || l.areStates(t.Rows, t.Delimiter)) {
		const doubt = "this could be a remark above a list, or the header of columns: remove it or its mark"
		if l.Zones {
			return nil, in.Fatalf(comment, doubt)
		}
		return nil, in.Fatalf(comment, doubt+", or choose a column with %s", l.flag())
	}
	column, err := l.choose(t)
	if err != nil {
		return nil, err
	}
	t.Needed = []int{column}
	if l.Column == "" && (t.Width > 1 || !l.knows(t.Names)) {
		l.noticef("%s: took %s as %s", in.Name(), t.Describe("", column), l.role().What)
	}
	return t, l.findSums(t, false)
}

// areStates reports whether all cells are states or ranges.
func (l *list) areStates(rows [][]string, d records.Delimiter) bool {
	return !slices.ContainsFunc(slices.Concat(rows...), func(cell string) bool {
		_, _, err := l.parse(cell, d)
		return err != nil
	})
}

func (l *list) knows(names []string) bool {
	if l.Column != "" && !records.IsDigits(l.Column) {
		return records.HasName(names, l.Column)
	}
	known := func(name string) bool {
		sentence := len(names) == 1 && strings.Contains(name, " ")
		return isLabel(name) || !sentence && (records.IsNode(name) || records.Side(name) >= 0)
	}
	if (records.Columns{}).AreIn(names) {
		return true
	}
	return slices.ContainsFunc(names, known) && !slices.ContainsFunc(names, records.IsNumber)
}

// hasStrangeHeader reports whether the first line has several fields and no
// state. Skipping it would mix up the columns below.
func (l *list) hasStrangeHeader(t *records.Table) bool {
	severalFields := len(t.Rows) > 1 && len(t.Rows[0]) > 1 && !t.Delimiter.IsSpace()
	return l.SkipUnknown && severalFields && !slices.ContainsFunc(t.Rows[0], func(cell string) bool {
		_, _, err := l.parse(cell, t.Delimiter)
		return err == nil
	})
}

// choose returns the column of the list's own side, or of nodes, or the only one.
// Beside coordinates, an id or a name is that of a place, and not of a node.
func (l *list) choose(t *records.Table) (int, error) {
	role := l.role()
	if l.Column == "" && (records.Columns{}).AreIn(t.Names) {
		if ends, err := t.Ends(records.Columns{}, -1); err == nil {
			return [...]int{ends.Source, ends.Target}[l.Side], nil
		}
	}
	role.Known = []func(string) bool{
		func(name string) bool {
			return records.Side(name) == int(l.Side) || records.IsNode(name)
		},
	}
	if !slices.ContainsFunc(t.Names, records.IsCoordinate) {
		role.Known = append(role.Known, func(name string) bool { return isLabel(name) || records.Side(name) >= 0 })
	}
	column, err := t.Column(role)
	if err != nil || column >= 0 && (l.Column != "" || !mayBeAmount(t.Name(column))) {
		return column, err
	}
	return t.Only(role, t.Where(func(i int) bool { return t.Names == nil || t.Name(i) != "" }))
}

// mayBeAmount knows names such as value and hops_to_node, which are those of the
// states only if no other column could be.
func mayBeAmount(name string) bool {
	if records.Called("value")(name) {
		return true
	}
	words := records.Words(name)
	return len(words) > 2 && records.Overlap(words[1:len(words)-1], []string{"to", "from", "per"})
}

func (l *list) addLine(in *records.Scanner, line records.Line, t *records.Table) error {
	var items, row []string
	var d records.Delimiter
	var err error
	if line.IsEmptyCell() {
		return l.skipEmpty(in, line, "the cell")
	}
	if t == nil {
		if items, d, err = l.split(line.Text); errors.Is(err, bfs.ErrState) {
			err = nil // addAll skips it, or says so again
		}
	} else {
		fields, err := t.Fields(line, nil)
		switch {
		case errors.Is(err, records.ErrRepeatedHeader):
			return nil
		case errors.Is(err, records.ErrMissing):
			return l.skipEmpty(in, line, fmt.Sprint("column ", t.Needed[0]+1))
		case err != nil:
			return err
		}
		row, items, d = fields, fields[t.Needed[0]:][:1], t.Delimiter
	}
	if err == nil && l.Sum != nil {
		if _, isRange, _ := l.parse(items[0], d); isRange {
			err = errSumOfRange
		}
	}
	if err == nil {
		err = l.addAll(items, d)
		l.keepSums(line, func(column int) string { return records.Field(row, column) })
	}
	if err != nil {
		return &records.Error{File: in.Name(), Line: line, Reason: err.Error(), Cause: err}
	}
	return nil
}

// skipEmpty leaves out a row that lacks its state, or refuses it.
func (l *list) skipEmpty(in *records.Scanner, line records.Line, cell string) error {
	if l.Zones {
		return in.Errorf(line, "%s is empty: fill in its state", cell)
	}
	if !l.SkipUnknown {
		return in.Errorf(line, "%s is empty: fill in its state, or leave such rows out with --skip-unknown", cell)
	}
	l.leaveOut(fmt.Sprint("the empty cell on line ", line.Number), 1)
	return nil
}

// split returns the items of a line under the first delimiter that makes all of
// them valid or, with an error, under the likeliest.
func (l *list) split(text string) (items []string, d records.Delimiter, err error) {
	known := 0
	delimiters := records.Delimiters
	if !l.space.IsGraph() {
		if text = records.TrimComment(text); strings.HasPrefix(text, ",") {
			const reason = "the first column is empty or has no name: " +
				"keep one column, or name the one to read \"source\""
			return nil, 0, errors.New(reason)
		}
		// Alone on its line, 1,000 or 12,345 may be one number or two.
		_, err := records.Integer(text, records.Space)
		if err == nil && len(strings.FieldsFunc(text, isGroupMark)) > 1 {
			const reason = `this could be one number or a list: remove the separator, or put ", " between states`
			return nil, 0, errors.New(reason)
		}
		delimiters = []records.Delimiter{
			records.Tab, records.Semicolon, records.Pipe, records.Space, records.Comma, records.AnySpace,
		}
	}
	for _, try := range delimiters {
		fields, failure := try.SplitFilled(text, nil)
		valid := 0
		for _, field := range fields {
			if _, _, bad := l.parse(field, try); bad == nil {
				valid++
			} else if failure == nil {
				failure = bad
			}
		}
		if failure == nil {
			return fields, try, nil
		}
		// An unknown "New York" must not pass for York.
		oneName := l.space.IsGraph() && try.IsSpace() && 2*valid <= len(fields)
		if err == nil || !oneName && (valid > known || valid == known && len(fields) > len(items)) {
			items, d, known, err = fields, try, valid, failure
		}
	}
	return items, d, err
}

func isGroupMark(r rune) bool { return r == ',' || r == ' ' }
