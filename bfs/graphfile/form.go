package graphfile

import (
	"errors"
	"slices"
	"strings"

	"example.com/hoptable/internal/records"
)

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
	for i, line := range sample[:min(len(sample), records.MaxTitleLines+1)] {
		l, found, err := g.opts.Columns.Header(line.Text)
		if i == 0 && !found && err == nil && g.opts.Columns == (records.Columns{}) {
			l, found, err = indexedHeader(line.Text)
		}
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

// indexedHeader recognizes a header in words of its own whose first column is a
// row index, as pandas and R write it.
func indexedHeader(text string) (l records.Layout, found bool, err error) {
	for _, d := range records.Delimiters {
		names, err := d.Split(text, nil)
		if err != nil || len(names) < 3 {
			continue
		}
		switch key := records.Key(names[0]); {
		case key == "id":
			return l, false, errors.New("the first column could be a node or a row index: choose with --columns")
		case names[0] == "" && (names[1] == "0" && names[2] == "1" || !slices.ContainsFunc(names, records.IsNumber)), // pandas numbers unnamed columns
			slices.Contains([]string{"index", "edge", "row", "unnamed0"}, key) && !slices.ContainsFunc(names, records.IsNumber):
			return records.Layout{Delimiter: d, Source: 1, Target: 2, Width: len(names), Names: names, Certain: true}, true, nil
		}
	}
	return l, false, nil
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
	tabbed := slices.ContainsFunc(lines, hasInnerTab)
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
		if err != nil || form.Check(fields) != nil {
			continue
		}
		// Among lines with tabs, "New York" has lost a field, but "5 6" has not.
		mixed := tabbed && !hasInnerTab(line) && !records.IsNumber(fields[0])
		if !d.IsSpace() || !mixed && !strings.HasSuffix(fields[0], ",") {
			good++
		}
	}
	return form, good
}
