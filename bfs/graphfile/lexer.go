package graphfile

import (
	"bufio"
	"bytes"
	"errors"
	"strings"

	"example.com/hoptable/internal/records"
)

// A lexer splits GML or DOT into tokens, as a stream. gonum's parser of DOT
// needs thirty times the file's size, and has no limit on nesting.
type lexer struct {
	*reader
	tokens *bufio.Scanner
	marks  string // the characters that are tokens by themselves
	depth  int

	kind  byte   // of the current token: a mark, or one of those below
	text  string // of a word or a string
	lines int    // that have ended
}

// The kinds of token other than marks.
const (
	end      = 0
	word     = 'w'
	quoted   = '"'
	arrow    = '>' // DOT's -> or --
	blank    = ' ' // or a comment
	unclosed = '!' // a string or a comment that runs to the end of the text
)

const (
	blanks           = " \t\n\v\f\r\x1a" // the last is DOS's end of file
	nonBreakingSpace = "\u00a0"          // as in text that was copied from a page
)

var unescapeDOT = strings.NewReplacer(`\\`, `\\`, `\"`, `"`, "\\\n", "", "\\\r", "")

func (r *reader) newLexer(marks string) *lexer {
	l := &lexer{reader: r, tokens: bufio.NewScanner(r.in), marks: marks}
	l.tokens.Buffer(make([]byte, 64<<10), maxToken)
	l.tokens.Split(func(text []byte, atEOF bool) (size int, token []byte, _ error) {
		l.kind, size = l.measure(text)
		if size == 0 || size+2 > len(text) && !atEOF { // what ends a token can be two bytes long
			return 0, nil, nil
		}
		return size, text[:size], nil
	})
	l.advance()
	return l
}

func startsWith(text []byte, prefix string) bool { return bytes.HasPrefix(text, []byte(prefix)) }

// measure returns the kind and the length of the token that text begins with.
func (l *lexer) measure(text []byte) (kind byte, size int) {
	switch kind = l.kindOf(text); kind {
	case end:
		return end, 0
	case blank:
		return blank, len(text) - len(bytes.TrimLeft(bytes.TrimPrefix(text, []byte(nonBreakingSpace)), blanks))
	case arrow:
		return arrow, 2
	case '#':
		size = bytes.IndexAny(text, "\r\n")
		if size < 0 {
			size = len(text)
		}
		return blank, size
	case '*':
		if at := bytes.Index(text[2:], []byte("*/")); at >= 0 {
			return blank, at + len("/**/")
		}
		return unclosed, len(text)
	case '"', '<':
		return l.measureString(text)
	case word:
		// A + joins DOT's strings, but is also in 1e+05.
		for size < len(text) && (text[size] == '+' || text[size] == '#' || l.kindOf(text[size:]) == word) {
			size++
		}
		return word, size
	}
	return kind, 1
}

// kindOf tells what text begins with: a kind of token, or # * or < for a comment
// of a line, a comment in /* */ or an HTML string.
func (l *lexer) kindOf(text []byte) byte {
	switch {
	case len(text) == 0:
		return end
	case 'a' <= text[0] && text[0] <= 'z', '0' <= text[0] && text[0] <= '9':
	case text[0] <= ' ' && strings.IndexByte(blanks, text[0]) >= 0, startsWith(text, nonBreakingSpace):
		return blank
	case text[0] == '"', text[0] == '#', strings.IndexByte(l.marks, text[0]) >= 0:
		return text[0]
	case l.format != DOT:
	case startsWith(text, "//"):
		return '#'
	case startsWith(text, "/*"):
		return '*'
	case startsWith(text, "->"), startsWith(text, "--"):
		return arrow
	}
	return word
}

// measureString is measure for "…", and for DOT's <…>, whose brackets nest.
func (l *lexer) measureString(text []byte) (kind byte, size int) {
	html, depth := text[0] == '<', 1
	for at := 1; at < len(text); at++ {
		switch c := text[at]; {
		case html && c == '<':
			depth++
		case html && c == '>', !html && c == '"':
			depth--
		case !html && c == '\\' && l.format == DOT:
			at++
		}
		if depth == 0 {
			return quoted, at + 1
		}
	}
	return unclosed, len(text)
}

// advance moves to the next token.
func (l *lexer) advance() {
	for l.err == nil && l.tokens.Scan() {
		l.text, l.line = l.tokens.Text(), records.Line{Number: l.lines + 1}
		if l.kind == blank || l.kind == quoted {
			l.text = strings.ReplaceAll(l.text, "\r\n", "\n")
			l.lines += strings.Count(l.text, "\n") + strings.Count(l.text, "\r")
		}
		switch l.kind {
		case blank:
		case unclosed:
			l.fail(l.tokens.Err())
			l.failf("%s is not closed: the file is cut short or was edited", records.Quote(l.text))
		case quoted:
			l.text = l.text[1 : len(l.text)-1]
			if l.format == DOT && strings.Contains(l.text, `\`) {
				l.text = unescapeDOT.Replace(l.text)
			}
			return
		default:
			return
		}
	}
	if errors.Is(l.tokens.Err(), bufio.ErrTooLong) {
		l.failf("a word, a string or a comment is longer than the limit of %d MiB", maxToken>>20)
	}
	l.fail(l.tokens.Err())
	l.kind = end
}

// accept moves past the token if it is of the given kind.
func (l *lexer) accept(kind byte) bool {
	if l.kind != kind {
		return false
	}
	l.advance()
	return true
}

func (l *lexer) expected(what string) {
	if l.kind == end {
		l.failf("expected %s, and the file ends: it is cut short", what)
	} else {
		l.failf("expected %s, not %s", what, records.Quote(l.text))
	}
	l.kind = end
}

// value moves past a word or a string, and returns it.
func (l *lexer) value(what string) string {
	text := l.text
	if !l.accept(word) && !l.accept(quoted) {
		l.expected(what)
	}
	return text
}

// block calls read until the mark that closes the one that is the current token.
func (l *lexer) block(opening, closing byte, read func()) {
	l.depth++
	if l.depth > maxDepth {
		l.failf("brackets are nested deeper than the limit of %d", maxDepth)
	}
	if !l.accept(opening) {
		l.expected(string(opening))
	}
	for l.err == nil && !l.accept(closing) {
		if l.kind == end {
			l.expected(string(closing))
		} else {
			read()
		}
	}
	l.depth--
}

// at runs do as if on an earlier line, which its errors will blame.
func (l *lexer) at(line records.Line, do func()) {
	line, l.line = l.line, line
	do()
	l.line = line
}
