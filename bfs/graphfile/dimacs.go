package graphfile

import (
	"fmt"
	"regexp"
	"strings"

	"example.com/hoptable/internal/records"
)

// problems are the kinds of "p" line that are followed by a plain graph: those
// of the DIMACS challenges, and then those of PACE.
const problems = `sp|max|edges?|col|tw|tww|td|tdp|cep|ds|vc`

func (r *reader) isDIMACS() bool {
	const comment = `c(?:[ \t]` + restOfLine + `|[\r\n])|[#%]` + restOfLine
	if r.isNamed(".gr .col .clq .max") {
		return r.begins(`[#%]`+restOfLine, `[cp]\s|[ae]\s+\d+\s+\d`)
	}
	return r.begins(comment, `p[ \t]+(?:`+problems+`|min|asn|cnf|hs|ocr)[ \t]+\d+[ \t]+\d`)
}

// readDIMACS reads "p PROBLEM NODES EDGES", and then one-way arcs, "a FROM TO
// WEIGHT", or edges, "e FROM TO", which PACE writes without the e.
func (r *reader) readDIMACS() {
	var problem records.Line
	var promised int64
	for r.next() {
		words := r.words()
		switch tag := strings.ToLower(field(words, 0)); {
		case strings.HasPrefix(tag, "c"):
		case problem.Number == 0:
			if tag != "p" || len(words) != 4 || !regexp.MustCompile(`(?i)^(?:`+problems+`)$`).MatchString(words[1]) {
				r.failf(`expected "p sp NODES ARCS", "p edge NODES EDGES" or "p tw NODES EDGES"; `+
					`for an edge list, use %v`, optEdgeList)
			}
			problem, promised = r.line, r.count(field(words, 3), "edges")
			r.why = fmt.Sprintf("as line %d of the file says", problem.Number)
			r.addNumbers(1, r.count(field(words, 2), "nodes"))
		case tag == "n": // a flow's source or sink, or a node's value
		case tag == "a" && len(words) != 4:
			r.failf(`expected "a FROM TO WEIGHT": the file is cut short or was edited`)
		case tag == "a" || tag == "e":
			r.readDIMACSEdge(tag+" ", words[1:], wayOf(tag == "a"))
		default:
			r.readDIMACSEdge("", words, twoWay)
		}
	}
	// Files of the colouring problems differ on whether they list an edge twice, and
	// on whether they count it twice.
	switch {
	case r.said[twoWay] == 0:
	case r.listed == 2*promised:
		r.doubled, promised = true, r.listed
	case 2*r.listed == promised && r.isNamed(".col"):
		promised = r.listed
	}
	r.checkCount(problem, promised, r.listed, "edges")
}

func (r *reader) readDIMACSEdge(tag string, words []string, w way) {
	if len(words) > 3 {
		r.failf("expected two nodes, and at most a weight")
	}
	r.link(r.numbered(field(words, 0)), r.numbered(field(words, 1)), w, r.cost(field(words, 2)))
	if r.fast.take == nil {
		r.fast = shortcut{tag: tag, delimiter: records.Space, take: r.takeNumbered(w, len(words))}
	}
}
