package records

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Columns is a user's choice of the source and target columns, both by name or
// both by number. The zero value leaves the choice to the header.
type Columns struct {
	names   [2]string
	numbers [2]int // from 1
}

// ParseColumns reads a choice such as "from,to" or "2,3". It may be empty.
func ParseColumns(spec string) (Columns, error) {
	if spec == "" {
		return Columns{}, nil
	}
	fields, err := Comma.Split(spec, nil)
	if err != nil || len(fields) != 2 || fields[0] == "" || strings.EqualFold(fields[0], fields[1]) {
		return Columns{}, fmt.Errorf("%s does not choose two different columns: write them as from,to or 2,3", Quote(spec))
	}
	a, errA := strconv.Atoi(fields[0])
	b, errB := strconv.Atoi(fields[1])
	switch {
	case errA != nil || errB != nil:
		return Columns{names: [2]string(fields)}, nil
	case a < 1 || b < 1 || a == b:
		return Columns{}, fmt.Errorf("%s: columns are numbered from 1, and the two must differ", Quote(spec))
	}
	return Columns{numbers: [2]int{a, b}}, nil
}

// Named reports whether the choice is by name, so that a header must have them.
func (c Columns) Named() bool { return c.names[0] != "" }

// Numbered returns the layout of a choice by number.
func (c Columns) Numbered(d Delimiter) (Layout, bool) {
	return Layout{Delimiter: d, Source: c.numbers[0] - 1, Target: c.numbers[1] - 1}, c.numbers[0] > 0
}

// ErrNoHeader returns the error for input that lacks the columns chosen by name.
func (c Columns) ErrNoHeader() error {
	return fmt.Errorf("no header has the columns %s and %s: check --columns, or choose by number", Quote(c.names[0]), Quote(c.names[1]))
}

// MaxTitleLines is how many records may stand above a header.
const MaxTitleLines = 20

// A Layout says where in a line the source and the target stand.
type Layout struct {
	Delimiter      Delimiter
	Source, Target int      // from 0
	Width          int      // the number of columns; 0 if unknown
	Names          []string // of the columns; nil without a header
	// Certain is set for a header, such as source,target, that could hardly be
	// a pair of node names, as "start end" and "n1 n2" could.
	Certain bool
	// Multiline lets the source and the target hold a quoted line break.
	Multiline bool
}

// families are the familiar names of the source and target columns. The first
// certainFamilies make a header Certain.
var families = [][2]string{
	{"source", "target"}, {"from", "to"}, {"src", "dst"}, {"src", "dest"}, {"src", "tgt"},
	{"source", "destination"}, {"origin", "destination"}, {"origin", "dest"},
	{"start", "end"}, {"start", "goal"}, {"start", "finish"}, {"begin", "end"},
	{"parent", "child"}, {"follower", "followee"}, {"citing", "cited"},
	{"n", "k"}, {"s", "t"}, {"u", "v"},
}

const certainFamilies = 8

// Header returns the layout that a line describes, if it is a header: it has
// the chosen columns, or familiar names for a source and a target.
func (c Columns) Header(text string) (Layout, bool, error) {
	for _, d := range Delimiters {
		names, err := d.Split(text, nil)
		if err != nil || len(names) < 2 || d.IsSpace() && !isRowOfWords(text, names) {
			continue
		}
		l := Layout{Delimiter: d, Width: len(names), Names: names}
		found, err := l.choose(c)
		if numbered, ok := c.Numbered(d); ok && (found || err != nil) {
			l.Source, l.Target, found, err = numbered.Source, numbered.Target, true, nil
		}
		if found || err != nil {
			return l, found, err
		}
	}
	return Layout{}, false, nil
}

// isRowOfWords tells a header with spaces between its names from one with
// spaces in its names, and from a title such as "Moves from N to K".
func isRowOfWords(text string, words []string) bool {
	at := func(word string) int {
		return slices.IndexFunc(words, func(w string) bool { return strings.EqualFold(w, word) })
	}
	from, to := at("from"), at("to")
	return !strings.ContainsAny(trimSpace(text), "\t,;|") && (to < 0 || from >= 0 && max(from-to, to-from) == 1 || len(words) == 2)
}

var errTwoChoices = errors.New("more than one column could be the source or the target: choose with --columns")

// choose sets the source and the target from the names.
func (l *Layout) choose(c Columns) (found bool, err error) {
	if c.Named() {
		l.Certain = true
		return l.pick(func(i int, side int) bool { return strings.EqualFold(l.Names[i], c.names[side]) })
	}
	if slices.ContainsFunc(l.Names, IsNumber) {
		return false, nil
	}
	keys := make([]string, len(l.Names))
	for i, name := range l.Names {
		keys[i] = Key(name)
	}
	complete := -1
	for i, f := range families {
		if slices.Contains(keys, f[0]) && slices.Contains(keys, f[1]) {
			if complete >= 0 {
				return false, errTwoChoices
			}
			complete = i
		}
	}
	if complete >= 0 {
		l.Certain = complete < certainFamilies
		return l.pick(func(i, side int) bool { return keys[i] == families[complete][side] })
	}
	found, err = l.pick(func(i, side int) bool { return familiar(keys[i], side) })
	if found || err != nil {
		return found, err
	}
	for i := range len(l.Names) - 1 {
		for _, at := range [][2]int{{i, i + 1}, {i + 1, i}} {
			if twins(l.Names[at[0]], l.Names[at[1]]) {
				l.Source, l.Target = at[0], at[1]
				return true, nil
			}
		}
	}
	return false, nil
}

// pick finds the one column that fits each side: 0 is the source, 1 the target.
func (l *Layout) pick(fits func(column, side int) bool) (found bool, err error) {
	var matches [2][]int
	for i := range l.Names {
		for side := range matches {
			if fits(i, side) {
				matches[side] = append(matches[side], i)
			}
		}
	}
	if len(matches[0]) == 0 || len(matches[1]) == 0 {
		return false, nil
	}
	if len(matches[0]) > 1 || len(matches[1]) > 1 {
		return false, errTwoChoices
	}
	l.Source, l.Target = matches[0][0], matches[1][0]
	return true, nil
}

func familiar(key string, side int) bool {
	return slices.ContainsFunc(families, func(f [2]string) bool { return f[side] == key })
}

// IsSource reports whether a column name is a familiar one for sources.
func IsSource(name string) bool { return familiar(Key(name), 0) }

// IsTarget reports whether a column name is a familiar one for targets.
func IsTarget(name string) bool { return familiar(Key(name), 1) }

// nouns are the words that headers use for a state.
var nouns = []string{"id", "name", "symbol", "node", "vertex", "state", "position", "pos", "gene", "protein", "user", "person", "interactor"}

// Key reduces a column name to its gist: "FromNodeId" and "From (N)" give "from".
func Key(name string) string {
	if before, _, remark := strings.Cut(name, "("); remark && squash(before) != "" {
		name = before
	}
	if words := strings.Fields(name); len(words) == 2 && slices.Contains([]string{"n", "k"}, squash(words[1])) {
		name = words[0]
	}
	key := squash(name)
	for _, word := range nouns {
		if rest := strings.TrimPrefix(strings.TrimSuffix(key, word), word); rest != "" {
			key = rest
		}
	}
	return key
}

func squash(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// twins reports whether two names are like node1 and node2, Gene_A and Gene_B,
// R's V1 and V2, or Person.id twice. BRCA1 and BRCA2 are not.
func twins(a, b string) bool {
	a, b = squash(a), squash(b)
	if len(a) < 2 || len(a) != len(b) {
		return false
	}
	last := len(a) - 1
	stem, ends := a[:last], a[last:]+b[last:]
	generic := slices.Contains([]string{"v", "col", "column"}, stem) ||
		slices.ContainsFunc(nouns, func(noun string) bool { return strings.HasSuffix(stem, noun) })
	return stem == b[:last] && generic && (ends == "12" || ends == "ab") || a == b && strings.HasSuffix(a, "id")
}
