package move

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// An Error is a mistake in a list of moves.
type Error struct {
	Column int // in characters, from 1
	Reason string
}

func (e *Error) Error() string { return fmt.Sprintf("column %d: %s", e.Column, e.Reason) }

// A token is an operator, a number, x, punctuation or a keyword. The last
// token of a list has empty text.
type token struct {
	text   string // in lower case
	op     op
	number int64
	column int
}

func (t token) separates() bool { return t.text == "," || t.text == ";" }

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
	{"%", opMod}, {"mod", opMod}, {"x", opX},
	{"(", opNone}, {")", opNone}, {",", opNone}, {";", opNone}, {"if", opNone}, {"cost", opNone},
}

// hints explains symbols that other languages have and moves do not.
var hints = [][2]string{
	{"^", `^ is xor to some and a power to others: write "x xor 1" or "x*x"`},
	{"**", `there are no powers: write "x*x"`},
	{"<<", `there are no shifts: write "x*2"`},
	{">>", `there are no shifts: write "x/2"`},
}

func lex(list string) ([]token, error) {
	var tokens []token
	rest, column := strings.ToLower(list), 1
	for rest != "" {
		r, size := utf8.DecodeRuneInString(rest)
		if r == '\n' && len(tokens) > 0 && !tokens[len(tokens)-1].separates() {
			tokens = append(tokens, token{text: ",", column: column})
		} else if !unicode.IsSpace(r) {
			t, reason := firstToken(rest)
			if reason != "" {
				return nil, &Error{column, reason}
			}
			t.column, size = column, len(t.text)
			tokens = append(tokens, t)
		}
		column += utf8.RuneCountInString(rest[:size])
		rest = rest[size:]
	}
	return append(tokens, token{column: column}), nil
}

// firstToken returns the token that s begins with, or why there is none.
func firstToken(s string) (t token, reason string) {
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
	for _, sp := range spellings {
		if strings.HasPrefix(s, sp.text) {
			return token{text: sp.text, op: sp.op}, ""
		}
	}
	switch r, _ := utf8.DecodeRuneInString(s); {
	case r == '=':
		return t, `write "==" to compare; a move is only the new state, as in "x+1"`
	case r == '.':
		return t, `numbers are whole: write "3*x/2" for one and a half times x, and costs in a smaller unit`
	case unicode.IsLetter(r):
		word := s[:len(s)-len(strings.TrimLeftFunc(s, unicode.IsLetter))]
		return t, fmt.Sprintf("unknown name %.40q: the state is called x", word)
	default:
		return t, fmt.Sprintf("unexpected %q", r)
	}
}
