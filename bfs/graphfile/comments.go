package graphfile

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/hoptable/internal/records"
)

// comments is what the comments of an edge list have said.
type comments struct {
	konect, dynamic bool
	promised        int64          // edges
	kept            []records.Line // some, in case they are edges
}

// readPreamble looks at the comments above the first record.
func (l *edgeList) readPreamble() {
	l.sample()
	i := 0
	for _, l.line = range l.top {
		if text, isComment := l.line.Comment(); isComment {
			l.readComment(i, text[:min(len(text), maxName)])
			i++
		} else if l.line.IsRecord() {
			break
		}
	}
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
	declares := len(words) == 1 || describesGraph(words)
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

// describesGraph reports whether a comment's first word is said of the graph. "Directed" may
// also open a sentence on anything, or be answered with "no".
func describesGraph(words []string) bool {
	sequels := []string{"graph", "network", "edges", "edge", "true", "yes", "weighted", "unweighted"}
	return records.Overlap(words[1:min(len(words), 4)], sequels) && !records.Overlap(words, []string{"false", "no"})
}

func (l *edgeList) keepComment() {
	if len(l.kept) < 1000 && l.line.Text != "" && len(l.line.Text) < 1000 {
		l.kept = append(l.kept, l.line)
	}
}

// judgeComments refuses, with the graph in hand, a file that has lost edges
// because they begin as comments do, or because it ends early.
func (l *edgeList) judgeComments() {
	for _, line := range l.kept {
		fields, _ := l.Delimiter.Split(line.Text, nil)
		first := field(fields, 0)
		bare := strings.TrimLeft(first, "#%")
		// A mark before a node's name has taken an edge out on purpose.
		takenOut := slices.Contains(l.Needed, 0) && (l.nodes.has(bare) || records.IsNumber(bare))
		meets := l.nodes.has(field(fields, 1)) || !slices.Contains(l.Needed, 0) ||
			len(l.nodes.words) > 0 && !l.Delimiter.IsSpace() && !strings.Contains(line.Text, ", ")
		if bare != "" && l.nodes.has(first) || l.IsMarkedRow(line) && meets && !takenOut {
			l.failAt(line, "%v", records.ErrMarkedRow)
		}
	}
	if l.rows < l.promised {
		const format = "the comments promise %d edges, but %d follow: " +
			"the file is cut short; if it was cut on purpose, correct the comment"
		l.refusef(format, l.promised, l.rows)
	}
}
