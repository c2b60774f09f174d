package graphfile

import (
	"slices"
	"strings"

	"example.com/hoptable/internal/records"
)

// isAdjacencyList knows "NODE: NEIGHBOUR...", and the comments that NetworkX writes.
func (r *reader) isAdjacencyList() bool {
	sample := r.sample()
	return r.isNamed(".adj") && !r.mayBeWeighted(sample) || r.begins("", `#`+restOfLine+`\s*# GMT \w+ \w+ +\d`) ||
		len(sample) > 0 && every(sample, func(line records.Line) bool {
			words := strings.Fields(line.Text)
			colon := strings.HasSuffix(field(words, 0), ":") || field(words, 1) == ":"
			return colon && !strings.ContainsAny(words[0], ",;{")
		})
}

// mayBeWeighted reports whether every line has a pair and a number. It refuses a
// file in which those could as well be a node and two neighbours.
func (r *reader) mayBeWeighted(sample []records.Line) bool {
	rows := records.AnySpace.SplitAll(sample)
	triples := every(rows, func(row []string) bool { return len(row) == 3 && records.IsNumber(row[2]) })
	sources, thirds := records.Cells(rows, 0), records.Cells(rows, 2)
	if triples && len(rows) > 0 && records.IsDistinct(sources) && every(thirds, records.IsDigits) {
		r.refusef("each line could be an edge and its weight, or a node and two neighbours: "+
			"choose with %v edgelist or adjlist", optFormat)
	}
	return triples
}

// readAdjacencyList reads lines of a node and its neighbours.
func (r *reader) readAdjacencyList() {
	sample := r.sample()
	if slices.ContainsFunc(sample, func(line records.Line) bool { return attributed().MatchString(line.Text) }) {
		r.readMultiline()
		return
	}
	d := records.AnySpace
	for _, try := range []records.Delimiter{records.Comma, records.Semicolon, records.Tab} {
		if slices.ContainsFunc(try.SplitAll(sample), func(row []string) bool { return len(row) > 1 }) {
			d = try
		}
	}
	headed := r.opts.Header == Yes || r.opts.Header == Auto && len(sample) > 0 && records.IsHeader(sample[0].Text)
	if headed && r.next() {
		r.noteDropped(r.line, "a header")
	}
	for r.next() {
		fields := r.splitAdjacent(d)
		from := r.node(field(fields, 0))
		for _, to := range fields[min(1, len(fields)):] {
			if r.isMark(to) {
				r.leaveOut()
			} else {
				r.link(from, r.node(to), unsaid, r.cost(""))
			}
		}
	}
	_, lopsided := r.edges[unsaid].lopsided()
	r.doubled = !lopsided
}

// splitAdjacent splits "a b c", "a,b,c", "a: b c" and "a: [b, c]".
func (r *reader) splitAdjacent(d records.Delimiter) []string {
	text := strings.TrimSpace(records.TrimComment(r.line.Text))
	var fields []string
	name, after, found := strings.Cut(strings.ReplaceAll(text, ":\t", ": ")+" ", ": ")
	if found && !strings.ContainsAny(name, ",;\t\"") {
		fields, text = []string{strings.TrimSpace(name)}, strings.TrimSpace(after)
		if list, found := strings.CutPrefix(text, "["); found {
			text = strings.TrimRight(list, "],")
		}
		if d == records.Tab && !strings.Contains(text, "\t") {
			d = records.AnySpace
		}
	} else if strings.Trim(text, "0123456789,;| \t") == "" { // numbers may be parted in any way
		return strings.FieldsFunc(text, func(c rune) bool { return c < '0' || c > '9' })
	}
	rest, err := d.SplitFilled(text, nil)
	if err != nil {
		r.failf("%v", err)
	}
	fields = append(fields, rest...)
	punctuated := slices.ContainsFunc(fields, opens) || slices.ContainsFunc(fields, endsInMark)
	if punctuated && !strings.Contains(text, `"`) {
		r.failf("a name has the brackets or punctuation of a list: remove them, or put the name in quotes")
	}
	return fields
}

// Lines of NetworkX's multiline form, with any delimiter.
var (
	attributed = records.Pattern(`^(.+?)[\s,;|]+\{(?:['"].*)?\}\s*$`)
	counted    = records.Pattern(`^(.+?)[\s,;|]+(\d+)\s*$`)
)

// readMultiline reads NetworkX's other form: "NODE DEGREE", and then a line of
// "NEIGHBOUR {attributes}" for each neighbour.
func (r *reader) readMultiline() {
	for r.next() {
		head, words := r.line, counted().FindStringSubmatch(r.line.Text)
		if words == nil {
			r.failf(`expected "NODE DEGREE"`)
		}
		from, degree, before := r.node(field(words, 1)), r.count(field(words, 2), "neighbours"), r.listed
		for r.listed-before < degree && r.next() {
			name := field(attributed().FindStringSubmatch(r.line.Text), 1)
			r.link(from, r.node(strings.TrimSpace(name)), unsaid, r.dictCosts())
		}
		r.checkCount(head, degree, r.listed-before, "neighbours")
	}
}
