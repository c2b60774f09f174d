package judge

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/records"
)

// words is the output that is still to be read, with any white space between.
type words string

// next returns the next word, or "" at the end.
func (w *words) next() string {
	for word := range strings.FieldsSeq(string(*w)) {
		_, rest, _ := strings.Cut(string(*w), word)
		*w = words(rest)
		return word
	}
	return ""
}

// nextName is next for a node's name, which has quotes around it if it has spaces.
func (w *words) nextName() string {
	start := *w
	word := w.next()
	if !strings.HasPrefix(word, `"`) {
		return word
	}
	for quotes := strings.Count(word, `"`); quotes%2 == 1 && word != ""; quotes += strings.Count(word, `"`) {
		word = w.next()
	}
	quoted := strings.TrimSpace(string(start[:len(start)-len(*w)]))
	if fields, err := records.AnySpace.Split(quoted, nil); err == nil && len(fields) == 1 {
		return fields[0]
	}
	return quoted
}

// check returns the first mistake in an output, if any, and the case that it
// belongs to.
func (j *Trial) check(cases []solved, output string) (culprit int, mistake string) {
	got := words(output)
	for i, c := range cases {
		mistake = j.checkAnswer(c, &got)
		if mistake == "" && j.Count {
			mistake = compare("count", c.count, got.next())
		}
		if mistake == "" && j.Path && c.distance != bfs.Unreachable {
			mistake = j.checkPath(c, &got)
		}
		if mistake != "" {
			return i, mistake
		}
	}
	if extra := got.next(); extra != "" {
		return len(cases) - 1, "unexpected " + records.Quote(extra) + " after the last answer"
	}
	return len(cases), ""
}

func compare(what, want, got string) (mistake string) {
	switch got {
	case want:
		return ""
	case "":
		return "the output ends before the " + what
	}
	return fmt.Sprintf("the %s is %s, not %s", what, want, records.Quote(got))
}

func (j *Trial) checkAnswer(c solved, got *words) (mistake string) {
	what := "answer"
	if j.Expect == "{distance}" {
		what = "distance"
	}
	var want, have []string
	for pattern := range strings.FieldsSeq(j.Expect) {
		if pattern == "{moves}" && c.distance != bfs.Unreachable {
			if mistake = j.checkMoves(c, got); mistake != "" {
				break // the words that follow are out of step
			}
			continue
		}
		for right := range strings.FieldsSeq(j.fill(pattern, c)) {
			word := got.next()
			if j.nearEnough(c, pattern, word) {
				right = word
			}
			want, have = append(want, right), append(have, word)
		}
	}
	return cmp.Or(compare(what, strings.Join(want, " "), strings.TrimSpace(strings.Join(have, " "))), mistake)
}

// nearEnough reports whether a word fits a pattern with a distance that has
// decimals. These may be spelled in many ways, and be summed with small errors.
func (j *Trial) nearEnough(c solved, pattern, word string) bool {
	before, after, ok := strings.Cut(pattern, "{distance}")
	if !ok || j.space.Measure().Decimals == 0 || c.distance == bfs.Unreachable {
		return false
	}
	word, starts := strings.CutPrefix(word, j.fill(before, c))
	word, ends := strings.CutSuffix(word, j.fill(after, c))
	number, err := strconv.ParseFloat(word, 64)
	return starts && ends && err == nil && math.Abs(number/j.space.Float(1)-float64(c.distance)) <= j.slack(c.moves)
}

// slack returns by how many units of the last decimal an answer may be off:
// by a half, and by another for each move whose cost may have been rounded.
func (j *Trial) slack(moves int) float64 {
	if _, _, isMap := j.space.Map(); j.space.Measure().Decimals > 0 && (isMap || j.space.Measure().Rounded) {
		return float64(moves+1) / 2
	}
	return 0.5
}

// checkPath reads states up to the target, and accepts any legal path that
// costs the distance.
func (j *Trial) checkPath(c solved, got *words) (mistake string) {
	next := got.next
	if j.space.IsGraph() {
		next = got.nextName
	}
	if mistake := compare("start of the path", j.space.Name(c.Source), next()); mistake != "" {
		return mistake
	}
	total := bfs.Distance(0)
	for at := c.Source; at != c.Target; {
		word := next()
		if word == "" {
			return "the path ends at " + j.space.Name(at) + ", before the target"
		}
		to, err := j.space.State(word)
		if err != nil {
			return "the path has " + records.Quote(word) + ", which is not a state"
		}
		move, legal := j.space.Move(at, to)
		if !legal {
			return fmt.Sprintf("the path goes from %s to %s, which no move does", j.space.Name(at), word)
		}
		at, total = to, graph.Add(total, move.Cost)
	}
	if float64(total-c.distance) > j.slack(2*c.moves) { // both its path and ours may be off
		measure := j.space.Measure()
		return fmt.Sprintf("the path costs %s, not %s", measure.Append(nil, total), measure.Append(nil, c.distance))
	}
	return ""
}
