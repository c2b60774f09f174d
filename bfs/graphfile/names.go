package graphfile

import (
	"cmp"
	"html"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/records"
)

// describe adds a node that the file declares, with its label if it has one.
func (r *reader) describe(x node, label string) {
	if r.labels == nil {
		r.labels = map[node]string{}
	}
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
	if !strings.Contains(text, "&") {
		return text
	}
	return entity().ReplaceAllStringFunc(text, html.UnescapeString)
}

// noteUndeclared is for the formats in which every node should be declared.
func (r *reader) noteUndeclared() {
	for x := range r.nodes.all() {
		if _, declared := r.labels[x]; !declared {
			r.notef("warning: added %d nodes that only edges name, such as %s", r.nodes.len-len(r.labels), records.Quote(r.nodes.name(x)))
			return
		}
	}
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

// order names the nodes, and returns the function that gives each its state.
func (r *reader) order() (bfs.Nodes, func(node) bfs.State) {
	if r.cells != nil {
		return *r.cells, func(x node) bfs.State { return bfs.State(x) }
	}
	n, labelled := r.nodes.len, r.useLabels()
	if first, last, ok := r.nodes.span(); ok && !labelled && last-first+1 == int64(n) {
		return bfs.Numbered(first, n), func(x node) bfs.State { return bfs.State(int64(x) - first) }
	}
	if r.reserve(bytesPerWord * int64(n) / 2); r.err != nil {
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
	r.noteOddNames(names)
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

// isMissing knows how R, pandas, databases and people write that there is no value.
func isMissing(text string) bool {
	switch text {
	case "NA", "N/A", "n/a", "<NA>", `\N`, "NULL", "null", "NaN", "nan", "None", "nil", "undefined", "?", "-":
		return true
	}
	return false
}

// noteOddNames points out what is often a slip, though names count exactly as
// given: two spellings of one name, a missing value, or a few words among numbers.
func (r *reader) noteOddNames(names []string) {
	var words []string
	spellings, twice := map[string]string{}, false
	for _, name := range names {
		if _, plain := plainNumber(name); plain {
			continue
		}
		if !records.IsNumber(name) {
			words = append(words, name)
		}
		if isMissing(name) {
			r.notef("warning: %s is a node, though it looks like a missing value: all that lack a value are joined through it", `"`+name+`"`)
		}
		key := strings.ToLower(norm.NFKC.String(name))
		if records.IsNumber(key) {
			if n, err := records.Integer(key, records.Space); err == nil {
				key = strconv.FormatInt(n, 10)
			}
		}
		if key == name {
			continue // the usual spelling, which any other will find
		}
		other, seen := spellings[key]
		if _, plain := slices.BinarySearchFunc(names, key, compareNames); plain {
			other, seen = key, true
		}
		if spellings[key] = name; seen && !twice {
			twice = true
			r.notef("names count exactly as given, so %+q and %+q are two nodes", other, name)
		}
	}
	if len(words) > 0 && 4*len(words) < len(names) {
		r.notef("all names are numbers but %d, such as %s", len(words), records.Quote(words[0]))
	}
}
