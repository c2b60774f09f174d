package records

import "strings"

// AppendField appends a field, quoted if a reader could take it for anything
// else between the given delimiters.
func AppendField(b []byte, field string, d Delimiter) []byte {
	plain := field != "" && field == trimSpace(field) &&
		!strings.ContainsFunc(field, func(r rune) bool { return r == '"' || r == '\r' || r == '\n' || d.matches(r) })
	if plain && (d != Comma || !isCommentMark(field[0])) {
		return append(b, field...)
	}
	return append(append(append(b, '"'), strings.ReplaceAll(field, `"`, `""`)...), '"')
}

// AppendCell appends users' text as a cell between such delimiters. It puts an
// apostrophe before what a spreadsheet would run as a formula.
func (d Delimiter) AppendCell(b []byte, text string) []byte {
	return d.appendCell(b, text, d.isFormula(text))
}

// AppendCopy is AppendCell for a cell that came from the user's own sheet. It guards
// nothing twice, and leaves a point such as -30.03,-51.22 as it is.
func (d Delimiter) AppendCopy(b []byte, cell string) []byte {
	lat, lon, _ := strings.Cut(cell, ",")
	guard := d.isFormula(cell) && cell[0] != '\''
	return d.appendCell(b, cell, guard && (!IsNumber(lat) || !IsNumber(trimSpace(lon))))
}

func (d Delimiter) appendCell(b []byte, text string, guard bool) []byte {
	switch {
	case text == "" && !d.IsSpace():
		return b
	case guard:
		text = "'" + text
	}
	return AppendField(b, text, d)
}

// Unguard returns a cell without the apostrophe, if AppendCell would have put it there.
func (d Delimiter) Unguard(cell string) (string, bool) {
	text, marked := strings.CutPrefix(cell, "'")
	return text, marked && d.isFormula(text)
}

// isFormula looks past apostrophes, so that no two texts get the same cell. TSV
// mostly goes to programs, so there @alice stays as it is: without a call or a
// pipe a formula can do no harm.
func (d Delimiter) isFormula(text string) bool {
	text = trimSpace(strings.TrimLeft(text, "'"))
	switch {
	case text == "" || strings.IndexByte("=+-@", text[0]) < 0:
		return false
	case d == Comma || d == Semicolon:
		return !IsNumber(text)
	default:
		return text[0] == '=' || strings.ContainsAny(text, "(|")
	}
}
