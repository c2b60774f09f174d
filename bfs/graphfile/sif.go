package graphfile

import (
	"slices"
	"strings"

	"example.com/hoptable/internal/records"
)

// interactions are the types that Cytoscape's own networks use.
var interactions = []string{"pp", "pd", "pr", "rc", "cr", "gl", "pm", "mp"}

// sifDelimiter follows the format's rule: a file with tabs is split on tabs
// alone, so that its names may have spaces.
func sifDelimiter(sample []records.Line) records.Delimiter {
	if slices.ContainsFunc(sample, hasInnerTab) {
		return records.Tab
	}
	return records.Space
}

func hasInnerTab(l records.Line) bool { return strings.Contains(strings.TrimSpace(l.Text), "\t") }

// isSIF goes by the file's name or else by the second field of its lines.
func isSIF(name string, sample []records.Line) bool {
	name = strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(name), ".gz"), ".zst")
	if strings.HasSuffix(name, ".sif") {
		return true
	}
	d, typed := sifDelimiter(sample), false
	for _, line := range sample {
		if fields, _ := d.SplitFilled(line.Text, nil); len(fields) != 1 {
			if typed = len(fields) > 2 && slices.Contains(interactions, fields[1]); !typed {
				break
			}
		}
	}
	return typed
}

// readSIF reads lines of "NODE TYPE NODE...", or of a node alone.
func (g *reader) readSIF(sample []records.Line) error {
	d := sifDelimiter(sample)
	if l, header, _ := g.opts.Columns.Header(sample[0].Text); g.opts.Header == Yes || g.opts.Header == Auto && header && l.Certain {
		line, err := g.in.Record()
		if err != nil {
			return err
		}
		g.dropped(line, "a header")
	}
	g.notef("read as SIF, and dropped the interaction types")
	return g.eachRecord(func(line records.Line) error {
		fields, err := d.SplitFilled(line.Text, nil)
		switch {
		case err != nil:
			return g.in.Fatalf(line, "%v", err)
		case len(fields) == 1:
			_, err = g.node(line, fields[0])
			return err
		case len(fields) < 3:
			return g.in.Fatalf(line, "a SIF line is a node, a type and one or more nodes, or a node alone")
		}
		for _, to := range fields[2:] {
			if err := g.edge(line, fields[0], to); err != nil {
				return err
			}
		}
		return nil
	})
}
