package graphfile

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/dustin/go-humanize/english"

	"example.com/hoptable/internal/records"
)

// comments is what the comments of an edge list have said.
type comments struct {
	konect, dynamic bool
	promised        int64          // edges
	last            records.Line   // above the first record: it may be a header
	kept            []records.Line // some, in case they are edges
	late            int            // how many stand below the first record
}

// readPreamble reads up to the first record.
func (l *edgeList) readPreamble() {
	for i := 0; l.nextLine(); {
		if text, isComment := l.line.Comment(); isComment {
			if len(text) <= maxName {
				l.last = l.line
				l.readComment(i, text)
				l.keepComment()
			}
			i++
		} else if l.line.IsRecord() && !l.line.IsSeparatorHint() {
			l.in.Unread(l.line)
			break
		}
	}
	l.top = nil // the comments may have filled the sample
}

// readComment takes the direction and the number of edges from the i-th comment:
// SNAP's "# Directed graph", KONECT's "% asym", and the like.
func (l *edgeList) readComment(i int, text string) {
	if _, count, found := strings.Cut(text, "Edges:"); found {
		l.promised, _ = strconv.ParseInt(field(strings.Fields(count), 0), 10, 64)
	} else if i == 1 && l.konect { // "% EDGES NODES NODES"
		l.promised, _ = strconv.ParseInt(field(strings.Fields(text), 0), 10, 64)
	}
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
	if len(words) == 0 || l.said[oneWay]+l.said[twoWay] > 0 {
		return
	}
	konect := i == 0 && strings.HasPrefix(l.line.Text, "%")
	// "Directed" may open a sentence on anything, or be answered with "no".
	declares := len(words) == 1 || overlap(words[1:min(len(words), 4)], []string{"graph", "network", "edges", "edge", "true", "yes", "weighted", "unweighted"}) &&
		!overlap(words, []string{"false", "no"})
	switch first := words[0]; {
	case konect && first == "bip":
		l.failf("a bipartite KONECT file numbers both of its sides from 1, so different nodes share a name: " +
			"give one column a prefix and remove this line")
	case konect && (first == "asym" || first == "sym"):
		l.konect, l.dynamic = true, slices.Contains(words, "dynamic")
		l.declare(wayOf(first == "asym"))
	case declares && (first == "directed" || first == "undirected"):
		l.declare(wayOf(first == "directed"))
	}
}

func (l *edgeList) keepComment() {
	if len(l.kept) < 1000 && len(l.line.Text) < 1000 {
		l.kept = append(l.kept, l.line)
	}
}

// judgeComments looks, with the graph in hand, for edges that were lost because
// they begin as comments do, or because the file ends early.
func (l *edgeList) judgeComments() {
	noted := false
	for _, line := range l.kept {
		text, _ := line.Comment()
		fields, err := l.split(line.Text, nil)
		if _, isHeader, _ := (records.Columns{}).Header(text); err != nil || isHeader || strings.Trim(fields[0], "#%") == "" {
			continue
		}
		if l.nodes.has(fields[0]) {
			l.failAt(line, "this begins as a comment does, but %s is a node: put it in quotes, or remove the line", records.Quote(fields[0]))
		} else if !noted && (l.nodes.has(fields[l.Target]) || !l.Delimiter.IsSpace() && !strings.HasPrefix(text, " ")) {
			noted = true
			l.notef("warning: dropped line %d, %s, as a comment; if it is an edge, put its first name in quotes", line.Number, records.Quote(line.Text))
		}
	}
	if l.late > 0 {
		l.notef("dropped %s", english.Plural(l.late, "comment line", ""))
	}
	if l.listed < l.promised {
		l.notef("warning: the comments promise %d edges, but %d follow: the file may be cut short", l.promised, l.listed)
	}
}
