package graphfile

import (
	"strings"

	"example.com/hoptable/internal/records"
)

// lglHead returns the node of a line such as "# NODE".
func lglHead(line records.Line) (name string, ok bool) {
	name, ok = strings.CutPrefix(strings.TrimSpace(line.Text), "#")
	return strings.TrimSpace(name), ok
}

// isLGL tells the format from an edge list with comments by a line that is no
// edge, or by a neighbour that heads a list of its own.
func (r *reader) isLGL() bool {
	r.sample()
	var heads, neighbours []string
	short := false
	for _, line := range r.top {
		words := strings.Fields(line.Text)
		switch {
		case len(words) == 0:
		case len(words) == 2 && words[0] == "#":
			heads = append(heads, words[1])
		case heads == nil || !line.IsRecord() || len(words) > 2 || len(words) == 2 && !records.IsNumber(words[1]):
			return false
		default:
			neighbours = append(neighbours, words[0])
			short = short || !strings.ContainsAny(strings.TrimSpace(line.Text), " \t,;|")
		}
	}
	return len(heads) > 1 && (records.Overlap(heads, neighbours) || short && len(r.top) > 2 && !isCounted(r.body))
}

// readLGL reads lines of "# NODE", each followed by lines of "NEIGHBOUR [WEIGHT]".
func (r *reader) readLGL() {
	r.why = "as LGL graphs are"
	var from node
	for r.nextLine() {
		name, isHead := lglHead(r.line)
		switch words := strings.Fields(r.line.Text); {
		case isHead:
			from = r.node(name)
		case len(words) == 0:
		case r.nodes.len == 0 || len(words) > 2 || len(words) == 2 && !records.IsQuantity(words[1]):
			r.failf(`expected "# NODE", or below one "NEIGHBOUR" or "NEIGHBOUR WEIGHT"`)
		default:
			r.link(from, r.node(words[0]), twoWay, r.cost(field(words, 1)))
		}
	}
}
