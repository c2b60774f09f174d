package graphfile

import (
	"errors"
	"io"
	"strings"

	"example.com/hoptable/internal/records"
)

// A lexer splits GML or DOT into tokens, as a stream. gonum's parser of DOT
// needs thirty times the file's size, and has no limit on nesting.
type lexer struct {
	*reader
	chunk []byte
	rest  string // of the text that has been read
	marks string // the characters that are tokens by themselves
	dot   bool
	depth int

	kind  byte   // of the current token: a mark, or one of those below
	text  string // of a word or a string
	lines int    // that have ended
	buf   []byte
}

// The kinds of token other than marks.
const (
	end    = 0
	word   = 'w'
	quoted = '"'
	arrow  = '>' // DOT's -> or --
)

func (r *reader) newLexer(marks string, dot bool) *lexer {
	l := &lexer{reader: r, chunk: make([]byte, 64<<10), marks: marks, dot: dot}
	l.advance()
	return l
}

// peek returns the next two bytes, or as many as there are.
func (l *lexer) peek() string {
	for len(l.rest) < 2 && l.err == nil {
		n, err := l.in.Read(l.chunk)
		if l.rest += string(l.chunk[:n]); errors.Is(err, io.EOF) {
			break
		}
		l.fail(err)
	}
	if l.err != nil {
		return ""
	}
	return l.rest[:min(2, len(l.rest))]
}

// pass moves past a byte, and keeps it in the token if asked to.
func (l *lexer) pass(keep bool) {
	next := l.peek()
	if next == "" {
		return
	}
	l.rest = l.rest[1:]
	if next[0] == '\n' || next[0] == '\r' && next != "\r\n" {
		l.lines++
	}
	if keep && next != "\r\n" {
		if l.buf = append(l.buf, next[0]); len(l.buf) > maxToken {
			l.failf("a word or a string is longer than the limit of %d MiB", maxToken>>20)
		}
	}
}

// passUntil moves on until the next bytes satisfy stop, and reports whether they ever do.
func (l *lexer) passUntil(keep bool, stop func(next string) bool) bool {
	for next := l.peek(); next != ""; next = l.peek() {
		if stop(next) {
			return true
		}
		l.pass(keep)
	}
	return false
}

const nonBreakingSpace = "\u00a0" // as in text that was copied from a page

func isBlank(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' || c == '\x1a' }

func (l *lexer) isComment(next string) bool { return l.dot && (next == "//" || next == "/*") }

func (l *lexer) isArrow(next string) bool { return l.dot && (next == "->" || next == "--") }

// advance moves to the next token.
func (l *lexer) advance() {
	l.buf, l.kind = l.buf[:0], end
	for l.kind == end && l.passUntil(false, func(next string) bool { return !isBlank(next[0]) }) {
		l.line = records.Line{Number: l.lines + 1}
		switch next := l.peek(); {
		case next == nonBreakingSpace:
			l.pass(false)
			l.pass(false)
		case next == "/*" && l.dot:
			l.pass(false)
			l.pass(false)
			l.need(l.passUntil(false, func(next string) bool { return next == "*/" }), "a comment")
			l.pass(false)
		case next[0] == '#' || l.isComment(next):
			l.passUntil(false, func(next string) bool { return next[0] == '\n' || next[0] == '\r' })
		case l.isArrow(next):
			l.kind = arrow
			l.pass(true)
			l.pass(true)
		case next[0] == '"':
			l.readString()
		case next[0] == '<' && l.dot:
			l.readHTML()
		case strings.IndexByte(l.marks, next[0]) >= 0:
			l.kind = next[0]
			l.pass(true)
		default:
			l.kind = word
			l.passUntil(true, func(next string) bool {
				// A + joins DOT's strings, but is also in 1e+05.
				return isBlank(next[0]) || next == nonBreakingSpace || next[0] == '"' ||
					next[0] != '+' && strings.IndexByte(l.marks, next[0]) >= 0 || l.isArrow(next) || l.isComment(next)
			})
		}
	}
	if l.text = string(l.buf); l.err != nil {
		l.kind = end
	}
}

// need moves past the byte that closes something, which must have been found.
func (l *lexer) need(found bool, what string) {
	if l.pass(false); !found {
		l.failf("%s is not closed", what)
	}
}

func (l *lexer) readString() {
	l.kind = quoted
	l.pass(false)
	for l.passUntil(true, func(next string) bool { return next[0] == '"' || l.dot && next[0] == '\\' }) {
		switch l.peek() {
		case `\"`:
			l.pass(false)
			l.pass(true)
		case "\\\n", "\\\r": // the string goes on in the next line
			if l.pass(false); l.peek() == "\r\n" {
				l.pass(false)
			}
			l.pass(false)
		default:
			if strings.HasPrefix(l.peek(), `"`) {
				l.pass(false)
				return
			}
			l.pass(true)
			l.pass(true)
		}
	}
	l.need(false, "a quote")
}

func (l *lexer) readHTML() {
	l.kind = quoted
	l.pass(false)
	depth := 1
	l.need(l.passUntil(true, func(next string) bool {
		depth += strings.Count(next[:1], "<") - strings.Count(next[:1], ">")
		return depth == 0
	}), "a <")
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
	if l.depth++; l.depth > maxDepth {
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
