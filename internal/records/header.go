package records

import (
	"errors"
	"io"
	"slices"
	"strings"
	"unicode"
)

// Limits on what is looked at to find a table's form.
const (
	maxTitles   = 20
	maxSample   = 200 // records
	maxComments = 1000
)

// commentBytes is about what it takes to keep a comment, apart from its text.
const commentBytes = 64

// MaxColumns is the number of columns whose names are looked at.
const MaxColumns = 1000

// A Search says how to tell a table's header from its rows.
type Search struct {
	// Knows reports whether names are those of the columns that are wanted.
	Knows func(names []string) bool
	// IsRow, if set, knows a line that is surely data. No more is read after it.
	IsRow func(Line) bool
	// IsTypo, if set, knows a line whose sender may be waiting to hear what is
	// wrong with it. The search does not wait for more input after it.
	IsTypo func(Line) bool
	// IsDatum, if set, knows a cell that is no number, but could no more be a column's name.
	IsDatum func(cell string) bool
	// Optional says that the user has a say in whether the first line is a header. Always and
	// Never are then the user's word.
	Optional, Always, Never bool
}

// Table finds the form of the table that the input is, and reads past its header.
// That is the first line that has known names, or words above numbers, or else
// the comment above the first row, if it has known names.
func (s *Scanner) Table(q Search) (*Table, error) {
	t := &Table{in: s, optional: q.Optional}
	all, lines, err := t.lookAhead(q)
	if err != nil {
		return nil, err
	}
	if !q.Never && len(lines) > 0 {
		if lines, err = t.findHeader(q, lines); err != nil {
			return nil, err
		}
	}
	s.Unread(slices.DeleteFunc(all, func(l Line) bool { return l.Number <= t.Header.Number })...)
	if t.Names == nil {
		t.Delimiter, t.Width = guessDelimiter(lines), 0
		for _, line := range lines {
			t.Width = max(t.Width, t.Delimiter.Width(line.Text))
		}
	}
	t.Rows = t.Delimiter.SplitAll(lines)
	return t, nil
}

// lookAhead reads the first records, and returns them with and without comments.
func (t *Table) lookAhead(q Search) (all, lines []Line, err error) {
	for s, size := t.in, 0; len(lines) < maxSample && size < MaxLine; {
		line, err := s.Next()
		switch {
		case err != nil && (errors.Is(err, io.EOF) || len(lines) > 0): // the scanner will say so again
			return all, lines, nil
		case err != nil:
			return nil, nil, err
		case line.IsSeparatorHint():
			continue
		case !s.IsRecord(line):
			if len(lines) > 0 { // it may turn out to be a row
				all, size = append(all, line), size+len(line.Text)+commentBytes
				continue
			}
			if len(all) < maxComments && len(line.Text) < maxComments {
				all = append(all, line)
			}
			t.comment = line
			continue
		}
		isRow := q.IsRow != nil && q.IsRow(line)
		if !isRow && (q.IsTypo == nil || s.Ready()) {
			line = s.whole(line, Delimiters...)
		}
		all, lines, size = append(all, line), append(lines, line), size+len(line.Text)
		if isRow || q.IsTypo != nil && !s.Ready() && q.IsTypo(line) {
			break
		}
	}
	return all, lines, nil
}

// findHeader returns the lines below the header.
func (t *Table) findHeader(q Search, lines []Line) ([]Line, error) {
	for i, line := range lines[:min(len(lines), maxTitles+1)] {
		titles, below := lines[:i], lines[i+1:]
		if q.IsRow != nil && q.IsRow(line) {
			if i > 0 && areSentences(q, titles) && !strings.ContainsFunc(line.Text, unicode.IsLetter) {
				t.Header, t.Titles = lines[i-1], titles
				return lines[i:], nil
			}
			break
		}
		known := t.takeKnown(q, line.Text, below)
		if !known && !t.takeAboveDatum(q, line, below) && !t.takeUnknown(q, line, below) {
			continue
		}
		row := slices.IndexFunc(titles, func(title Line) bool { return !t.isTitle(title) })
		// If the user says that there is a header, one line above it holds counts, unless it is pandas' 0,1.
		belowCounts := q.Always && known && i == 1 && !strings.HasPrefix(titles[0].Text, "0")
		switch {
		case row < 0, belowCounts:
			t.Header, t.Titles = line, titles
			t.nameRowNames(below)
			return below, nil
		case known && !q.Always && (q.IsRow != nil || IsHeader(line.Text)):
			const format = "this could be a title or a row, and line %d is a header: remove it, or start it with #"
			return nil, t.in.Fatalf(titles[row], format, line.Number)
		}
		break
	}
	if q.Always {
		t.Header, lines = lines[0], lines[1:]
		t.take(t.Header.Text, guessDelimiter(lines))
	} else if text, _ := t.comment.Comment(); !t.takeKnown(q, text, lines) {
		t.Names = nil
	}
	if len(lines) == 0 || t.Width < 2 || t.Width != t.Delimiter.Width(lines[0].Text) {
		t.Names = nil // the line was a title, counts or a remark
	}
	return lines, nil
}

// areSentences reports whether lines could be neither rows of numbers nor a header.
func areSentences(q Search, lines []Line) bool {
	return !slices.ContainsFunc(lines, func(l Line) bool {
		return strings.ContainsAny(l.Text, "0123456789,;|\t") || q.Knows(strings.Fields(l.Text))
	})
}

func (t *Table) take(header string, d Delimiter) {
	t.Names, _ = d.Split(header, nil)
	t.Delimiter, t.Width = d, d.Width(header)
}

// takeKnown takes a line as the header if it has known names.
func (t *Table) takeKnown(q Search, text string, below []Line) bool {
	rows := guessDelimiter(below[:min(len(below), maxTitles)])
	fits := func(d Delimiter, width int) bool {
		isAsWide := func(row []string) bool { return len(row) == width || len(row) == width+1 }
		return slices.ContainsFunc(d.SplitAll(below), isAsWide)
	}
	delimited := strings.ContainsAny(trimSpace(text), "\t,;|")
	tabbed := strings.Contains(trimSpace(text), "\t")
	for _, d := range []Delimiter{Semicolon, Pipe, Comma, AnySpace, Tab} {
		names, err := d.Split(text, nil)
		switch {
		case err != nil:
		case d != Tab && (d.Width(text) < 2 || tabbed):
		case d == Tab && len(names) < 2 && delimited:
		case d.IsSpace() && (delimited || len(below) > 0 && !fits(rows, len(names))):
			// The line is a title, such as "Trips from A to B".
		case q.Knows(names):
			t.take(text, d)
			if len(names) > 1 && len(below) > 0 && d.Width(below[0].Text) < 2 && fits(rows, len(names)) {
				t.Delimiter = rows // the header was typed by hand, or is a comment
			}
			return true
		}
	}
	return false
}

// takeAboveDatum takes a line as the header if it has only words, and the next has as many fields with a
// datum among them. Such a cell may have a comma, so it tells the delimiter better than a guess does.
func (t *Table) takeAboveDatum(q Search, line Line, below []Line) bool {
	if q.IsDatum == nil || len(below) == 0 {
		return false
	}
	for _, d := range []Delimiter{Tab, Semicolon, Pipe, Comma} {
		width := d.Width(line.Text)
		if width < 2 && d != Comma || width != d.Width(below[0].Text) {
			continue
		}
		names, _ := d.Split(line.Text, nil)
		row, _ := d.Split(below[0].Text, nil)
		isWorded := !slices.ContainsFunc(names, IsValue) && !slices.ContainsFunc(names, q.IsDatum)
		if isWorded && slices.ContainsFunc(row, q.IsDatum) {
			t.take(line.Text, d)
			return true
		}
	}
	return false
}

// takeUnknown takes a line as the header if it has words above numbers, or is as
// pandas writes one for an index and columns without names.
func (t *Table) takeUnknown(q Search, line Line, below []Line) bool {
	d := guessDelimiter(below)
	names, err := d.Split(line.Text, nil)
	rows := d.SplitAll(below)
	if err != nil || len(rows) == 0 || q.IsRow != nil && !isWords(line.Text) && Field(names, 0) != "" {
		return false
	}
	width := d.Width(line.Text)
	words := !slices.ContainsFunc(names, IsValue)
	indexed := len(names) > 1 && names[0] == "" && rows[0][0] != ""
	found := indexed && (words || names[1] == "0" && len(names) == len(rows[0]))
	// R quotes a lone name above its row names.
	several := len(names) > 1 || len(rows[0]) == 1 || line.Text[0] == '"' && below[0].Text[0] == '"'
	if words && several && len(rows[0]) <= width+1 && width <= d.Width(below[0].Text) {
		for i, name := range names[:min(len(names), MaxColumns)] {
			if !found && name != "" && !IsQuantity(name) {
				found = IsQuantity(Field(rows[0], i)) && AreNumbers(Cells(rows, i))
			}
		}
	}
	if found {
		t.take(line.Text, d)
	}
	return found
}

// isTitle reports whether a line above the header is unlike a row.
func (t *Table) isTitle(line Line) bool {
	fields, err := t.Delimiter.SplitFilled(line.Text, nil)
	if t.Width == 1 {
		return isWords(line.Text)
	}
	if err != nil || len(fields) < 2 {
		return true
	}
	return len(fields) != len(t.Names) && isWords(line.Text) && !slices.ContainsFunc(fields[:2], IsNumber)
}

// isWords tells "Sheet1" and "Results of 2026" from 100001 and a mistyped 7O.
func isWords(text string) bool {
	words := strings.FieldsFunc(text, func(r rune) bool { return r < 'A' })
	isLong := func(word string) bool { return len(word) > 2 }
	return !strings.ContainsAny(text, "0123456789") || slices.ContainsFunc(words, isLong)
}

// nameRowNames adds what R's write.table leaves out of a header: a place for the
// column of row names.
func (t *Table) nameRowNames(below []Line) {
	rows := t.Delimiter.SplitAll(below)
	first := Cells(rows, 0)
	if len(rows) == 0 || len(rows[0]) != t.Width+1 || !IsDistinct(first) {
		return
	}
	quoted := strings.HasPrefix(t.Header.Text, `"`) && strings.HasPrefix(below[0].Text, `"`)
	counted := first[0] == "1" && IsSequence(first)
	switch row := rows[0]; {
	case quoted && (IsDigits(row[0]) || IsNumber(row[1]) || !IsQuantity(row[t.Width])), counted && !IsNumber(row[1]):
		t.Names, t.Width = append([]string{""}, t.Names...), t.Width+1
	case counted:
		t.shifted, t.Width = true, t.Width+1
	}
}

// IsHeader reports whether a line has names, such as source and target, that
// could hardly be those of nodes.
func IsHeader(text string) bool {
	return slices.ContainsFunc(Delimiters, func(d Delimiter) bool {
		names, _ := d.Split(text, nil)
		found := findEnds(names)
		return len(found) > 0 && found[0].rank == certain
	})
}
