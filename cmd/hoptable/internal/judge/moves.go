package judge

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/move"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/internal/space"
)

// prepareMoves refuses a {moves} that cannot be checked. Names of one character each
// are written together, and longer ones as words.
func (j *Trial) prepareMoves() error {
	switch {
	case strings.Contains(j.Ask, "{moves}"):
		return fmt.Errorf("{moves} is an answer, so it belongs in --expect: %w", fs.ErrInvalid)
	case !j.expectsMoves():
		return nil
	case j.rule == nil || slices.ContainsFunc(j.rule.Moves, func(m move.Move) bool { return m.Name == "" }):
		return fmt.Errorf(`{moves} needs --moves with a name for each, as in "D: 2*x, S: x-1": %w`, fs.ErrInvalid)
	case slices.ContainsFunc(strings.Fields(j.Expect), hasMovesInside):
		return fmt.Errorf("{moves} must be a word of its own in --expect: %w", fs.ErrInvalid)
	}
	if slices.ContainsFunc(j.rule.Moves, func(m move.Move) bool { return utf8.RuneCountInString(m.Name) > 1 }) {
		j.separator = " "
	}
	return nil
}

// hasMovesInside reports whether a word joins {moves} to other text.
func hasMovesInside(word string) bool { return word != "{moves}" && strings.Contains(word, "{moves}") }

// sequence returns the names of the moves along a path.
func (j *Trial) sequence(path []bfs.State) string {
	var names []string
	for i := 1; i < len(path); i++ {
		m, _ := j.space.Move(path[i-1], path[i])
		names = append(names, m.Name)
	}
	return strings.Join(names, j.separator)
}

// checkMoves reads names up to the target, and accepts any legal sequence that costs the
// distance. Moves may share a name, so it follows every state that the names can lead to.
func (j *Trial) checkMoves(c solved, got *words) (mistake string) {
	for costs := (map[bfs.State]bfs.Distance{c.Source: 0}); ; {
		switch cost, arrived := costs[c.Target]; {
		case arrived && cost == c.distance:
			return ""
		case arrived && len(costs) == 1:
			return fmt.Sprintf("the moves cost %d, not %d", cost, c.distance)
		}
		word := got.next()
		if word == "" {
			return "the moves end at " + j.either(costs) + ", which is not the target"
		}
		for name := range strings.SplitSeq(word, j.separator) {
			next := j.follow(costs, name)
			if len(next) == 0 {
				return fmt.Sprintf("no move named %s is available from %s", records.Quote(name), j.either(costs))
			}
			costs = next
		}
	}
}

// follow returns the least cost of each state that one more move with a name leads to.
func (j *Trial) follow(costs map[bfs.State]bfs.Distance, name string) map[bfs.State]bfs.Distance {
	next := map[bfs.State]bfs.Distance{}
	for from, cost := range costs {
		j.rule.Each(from, func(to bfs.State, m space.Move) {
			total := graph.Add(cost, m.Weight)
			if known, ok := next[to]; m.Name == name && (!ok || total < known) {
				next[to] = total
			}
		})
	}
	return next
}

// either names the lowest few of some states.
func (j *Trial) either(costs map[bfs.State]bfs.Distance) string {
	states := slices.Sorted(maps.Keys(costs))
	return strings.ReplaceAll(j.names(states[:min(len(states), 3)]...), " ", " or ")
}
