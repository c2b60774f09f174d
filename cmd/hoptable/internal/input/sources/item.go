package sources

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/input/pairs"
	"example.com/hoptable/internal/records"
)

// maxSparse is the most numbers in a range of names, on a graph with fewer nodes.
const maxSparse = 1 << 22

func (l *list) addAll(items []string, d records.Delimiter) error {
	for i, item := range items {
		if i > 0 && d == records.Comma && !l.space.IsGraph() && continues(items[i-1], item) {
			return fmt.Errorf("%s looks like the end of a number: write numbers without commas", records.Quote(item))
		}
		if err := l.add(item, d); err != nil {
			return err
		}
	}
	return nil
}

// continues reports whether an item begins like the 000 of 1,000, after a
// number that is not padded with zeros itself.
func continues(before, item string) bool {
	const digits = "0123456789"
	last := before[len(strings.TrimRight(before, digits)):]
	return len(item)-len(strings.TrimLeft(item, digits)) == 3 && item[0] == '0' && last != "" && last[0] != '0'
}

func (l *list) add(item string, d records.Delimiter) error {
	s, numbers, err := l.parse(item, d)
	switch {
	case err != nil:
		return l.skip(item, 1, err)
	case numbers && l.space.IsGraph():
		return l.addNodes(s)
	case numbers:
		return l.addInRange(item, s)
	}
	l.spans = append(l.spans, s)
	return nil
}

// parse reads a state, or else the numbers "LO..HI" or "LO..HI:STEP", which it
// does not hold against the space.
func (l *list) parse(item string, d records.Delimiter) (s Span, numbers bool, err error) {
	x, err := pairs.State(l.space, item, d)
	if pairs.HasTuples(l.space) {
		return Span{x, x, 1}, false, err
	}
	if lo, hi, dashed := strings.Cut(item, "-"); err != nil && !l.space.IsGraph() && dashed && records.IsDigits(lo) {
		err = fmt.Errorf("%s is not an integer: write a range as %s..%s", records.Quote(item), lo, hi)
	}
	if err == nil || !strings.Contains(item, "..") {
		return Span{x, x, 1}, false, err
	}
	bounds, stepText, stepped := strings.Cut(item, ":")
	first, last, badBounds := records.Range(bounds)
	step, badStep := int64(1), error(nil)
	if stepped {
		step, badStep = records.Integer(stepText, d)
	}
	switch bad := cmp.Or(badBounds, badStep); {
	case bad != nil && l.space.IsGraph():
		return s, false, err // a name with dots in it
	case bad != nil:
		return s, false, bad
	case first > last || step < 1:
		const format = "%s is empty: put the lower end first, and use a step of 1 or more"
		return s, false, fmt.Errorf(format, records.Quote(item))
	}
	return Span{bfs.State(first), bfs.State(last), bfs.State(step)}, true, nil
}

// addInRange adds the numbers that are states of a range.
func (l *list) addInRange(item string, s Span) error {
	lo, hi := l.space.Bounds()
	outside := cmp.Or(l.space.Check(s.First), l.space.Check(s.Last))
	in := Span{s.First, min(s.Last, hi), s.Step}
	if s.First < lo {
		below := Span{s.First, lo - 1, s.Step}.Steps()
		if below >= s.Steps() {
			return l.skip(item, s.Steps()+1, outside)
		}
		in.First = s.At(below + 1)
	}
	if in.First > in.Last {
		return l.skip(item, s.Steps()+1, outside)
	}
	in.Last = in.At(in.Steps())
	l.spans = append(l.spans, in)
	if outside == nil || !l.SkipUnknown {
		return outside
	}
	n := s.Steps() - in.Steps()
	l.leaveOut(fmt.Sprintf("%d of %s", n, records.Quote(item)), n)
	return nil
}

// addNodes adds the nodes that the numbers name.
func (l *list) addNodes(numbers Span) error {
	if numbers.Steps() >= uint64(max(l.space.Len(), maxSparse)) {
		return errors.New("the range has far more numbers than the graph has nodes")
	}
	for i := range numbers.Steps() + 1 {
		name := strconv.FormatInt(int64(numbers.At(i)), 10)
		x, err := l.space.State(name)
		switch last := len(l.spans) - 1; {
		case err != nil:
			if err := l.skip(name, 1, err); err != nil {
				return err
			}
		case last >= 0 && l.spans[last].Last == x-1: // a graph's spans all have step 1
			l.spans[last].Last = x
		default:
			l.spans = append(l.spans, Span{x, x, 1})
		}
	}
	return nil
}
