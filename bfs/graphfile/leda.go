package graphfile

import "strings"

func (r *reader) isLEDA() bool { return r.begins(`#`+restOfLine, `LEDA\.GRAPH\s`) }

// readLEDA reads "LEDA.GRAPH", the types of the nodes' and the edges' values,
// perhaps -1 for directed or -2 for undirected, and then a counted list of the
// nodes and one of the edges, as "FROM TO REVERSE |{VALUE}|".
func (r *reader) readLEDA() {
	next := func() string {
		if !r.next() {
			r.failf("the file is cut short")
		}
		return strings.TrimSpace(r.line.Text)
	}
	value := func(text string) string {
		_, value, _ := strings.Cut(text, "|{")
		value, closed := strings.CutSuffix(value, "}|")
		if !closed {
			r.failf("expected a value, as in |{5}|")
		}
		return value
	}
	if next() != "LEDA.GRAPH" {
		r.failf("expected LEDA.GRAPH")
	}
	next()
	next()
	text := next()
	w := wayOf(text != "-2")
	r.declare(w)
	if text == "-1" || text == "-2" {
		text = next()
	}
	r.addNumbers(1, r.count(text, "nodes"))
	for x := 1; x <= r.nodes.len && r.err == nil; x++ {
		r.describe(node(x), value(next()))
	}
	edges, counted := r.count(next(), "edges"), r.line
	for r.next() {
		words := strings.Fields(r.line.Text)
		from, to := r.numbered(field(words, 0)), r.numbered(field(words, 1))
		cost := r.cost(value(strings.TrimSpace(r.line.Text)))
		r.link(from, to, w, cost)
	}
	r.checkCount(counted, edges, r.listed, "edges")
}
