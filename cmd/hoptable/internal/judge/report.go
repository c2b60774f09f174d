package judge

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"unicode"
)

func (j *Trial) describePass() string {
	return fmt.Sprintf("ok: passed all %d cases (seed %d)\n", len(j.cases), j.Seed)
}

func (j *Trial) describeFailure(ctx context.Context, f *Failure) (string, error) {
	culprit := f.cases[f.culprit]
	expected, err := j.output(ctx, f.cases)
	if err != nil {
		return "", err
	}
	path, err := j.path(ctx, culprit.Pair)
	if err != nil {
		return "", err
	}
	text := f.Error() + "\n"
	text += section("input:", j.input(f.cases))
	text += section("expected:", expected)
	text += section("actual:", f.stdout)
	if f.stderr != "" {
		text += section("stderr:", f.stderr)
	}
	text += section("path:", cmp.Or(j.names(path...), "none: the target cannot be reached"))
	if f.verdict == WrongAnswer {
		if note := j.edgeNote(ctx, culprit); note != "" {
			text += section("note:", note)
		}
	}
	return text, nil
}

func section(label, text string) string {
	var b strings.Builder
	for _, line := range excerpt(text) {
		fmt.Fprintf(&b, "%-10s%s\n", label, line)
		label = ""
	}
	return b.String()
}

// excerpt returns the first lines of a text, with the middle of long ones left
// out and nothing that would control a terminal.
func excerpt(text string) []string {
	const maxLines, half = 12, 100
	text = strings.TrimRight(text, "\r\n")
	if text == "" {
		return []string{"(nothing)"}
	}
	lines := strings.SplitN(text, "\n", maxLines+1)
	if len(lines) > maxLines {
		lines[maxLines] = "…"
	}
	for i, line := range lines {
		if len(line) > 2*half {
			head, tail := line[:half], line[len(line)-half:]
			head = head[:max(strings.LastIndexByte(head, ' '), half/2)]
			tail = tail[strings.IndexByte(tail, ' ')+1:]
			line = head + " … " + tail
		}
		lines[i] = strings.Map(func(r rune) rune {
			if unicode.IsControl(r) && r != '\t' {
				return -1
			}
			return r
		}, line)
	}
	return lines
}
