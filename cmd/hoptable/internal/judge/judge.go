// Package judge runs someone's program on many pairs and holds its output
// against the right answers.
package judge

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/internal/space"
	"example.com/hoptable/table"
)

// Options describe a problem, and how to try a program on it.
type Options struct {
	Limits
	Format
	Own     []table.Pair // the cases, if the user has them
	Cases   int          // how many to make otherwise
	Seed    uint64
	Budget  int // as the table has it
	Batch   int // cases in one run
	Timeout time.Duration
	Jobs    int
	Folder  *Folder // to save the cases in; may be nil
}

// A Trial is the cases of a problem, with their answers.
type Trial struct {
	Options
	// LeftOut is how many pairs did not become cases, as they exceed the budget.
	LeftOut int

	table *table.Table
	space *bfs.Space
	cases []solved

	rule      *space.Rule // nil for a graph
	separator string      // between the names of moves
}

// New makes and answers all the cases, and saves them if there is a folder. No
// search then competes with a program that is being timed.
func New(ctx context.Context, t *table.Table, opts Options) (*Trial, error) {
	j := &Trial{Options: opts, table: t, space: t.Space()}
	j.rule, _ = space.Open(j.space).Moves.(*space.Rule)
	if j.Count && j.space.HasFreeMoves() {
		return nil, bfs.ErrFreeMoves
	}
	j.fillDefaults(j.space)
	if err := j.checkFormat(); err != nil {
		return nil, err
	}
	find := j.makeCases
	if j.Own != nil {
		find = j.solveOwn
	}
	if err := find(ctx); err != nil {
		return nil, err
	}
	if err := j.checkVariables(); err != nil {
		return nil, err
	}
	return j, j.saveCases(ctx)
}

// Len returns the number of cases.
func (j *Trial) Len() int { return len(j.cases) }

// A Verdict is the way in which a run failed.
type Verdict string

// The verdicts.
const (
	WrongAnswer Verdict = "wrong answer"
	Crash       Verdict = "crash"
	TimeOut     Verdict = "time-out"
	OutputLimit Verdict = "too much output"
)

// A Failure is a run that went wrong.
type Failure struct {
	result
	cases   []solved
	culprit int // the first case without its right answer
}

func (f *Failure) Error() string { return string(f.verdict) + ": " + f.detail }

// Run judges a program, and describes the outcome for a person. If the program
// fails, that is the smallest failure that could be found.
//
// Nothing else in this process may start a child while it runs.
func (j *Trial) Run(ctx context.Context, command []string) (report string, passed bool, err error) {
	defer adoptOrphans()()
	p := &program{Trial: j, command: command}
	resetOwnPeak()
	done := 0
	batches := slices.Collect(slices.Chunk(j.cases, j.Batch))
	err = tryAll(ctx, p, batches, p.try, func(cases []solved) { done += len(cases) })
	usage := p.describeUsage()
	var f *Failure
	if !errors.As(err, &f) {
		return j.describePass() + usage, err == nil, err
	}
	if f, err = p.shrink(ctx, f, j.cases[done+len(f.cases):]); err != nil {
		return "", false, err
	}
	if report, err = j.describeFailure(ctx, f); err != nil {
		return "", false, err
	}
	return report + usage, false, j.save(ctx, "failure", f.cases)
}

// tryAll tries the inputs in parallel, up to the first failure in their order.
func tryAll[T any](
	ctx context.Context, p *program, inputs []T, try func(context.Context, T) error, passed func(T),
) error {
	tryOne := func(ctx context.Context, input T) (T, error) { return input, try(ctx, input) }
	results := pipeline.Map(p.Jobs, pipeline.From(slices.Values(inputs)), pipeline.Shared(tryOne))
	return results(ctx, func(input T) error { passed(input); return nil })
}

// A program is what stands trial.
type program struct {
	*Trial
	command []string
	usage   usage
}

// try runs the program once. If that goes wrong, the error is a *Failure.
func (p *program) try(ctx context.Context, cases []solved) error {
	r, err := run(ctx, p.command, p.input(cases), p.Timeout, p.outputLimit(cases))
	if err != nil {
		return err
	}
	p.usage.add(r, cases)
	culprit, mistake := p.check(cases, r.stdout)
	if r.verdict == "" {
		if mistake == "" {
			return nil
		}
		r.verdict, r.detail = WrongAnswer, mistake
	}
	return &Failure{r, cases, min(culprit, len(cases)-1)}
}

func (j *Trial) outputLimit(cases []solved) int {
	const longestState = len("-9223372036854775808\r\n")
	limit := int64(1 << 20)
	for _, c := range cases {
		limit += 4 * int64(len(j.answer(c))+c.pathBytes)
	}
	// A right path may have many more moves than ours.
	if (j.Path || j.expectsMoves()) && (j.space.HasFreeMoves() || j.space.Weighted()) {
		limit += min(int64(len(cases))*int64(j.space.Len()), 8<<20) * int64(longestState)
	}
	return int(min(limit, math.MaxInt-1))
}
