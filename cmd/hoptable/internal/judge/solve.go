package judge

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/table"
)

// A solved is a pair with what it takes to check an answer. Its path is not
// kept, since it can be long and any other as short will do.
type solved struct {
	table.Pair
	distance  bfs.Distance
	count     string // if it is asked for
	moves     int    // of one shortest path, if it is asked for or there are decimals
	pathBytes int    // of that path as text
	sequence  string // the names of its moves, if they are asked for
}

func (j *Trial) solve(ctx context.Context, t *table.Table, p table.Pair) (solved, error) {
	route, err := t.Route(ctx, p.Source, p.Target)
	if err != nil {
		return solved{}, err
	}
	c := solved{Pair: p, distance: route.Distance()}
	if j.Count {
		count, err := route.Count()
		if err != nil {
			return c, err
		}
		c.count = count.String()
	}
	if j.Path || j.expectsMoves() || j.space.Measure().Decimals > 0 {
		path, err := route.Path()
		if err != nil {
			return c, err
		}
		c.moves, c.pathBytes = len(path)-1, len(j.names(path...))
		if j.expectsMoves() {
			c.sequence = j.sequence(path)
		}
	}
	return c, nil
}

func (j *Trial) path(ctx context.Context, p table.Pair) ([]bfs.State, error) {
	route, err := j.table.Route(ctx, p.Source, p.Target)
	if err != nil {
		return nil, err
	}
	return route.Path()
}

// solveOwn answers the user's cases. None is left out, so any may end the trial.
func (j *Trial) solveOwn(ctx context.Context) error {
	solve := func(ctx context.Context, p table.Pair) (solved, error) {
		if !j.allow(p) {
			const format = "the case %s is outside the limits of --sources, --targets and --order: %w"
			return solved{}, fmt.Errorf(format, j.names(p.Source, p.Target), fs.ErrInvalid)
		}
		return j.solve(ctx, j.table, p)
	}
	results := pipeline.Map(j.Jobs, pipeline.From(slices.Values(j.Own)), pipeline.Shared(solve))
	return results(ctx, func(c solved) error { j.cases = append(j.cases, c); return nil })
}

// vast reports whether it would take too long to search the whole space for each case.
func (j *Trial) vast() bool {
	return j.rule != nil && int64(j.space.Len())*int64(len(j.rule.Moves)) > 1<<24
}

// quickTable returns the table that answers pairs of judge's own choosing. In a
// vast space many exceed any budget, so each gets only a small share of it.
func (j *Trial) quickTable() *table.Table {
	if !j.vast() {
		return j.table
	}
	return table.Live(j.space, table.Options{Budget: j.atMost(max(j.Budget/100, 200_000))})
}

// atMost returns a budget, or the user's if that is lower.
func (j *Trial) atMost(budget int) int { return min(budget, cmp.Or(j.Budget, budget)) }

// edgeNote says so if an answer would be another in a wider range. A program
// that gives that one may be right, and the range too narrow for its problem.
func (j *Trial) edgeNote(ctx context.Context, c solved) string {
	if len(j.space.Variables()) != 1 {
		return ""
	}
	lo, hi := j.space.Bounds()
	room := bfs.State(min(max(gap(0, lo), gap(0, hi), 10), math.MaxInt64/9) * 9)
	below, above := max(lo, math.MinInt64+room)-room, min(hi, math.MaxInt64-room)+room
	for _, ends := range [][2]bfs.State{{lo, above}, {below, hi}, {below, above}} {
		x := bfs.Variable{Name: j.rule.Variables[0].Name, Lo: int64(ends[0]), Hi: int64(ends[1])}
		space, err := bfs.NewPuzzle([]bfs.Variable{x}, strings.Join(j.space.Moves(), ", "))
		if err != nil {
			continue
		}
		wider, err := j.solve(ctx, table.Live(space, table.Options{Budget: j.atMost(2_000_000)}), c.Pair)
		if err == nil && (wider.distance != c.distance || wider.count != c.count) {
			return fmt.Sprintf("the edge of the range decides this answer: in %d..%d it is %s\n"+
				"if the problem allows that, widen --range, and limit the inputs with --sources and --targets",
				ends[0], ends[1], strings.Join(strings.Fields(j.answer(wider)), " "))
		}
	}
	return "" // or no search could tell
}
