// Package judge runs someone's program on many pairs and holds its output
// against the right answers.
package judge

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/internal/atomicfile"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/table"
)

// Options describe the program and its trial.
type Options struct {
	Command     []string
	Cases       int
	Seed        uint64
	Timeout     time.Duration // of one run
	Jobs        int
	Batch       int  // pairs in one run
	Count, Path bool // whether the program prints these too
	SaveDir     string
}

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
	Verdict  Verdict
	Detail   string
	Pairs    []table.Pair
	Input    string
	Expected string
	Actual   string
	Stderr   string
	Evidence []bfs.State // a shortest path for the pair at fault; nil if it has none

	culprit int // the first pair without its right answer
}

func (f *Failure) Error() string { return string(f.Verdict) + ": " + f.Detail }

type judge struct {
	Options
	table *table.Table
	space *bfs.Space
}

// Run judges a program, and returns how many cases it passed. If it fails one,
// the error is the smallest [*Failure] that could be found.
//
// Nothing else in this process may start a child while it runs.
func Run(ctx context.Context, t *table.Table, opts Options) (passed int, err error) {
	j := &judge{opts, t, t.Space()}
	if opts.Count && j.space.HasFreeMoves() {
		return 0, bfs.ErrFreeMoves
	}
	cases, err := j.cases()
	if err != nil {
		return 0, err
	}
	runs := slices.Collect(slices.Chunk(cases, opts.Batch))
	for i, pairs := range runs {
		if err := errors.Join(j.save(fmt.Sprintf("case-%04d", i+1), pairs), ctx.Err()); err != nil {
			return 0, err
		}
	}
	defer adoptOrphans()()
	passed, err = j.tryAll(ctx, runs)
	var f *Failure
	if !errors.As(err, &f) {
		return passed, err
	}
	if f, err = j.shrink(ctx, f, cases[min(passed+opts.Batch, len(cases)):]); err != nil {
		return passed, err
	}
	p := f.Pairs[min(f.culprit, len(f.Pairs)-1)]
	tree, err := t.From(p.Source)
	if err == nil {
		f.Evidence, err = tree.Path(p.Target)
	}
	if err := errors.Join(err, j.save("failure", f.Pairs)); err != nil {
		return passed, err
	}
	return passed, f
}

// tryAll runs the program on each input, in parallel, up to the first failure
// in their order.
func (j *judge) tryAll(ctx context.Context, inputs [][]table.Pair) (passed int, err error) {
	results := pipeline.Map(j.Jobs, pipeline.From(slices.Values(inputs)), pipeline.Shared(j.try))
	err = results(ctx, func(n int) error { passed += n; return nil })
	return passed, err
}

// try runs the program once. It returns the number of pairs, or a *Failure.
func (j *judge) try(ctx context.Context, pairs []table.Pair) (int, error) {
	input, expected, err := j.texts(pairs)
	if err != nil {
		return 0, err
	}
	limit := 1<<20 + 4*len(expected)
	if j.Path && j.space.HasFreeMoves() { // a right path may be much longer than ours
		limit += min(len(pairs)*j.space.Len(), 8<<20) * 22
	}
	r, err := run(ctx, j.Command, input, j.Timeout, limit)
	if err != nil {
		return 0, err
	}
	f := &Failure{Verdict: r.verdict, Detail: r.detail, Pairs: pairs, Input: input, Expected: expected, Actual: r.stdout, Stderr: r.stderr}
	var mistake string
	if f.culprit, mistake = j.check(pairs, expected, r.stdout); f.Verdict == "" {
		if mistake == "" {
			return len(pairs), nil
		}
		f.Verdict, f.Detail = WrongAnswer, mistake
	}
	return 0, f
}

// texts returns the input for some pairs, and one right output.
func (j *judge) texts(pairs []table.Pair) (input, expected string, err error) {
	var in, out []byte
	for _, p := range pairs {
		tree, err := j.table.From(p.Source)
		if err != nil {
			return "", "", err
		}
		text, err := answer.Expected(tree, j.space, p, j.Count, j.Path)
		if err != nil {
			return "", "", err
		}
		in, out = append(answer.AppendStates(in, j.space, p.Source, p.Target), '\n'), append(out, text...)
	}
	return string(in), string(out), nil
}

// save writes NAME.in and NAME.out, if there is a folder for them.
func (j *judge) save(name string, pairs []table.Pair) error {
	if j.SaveDir == "" {
		return nil
	}
	input, expected, err := j.texts(pairs)
	if err == nil {
		err = os.MkdirAll(j.SaveDir, 0o777)
	}
	for _, file := range [][2]string{{".in", input}, {".out", expected}} {
		if err == nil {
			err = atomicfile.Write(filepath.Join(j.SaveDir, name+file[0]), true, func(f *os.File) error {
				_, err := f.WriteString(file[1])
				return err
			})
		}
	}
	return err
}
