package graphfile

import (
	"slices"
	"strings"

	"example.com/hoptable/internal/records"
)

// isInteraction knows the types that Cytoscape's own networks use.
func isInteraction(word string) bool {
	return slices.Contains([]string{"pp", "pd", "pr", "rc", "cr", "gl", "pm", "mp"}, word)
}

// splitSIF follows the format's rule: a file with tabs is split on tabs alone,
// so that its names may have spaces. The format has no quotes, but spreadsheets add them.
func splitSIF(text string, tabs bool) []string {
	d := records.Space
	if tabs {
		d = records.Tab
	}
	fields, err := d.SplitFilled(text, nil)
	if err != nil {
		return strings.FieldsFunc(strings.TrimSpace(text), func(r rune) bool { return r == '\t' || r == rune(d) })
	}
	return fields
}

func hasInnerTab(l records.Line) bool { return strings.Contains(strings.TrimSpace(l.Text), "\t") }

// isSIF goes by the second field of the lines.
func (r *reader) isSIF() bool {
	tabs, typed := slices.ContainsFunc(r.sample(), hasInnerTab), false
	fits := every(r.body[:min(len(r.body), 200)], func(line records.Line) bool {
		fields := splitSIF(line.Text, tabs)
		typed = typed || len(fields) > 2
		return len(fields) == 1 || len(fields) > 2 && isInteraction(fields[1])
	})
	return fits && typed
}

// sifNote matches a comment, which the format lacks and people write. Any other
// line that begins with % is data.
var sifNote = records.Pattern(`^\s*(?:[#%]+(?: |$)|#\S*\s*\S*\s*$)`)

// readSIF reads lines of "NODE TYPE NODE...", or of a node alone.
func (r *reader) readSIF() {
	r.why = "as SIF graphs are"
	r.notef("read as SIF, and dropped the interaction types")
	tabs := slices.ContainsFunc(r.sample(), hasInnerTab)
	types := map[string]bool{}
	for first := true; r.nextLine(); {
		_, marked := r.line.Comment()
		if marked && sifNote().MatchString(r.line.Text) || !marked && !r.line.IsRecord() {
			continue
		}
		if !tabs && hasInnerTab(r.line) {
			tabs = r.listed == 0
			if !tabs && strings.Contains(strings.TrimSpace(r.line.Text), " ") {
				r.failf("this line has tabs, and those above were split at spaces: use one or the other throughout")
			}
		}
		fields := splitSIF(r.line.Text, tabs)
		header := first && r.opts.Header != No && (r.opts.Header == Yes ||
			records.IsHeader(r.line.Text) || strings.EqualFold(field(fields, 1), "interaction_type"))
		first = false
		switch {
		case header && len(fields) > 3:
			r.failf("this is a table with more columns than SIF has: choose the nodes with %v", optColumns.With("1,3"))
		case header:
			r.noteDropped(r.line, "a header")
			continue
		case marked && strings.TrimSpace(r.line.Text)[0] == '#':
			r.failf("this could be a comment or an edge: put a space after the #, or quote the name")
		case len(fields) == 2:
			r.failf("a SIF line is a node, a type and one or more nodes, or a node alone")
		case len(fields) == 1:
			if words := strings.Fields(fields[0]); len(words) > 2 && (types[words[1]] || isInteraction(words[1])) {
				r.failf("this line has spaces, and others are split at tabs: use one or the other throughout")
			}
		case len(fields) == 4 && !records.IsNumber(fields[2]) && isFraction(fields[3]):
			r.failf("SIF has no weights, so the last field would be a node: read the file as a table with %v",
				optColumns.With("1,3"))
		}
		types[field(fields, 1)] = true
		from := r.node(field(fields, 0))
		for _, to := range fields[min(2, len(fields)):] {
			r.link(from, r.node(to), twoWay, hop)
		}
	}
}

// isFraction knows a number that is more than digits, and so is unlike the name of a node.
func isFraction(text string) bool { return records.IsNumber(text) && !records.IsDigits(text) }
