package server

import (
	"maps"
	"math"
	"slices"
	"sync"
	"time"
)

// A tally counts what has happened since the server began. It is safe for concurrent use.
type tally struct {
	mu     sync.Mutex
	counts counts
}

// counts are keyed by the server's own routes, tables and causes, so no client can make them grow.
type counts struct {
	requests  map[outcome]int64
	refusals  map[cause]int64
	latencies map[string]histogram // by route
	reloads   map[reload]int64
}

// An outcome is what became of a request.
type outcome struct {
	route, table string
	status       int
}

// A reload is an attempt to take up a table's new file.
type reload struct {
	table string
	taken bool
}

// latencyBounds are the upper ends of a histogram's buckets, in seconds.
var latencyBounds = [...]float64{0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, math.Inf(1)}

// A histogram sums up how long some requests took.
type histogram struct {
	buckets [len(latencyBounds)]int64
	seconds float64
}

func newTally() *tally {
	return &tally{counts: counts{map[outcome]int64{}, map[cause]int64{}, map[string]histogram{}, map[reload]int64{}}}
}

func (t *tally) addRequest(r *record, took time.Duration) {
	bucket, _ := slices.BinarySearch(latencyBounds[:], took.Seconds())
	t.mu.Lock()
	defer t.mu.Unlock()
	t.counts.requests[outcome{r.route, r.table, r.status}]++
	if r.cause != "" {
		t.counts.refusals[r.cause]++
	}
	h := t.counts.latencies[r.route]
	h.buckets[bucket]++
	h.seconds += took.Seconds()
	t.counts.latencies[r.route] = h
}

func (t *tally) addReload(r reload) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.counts.reloads[r]++
}

// read returns a copy of the counts.
func (t *tally) read() counts {
	t.mu.Lock()
	defer t.mu.Unlock()
	c := t.counts
	return counts{maps.Clone(c.requests), maps.Clone(c.refusals), maps.Clone(c.latencies), maps.Clone(c.reloads)}
}
