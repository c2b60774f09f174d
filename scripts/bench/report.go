//go:build unix

package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
)

const skipped = "skipped, not installed"

func heading(columns ...string) {
	fmt.Println()
	row(columns...)
	fmt.Println(strings.Repeat("|---", len(columns)) + "|")
}

// comparisons starts a table for the rows of compare.
func comparisons(title string) { heading(title, "hoptable", "Peer", "Ratio", "Peak memory") }

func row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

// compare prints a row of two times, given in seconds. A peer that is not
// installed has a time of 0.
func compare(work, peer string, ours, theirs float64, memory string) {
	if theirs == 0 {
		row(work, duration(ours), peer+": "+skipped, "", memory)
		return
	}
	row(work, duration(ours), peer+": "+duration(theirs), figure(theirs/ours)+"×", memory)
}

// share prints a row of a time as a share of another.
func share(work, whole string, ours, of float64, memory string) {
	row(work, duration(ours), whole+": "+duration(of), "a share of "+figure(ours/of), memory)
}

// searches gives a time in searches of the yardstick, too.
func searches(seconds, search float64) string {
	if search == 0 {
		return duration(seconds)
	}
	return fmt.Sprintf("%s, %s searches", duration(seconds), figure(seconds/search))
}

// figure keeps three digits, or all before the point.
func figure(x float64) string {
	if math.Abs(x) >= 100 {
		return humanize.Comma(int64(math.Round(x)))
	}
	return fmt.Sprintf("%.3g", x)
}

func duration(seconds float64) string {
	for _, unit := range []string{"s", "ms", "µs"} {
		if math.Abs(seconds) >= 1 {
			return figure(seconds) + " " + unit
		}
		seconds *= 1000
	}
	return figure(seconds) + " ns"
}

func megabytes(n int64) string { return figure(float64(n)/1e6) + " MB" }

func timed(work func()) float64 {
	start := time.Now()
	work()
	return time.Since(start).Seconds()
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// alternate runs the contenders in turn, so that all meet the same noise, and
// returns the median of each. One that is not installed is nil, and gets 0.
func (b *bench) alternate(rounds int, contenders ...func() float64) []float64 {
	results := make([][]float64, len(contenders))
	for range b.scaled(rounds) {
		for i, run := range contenders {
			if run != nil {
				results[i] = append(results[i], run())
			}
		}
	}
	medians := make([]float64, len(contenders))
	for i, values := range results {
		if values != nil {
			medians[i] = median(values)
		}
	}
	return medians
}

// given returns a contender, or nil if the program that it needs is "".
func given(program string, run func() float64) func() float64 {
	if program == "" {
		return nil
	}
	return run
}

// repeat returns the run with the median time.
func (b *bench) repeat(rounds int, run func() usage) usage {
	runs := make([]usage, b.scaled(rounds))
	for i := range runs {
		runs[i] = run()
	}
	slices.SortFunc(runs, func(u, v usage) int { return cmp.Compare(u.seconds, v.seconds) })
	return runs[len(runs)/2]
}
