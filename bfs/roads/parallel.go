package roads

import (
	"context"

	"example.com/hoptable/internal/pipeline"
)

// together does tasks at the same time, as far as there are processors.
func together(tasks ...func()) {
	_ = pipeline.For(context.Background(), 0, len(tasks), func(_, i int) error { // no task fails
		tasks[i]()
		return nil
	})
}

// rangeSize is how many numbers inParallel gives to one task.
const rangeSize = 1 << 14

// inParallel divides the numbers below n into ranges, and works on those at the same time.
func inParallel(n int, work func(first, end int)) {
	var tasks []func()
	for first := 0; first < n; first += rangeSize {
		tasks = append(tasks, func() { work(first, min(first+rangeSize, n)) })
	}
	together(tasks...)
}
