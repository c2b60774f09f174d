package move

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// An Error is a mistake in a list of moves, or in a condition.
type Error struct {
	Column int // in characters, from 1
	Reason string
}

func (e *Error) Error() string { return fmt.Sprintf("column %d: %s", e.Column, e.Reason) }

// A token is an operator, a number, a name, punctuation or a keyword. The last
// token of a list has empty text.
type token struct {
	text   string // in lower case
	op     op
	number int64
	label  string // the name of a move, as it was typed
	column int
	depth  int // of the brackets around it
}

func (t token) separates() bool { return t.text == "," || t.text == ";" }

func (t token) endsMove() bool { return t.text == "" || t.depth == 0 && t.separates() }

// touches reports whether no space lies between t and the next token.
func (t token) touches(next token) bool {
	return next.column == t.column+utf8.RuneCountInString(t.text)
}

// spellings lists operators as people type them, longer ones first.
var spellings = []struct {
	text string
	op   op
}{
	{"||", opOr}, {"or", opOr}, {"&&", opAnd}, {"and", opAnd},
	{"==", opEq}, {"!=", opNe}, {"≠", opNe}, {"<=", opLe}, {"≤", opLe},
	{">=", opGe}, {"≥", opGe}, {"<", opLt}, {">", opGt},
	{"xor", opXor}, {"+", opAdd}, {"-", opSub}, {"−", opSub}, {"–", opSub},
	{"*", opMul}, {"×", opMul}, {"·", opMul}, {"//", opDiv}, {"/", opDiv}, {"÷", opDiv},
	{"%", opMod}, {"mod", opMod}, {"x", opVariable},
	{"(", opNone}, {")", opNone}, {",", opNone}, {";", opNone}, {"if", opNone}, {"cost", opNone},
	{"for", opNone}, {"in", opNone}, {"..", opNone}, {"[", opNone}, {"]", opNone},
}

// hints explains symbols that other languages have and moves do not.
var hints = [][2]string{
	{"^", `^ is xor to some and a power to others: write "x xor 1" or "pow(x,2)"`},
	{"**", `a power is written "pow(x,2)"`},
	{"<<", `there are no shifts: write "x*2"`},
	{">>", `there are no shifts: write "x/2"`},
}

// lex stops short of the end of a list that is far too long.
func lex(list string, states Range) ([]token, error) {
	var tokens []token
	rest, typed, column, depth := strings.ToLower(list), []rune(list), 1, 0
	// Where x is the only name, words need no space between them, as in "xmod7".
	onlyX := states.Plain() && !strings.Contains(rest, "for")
	for rest != "" && len(tokens) <= maxNormalTokens {
		r, size := utf8.DecodeRuneInString(rest)
		if r == '\n' && depth == 0 && len(tokens) > 0 && !tokens[len(tokens)-1].separates() {
			tokens = append(tokens, token{text: ",", column: column})
		} else if !unicode.IsSpace(r) {
			t, reason := firstToken(rest, onlyX)
			if reason != "" {
				return nil, &Error{column, reason}
			}
			switch {
			case t.text == "(" || t.text == "[":
				depth++
			case t.text == ")" || t.text == "]":
				depth--
			case strings.HasSuffix(t.text, ":"):
				t.label = strings.Trim(string(typed[column-1:][:utf8.RuneCountInString(t.text)-1]), `" `)
			}
			t.column, t.depth, size = column, depth, len(t.text)
			tokens = append(tokens, t)
		}
		column += utf8.RuneCountInString(rest[:size])
		rest = rest[size:]
	}
	return append(tokens, token{column: column}), nil
}

func errTooLong(tokens []token) error {
	return &Error{tokens[maxTokens].column, fmt.Sprintf("the list has more than %d symbols", maxTokens)}
}

// firstWord returns the letters, digits and underscores that s begins with.
func firstWord(s string) string {
	rest := strings.TrimLeftFunc(s, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' })
	return s[:len(s)-len(rest)]
}

// firstLabel returns the name of a move that s begins with, up to its colon, or "". It
// is a word, or anything without spaces in quotes.
func firstLabel(s string) string {
	name := firstWord(s)
	if inner, ok := strings.CutPrefix(s, `"`); ok {
		end := strings.IndexFunc(inner, func(r rune) bool { return r == '"' || r == ' ' || !unicode.IsPrint(r) })
		if end > 0 && inner[end] == '"' {
			name = s[:end+2]
		}
	}
	rest, found := strings.CutPrefix(strings.TrimLeft(s[len(name):], " "), ":")
	if !found || name == "" {
		return ""
	}
	return s[:len(s)-len(rest)]
}

// isName reports whether a word in lower case may be a variable.
func isName(word string) bool {
	t, _ := firstToken(word, false)
	return t.op == opVariable && t.text == word
}

// firstToken returns the token that s begins with, or why there is none.
func firstToken(s string, onlyX bool) (t token, reason string) {
	if label := firstLabel(s); label != "" {
		return token{text: label}, ""
	}
	if digits := s[:len(s)-len(strings.TrimLeft(s, "0123456789"))]; digits != "" {
		n, err := strconv.ParseInt(digits, 10, 64)
		if err != nil {
			return t, fmt.Sprintf("%.40s does not fit in 64 bits", digits)
		}
		return token{text: digits, op: opNumber, number: n}, ""
	}
	for _, hint := range hints {
		if strings.HasPrefix(s, hint[0]) {
			return t, hint[1]
		}
	}
	word := firstWord(s)
	for _, sp := range spellings {
		if strings.HasPrefix(s, sp.text) && (word == "" || word == sp.text || onlyX && sp.text != "in") {
			return token{text: sp.text, op: sp.op}, ""
		}
	}
	for o := opMin; int(o) < len(ops); o++ {
		if word == ops[o].text {
			return token{text: word, op: o}, ""
		}
	}
	switch r, _ := utf8.DecodeRuneInString(s); {
	case r == '=':
		return t, `write "==" to compare; a move is only the new state, as in "x+1"`
	case r == '.':
		return t, `numbers are whole: write "3*x/2" for one and a half times x, and costs in a smaller unit`
	case unicode.IsLetter(r):
		return token{text: word, op: opVariable}, ""
	case r == ':' || r == '"':
		return t, `a move's name is a word, or is in quotes and has no spaces, as in D: 2*x or "+1": x+1`
	default:
		return t, fmt.Sprintf("unexpected %q", r)
	}
}
