package graphfile

import (
	"cmp"
	"html"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/records"
)

// describe adds a node that the file declares, with its label if it has one.
func (r *reader) describe(x node, label string) {
	if len(label) > maxName {
		label = "" // a description, not a name
	}
	if old := r.labels[x]; old != "" && label != "" && old != label {
		r.failf("two nodes have the id %s", records.Quote(r.nodes.name(x)))
	} else if old == "" {
		r.labels[x] = strings.Clone(label)
	}
}

var entity = records.Pattern(`&#?\w+;`)

// unescapeEntities undoes &quot; and &#252;, with which programs write labels in
// ASCII. Unlike HTML, it needs the semicolon.
func unescapeEntities(text string) string {
	return entity().ReplaceAllStringFunc(text, html.UnescapeString)
}

// useLabels reports whether every node has a label of its own, other than its id.
func (r *reader) useLabels() bool {
	distinct, renames := make(map[string]bool, len(r.labels)), false
	for x, label := range r.labels {
		if label != "" {
			distinct[label], renames = true, renames || label != r.nodes.name(x)
		}
	}
	if renames && len(distinct) < r.nodes.len {
		r.notef("the nodes are named by their ids, since not every node has a label of its own")
	} else if renames {
		r.notef("the nodes are named by their labels")
	}
	return renames && len(distinct) == r.nodes.len
}

// order names the nodes, and returns the function that gives each its place.
func (r *reader) order() (bfs.Nodes, func(node) bfs.State) {
	if r.cells != nil {
		return *r.cells, func(x node) bfs.State { return bfs.State(x) }
	}
	n, labelled := r.nodes.len, r.useLabels()
	if first, last, ok := r.nodes.span(); ok && !labelled && last-first+1 == int64(n) {
		return bfs.Numbered(first, n), func(x node) bfs.State { return bfs.State(int64(x) - first) }
	}
	if !r.reserve(bytesPerWord * int64(n) / 2) {
		return bfs.Nodes{}, nil
	}
	type named struct {
		name string
		rank int
	}
	list := make([]named, 0, n)
	r.line = records.Line{}
	for x := range r.nodes.all() {
		name := r.nodes.name(x)
		if labelled {
			name = r.labels[x]
			r.checkName(name)
		}
		list = append(list, named{name, len(list)})
	}
	slices.SortFunc(list, func(a, b named) int { return compareNames(a.name, b.name) })
	names, states := make([]string, n), make([]int32, n)
	for i, x := range list {
		names[i], states[x.rank] = x.name, int32(i)
	}
	if r.checksNames() {
		r.checkSpellings(names)
		r.checkTypos()
	}
	rank := r.nodes.ranks()
	return bfs.Named(names), func(x node) bfs.State { return bfs.State(states[rank(x)]) }
}

func compareNames(a, b string) int {
	switch aNumber, bNumber := records.IsDigits(a), records.IsDigits(b); {
	case aNumber && bNumber:
		x, y := strings.TrimLeft(a, "0"), strings.TrimLeft(b, "0")
		return cmp.Or(len(x)-len(y), strings.Compare(x, y), len(a)-len(b))
	case aNumber:
		return -1
	case bNumber:
		return 1
	default:
		return strings.Compare(a, b)
	}
}

// usualNumber returns the one spelling of a number that all others reduce to, and
// any other text as it is.
func usualNumber(text string) string {
	if strings.IndexAny(text, "+-.0123456789") != 0 || !records.IsQuantity(text) {
		return text
	}
	if n, err := records.Integer(text, records.Space); err == nil {
		return strconv.FormatInt(n, 10)
	}
	if value, err := strconv.ParseFloat(text, 64); err == nil && !records.IsDigits(text) {
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return text
}

// shortened matches what a spreadsheet makes of a long number.
var shortened = records.Pattern(`^\d([.,]\d+[Ee]|E)\+\d+$`)

// checksNames reports whether a name may be a slip: it comes from a list, where
// nothing declares the nodes.
func (r *reader) checksNames() bool {
	return !r.opts.ExactNames && (r.format == EdgeList || r.format == AdjacencyList || r.format == SIF)
}

// checkSlip refuses a name that would join nodes that have nothing in common.
func (r *reader) checkSlip(name string) {
	switch {
	case !r.checksNames():
	case records.IsMissing(name):
		r.failf("%s looks like a missing value: leave out its rows with %v '%s', or keep it as a node with %v",
			name, optNoEdge, name, optExactNames)
	case strings.Contains(name, "+") && shortened().MatchString(name):
		if _, err := records.Integer(name, records.Space); err != nil || !strings.Contains(name, ".") {
			r.failf("%s looks like an id that has lost digits: save the ids as text, or keep it with %v",
				name, optExactNames)
		}
	}
}

// checkSpellings refuses two spellings of one number or word, which would part a
// node in two. The names are in order.
func (r *reader) checkSpellings(names []string) {
	spellings := map[string]string{}
	for _, name := range names {
		if _, plain := plainNumber(name); plain {
			continue
		}
		usual := norm.NFKC.String(name)
		if utf8.RuneCountInString(usual) > 1 { // A beside a is notation, and no slip
			usual = strings.ToLower(usual)
		}
		usual = usualNumber(usual)
		if usual == name {
			continue // any other spelling will find this one
		}
		other, seen := spellings[usual]
		if r.nodes.has(usual) {
			other, seen = usual, true
		}
		if seen {
			r.refusef("%+q and %+q look like two spellings of one name: use one of them, or keep them apart with %v",
				other, name, optExactNames)
		}
		spellings[usual] = name
	}
}

// checkTypos refuses a rare word among numbered nodes, if it is a number but for
// a letter that looks like a digit, as in l7 and 2O.
func (r *reader) checkTypos() {
	words := r.nodes.words
	if len(words) > 1+r.nodes.len/100 || r.nodes.len < 3 {
		return
	}
	for _, word := range words {
		likeNumber := strings.Trim(word, "0123456789lIOo") == "" && strings.ContainsAny(word, "0123456789")
		if likeNumber && !records.IsDigits(word) {
			r.refusef("%s looks like a mistyped number, as the other nodes are numbers: mend it, or keep it with %v",
				records.Quote(word), optExactNames)
		}
	}
}
