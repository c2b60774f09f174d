package judge

import (
	"fmt"
	"strings"
	"unicode"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/answer"
)

// Report describes the failure for a person.
func (f *Failure) Report(space *bfs.Space) string {
	var b strings.Builder
	b.WriteString(f.Error() + "\n")
	section := func(label, text string) {
		for _, line := range excerpt(text) {
			fmt.Fprintf(&b, "%-10s%s\n", label, line)
			label = ""
		}
	}
	section("input:", f.Input)
	section("expected:", f.Expected)
	section("actual:", f.Actual)
	if f.Stderr != "" {
		section("stderr:", f.Stderr)
	}
	if f.Evidence == nil {
		section("path:", "none: the target cannot be reached")
	} else {
		section("path:", string(answer.AppendStates(nil, space, f.Evidence...)))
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
			line = head[:max(strings.LastIndexByte(head, ' '), half/2)] + " … " + tail[strings.IndexByte(tail, ' ')+1:]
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
