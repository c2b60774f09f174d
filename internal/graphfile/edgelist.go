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
	if err == nil && form.Delimiter.IsSpace() && len(fields) < form.Width {
		err = fmt.Errorf("it has %d fields where others have %d: an edge list has one edge on each line", len(fields), form.Width)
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

// findForm works out the columns, and reads past whatever is not to be read as
// an edge along with the rest.
func (g *reader) findForm(comments, sample []records.Line) (*edgeList, error) {
	columns := g.opts.Columns
	if g.opts.Header != No {
		if form, err := g.findHeader(sample); form != nil || err != nil {
			return form, err
		}
	}
	body := sample
	if g.opts.Header != No && len(sample) > 1 {
		body = sample[1:]
	}
	form := &edgeList{}
	found := false
	if len(comments) > 0 {
		// Where it only confirms the usual order, the lines say more than a comment.
		form.Layout, found = columns.CommentedHeader(comments[len(comments)-1], body[0])
		found = found && (columns.Named() || form.Source != 0 || form.Target != 1 || form.Width > 2)
		form.Names = nil
	}
	if !found && columns.Named() {
		return nil, g.in.Fatalf(sample[0], "%v", columns.ErrNoHeader())
	}
	var err error
	if !found {
		if form, err = g.guessForm(body); err != nil {
			return nil, err
		}
	}
	if g.opts.Header != No {
		form.first, err = g.in.Record()
	}
	return form, err
}

// findHeader looks for familiar column names, perhaps under a title.
func (g *reader) findHeader(sample []records.Line) (*edgeList, error) {
	const maxTitleLines = 20
	for i, line := range sample[:min(len(sample), maxTitleLines+1)] {
		l, found, err := g.opts.Columns.Header(line.Text)
		if err != nil && i == 0 {
			return nil, g.in.Fatalf(line, "%v", err)
		}
		isEdge := func(above records.Line) bool {
			fields, err := l.Delimiter.SplitFilled(above.Text, nil)
			return err == nil && len(fields) == l.Width
		}
		if !found || i > 0 && slices.ContainsFunc(sample[:i], isEdge) {
			continue
		}
		form := &edgeList{Layout: l}
		if l.Width == 2 && i+1 < len(sample) && !strings.ContainsRune(sample[i+1].Text, rune(l.Delimiter)) {
			if guess, err := g.guessForm(sample[i+1:]); err == nil && guess.Width == 2 {
				form.Delimiter = guess.Delimiter // the header was typed above the edges
			}
		}
		if i == 0 && !l.Certain && g.opts.Header == Auto && (l.Width == 2 || l.Source == 0 && l.Target == 1) {
			form.first, form.Names = line, nil
		} else {
			for _, title := range sample[:i] {
				g.dropped(title, "a title")
			}
			g.dropped(line, "a header")
		}
		for range i + 1 {
			if _, err := g.in.Record(); err != nil {
				return nil, err
			}
		}
		return form, nil
	}
	return nil, nil
}

// guessForm finds the delimiter under which the lines are edges.
func (g *reader) guessForm(lines []records.Line) (*edgeList, error) {
	var best *edgeList
	most := -1
	for _, d := range records.Delimiters {
		form, good := g.tryDelimiter(d, lines)
		// Tabs are never part of a name. Other delimiters may be, as in "1,2 3,4".
		if good == len(lines) && most == good && best.Delimiter != records.Tab && form.Width < best.Width {
			return nil, g.in.Fatalf(lines[0], "the line can be split at %q or at %q: quote the names, or add a header such as source,target",
				rune(best.Delimiter), rune(d))
		}
		if good > most || most == 0 && best.Width < 2 {
			best, most = form, good
		}
	}
	if best.unnamed && best.Width == 3 && !slices.ContainsFunc(lines, func(l records.Line) bool {
		f, _ := splitUnnamed(l.Text, best.Delimiter, nil)
		return len(f) != 3 || !records.IsDigits(f[0]) || records.IsNumber(f[1]) || !records.IsDigits(f[2])
	}) {
		return nil, g.in.Fatalf(lines[0], "the nodes could be columns 1 and 2, or 1 and 3: choose with --columns")
	}
	return best, nil
}

// tryDelimiter returns the form that a delimiter gives, and how many lines fit it.
func (g *reader) tryDelimiter(d records.Delimiter, lines []records.Line) (form *edgeList, good int) {
	l, chosen := g.opts.Columns.Numbered(d)
	if !chosen {
		l.Source, l.Target = 0, 1
	}
	form = &edgeList{Layout: l, unnamed: !chosen}
	for _, line := range lines {
		fields, err := d.Split(line.Text, nil)
		width := len(fields)
		if !chosen && err == nil {
			if fields, err = splitUnnamed(line.Text, d, nil); err == nil {
				width = len(fields)
			}
		}
		// Columns may end empty, but with spaces a longer line is a shifted one.
		if form.Width < 2 || err == nil && !d.IsSpace() && form.Width > 2 {
			form.Width = max(form.Width, width)
		}
		if err == nil && form.Check(fields) == nil && (!d.IsSpace() || !strings.HasSuffix(fields[0], ",")) {
			good++
		}
	}
	return form, good
}
