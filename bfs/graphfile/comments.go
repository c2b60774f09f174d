package graphfile

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"example.com/hoptable/internal/records"
)

// readComments takes the direction and the number of edges from the comments at the top: SNAP's
// "# Directed graph", KONECT's "% asym", and the like.
func (g *reader) readComments(comments []records.Line) error {
	for i, line := range comments {
		text, _ := line.Comment()
		if _, count, found := strings.Cut(text, "Edges:"); found {
			g.promise(count)
		} else if i == 1 && strings.HasPrefix(line.Text, "%") && g.declared != Auto { // KONECT's "% EDGES NODES NODES"
			g.promise(text)
		}
		words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
		if len(words) == 0 {
			continue
		}
		konect := i == 0 && strings.HasPrefix(line.Text, "%")
		// "Directed" may open a sentence on anything, or be answered with "no".
		declares := len(words) == 1 || slices.ContainsFunc(words[1:min(len(words), 4)], func(word string) bool {
			return slices.Contains([]string{"graph", "network", "edges", "edge", "true", "yes", "weighted", "unweighted"}, word)
		}) && !slices.Contains(words, "false") && !slices.Contains(words, "no")
		switch first := words[0]; {
		case konect && first == "bip":
			return g.in.Fatalf(line, "a bipartite KONECT file numbers both of its sides from 1, so different nodes share a name: "+
				"give one column a prefix and remove this line")
		case konect && first == "asym", declares && first == "directed":
			g.declare(Yes, line)
		case konect && first == "sym", declares && first == "undirected":
			g.declare(No, line)
		}
	}
	return nil
}

func (g *reader) promise(text string) {
	if counts, _ := integers(text, 1); len(counts) == 1 {
		g.promised = counts[0]
	}
}

// declare records the first thing that the file says about its direction.
func (g *reader) declare(directed Choice, line records.Line) {
	if g.declared == Auto {
		g.declared, g.declaredBy = directed, fmt.Sprintf("as line %d of the file says", line.Number)
	}
}
