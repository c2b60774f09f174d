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
	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/table"
)

// A Format is how a problem writes its input and its output.
type Format struct {
	Ask, Expect string // the text of one case, with placeholders
	Unreachable string // stands for {distance} and {states} where there is no path
	CountLine   bool   // whether the input starts with the number of cases
	Count, Path bool   // whether these follow the answer
}

// checkFormat refuses a format that no program could satisfy.
func (j *Trial) checkFormat() error {
	lines := strings.NewReplacer(`\n`, "\n")
	j.Ask, j.Expect = lines.Replace(j.Ask), lines.Replace(j.Expect)
	blank := strings.NewReplacer("{source}", "", "{target}", "", "{distance}", "", "{states}", "")
	for _, text := range []string{j.Ask, j.Expect} {
		for _, rest := range strings.Split(blank.Replace(text), "{")[1:] {
			if name, _, ok := strings.Cut(rest, "}"); ok && name != "" && strings.TrimFunc(name, unicode.IsLetter) == "" {
				return fmt.Errorf("{%s} is not one of {source}, {target}, {distance} and {states}: %w", name, fs.ErrInvalid)
			}
		}
	}
	sourcesVary, targetsVary := !j.Sources.single(), !j.Targets.single()
	if j.Own != nil {
		sourcesVary = slices.ContainsFunc(j.Own, func(p table.Pair) bool { return p.Source != j.Own[0].Source })
		targetsVary = slices.ContainsFunc(j.Own, func(p table.Pair) bool { return p.Target != j.Own[0].Target })
	}
	const untold = "--ask has no {%[1]s}, so the program cannot know it: add it, or choose one state with --%[1]ss: %[2]w"
	switch {
	case sourcesVary && !strings.Contains(j.Ask, "{source}"):
		return fmt.Errorf(untold, "source", fs.ErrInvalid)
	case targetsVary && !strings.Contains(j.Ask, "{target}"):
		return fmt.Errorf(untold, "target", fs.ErrInvalid)
	case !j.Count && !j.Path && !strings.Contains(j.Expect, "{distance}") && !strings.Contains(j.Expect, "{states}"):
		return fmt.Errorf("--expect has neither {distance} nor {states}, so nothing would be checked: %w", fs.ErrInvalid)
	}
	return nil
}

// FixedTarget returns the only target of a problem whose cases do not state it, or nil.
func (o *Options) FixedTarget() *bfs.State {
	if o.Targets == nil || !o.Targets.single() || strings.Contains(o.Ask, "{target}") {
		return nil
	}
	return new(o.Targets[0].First)
}

// fill replaces the placeholders in a text.
func (j *Trial) fill(text string, c solved) string {
	distance, states := j.Unreachable, j.Unreachable
	if c.distance != bfs.Unreachable {
		one := int64(math.Pow10(j.space.Measure().Decimals))
		distance, states = string(j.space.Measure().Append(nil, c.distance)), j.space.Measure().FormatSum(big.NewInt(int64(c.distance)+one))
	}
	return strings.NewReplacer("{source}", j.names(c.Source), "{target}", j.names(c.Target), "{distance}", distance, "{states}", states).Replace(text)
}

func (j *Trial) names(states ...bfs.State) string {
	return string(answer.AppendStates(nil, j.space, states...))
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
