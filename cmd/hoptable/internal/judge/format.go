package judge

import (
	"context"
	"fmt"
	"io/fs"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/output"
	"example.com/hoptable/table"
)

// A Format is how a problem writes its input and its output.
type Format struct {
	Ask, Expect string // the text of one case, with placeholders
	Unreachable string // stands for {distance}, {states} or {moves} where there is no path
	CountLine   bool   // whether the input starts with the number of cases
	Count, Path bool   // whether these follow the answer
}

// checkFormat refuses a format that no program could satisfy.
func (j *Trial) checkFormat() error {
	lines := strings.NewReplacer(`\n`, "\n")
	j.Ask, j.Expect = lines.Replace(j.Ask), lines.Replace(j.Expect)
	known := j.placeholders(solved{Pair: j.snap(0, 0)})
	for _, rest := range strings.Split(j.Ask+"\n"+j.Expect, "{")[1:] {
		name, _, ok := strings.Cut(rest, "}")
		if ok && isPlaceholder(name) && !slices.Contains(known, "{"+name+"}") {
			const format = "{%s} is not one of {source}, {target}, {distance}, {states}, {moves} " +
				"and a variable such as {source.x}: %w"
			return fmt.Errorf(format, name, fs.ErrInvalid)
		}
	}
	sourcesVary, targetsVary := !j.Sources.single(), !j.Targets.single()
	if j.Own != nil {
		sourcesVary = slices.ContainsFunc(j.Own, func(p table.Pair) bool { return p.Source != j.Own[0].Source })
		targetsVary = slices.ContainsFunc(j.Own, func(p table.Pair) bool { return p.Target != j.Own[0].Target })
	}
	const untold = "--ask has no {%[1]s}, so the program cannot know it: " +
		"add it, or choose one state with --%[1]ss: %[2]w"
	switch {
	case sourcesVary && !asks(j.Ask, "source"):
		return fmt.Errorf(untold, "source", fs.ErrInvalid)
	case targetsVary && !asks(j.Ask, "target"):
		return fmt.Errorf(untold, "target", fs.ErrInvalid)
	case !j.Count && !j.Path && !j.expectsDistance() && !j.expectsMoves():
		const format = "--expect has none of {distance}, {states} and {moves}, so nothing would be checked: %w"
		return fmt.Errorf(format, fs.ErrInvalid)
	}
	return j.prepareMoves()
}

// isPlaceholder reports whether a text in braces looks like one, and not like JSON or a set.
func isPlaceholder(text string) bool {
	name, _, _ := strings.Cut(text, ".")
	return name != "" && strings.TrimFunc(name, unicode.IsLetter) == ""
}

// asks reports whether a text has the source or the target, or a variable of it.
func asks(text, end string) bool {
	return strings.Contains(text, "{"+end+"}") || strings.Contains(text, "{"+end+".")
}

func (f *Format) expectsMoves() bool { return strings.Contains(f.Expect, "{moves}") }

func (f *Format) expectsDistance() bool {
	return strings.Contains(f.Expect, "{distance}") || strings.Contains(f.Expect, "{states}")
}

// checkVariables refuses a format that gives the program the same input for different cases.
func (j *Trial) checkVariables() error {
	for _, c := range j.cases {
		first, values := j.variables(j.cases[0].Pair), j.variables(c.Pair)
		for i := 0; i < len(values); i += 2 {
			end, _, _ := strings.Cut(values[i], ".")
			if values[i+1] != first[i+1] && !strings.Contains(j.Ask, values[i]) && !strings.Contains(j.Ask, end+"}") {
				const format = "--ask has no %s, so the program cannot know it: " +
					"add it, or fix its value with --%ss 'where ...': %w"
				return fmt.Errorf(format, values[i], end[1:], fs.ErrInvalid)
			}
		}
	}
	return nil
}

// FixedTarget returns the only target of a problem whose cases do not state it, or nil.
func (o *Options) FixedTarget() *bfs.State {
	if o.Targets == nil || !o.Targets.single() || asks(o.Ask, "target") {
		return nil
	}
	return new(o.Targets[0].First)
}

// fill replaces the placeholders in a text.
func (j *Trial) fill(text string, c solved) string {
	return strings.NewReplacer(j.placeholders(c)...).Replace(text)
}

// placeholders lists each one, followed by its text.
func (j *Trial) placeholders(c solved) []string {
	distance, states, moves := j.Unreachable, j.Unreachable, c.sequence
	if c.distance == bfs.Unreachable && !j.expectsDistance() {
		moves = j.Unreachable
	}
	if c.distance != bfs.Unreachable {
		measure := j.space.Measure()
		one := int64(math.Pow10(measure.Decimals))
		distance = string(measure.Append(nil, c.distance))
		states = measure.FormatSum(big.NewInt(int64(c.distance) + one))
	}
	return append(j.variables(c.Pair),
		"{source}", j.names(c.Source),
		"{target}", j.names(c.Target),
		"{distance}", distance,
		"{states}", states,
		"{moves}", moves,
	)
}

// variables lists the placeholder of each variable of a pair, followed by its value.
func (j *Trial) variables(p table.Pair) (list []string) {
	source, target := strings.Split(j.space.Name(p.Source), ":"), strings.Split(j.space.Name(p.Target), ":")
	for i, v := range j.space.Variables() {
		list = append(list, "{source."+v.Name+"}", source[i], "{target."+v.Name+"}", target[i])
	}
	return list
}

func (j *Trial) names(states ...bfs.State) string {
	return string(output.NamesOf(j.space).AppendPlain(nil, states...))
}

func (j *Trial) input(cases []solved) string {
	var b strings.Builder
	if j.CountLine {
		b.WriteString(strconv.Itoa(len(cases)) + "\n")
	}
	for _, c := range cases {
		b.WriteString(j.fill(j.Ask, c) + "\n")
	}
	return b.String()
}

// answer returns the lines that a case must be answered with, up to its path.
func (j *Trial) answer(c solved) string {
	if j.Count {
		return j.fill(j.Expect, c) + "\n" + c.count + "\n"
	}
	return j.fill(j.Expect, c) + "\n"
}

// output returns one right output.
func (j *Trial) output(ctx context.Context, cases []solved) (string, error) {
	var b strings.Builder
	for _, c := range cases {
		if b.WriteString(j.answer(c)); j.Path {
			path, err := j.path(ctx, c.Pair)
			if err != nil {
				return "", err
			}
			b.WriteString(j.names(path...) + "\n")
		}
	}
	return b.String(), nil
}
