package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// Inside synctest, a goroutine left behind fails the test, and sleeping is instant.
func TestResultsAndErrorsKeepTheirOrder(t *testing.T) {
	const items, failAt = 50, 20
	broken := errors.New("broken")
	for _, jobs := range []int{1, 4} {
		for _, failing := range []string{"source", "worker", "consumer", "nobody"} {
			synctest.Test(t, func(t *testing.T) {
				fail := func(who string, i int) error {
					if who == failing && i == failAt {
						return broken
					}
					return nil
				}
				var sent atomic.Int64
				source := func(ctx context.Context, emit func(int) error) error {
					return Count(items)(ctx, func(i int) error {
						if err := fail("source", i); err != nil {
							return err
						}
						sent.Add(1)
						return emit(i)
					})
				}
				var got []int
				err := Map(jobs, source, Shared(func(_ context.Context, i int) (int, error) {
					time.Sleep(time.Duration(7 - i%7)) // later items finish first
					return i, fail("worker", i)
				}))(t.Context(), func(i int) error {
					if held := int(sent.Load()) - i; held > 2*jobs+2 {
						t.Errorf("%d items are held at once", held)
					}
					err := fail("consumer", i)
					if err == nil {
						got = append(got, i)
					}
					return err
				})
				want, wantErr := failAt, broken
				if failing == "nobody" {
					want, wantErr = items, nil
				}
				if len(got) != want || !slices.IsSorted(got) || !errors.Is(err, wantErr) {
					t.Errorf("%d jobs, %s failing: got %v and %v", jobs, failing, got, err)
				}
			})
		}
	}
}

func TestForDoesEachOnceAndKeepsJobsApart(t *testing.T) {
	const jobs, n = 3, 1000
	var seen [jobs][]int // the race detector sees any job that overlaps itself
	err := For(t.Context(), jobs, n, func(job, i int) error {
		seen[job] = append(seen[job], i)
		return nil
	})
	all := slices.Concat(seen[:]...)
	if slices.Sort(all); err != nil || len(all) != n || len(slices.Compact(all)) != n {
		t.Errorf("did %d items, with the error %v", len(all), err)
	}
	failure := errors.New("failed")
	if err := For(t.Context(), jobs, n, func(_, i int) error { return map[int]error{500: failure}[i] }); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
}

func TestAPanicReachesTheCallerWithItsStack(t *testing.T) {
	const jobs, items = 4, 50
	for _, failing := range []string{"source", "maker", "worker", "for"} {
		synctest.Test(t, func(t *testing.T) {
			fail := func(who string, i int) {
				if who == failing && i >= 20 {
					panic("broken " + who)
				}
			}
			source := From(func(yield func(int) bool) {
				for i := 0; i < items && yield(i); i++ {
					fail("source", i)
				}
			})
			newWorker := func() Worker[int, int] {
				fail("maker", items)
				return func(_ context.Context, i int) (int, error) {
					fail("worker", i)
					return i, nil
				}
			}
			defer func() {
				got := fmt.Sprint(recover())
				if !strings.HasPrefix(got, "broken "+failing) || !strings.Contains(got, "pipeline_test.go") {
					t.Errorf("a panic in the %s gives %s", failing, got)
				}
			}()
			_ = Map(jobs, source, newWorker)(t.Context(), func(int) error { return nil })
			_ = For(t.Context(), jobs, items, func(_, i int) error {
				time.Sleep(time.Second) // so that every job has its share
				fail("for", i)
				return nil
			})
		})
	}
}
