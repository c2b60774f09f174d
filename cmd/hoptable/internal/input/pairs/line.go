package pairs

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/table"
)

// State reads one state from between the given delimiters: a node's name, exact
// or else as our own CSV and TSV guard it, or an integer that [records.Integer] takes.
func State(space *bfs.Space, text string, d records.Delimiter) (bfs.State, error) {
	if space.IsGraph() || HasTuples(space) {
		return node(space, text, d)
	}
	n, err := records.Integer(text, d)
	if err != nil {
		return 0, err
	}
	return bfs.State(n), space.Check(bfs.State(n))
}

func node(space *bfs.Space, name string, d records.Delimiter) (bfs.State, error) {
	x, err := space.State(name)
	if err == nil {
		return x, nil
	}
	if bare, guarded := d.Unguard(name); guarded {
		if x, err := space.State(bare); err == nil {
			return x, nil
		}
	}
	// An ö is one character or two, as the program that saved it chose.
	for _, form := range []norm.Form{norm.NFC, norm.NFD} {
		if other := form.String(name); other != name {
			if x, err := space.State(other); err == nil {
				return x, nil
			}
		}
	}
	if !utf8.ValidString(name) {
		err = fmt.Errorf("%w, which %s", err, notUTF8)
	}
	return x, err
}

// Parse reads a pair from its two fields.
func Parse(space *bfs.Space, source, target string, d records.Delimiter) (p table.Pair, err error) {
	if p.Source, err = State(space, source, d); err == nil {
		p.Target, err = State(space, target, d)
	}
	return p, err
}

// content returns a line without a comment at its end. A name may contain
// anything, so only lines of numbers can have one.
func (r *Reader) content(line records.Line) string {
	if r.space.IsGraph() {
		return line.Text
	}
	return records.TrimComment(line.Text)
}

// pair reads a line that holds a whole pair.
func (r *Reader) pair(line records.Line) (table.Pair, error) {
	r.cells = nil
	if r.scenario {
		return r.scenarioPair(line)
	}
	t := r.columns
	if t == nil {
		p, err := r.freePair(r.content(line))
		return p, r.locate(line, err)
	}
	if r.sheet == nil && r.isLabelled(line) {
		return table.Pair{}, r.locate(line, records.ErrMarkedRow)
	}
	if t.Width <= 2 {
		line.Text = r.content(line)
	}
	fields, err := t.Fields(line, r.fields)
	if err == nil || r.trip != nil && errors.Is(err, records.ErrMissing) { // the other cells still say which row it is
		r.fields, r.cells = fields, fields
	}
	if err != nil {
		return table.Pair{}, err
	}
	if r.trip != nil {
		p, err := r.pointPair(fields)
		return p, r.locate(line, err)
	}
	p, err := Parse(r.space, r.unguard(fields[r.ends.Source]), r.unguard(fields[r.ends.Target]), t.Delimiter)
	return p, r.locate(line, err)
}

// unguard takes the formula guard off a node's name under the header of our own
// CSV and TSV. Only there is '=x known to mean =x, even if both are nodes.
func (r *Reader) unguard(cell string) string {
	l := r.columns
	bare, guarded := l.Delimiter.Unguard(cell)
	if guarded && len(l.Names) >= 3 && [3]string(l.Names) == [3]string{"source", "target", "distance"} {
		if _, err := r.space.State(bare); err == nil {
			return bare
		}
	}
	return cell
}

func (r *Reader) locate(line records.Line, err error) error {
	if err == nil {
		return nil
	}
	// A table reads its names when they are asked for, and may find damage then.
	damaged := errors.Is(err, table.ErrDamaged)
	return &records.Error{File: r.in.Name(), Line: line, Reason: err.Error(), Cause: err, Fatal: damaged}
}

var errMissing = errors.New(`a field is missing: a pair is a source and a target, as in "5 17"`)

// freePair reads a line with no columns to go by. It must have two fields under
// some delimiter, and mean the same under all that give two states.
func (r *Reader) freePair(text string) (table.Pair, error) {
	var found *table.Pair
	var badState, badQuote error
	widest := 0
	for _, d := range records.Delimiters {
		if !d.IsSpace() && !strings.ContainsRune(text, rune(d)) {
			continue
		}
		fields, err := r.splitFree(text, d)
		if err != nil {
			badQuote = err
			continue
		}
		if widest = max(widest, len(fields)); len(fields) != 2 || fields[0] == "" {
			continue
		}
		mayMarkThousands := d == records.Comma && !r.space.IsGraph()
		if mayMarkThousands && strings.Contains(fields[0], " ") && strings.HasPrefix(fields[1], "0") {
			continue // "5 100,000" is not 5100 and 000
		}
		switch p, err := Parse(r.space, fields[0], fields[1], d); {
		case err != nil:
			badState = cmp.Or(badState, err)
		case found != nil && *found != p:
			return p, errors.New("the line can be split in two ways: quote the fields")
		case !r.space.IsGraph() && !strings.ContainsFunc(fields[0]+fields[1], mayDelimit):
			return p, nil // no other delimiter is inside a field
		default:
			found = &p
		}
	}
	switch {
	case found != nil:
		return *found, nil
	case badState != nil:
		return table.Pair{}, badState
	case widest > 2:
		const format = "%d columns without names: add a header such as source,target or choose two with --columns"
		return table.Pair{}, fmt.Errorf(format, widest)
	default:
		return table.Pair{}, cmp.Or(badQuote, errMissing)
	}
}

// mayDelimit reports whether a character is other than a digit, a sign, a point or a slash.
func mayDelimit(c rune) bool { return c < '+' || c > '9' || c == ',' }

// splitFree passes over tabs that line columns up, and over as many empty
// columns at the left as the first line has. Any other gap may be a lost field.
func (r *Reader) splitFree(text string, d records.Delimiter) (fields []string, err error) {
	if d == records.Tab {
		r.fields, err = d.SplitFilled(text, r.fields)
		return r.fields, err
	}
	r.fields, err = d.Split(text, r.fields)
	fields = r.fields
	for range r.margin {
		if len(fields) > 0 && fields[0] == "" {
			fields = fields[1:]
		}
	}
	return fields, err
}

// lone returns the text of a line that has a single field. An empty field
// beside it is a missing one.
func (r *Reader) lone(line records.Line) (string, bool) {
	text := r.content(line)
	fields, err := records.Tab.Split(text, nil)
	if err != nil || len(fields) != 1 || strings.Contains(text, "\t") && !strings.Contains(text, `"`) {
		return "", false
	}
	if _, err := r.space.State(fields[0]); err == nil || fields[0] != strings.TrimSpace(text) {
		return fields[0], true // a name, or quoted, so it may have delimiters in it
	}
	words, _ := records.AnySpace.Split(text, nil)
	return fields[0], len(words) == 1 && !strings.ContainsAny(text, ",;|")
}

// single reads a line that holds one state.
func (r *Reader) single(line records.Line) (bfs.State, error) {
	if x, err := r.space.State(line.Text); err == nil {
		return x, nil
	}
	if line.IsEmptyCell() {
		return 0, r.in.Errorf(line, "the state is missing: fill it in, or remove the line")
	}
	text, ok := r.lone(line)
	if !ok {
		// A comma can only mark thousands here, but a space may be a stray pair's.
		text = strings.TrimSpace(r.content(line))
		_, err := records.Integer(text, records.Space)
		if err != nil || strings.ContainsAny(text, " \t") || strings.Contains(line.Text, "\t") || r.space.IsGraph() {
			const reason = "the lines above have one state each, and this one has more: use one form throughout"
			return 0, r.in.Errorf(line, reason)
		}
	}
	x, err := State(r.space, text, records.Space)
	return x, r.locate(line, err)
}
