// Package memory tells whether a job can fit, so that one which cannot is
// refused in a line. The runtime would end it with a stack dump, or the system
// without a word, and neither would let it clean up.
package memory

import (
	"errors"
	"fmt"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/dustin/go-humanize"
)

// ErrTooLarge is wrapped by the errors of [Check].
var ErrTooLarge = errors.New("not enough memory")

// small is a need that is not worth the system calls of a check.
const small = 4 << 20

// Check refuses a job that needs more bytes than are [Available].
func Check(bytes int64, job string) error {
	if bytes <= small || bytes <= Available() {
		return nil
	}
	runtime.GC() // garbage counted as used,
	runtime.GC() // and so did what pools keep, which outlives one collection
	if available := Available(); bytes > available {
		return fmt.Errorf("%w: %s needs about %s, and %s is available",
			ErrTooLarge, job, humanize.IBytes(uint64(bytes)), humanize.IBytes(uint64(available)))
	}
	return nil
}

// Jobs returns how many of those jobs fit, if each needs that many bytes. It refuses
// as [Check] does if not even one fits.
func Jobs(jobs int, each int64, job string) (int, error) {
	if int64(jobs)*each <= small {
		return jobs, nil
	}
	if err := Check(each, job); err != nil {
		return 0, err
	}
	return int(min(max(Available()/2/each, 1), int64(jobs))), nil
}

// Available returns the bytes that this process may still use: the least that
// is left under physical memory, its cgroup's limit, GOMEMLIMIT, and on Linux
// ulimit -v and -d. What other processes use is not counted, since that may
// change, and a job should be refused only if it plainly cannot fit.
func Available() int64 {
	limit := min(debug.SetMemoryLimit(-1), math.MaxInt)
	for _, source := range []memlimit.Provider{memlimit.FromSystem, memlimit.FromCgroup} {
		if n, err := source(); err == nil && n < uint64(limit) {
			limit = int64(n)
		}
	}
	mapped, idle := footprint()
	return max(0, min(limit-mapped, unmapped())+idle)
}

// footprint returns the bytes that the runtime has mapped, and how many of them are
// free to be used again. Unlike [runtime.ReadMemStats], it does not stop the program.
func footprint() (mapped, idle int64) {
	samples := []metrics.Sample{
		{Name: "/memory/classes/total:bytes"},
		{Name: "/memory/classes/heap/free:bytes"},
		{Name: "/memory/classes/heap/released:bytes"},
	}
	metrics.Read(samples)
	total, free, released := samples[0].Value, samples[1].Value, samples[2].Value
	return int64(total.Uint64()), int64(free.Uint64() + released.Uint64())
}

// Confine makes the garbage collector keep the process within what is [Available].
// Left alone, it lets the heap grow to twice what is in use.
func Confine() {
	mapped, idle := footprint()
	debug.SetMemoryLimit(mapped - idle + Available())
}

// CollectOften keeps the heap within so many percent above what is in use, unless GOGC is set. That
// costs little if the heap is mostly large arrays without pointers.
func CollectOften(percent int) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
}

// Cache returns the size for a cache that would like to have the given bytes. It
// takes a small share of what is [Available], since the batches of pairs that pass
// through a cache grow with it, and together take several times as much.
func Cache(bytes int64) int64 { return min(bytes, max(Available()/8, 4<<20)) }
