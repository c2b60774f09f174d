package move

import (
	"fmt"
	"slices"
	"strings"
)

// Limits on a list, which also bound the depth of recursion and the work that
// one state can cost.
const (
	maxMoves  = 256
	maxTokens = 4096
	// A table stores the normal spelling, which may be longer, as 2*x is than 2x.
	maxNormalTokens = 3 * maxTokens

	// With its loops written out.
	maxExpandedMoves   = 100_000
	maxExpandedSymbols = 2_000_000
)

// Parse reads a list of moves for a valid range. Its errors have type [*Error].
//
//	list = move { separator move } [ separator ]
//	separator = "," | ";" | newline
//	move = [ name ":" ] state [ "if" condition ] [ "cost" value ] { loop }
//	state = value | "(" value { "," value } ")"
//	loop = "for" name "in" ( value ".." value | "[" value { "," value } "]" )
func Parse(list string, states Range) (*List, error) {
	tokens, err := lex(list, states)
	if err != nil {
		return nil, err
	}
	p := parser{tokens: slices.Clone(tokens), states: states}
	l, err := p.moves()
	if len(tokens) > maxTokens && (err != nil || strings.Join(l.Texts, ", ") != list) {
		return nil, errTooLong(tokens)
	}
	return l, err
}

func (p *parser) moves() (*List, error) {
	moves := []written{p.move()}
	for (p.accept(",") || p.accept(";")) && p.peek().text != "" {
		if len(moves) == maxMoves {
			p.fail(p.peek(), fmt.Sprintf("the list has more than %d moves", maxMoves))
		}
		p.refuseThousands()
		moves = append(moves, p.move())
	}
	if p.peek().text != "" {
		p.expected("an operator or a comma")
	}
	if p.err != nil {
		return nil, p.err
	}
	l := new(List)
	for place, m := range moves {
		m.Place, l.Named = place, l.Named || m.Name != ""
		text := m.String()
		for _, loop := range m.loops {
			text += loop.text
		}
		l.Texts, l.Moves = append(l.Texts, text), m.expand(l.Moves, m.loops, nil)
	}
	return l, nil
}

// ParseCondition reads a condition on the states of a valid range. Its errors have
// type [*Error].
func ParseCondition(text string, states Range) (Condition, error) {
	tokens, err := lex(strings.ReplaceAll(text, "\n", " "), states)
	if err != nil {
		return Condition{}, err
	}
	if len(tokens) > maxTokens {
		return Condition{}, errTooLong(tokens)
	}
	p := parser{tokens: tokens, states: states}
	root := p.typed(precOr, true)
	if p.peek().text != "" {
		p.expected("an operator, such as && or ||")
	}
	if p.err != nil {
		return Condition{}, p.err
	}
	return Condition{root}, nil
}

// A parser keeps its first error and then sees only the end of the list, so
// its methods need not check for failure.
type parser struct {
	tokens []token
	pos    int
	err    *Error

	states   Range
	counters []string // of the loops of the move being read

	expandedMoves, expandedSymbols int64
}

func (p *parser) peek() token { return p.tokens[p.pos] }

func (p *parser) accept(text string) bool {
	found := p.peek().text == text
	if found {
		p.pos++
	}
	return found
}

func (p *parser) require(text string) {
	if !p.accept(text) {
		p.expected(`"` + text + `"`)
	}
}

func (p *parser) fail(at token, reason string) {
	if p.err == nil {
		p.err = &Error{at.column, reason}
	}
	p.pos = len(p.tokens) - 1
}

func (p *parser) expected(what string) {
	found := "the end"
	if t := p.peek(); t.text != "" {
		found = fmt.Sprintf("%.40q", t.text)
	}
	p.fail(p.peek(), "expected "+what+", found "+found)
}

// refuseThousands stops "x+1,000" from being read as two moves.
func (p *parser) refuseThousands() {
	before, comma, after := p.tokens[p.pos-2], p.tokens[p.pos-1], p.peek()
	touching := before.touches(comma) && comma.touches(after)
	if before.op == opNumber && after.op == opNumber && len(after.text) == 3 && touching {
		p.fail(after, "write numbers without commas, or put a space after a comma between moves")
	}
}
