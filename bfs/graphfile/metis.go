package graphfile

import (
	"cmp"
	"strings"
)

// isMETIS goes by the extension, since METIS has no signature. Edge lists are
// called .graph too, but only one of names can be told from damaged METIS.
func (r *reader) isMETIS() bool {
	return r.isNamed(".graph") && r.begins(`[%#]`+restOfLine, `\d+[ \t]+\d`)
}

// readMETIS reads "NODES EDGES [FORMAT [WEIGHTS]]", and then a line for each node
// with its neighbours. An empty line is a node that has none.
func (r *reader) readMETIS() {
	if !r.next() {
		return
	}
	header, words := r.line, r.words()
	n, edges := r.count(field(words, 0), "nodes"), r.count(field(words, 1), "edges")
	// The format's three digits say whether there are sizes, node weights and edge weights.
	digits := "000" + field(words, 2)
	if len(words) > 4 || len(digits) > 6 || strings.Trim(digits, "01") != "" {
		r.failf(`expected "NODES EDGES", and at most a format such as 001 and a number of weights`)
	}
	has := func(digit int) bool { return digits[len(digits)-3+digit] == '1' }
	var skip int64
	if has(1) {
		skip = max(1, r.count(cmp.Or(field(words, 3), "1"), "weights")) // METIS reads 0 as 1
	}
	if has(0) {
		skip++
	}
	r.addNumbers(1, n)
	r.declare(twoWay)
	r.doubled, r.why = true, "as METIS graphs are"

	var lines int64
	for r.nextLine() {
		if _, isComment := r.line.Comment(); isComment || lines == n && !r.line.IsRecord() {
			continue
		}
		lines++
		if lines > n {
			r.failf("the first line promises %d nodes, and this is one more", n)
		}
		r.readNeighbours(node(lines), skip, has(2))
	}
	if edges == 0 || r.listed != 2*edges { // or else only the empty lines of the last nodes are lacking
		r.checkCount(header, n, lines, "nodes")
	}
	if r.listed != 2*edges {
		r.failAt(header, "it promises %d edges, each listed at both ends, but %d ends follow", edges, r.listed)
	}
	if e, found := r.edges[twoWay].lopsided(); found {
		r.refusef("node %d lists node %d, which does not list it with the same weight", e.from, e.to)
	}
}

func (r *reader) readNeighbours(from node, skip int64, weighted bool) {
	neighbour := ""
	for word := range strings.FieldsSeq(r.line.Text) {
		switch {
		case skip > 0:
			skip--
		case !weighted:
			r.link(from, r.numbered(word), twoWay, r.cost(""))
		case neighbour == "":
			neighbour = word
		default:
			r.link(from, r.numbered(neighbour), twoWay, r.cost(word))
			neighbour = ""
		}
	}
	if neighbour != "" || skip > 0 {
		r.failf("a weight is missing")
	}
}
