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

// AppendCell appends users' text as a cell of CSV, for [Comma], or of TSV, for
// [Tab]. It puts an apostrophe before what a spreadsheet would run as a formula.
func (d Delimiter) AppendCell(b []byte, text string) []byte {
	if text == "" {
		return b
	}
	if d.isFormula(text) {
		text = "'" + text
	}
	return AppendField(b, text, d)
}

// Unguard returns a cell without the apostrophe, if AppendCell would have put it there.
func (d Delimiter) Unguard(cell string) (string, bool) {
	text, marked := strings.CutPrefix(cell, "'")
	return text, marked && (d == Comma || d == Tab) && d.isFormula(text)
}

// isFormula looks past apostrophes, so that no two texts get the same cell. TSV
// mostly goes to programs, so there @alice stays as it is: without a call or a
// pipe a formula can do no harm.
func (d Delimiter) isFormula(text string) bool {
	text = trimSpace(strings.TrimLeft(text, "'"))
	switch {
	case text == "" || strings.IndexByte("=+-@", text[0]) < 0:
		return false
	case d == Tab:
		return text[0] == '=' || strings.ContainsAny(text, "(|")
	default:
		return !IsNumber(text)
	}
}
