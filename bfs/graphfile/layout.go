package graphfile

import (
	"fmt"
	"slices"
	"strings"

	"example.com/hoptable/internal/records"
)

// A layout says how the lines of an edge list are split.
type layout struct {
	records.Layout
	titles  []string // of the columns, even if they may yet prove to be an edge
	unnamed bool     // the columns after the first two must look like weights
	ragged  bool     // a line may have any number of those
}

// split returns the fields of an edge.
func (l *layout) split(text string, buf []string) ([]string, error) {
	fields, err := l.cut(text, buf)
	if err != nil {
		return fields, err
	}
	// A line without its weight is told from one without a node by its two ends.
	check, n := l.Layout, len(fields)
	if n >= 2 && n != l.Width && max(l.Source, l.Target) == 1 && isAlike(fields[0], fields[1]) &&
		(l.ragged || l.unnamed && max(n, l.Width) == 3 || l.titles != nil && n == 2) {
		check.Width = n
	}
	if err = check.Check(fields); err != nil && l.unnamed && l.Delimiter.IsSpace() {
		err = fmt.Errorf("%w; if each line is a node and its neighbours, use --graph-format adjlist", err)
	}
	return fields, err
}

// cut splits a line. Where columns have no names, only a weight, a time,
// NetworkX's {attributes} or a comment may follow the two nodes: anything else
// could as well be a node.
func (l *layout) cut(text string, buf []string) ([]string, error) {
	fields, err := l.Delimiter.Split(text, buf)
	if !l.unnamed {
		return fields, err
	}
	if l.Delimiter == records.Tab {
		fields = slices.DeleteFunc(fields, func(f string) bool { return f == "" }) // tabs may be doubled to line the columns up
		if spaced := strings.Contains(field(fields, 0), " "); spaced != strings.Contains(field(fields, 1), " ") && every(strings.Fields(text), records.IsNumber) {
			return strings.Fields(text), nil // tabs and spaces, mixed
		}
	}
	for i := 2; i < len(fields); i++ {
		switch extra := fields[i]; {
		case extra == "" || isQuantity(extra):
		case extra[0] == '#' || extra[0] == '%':
			return fields[:i], nil
		case extra[0] == '{':
			return fields[:i+1], nil
		default:
			return fields, fmt.Errorf("column %d has no name and is not a weight: add a header such as source,target, "+
				"choose two columns with --columns, or use --graph-format sif or adjlist", i+1)
		}
	}
	return fields, err
}

// isQuantity reports whether text is a number, or stands where one is lacking.
func isQuantity(text string) bool {
	if records.IsNumber(text) || isMissing(text) || slices.Contains([]string{"na", "nan", "inf", "infinity", "null"}, strings.ToLower(text)) {
		return true
	}
	_, ok := groupedNumber(text)
	return ok && !strings.Contains(text, " ")
}

// rows returns the fields of those lines that fit the layout.
func (l *layout) rows(lines []records.Line) (rows [][]string) {
	for _, line := range lines {
		if fields, err := l.split(line.Text, nil); err == nil {
			rows = append(rows, fields)
		}
	}
	return rows
}

// guessLayout finds the delimiter under which the lines are edges.
func (l *edgeList) guessLayout(columns records.Columns, lines []records.Line) (best layout) {
	most := -1
	for _, d := range records.Delimiters {
		if d == records.Tab && !slices.ContainsFunc(lines, hasInnerTab) {
			continue
		}
		try, good := l.tryDelimiter(columns, d, lines)
		switch tie := good == len(lines) && most == good; {
		case good > most, most == 0 && best.Width < 2:
			best, most = try, good
		case !tie:
		case d == records.Space && try.unnamed && (l.konect && best.Delimiter == records.Tab || spacesWin(best, try, lines)):
			best = try
		case best.Delimiter != records.Tab && try.Width < best.Width && best.hasInNames(d, lines): // as in "1,2 3,4"
			l.failAt(lines[0], "the line can be split at %q or at %q: quote the names, or add a header such as source,target",
				rune(best.Delimiter), rune(d))
		}
	}
	return best
}

// tryDelimiter returns the layout that a delimiter gives, and how many lines fit it.
func (l *edgeList) tryDelimiter(columns records.Columns, d records.Delimiter, lines []records.Line) (try layout, good int) {
	var chosen bool
	if try.Layout, chosen = columns.Numbered(d); !chosen {
		try.Source, try.Target, try.unnamed, try.ragged = 0, 1, true, l.konect
	}
	tabbed := slices.ContainsFunc(lines, hasInnerTab)
	for _, line := range lines {
		// Columns may end empty, but with spaces a longer line is a shifted one.
		if fields, err := try.cut(line.Text, nil); try.Width < 2 || err == nil && !d.IsSpace() && try.Width > 2 {
			try.Width = max(try.Width, len(fields))
		}
		fields, err := try.split(line.Text, nil)
		if err != nil {
			continue
		}
		// Among lines with tabs, "New York" has lost a field, but "5 6" has not.
		mixed := tabbed && !hasInnerTab(line) && !records.IsNumber(fields[0]) && len(fields) == 2
		if !d.IsSpace() || !mixed && !strings.HasSuffix(fields[0], ",") {
			good++
		}
	}
	return try, good
}

func hasInnerTab(l records.Line) bool { return strings.Contains(strings.TrimSpace(l.Text), "\t") }

// spacesWin decides between spaces and another delimiter, when every line fits both.
func spacesWin(other, spaces layout, lines []records.Line) bool {
	if other.Delimiter != records.Tab {
		return !spaces.hasInNames(other.Delimiter, lines) // it is in the weights, as in "a b 0,5"
	}
	// "a→b 1" has a weight, and not the node "b 1", if only that makes edges meet.
	meet := func(l layout) bool {
		rows := slices.DeleteFunc(l.rows(lines), func(row []string) bool { return row[0] == row[1] })
		return overlap(column(rows, 0), column(rows, 1))
	}
	spacedNames := other.hasInColumn(0, records.Space, lines) && other.hasInColumn(1, records.Space, lines)
	return !spacedNames && meet(spaces) && !meet(other)
}

func (l *layout) hasInNames(d records.Delimiter, lines []records.Line) bool {
	return l.hasInColumn(l.Source, d, lines) || l.hasInColumn(l.Target, d, lines)
}

func (l *layout) hasInColumn(i int, d records.Delimiter, lines []records.Line) bool {
	return slices.ContainsFunc(l.rows(lines), func(row []string) bool { return strings.ContainsRune(row[i], rune(d)) })
}
