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
	d, isDelimiter := records.Space, func(r rune) bool { return r == '\t' || r == ' ' && !tabs }
	if tabs {
		d = records.Tab
	}
	fields, err := d.SplitFilled(text, nil)
	if err != nil {
		fields = strings.FieldsFunc(strings.TrimSpace(text), isDelimiter)
	}
	return fields
}

// isSIF goes by the second field of the lines.
func (r *reader) isSIF() bool {
	tabs, typed := slices.ContainsFunc(r.sample(), hasInnerTab), false
	for _, line := range r.body[:min(len(r.body), 200)] {
		if fields := splitSIF(line.Text, tabs); len(fields) != 1 {
			if typed = len(fields) > 2 && isInteraction(fields[1]); !typed {
				break
			}
		}
	}
	return typed
}

// readSIF reads lines of "NODE TYPE NODE...", or of a node alone.
func (r *reader) readSIF() {
	if len(r.sample()) == 0 {
		return
	}
	tabs := slices.ContainsFunc(r.body, hasInnerTab)
	if (r.opts.Header == Yes || r.opts.Header == Auto && records.IsHeader(r.body[0].Text)) && r.next() {
		r.noteDropped(r.line, "a header")
	}
	r.notef("read as SIF, and dropped the interaction types")
	for r.next() {
		if !tabs && hasInnerTab(r.line) {
			if tabs = r.listed == 0; !tabs && strings.Contains(strings.TrimSpace(r.line.Text), " ") {
				r.failf("this line has tabs, and those above were split at spaces: use one or the other throughout")
			}
		}
		fields := splitSIF(r.line.Text, tabs)
		if len(fields) == 2 {
			r.failf("a SIF line is a node, a type and one or more nodes, or a node alone")
		}
		from := r.node(field(fields, 0))
		for _, to := range fields[min(2, len(fields)):] {
			r.link(from, r.node(to), unsaid, 1)
		}
	}
}
