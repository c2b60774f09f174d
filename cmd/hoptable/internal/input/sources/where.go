package sources

import (
	"fmt"
	"strings"
	"unicode"

	"example.com/hoptable/bfs"
)

// Goal returns the test that "where CONDITION" stands for, or nil if the text is
// something else. In a graph it may be a node's name.
func Goal(space *bfs.Space, text string) (func(bfs.State) bool, error) {
	text = strings.TrimSpace(text)
	condition := strings.TrimLeftFunc(text, unicode.IsLetter)
	if !strings.EqualFold(text[:len(text)-len(condition)], "where") || space.Variables() == nil {
		return nil, nil
	}
	return space.Where(strings.TrimSpace(condition))
}

// addMatches tries every state, and adds the matches in as few spans as it can.
func (l *list) addMatches(goal func(bfs.State) bool) error {
	if l.space.Len() > bfs.MaxStates {
		const format = "the matches can be listed only in a range of up to %d states; " +
			"the target of query and the targets of near need no list"
		return fmt.Errorf(format, bfs.MaxStates)
	}
	lo, _ := l.space.Bounds()
	for i := range bfs.State(l.space.Len()) {
		switch x, last := lo+i, len(l.spans)-1; {
		case !goal(x):
		case last >= 0 && (l.spans[last].Steps() == 0 || x-l.spans[last].Last == l.spans[last].Step):
			l.spans[last].Last, l.spans[last].Step = x, x-l.spans[last].Last
		default:
			l.spans = append(l.spans, Span{x, x, 1})
		}
	}
	return nil
}
