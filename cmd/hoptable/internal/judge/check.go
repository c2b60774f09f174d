package judge

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/table"
)

// words is output as a judge sees it, with any white space between.
type words []string

func splitWords(text string) words {
	fields, err := records.AnySpace.Split(text, nil)
	if err != nil {
		return strings.Fields(text)
	}
	return fields
}

func (w *words) next() (string, bool) {
	if len(*w) == 0 {
		return "", false
	}
	word := (*w)[0]
	*w = (*w)[1:]
	return word, true
}

// check returns the first mistake in an output, if any, and the pair that it
// belongs to.
func (j *judge) check(pairs []table.Pair, expected, actual string) (culprit int, mistake string) {
	want, got := splitWords(expected), splitWords(actual)
	for i, p := range pairs {
		distance, _ := want.next()
		mistake = compare("distance", distance, &got)
		if mistake == "" && j.Count {
			count, _ := want.next()
			mistake = compare("count", count, &got)
		}
		if d, _ := strconv.Atoi(distance); mistake == "" && j.Path && d >= 0 {
			j.checkPath(p, bfs.Distance(d), &want) // passes over ours
			mistake = j.checkPath(p, bfs.Distance(d), &got)
		}
		if mistake != "" {
			return i, mistake
		}
	}
	if extra, ok := got.next(); ok {
		return len(pairs) - 1, "unexpected " + records.Quote(extra) + " after the last answer"
	}
	return len(pairs), ""
}

func compare(what, want string, got *words) (mistake string) {
	switch word, ok := got.next(); {
	case !ok:
		return "the output ends before the " + what
	case word != want:
		return fmt.Sprintf("the %s is %s, not %s", what, want, records.Quote(word))
	default:
		return ""
	}
}

// checkPath reads states up to the target, and accepts any legal path that
// costs the distance.
func (j *judge) checkPath(p table.Pair, distance bfs.Distance, got *words) (mistake string) {
	if mistake := compare("start of the path", j.space.Name(p.Source), got); mistake != "" {
		return mistake
	}
	total := bfs.Distance(0)
	for at := p.Source; at != p.Target; {
		word, ok := got.next()
		if !ok {
			return "the path ends at " + j.space.Name(at) + ", before the target"
		}
		next, err := j.space.State(word)
		if err != nil {
			return "the path has " + records.Quote(word) + ", which is not a state"
		}
		_, cost, legal := j.space.Move(at, next)
		if !legal {
			return fmt.Sprintf("the path goes from %s to %s, which no move does", j.space.Name(at), word)
		}
		at, total = next, total+cost
	}
	if total != distance {
		return fmt.Sprintf("the path costs %d, not %d", total, distance)
	}
	return ""
}
