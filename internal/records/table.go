package records

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// maxContinuations bounds the line breaks inside one quoted field.
const maxContinuations = 1000

// ErrRepeatedHeader is returned for a line that repeats the header, as joined files do.
var ErrRepeatedHeader = errors.New("the header again")

// ErrMissing is the cause of the error for a row without a field that is needed.
var ErrMissing = errors.New("a field is missing")

// ErrMarkedRow is for a line that [Table.IsMarkedRow] is true of.
var ErrMarkedRow = errors.New("this could be a comment or a row: remove it, or put the first field in quotes")

// A Table is the form of a user's table, as [Scanner.Table] finds it.
type Table struct {
	Delimiter Delimiter
	Width     int        // the number of columns
	Names     []string   // of the columns; nil without a header
	Header    Line       // the zero Line if there is none, or it is a comment
	Titles    []Line     // the records above the header
	Rows      [][]string // the first few, which are still to be read
	Needed    []int      // the columns that every row must fill

	in       *Scanner
	comment  Line // the last above the first record
	shifted  bool // the header is one name short, and may lack the first or the last
	optional bool // the user can say that the input has no header

	commentedRows  int  // how many comments had the fields of a row
	firstCommented Line // the first of those
}

// NewTable returns the form of an input that is not made of lines, so that columns can be chosen
// from it. It has no rows to read.
func NewTable(in *Scanner, names []string) *Table {
	return &Table{in: in, Delimiter: Comma, Names: names, Width: len(names)}
}

// IsShifted reports whether the rows have one field more than the header, so that no name is
// sure to stand above its column.
func (t *Table) IsShifted() bool { return t.shifted }

// Refusef returns an error about the table as a whole, which points to its header.
func (t *Table) Refusef(format string, args ...any) error {
	return t.in.Fatalf(t.Header, format, args...)
}

func (t *Table) errShifted(chooser Option) error {
	return t.Refusef("the rows have one field more than this header, so the first column could be nodes or row names: "+
		"choose by number with %v", chooser)
}

// Row returns the next row, or [io.EOF]. It passes over comments and the header of a
// joined file.
func (t *Table) Row() (Line, []string, error) {
	for {
		line, err := t.in.Next()
		switch {
		case err != nil:
			return line, nil, err
		case t.IsMarkedRow(line) && !t.in.IsRecord(line):
			return line, nil, t.in.Errorf(line, "%v", ErrMarkedRow)
		case !t.in.IsRecord(line):
			t.SkipComment(line)
			continue
		}
		fields, err := t.Fields(line, nil)
		if !errors.Is(err, ErrRepeatedHeader) {
			return line, fields, err
		}
	}
}

// Fields splits a row, whose quoted fields may go on in the following lines, and
// checks it. Apart from [ErrRepeatedHeader], errors have type [*Error].
func (t *Table) Fields(line Line, buf []string) ([]string, error) {
	fields, err := t.Split(line, buf)
	if err == nil && t.Repeats(fields) {
		return nil, ErrRepeatedHeader
	}
	if err == nil {
		err = t.Check(fields)
	}
	if err != nil {
		return fields, &Error{File: t.in.name, Line: line, Reason: err.Error(), Cause: err}
	}
	return fields, nil
}

// Repeats reports whether fields are the header again, as in joined files.
func (t *Table) Repeats(fields []string) bool {
	return len(fields) > 0 && slices.Equal(fields, t.Names) && !IsNumber(fields[0])
}

// Split is Fields without the checks.
func (t *Table) Split(line Line, buf []string) ([]string, error) {
	fields, err := t.Delimiter.Split(line.Text, buf)
	if errors.Is(err, ErrOpenQuote) {
		return t.Delimiter.Split(t.in.whole(line, t.Delimiter).Text, buf)
	}
	return fields, err
}

// Check refuses fields of which one that is needed is missing, or may have moved.
func (t *Table) Check(fields []string) error {
	if len(fields) > t.Width {
		return fmt.Errorf("it has %d fields where %d are expected: "+
			"name every column, a row index too, and quote a field that contains the delimiter", len(fields), t.Width)
	}
	for _, i := range t.Needed {
		if Field(fields, i) == "" {
			return fmt.Errorf("%w: column %d is empty", ErrMissing, i+1)
		}
	}
	if !t.Delimiter.IsSpace() || len(fields) == t.Width {
		return nil
	}
	// Between spaces, nothing shows which field is missing, unless the first two are plainly nodes.
	if slices.Max(t.Needed) > 1 || t.Names != nil && slices.ContainsFunc(fields, IsNumber) {
		return fmt.Errorf("it has %d fields where %d are expected, so the columns are unclear: "+
			"fill in the one that is missing", len(fields), t.Width)
	}
	return nil
}

// IsMarkedRow reports whether a line starts as a comment does, but has the fields
// of a row. It may have a label such as #1 or "% Arabica".
func (t *Table) IsMarkedRow(line Line) bool {
	text, marked := line.Comment()
	if !marked || text == "" || line == t.comment && t.Names != nil {
		return false
	}
	fields, err := t.Delimiter.Split(line.Text, nil)
	if err != nil || t.Check(fields) != nil || t.Delimiter.Width(line.Text) != t.Width || IsHeader(text) {
		return false
	}
	return text == strings.TrimLeft(text, " \t") || t.isLabelledRow(line, fields)
}

// isLabelledRow tells a row from a remark, where a space follows the mark. The first
// column must be one of labels, and the needed fields must be like those of other rows.
func (t *Table) isLabelledRow(line Line, fields []string) bool {
	numbered := IsNumber(t.firstCell(0)) && !strings.ContainsFunc(fields[0], unicode.IsLetter)
	if t.Delimiter.IsSpace() || slices.Contains(t.Needed, 0) || numbered {
		return false
	}
	prose := strings.Contains(line.Text, string(t.Delimiter)+" ")
	return !slices.ContainsFunc(t.Needed, func(i int) bool {
		return !IsNumber(fields[i]) && (prose || IsNumber(t.firstCell(i)) || fields[i] == t.Name(i))
	})
}

// SkipComment is told of each line below the header that is no record. It counts those that would be rows
// without their mark, for [Table.CommentedRows].
func (t *Table) SkipComment(line Line) {
	text, marked := line.Comment()
	if !marked || t.Width < 2 || line == t.comment && t.Names != nil {
		return
	}
	fields, err := t.Delimiter.Split(text, nil)
	isUnlike := func(i int) bool { return fields[i] == t.Name(i) || IsNumber(t.firstCell(i)) && !IsNumber(fields[i]) }
	if err != nil || len(fields) < 2 || t.Check(fields) != nil || slices.ContainsFunc(t.Needed, isUnlike) {
		return
	}
	t.commentedRows++
	t.firstCommented = cmp.Or(t.firstCommented, line)
}

// CommentedRows says, for a notice, which rows have been skipped as comments since it was last called.
func (t *Table) CommentedRows() []string {
	count, first := t.commentedRows, t.firstCommented
	if count == 0 {
		return nil
	}
	t.commentedRows, t.firstCommented = 0, Line{}
	note := fmt.Sprintf("dropped line %d, %s, as a comment", first.Number, Quote(first.Text))
	if count > 1 {
		note += fmt.Sprintf(", and %d more with the fields of a row", count-1)
	}
	return []string{note}
}

// whole returns a line with those that follow it inside a quoted field. A quote
// that is never closed properly costs only its own line.
func (s *Scanner) whole(line Line, delimiters ...Delimiter) Line {
	for _, d := range delimiters {
		text, taken := []byte(line.Text), []Line(nil)
		for open := leavesOpen(d, line.Text); open && len(taken) < maxContinuations && len(text) <= MaxLine; {
			next, err := s.Line()
			if err != nil {
				break
			}
			text, taken = append(append(text, '\n'), next.Text...), append(taken, next)
			open = leavesOpen(d, `"`+next.Text)
		}
		if _, err := d.Split(string(text), nil); err == nil && taken != nil {
			return Line{line.Number, string(text)}
		}
		s.Unread(taken...)
	}
	return line
}

func leavesOpen(d Delimiter, text string) bool {
	_, err := d.Split(text, nil)
	return errors.Is(err, ErrOpenQuote)
}

// HeaderComment returns the comment that was taken as the header, if one was.
func (t *Table) HeaderComment() (Line, bool) {
	return t.comment, t.Names != nil && t.Header.Number == 0
}

// Dropped says, for a notice, which lines were not read as rows.
func (t *Table) Dropped() (notes []string) {
	for _, title := range t.Titles {
		notes = append(notes, fmt.Sprintf("dropped line %d, %s, as a title", title.Number, Quote(title.Text)))
	}
	return notes
}
