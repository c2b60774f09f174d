package server

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

// health answers GET /healthz. It waits for no turn, so a server that is hard at work is healthy.
func (c *call) health() (reply, error) {
	for _, e := range c.currentEditions() {
		if e.damaged.Load() {
			return reply{}, refusef(http.StatusServiceUnavailable, causeDamaged, "the table %q is damaged", e.name)
		}
	}
	return jsonReply([]byte(`{"status":"ok"}` + "\n")), nil
}

// metrics answers GET /metrics.
func (c *call) metrics() (reply, error) {
	var x exposition
	counts := c.tally.read()
	x.requests(counts)
	x.tables(c.currentEditions(), counts)

	cache := c.cache.Stats()
	x.single("cache_budget_bytes", "gauge", "The most that the decoded pages of all tables may take.", cache.Budget)
	x.single("cache_bytes", "gauge", "What the decoded pages of all tables take.", cache.Bytes)
	x.single("cache_decoded_pages_total", "counter", "Pages that were not in the cache.", cache.Decoded)
	x.single("cache_evicted_pages_total", "counter", "Pages that made room for others.", cache.Evicted)
	x.single("clients_budget_bytes", "gauge", "The most memory that all clients may hold.", c.budget.total)
	x.single("clients_bytes", "gauge", "The memory that all clients hold.", c.budget.inUse())
	return reply{"text/plain; version=0.0.4; charset=utf-8", [][]byte{x.text}}, nil
}

func (x *exposition) requests(counts counts) {
	x.family("requests_total", "counter", "Requests that are over.")
	for _, o := range slices.SortedFunc(maps.Keys(counts.requests), compareOutcomes) {
		x.sample("", counts.requests[o], "route", o.route, "table", o.table, "status", strconv.Itoa(o.status))
	}

	x.family("refusals_total", "counter", "Requests that were refused or failed.")
	for _, cause := range slices.Sorted(maps.Keys(counts.refusals)) {
		x.sample("", counts.refusals[cause], "cause", string(cause))
	}

	x.family("request_duration_seconds", "histogram", "The time from a request's header until its answer was sent.")
	for _, route := range slices.Sorted(maps.Keys(counts.latencies)) {
		h := counts.latencies[route]
		var within int64
		for i, bound := range latencyBounds {
			within += h.buckets[i]
			x.sample("_bucket", within, "route", route, "le", fmt.Sprint(bound))
		}
		x.sample("_sum", h.seconds, "route", route)
		x.sample("_count", within, "route", route)
	}
}

func compareOutcomes(a, b outcome) int {
	return cmp.Or(cmp.Compare(a.route, b.route), cmp.Compare(a.table, b.table), cmp.Compare(a.status, b.status))
}

func (x *exposition) tables(editions []*edition, counts counts) {
	x.family("table_age_seconds", "gauge", "The time since the table that answers was written.")
	for _, e := range editions {
		x.sample("", int64(time.Since(e.written).Seconds()), "table", e.name)
	}

	x.family("table_reloads_total", "counter", "New files that were taken up, or refused.")
	for _, e := range editions {
		x.sample("", counts.reloads[reload{e.name, true}], "table", e.name, "result", "taken")
		x.sample("", counts.reloads[reload{e.name, false}], "table", e.name, "result", "refused")
	}
}

// An exposition is Prometheus's text form, version 0.0.4. The libraries that write it work and
// read files as the process starts, which every command would pay for.
type exposition struct {
	text []byte
	name string // of the family that is being written
}

// family begins the samples of one metric.
func (x *exposition) family(name, kind, help string) {
	x.name = "hoptable_" + name
	x.text = fmt.Appendf(x.text, "# HELP %s %s\n# TYPE %[1]s %[3]s\n", x.name, help, kind)
}

// sample writes a number, with labels that are given as name, value, name, value.
func (x *exposition) sample(suffix string, number any, labels ...string) {
	var pairs []string
	for pair := range slices.Chunk(labels, 2) {
		pairs = append(pairs, pair[0]+`="`+labelEscaper.Replace(pair[1])+`"`)
	}
	x.text = fmt.Appendf(x.text, "%s%s{%s} %v\n", x.name, suffix, strings.Join(pairs, ","), number)
}

var labelEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)

// single writes a metric that has one sample.
func (x *exposition) single(name, kind, help string, number int64) {
	x.family(name, kind, help)
	x.text = fmt.Appendf(x.text, "%s %d\n", x.name, number)
}
