package graphfile

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"example.com/hoptable/internal/records"
)

// findLayout works out the columns, and reads past whatever is not to be read as
// an edge along with the rest.
func (l *edgeList) findLayout() {
	columns, err := records.ParseColumns(l.opts.Columns)
	if err != nil {
		l.refusef("--columns: %v", err)
	}
	sample := l.sample()
	if sample = sample[:min(len(sample), 200)]; len(sample) == 0 || l.err != nil {
		return
	}
	l.line = sample[0]
	if l.opts.Header != No && l.findHeader(columns, sample) {
		return
	}
	body := sample
	if l.opts.Header != No && len(sample) > 1 {
		body = sample[1:]
	}
	// Where a comment only confirms the usual order, the lines say more than it does.
	commented, found := columns.CommentedHeader(l.last, body[0])
	switch {
	case found && (columns.Named() || commented.Source != 0 || commented.Target != 1 || commented.Width > 2):
		l.layout = layout{Layout: commented, titles: commented.Names}
		l.Names = nil
	case columns.Named():
		l.failf("%v", columns.ErrNoHeader())
	default:
		l.layout = l.guessLayout(columns, body)
	}
	var first []string
	if l.opts.Header != No && l.next() {
		first, _ = l.Delimiter.Split(l.line.Text, nil)
		if l.titles == nil && len(first) > 2 && !strings.HasPrefix(first[2], "{") && !slices.ContainsFunc(first, records.IsNumber) {
			l.titles = first
		}
		if l.first, err = l.in.Whole(l.line, l.Delimiter); err != nil {
			l.fail(err)
		}
	}
	l.refuseLookalikes(first, l.rows(body))
}

// findHeader looks for familiar column names, perhaps under a title.
func (l *edgeList) findHeader(columns records.Columns, sample []records.Line) bool {
	for i, line := range sample[:min(len(sample), records.MaxTitleLines+1)] {
		above, below := sample[:i], sample[i+1:]
		text := line.Text
		if i == 0 {
			text = l.nameRowNames(line, below) + text
		}
		header, found, err := familiarHeader(columns, text)
		if i == 0 && !found && err == nil && l.opts.Columns == "" {
			header, found, err = indexedHeader(text)
		}
		if err != nil && i == 0 {
			l.failf("%v", err)
		}
		if !found || slices.ContainsFunc(above, func(title records.Line) bool {
			fields, err := header.Delimiter.SplitFilled(title.Text, nil)
			return err == nil && len(fields) == header.Width // no title, but an edge
		}) {
			continue
		}
		l.layout = layout{Layout: header, titles: header.Names}
		l.fitHeader(columns, text, below)
		l.refuseLookalikes(nil, l.rows(below))
		if i == 0 && text == line.Text && !l.Certain && l.opts.Header == Auto && (header.Width == 2 || l.Source == 0 && l.Target == 1) {
			l.first, l.Names = line, nil
		} else {
			for _, title := range above {
				l.noteDropped(title, "a title")
			}
			l.noteDropped(line, "a header")
		}
		for l.next() && l.line.Number < line.Number {
			continue
		}
		return true
	}
	return false
}

// fitHeader adjusts a header's layout to the lines below it.
func (l *edgeList) fitHeader(columns records.Columns, text string, below []records.Line) {
	if l.Width == 2 && len(below) > 0 && !strings.ContainsRune(below[0].Text, rune(l.Delimiter)) && !strings.Contains(below[0].Text, `"`) {
		if guess := l.guessLayout(columns, below); guess.Width == 2 {
			l.Delimiter = guess.Delimiter // the header was typed above the edges
		}
	}
	// Last columns may lack a name: the header ends in delimiters, or every line has one more number.
	rows := splitAll(below, l.Delimiter)
	if names, _ := l.Delimiter.Split(text+string(l.Delimiter)+"end", nil); len(names)-1 > l.Width {
		l.Width = len(names) - 1
	} else if len(rows) > 0 && every(rows, func(row []string) bool { return len(row) == l.Width+1 && isQuantity(row[l.Width]) }) {
		l.Width++
	}
}

// familiarHeader is [records.Columns.Header], but where start and end stand
// beside other names for the nodes, it takes them for times, as Gephi does.
func familiarHeader(columns records.Columns, text string) (records.Layout, bool, error) {
	header, found, err := columns.Header(text)
	if found && strings.HasPrefix(field(header.Names, 2), "{") { // NetworkX's edge from s to t
		return records.Layout{}, false, nil
	}
	if err != nil {
		timeless, ok, _ := columns.Header(regexp.MustCompile(`(?i)\b(start|begin|end|finish)\b`).ReplaceAllString(text, "time"))
		if ok && timeless.Certain {
			timeless.Names, err = timeless.Delimiter.Split(text, nil)
			return timeless, true, err
		}
	}
	return header, found, err
}

// indexedHeader recognizes a header in words of its own whose first column is a
// row index, as pandas and R write it.
func indexedHeader(text string) (l records.Layout, found bool, err error) {
	for _, d := range records.Delimiters {
		names, err := d.Split(text, nil)
		if err != nil || len(names) < 3 {
			continue
		}
		switch key := records.Key(names[0]); {
		case key == "id":
			return l, false, errors.New("the first column could be a node or a row index: choose with --columns")
		case names[0] == "" && (names[1] == "0" && names[2] == "1" || !slices.ContainsFunc(names, records.IsNumber)), // pandas numbers unnamed columns
			slices.Contains([]string{"index", "edge", "row", "unnamed0"}, key) && !slices.ContainsFunc(names, records.IsNumber):
			return records.Layout{Delimiter: d, Source: 1, Target: 2, Width: len(names), Names: names, Certain: true}, true, nil
		}
	}
	return l, false, nil
}

// nameRowNames returns what R's write.table leaves out of a header: a name for
// the column of row names, and its delimiter.
func (l *edgeList) nameRowNames(header records.Line, below []records.Line) string {
	for _, d := range records.Delimiters {
		names, err := d.Split(header.Text, nil)
		if err != nil || len(names) < 2 || slices.ContainsFunc(names, records.IsNumber) {
			continue
		}
		rows := splitAll(below, d)
		if len(rows) == 0 || widest(rows) != len(names)+1 || !isDistinct(column(rows, 0)) || !every(rows, func(row []string) bool { return len(row) > 2 }) {
			continue
		}
		row := rows[0]
		quoted := strings.HasPrefix(header.Text, `"`) && strings.HasPrefix(below[0].Text, `"`)
		counted := row[0] == "1" && isSequence(column(rows, 0))
		words := !isQuantity(row[1]) && !isQuantity(row[2])
		switch {
		case quoted && (records.IsDigits(row[0]) || isAlike(row[1], row[2]) && (words || !isAlike(row[0], row[1]))), counted && words:
			return "row" + string(d)
		case counted && isAlike(row[1], row[2]) && (l.opts.Columns == "" || !records.IsDigits(l.opts.Columns[:1])) && l.opts.Format == "":
			l.failf("the lines have one field more than this header, so the first column could be nodes or row names: " +
				"choose with --columns 1,2 or --columns 2,3")
		}
	}
	return ""
}
