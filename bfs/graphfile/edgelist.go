package graphfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/hoptable/internal/records"
)

// An edgeList is the form of a file with one edge on each line.
type edgeList struct {
	records.Layout
	unnamed bool // the columns after the first two must look like weights
	// first is the first record, if it takes the rest of the file to tell
	// whether that is an edge.
	first records.Line
}

func (g *reader) readEdgeList(comments, sample []records.Line) error {
	form, err := g.findForm(comments, sample)
	if err != nil {
		return err
	}
	typeColumn := slices.IndexFunc(form.Names, func(name string) bool { return strings.EqualFold(name, "type") })
	var fields []string
	extras := false
	err = g.eachRecord(func(line records.Line) (err error) {
		if fields, err = g.split(line, form, fields); errors.Is(err, records.ErrRepeatedHeader) {
			return nil
		} else if err != nil {
			return err
		}
		if typeColumn >= 0 && typeColumn < len(fields) {
			if err := g.readType(line, fields[typeColumn]); err != nil {
				return err
			}
		}
		extras = extras || len(fields) > 2
		return g.edge(line, fields[form.Source], fields[form.Target])
	})
	if err != nil {
		return err
	}
	if form.first.Number > 0 {
		if err := g.judgeFirst(form); err != nil {
			return err
		}
	}
	if int64(len(g.edges)) < g.promised {
		g.notef("warning: the comments promise %d edges, but %d follow: the file may be cut short", g.promised, len(g.edges))
	}
	if extras {
		g.notef("took columns %d and %d as the nodes, and dropped the rest, such as weights: distances are hops", form.Source+1, form.Target+1)
	}
	return nil
}

// split returns the fields of an edge.
func (g *reader) split(line records.Line, form *edgeList, buf []string) ([]string, error) {
	if !form.unnamed {
		return g.in.Fields(line, &form.Layout, buf)
	}
	fields, err := splitUnnamed(line.Text, form.Delimiter, buf)
	if err == nil {
		err = form.Check(fields)
	}
	if err != nil {
		return nil, g.in.Fatalf(line, "%v", err)
	}
	return fields, nil
}

// splitUnnamed splits an edge whose columns have no names. Only a weight, a
// time, NetworkX's {attributes} or a comment may follow its two nodes: anything
// else could as well be a node.
func splitUnnamed(text string, d records.Delimiter, buf []string) ([]string, error) {
	split := d.Split
	if d == records.Tab {
		split = d.SplitFilled // tabs may be doubled to line the columns up
	}
	fields, err := split(text, buf)
	for i := 2; i < len(fields); i++ {
		switch extra := fields[i]; {
		case extra == "" || records.IsNumber(extra) || slices.Contains([]string{"na", "nan", "inf", "null"}, strings.ToLower(extra)):
		case extra[0] == '#' || extra[0] == '%':
			return fields[:i], nil
		case extra[0] == '{':
			return fields[:i+1], nil
		default:
			return nil, fmt.Errorf("column %d has no name and is not a weight: add a header such as source,target, "+
				"choose two columns with --columns, or end the name of a SIF file in .sif", i+1)
		}
	}
	return fields, err
}

// readType takes the direction from the Type column that Gephi writes.
func (g *reader) readType(line records.Line, value string) error {
	var directed Choice
	switch strings.ToLower(value) {
	case "directed":
		directed = Yes
	case "undirected":
		directed = No
	default:
		return nil
	}
	if g.declare(directed, line); g.declared != directed && g.opts.Directed == Auto {
		return g.in.Fatalf(line, "the file has both directed and undirected edges: choose with --directed or --undirected")
	}
	return nil
}

func (g *reader) dropped(line records.Line, what string) {
	g.notef("dropped line %d, %s, as %s", line.Number, records.Quote(line.Text), what)
}
