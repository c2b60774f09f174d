package records

import (
	"errors"
	"fmt"
	"slices"
)

// maxContinuations bounds the line breaks inside one quoted field.
const maxContinuations = 1000

// ErrRepeatedHeader is returned for a line that repeats the header, as joined files do.
var ErrRepeatedHeader = errors.New("the header again")

// ErrMissing is the cause of the error for a line without its source or target.
var ErrMissing = errors.New("a field is missing")

// Whole returns a line with those that follow it inside a quoted field.
func (s *Scanner) Whole(line Line, d Delimiter) (Line, error) {
	if !leavesOpen(d, line.Text) {
		return line, nil
	}
	whole, _ := s.join(line, d)
	if leavesOpen(d, whole.Text) {
		return line, s.Fatalf(line, "%v", ErrOpenQuote)
	}
	return whole, nil
}

// join takes lines until the quote that a line leaves open is closed, or there is
// no hope of that.
func (s *Scanner) join(line Line, d Delimiter) (whole Line, taken []Line) {
	text := []byte(line.Text)
	for open := true; open && len(taken) < maxContinuations && len(text) <= MaxLine; {
		next, err := s.Line()
		if err != nil {
			break
		}
		text, taken = append(append(text, '\n'), next.Text...), append(taken, next)
		open = leavesOpen(d, `"`+next.Text)
	}
	return Line{line.Number, string(text)}, taken
}

func leavesOpen(d Delimiter, text string) bool {
	_, err := d.Split(text, nil)
	return errors.Is(err, ErrOpenQuote)
}

// Fields splits a line by a layout, and makes sure that it has a source and a
// target where they belong. A quoted field may go on in the following lines.
// Apart from [ErrRepeatedHeader], errors have type [*Error].
func (s *Scanner) Fields(line Line, l *Layout, buf []string) ([]string, error) {
	fields, err := l.Delimiter.Split(line.Text, buf)
	switch read := len(fields) == l.Source || len(fields) == l.Target; {
	case !errors.Is(err, ErrOpenQuote):
	case !read:
		if line, err = s.Whole(line, l.Delimiter); err != nil {
			return nil, err
		}
		fields, err = l.Delimiter.Split(line.Text, buf)
	case l.Multiline:
		whole, taken := s.join(line, l.Delimiter)
		if fields, err = l.Delimiter.Split(whole.Text, buf); err != nil {
			s.Unread(taken...) // a stray quote costs only its own line
			err = ErrOpenQuote
		}
	}
	if err == nil && slices.Equal(fields, l.Names) && len(fields) > 0 {
		return nil, ErrRepeatedHeader
	}
	if err == nil {
		err = l.Check(fields)
	}
	if err != nil {
		return nil, &Error{File: s.name, Line: line, Reason: err.Error(), Cause: err}
	}
	return fields, nil
}

// Check refuses fields whose source or target is missing, or may have moved.
func (l *Layout) Check(fields []string) error {
	last := max(l.Source, l.Target)
	switch {
	case l.Width > 0 && len(fields) > l.Width:
		return fmt.Errorf("it has %d fields where %d are expected: name every column, a row index too, and quote a field that contains the delimiter", len(fields), l.Width)
	case len(fields) <= last || fields[l.Source] == "" || fields[l.Target] == "":
		return fmt.Errorf("%w: the source belongs in column %d and the target in column %d", ErrMissing, l.Source+1, l.Target+1)
	case l.Delimiter.IsSpace() && len(fields) < l.Width:
		return fmt.Errorf("it has %d fields where %d are expected, so the columns are unclear: fill in the one that is missing", len(fields), l.Width)
	}
	return nil
}

// CommentedHeader returns the layout that a comment such as "# to from" gives
// the line after it. NumPy and SNAP write their headers that way.
func (c Columns) CommentedHeader(comment, first Line) (Layout, bool) {
	text, _ := comment.Comment()
	l, found, err := c.Header(text)
	if !found || err != nil {
		return l, false
	}
	for _, d := range Delimiters {
		if fields, err := d.Split(first.Text, nil); err == nil && len(fields) == l.Width {
			l.Delimiter = d
			return l, true
		}
	}
	return l, false
}

// Preamble reads the comments at the top, and Excel's "sep=;" line. It keeps
// the first few and the last.
func (s *Scanner) Preamble() (comments []Line, err error) {
	const keep = 100
	for {
		line, err := s.Next()
		if err != nil {
			return comments, err
		}
		if line.IsSeparatorHint() {
			continue
		}
		if s.IsRecord(line) {
			s.Unread(line)
			return comments, nil
		}
		comments = append(comments[:min(len(comments), keep)], line)
	}
}
