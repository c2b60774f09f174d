package records

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Delimiter separates the fields of a line.
type Delimiter rune

// The delimiters. The last two take a run of white space as one.
const (
	Tab       Delimiter = '\t'
	Semicolon Delimiter = ';'
	Pipe      Delimiter = '|'
	Comma     Delimiter = ','
	Space     Delimiter = ' '      // spaces and tabs
	AnySpace  Delimiter = '\u00a0' // also non-breaking ones
)

// Delimiters lists them with the least likely to occur inside a field first.
var Delimiters = []Delimiter{Tab, Semicolon, Pipe, Comma, Space, AnySpace}

// Errors of [Delimiter.Split].
var (
	ErrOpenQuote  = errors.New("a quote is not closed")
	errAfterQuote = errors.New(`text follows a closing quote: write a quote inside a field as ""`)
)

// IsSpace reports whether d is a run of white space, so fields are never empty.
func (d Delimiter) IsSpace() bool { return d == Space || d == AnySpace }

func (d Delimiter) matches(r rune) bool {
	return r == rune(d) || d == Space && r == '\t' || d == AnySpace && isSpace(r)
}

func (d Delimiter) index(text string) int {
	switch d {
	case AnySpace:
		return strings.IndexFunc(text, isSpace)
	case Space:
		return strings.IndexAny(text, " \t")
	default:
		return strings.IndexByte(text, byte(d))
	}
}

// Split returns the fields of a line, without the space or quotes around them
// and without empty ones at the end. It may use buf. With an error, it returns
// the fields before the faulty one.
//
// encoding/csv knows no runs of white space and no padding after a quote, and
// costs a buffer for each delimiter tried on a line: see BenchmarkSplit.
func (d Delimiter) Split(text string, buf []string) ([]string, error) {
	padding := func(r rune) bool { return isSpace(r) && (d != Tab || r != '\t') }
	fields := buf[:0]
	for {
		var field string
		if text != "" && !isGraphic(text[0]) {
			text = strings.TrimLeftFunc(text, padding)
		}
		if strings.HasPrefix(text, `"`) {
			var err error
			if field, text, err = unquote(text); err != nil {
				return fields, err
			}
			if !d.IsSpace() {
				text = strings.TrimLeftFunc(text, padding)
			}
			if r, _ := utf8.DecodeRuneInString(text); text != "" && !d.matches(r) {
				return fields, errAfterQuote
			}
		} else if end := d.index(text); end >= 0 {
			field, text = trimSpace(text[:end]), text[end:]
		} else {
			field, text = trimSpace(text), ""
		}
		fields = append(fields, field)
		if text == "" {
			break
		}
		_, size := utf8.DecodeRuneInString(text)
		text = text[size:]
	}
	for len(fields) > 0 && fields[len(fields)-1] == "" {
		fields = fields[:len(fields)-1]
	}
	return fields, nil
}

// SplitFilled is Split without any of the empty fields.
func (d Delimiter) SplitFilled(text string, buf []string) ([]string, error) {
	fields, err := d.Split(text, buf)
	return slices.DeleteFunc(fields, func(field string) bool { return field == "" }), err
}

// unquote reads the quoted field that text begins with.
func unquote(text string) (field, rest string, err error) {
	for end := 1; ; end += 2 {
		at := strings.IndexByte(text[end:], '"')
		if at < 0 {
			return "", "", ErrOpenQuote
		}
		if end += at; !strings.HasPrefix(text[end:], `""`) {
			return strings.ReplaceAll(text[1:end], `""`, `"`), text[end+1:], nil
		}
	}
}
