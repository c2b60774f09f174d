package records

import (
	"strings"
	"unicode"
)

// A Line is one line of input, without its ending.
type Line struct {
	Number int // from 1
	Text   string
}

// Comment returns the text after the mark, if the line is a comment.
func (l Line) Comment() (string, bool) {
	text := trimSpace(l.Text)
	return strings.TrimLeft(text, "#%"), text != "" && isCommentMark(text[0]) && !IsErrorCell(text)
}

func isCommentMark(c byte) bool { return c == '#' || c == '%' }

// IsErrorCell reports whether text begins with what a spreadsheet saves for a
// failed formula, such as #N/A. That is lost data, not a comment or a name.
func IsErrorCell(text string) bool {
	return strings.HasPrefix(text, "#") && errorCell().MatchString(text)
}

// In most languages an error ends in ! or ?, but for the one that is #N/A in English.
var errorCell = Pattern(`^#(N/[ABD]!?|NV|I/T|YOK|HIÁNYZIK|NENÍ_K_DISPOZICI|Н/Д|Δ/Υ|REFERENCE!|` +
	`[¡¿]?\p{Lu}{3,8}(/0)?[!?])([,;|\s]|$)|^#{4,}[,;|\t]`)

// blank is also true of the row of delimiters that a spreadsheet saves for an empty one.
func (l Line) blank() bool {
	rest := strings.TrimLeftFunc(l.Text, func(r rune) bool { return isSpace(r) || r == ',' || r == ';' || r == '|' })
	return rest == "" || rest[0] == '"' && emptyQuoted().MatchString(rest)
}

var emptyQuoted = Pattern(`^""([,;|\s]+"")*[,;|\s]*$`)

// isSpace counts non-breaking and zero-width spaces, and the byte-order mark
// that joined files have in their middle.
func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' }

func trimSpace(s string) string {
	if s != "" && isGraphic(s[0]) && isGraphic(s[len(s)-1]) {
		return s
	}
	return strings.TrimFunc(s, isSpace)
}

// isGraphic knows the bytes that are surely no space, which saves decoding most fields.
func isGraphic(c byte) bool { return c > ' ' && c <= '~' }

// IsRecord reports whether the line is neither blank nor a comment.
func (l Line) IsRecord() bool {
	_, comment := l.Comment()
	return !comment && !l.blank()
}

// IsEmptyCell reports whether the line is "", as pandas writes a missing value in
// a table of one column.
func (l Line) IsEmptyCell() bool { return trimSpace(l.Text) == `""` }

// IsSeparatorHint reports whether the line is Excel's "sep=;".
func (l Line) IsSeparatorHint() bool {
	text := strings.Trim(l.Text, `"`)
	return len(text) == len("sep=;") && strings.HasPrefix(text, "sep=")
}

// TrimComment removes a comment from the end of a line of numbers.
func TrimComment(text string) string {
	at := strings.IndexAny(text, "#%")
	afterSpace := at > 0 && (text[at-1] == ' ' || text[at-1] == '\t')
	if afterSpace && strings.Count(text[:at], `"`)%2 == 0 {
		if text[at] == '#' || trimSpace(text[at+1:]) != "" { // "17 %" is a percentage
			return text[:at]
		}
	}
	return text
}
