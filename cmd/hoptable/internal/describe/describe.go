// Package describe puts what is known about a table into text or JSON.
package describe

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/dustin/go-humanize"

	"example.com/hoptable/bfs"
	"example.com/hoptable/table"
)

// A Table is a description. Its JSON form is the output of info --json.
type Table struct {
	FormatVersion int     `json:"format_version"`
	Space         space   `json:"space"`
	States        int     `json:"states"`
	Sources       int     `json:"sources"`
	Complete      bool    `json:"complete"`
	Shard         string  `json:"shard,omitempty"`
	Pairs         int64   `json:"pairs"`
	Bytes         int64   `json:"bytes"`
	BitsPerPair   float64 `json:"bits_per_pair"`
	*Stats

	of *bfs.Space
}

type space struct {
	Kind     string   `json:"kind"`
	Range    []int64  `json:"range,omitempty"`
	Moves    []string `json:"moves,omitempty"`
	Directed *bool    `json:"directed,omitempty"`
	Edges    *int     `json:"edges,omitempty"`
}

// Stats is the part of a description that takes reading the whole table.
// Without reachable pairs, the mean and the maximum are 0 and the pair is nil.
type Stats struct {
	ReachablePairs int64    `json:"reachable_pairs"`
	DistanceSum    *big.Int `json:"distance_sum"`
	MeanDistance   float64  `json:"mean_distance"`
	MaxDistance    int      `json:"max_distance"`
	MaxPair        *pair    `json:"max_pair"`
	Histogram      []int64  `json:"histogram"`
}

// A pair has numbers for the states of a range, and strings for those of a graph.
type pair struct {
	Source any `json:"source"`
	Target any `json:"target"`
}

// New describes a table.
func New(t *table.Table) *Table {
	info, s := t.Info(), t.Space()
	d := &Table{
		FormatVersion: info.FormatVersion, States: info.States, Sources: info.Sources,
		Complete: info.Sources == info.States, Pairs: info.Pairs(), Bytes: info.Bytes, of: s,
	}
	if d.Pairs > 0 {
		d.BitsPerPair = 8 * float64(d.Bytes) / float64(d.Pairs)
	}
	if info.Shard.Count > 0 {
		d.Shard = fmt.Sprintf("%d/%d", info.Shard.Index, info.Shard.Count)
	}
	if lo, hi := s.Bounds(); s.IsGraph() {
		d.Space = space{Kind: "graph", Directed: new(s.Directed()), Edges: new(s.Edges())}
	} else {
		d.Space = space{Kind: "range", Range: []int64{int64(lo), int64(hi)}, Moves: s.Moves()}
	}
	return d
}

// AddStats adds the table's statistics.
func (d *Table) AddStats(s table.Stats) {
	d.Stats = &Stats{ReachablePairs: s.Pairs(), DistanceSum: s.Sum(), Histogram: append([]int64{}, s.Histogram...)}
	if d.ReachablePairs == 0 {
		return
	}
	d.MeanDistance, _ = new(big.Rat).SetFrac(d.DistanceSum, big.NewInt(d.ReachablePairs)).Float64()
	d.MaxDistance, d.MaxPair = int(s.Max()), &pair{s.Longest.Source, s.Longest.Target}
	if d.of.IsGraph() {
		d.MaxPair = &pair{d.of.Name(s.Longest.Source), d.of.Name(s.Longest.Target)}
	}
}

// Text returns the description for a person. With bars, it draws the histogram.
func (d *Table) Text(bars bool) string {
	var b strings.Builder
	row := func(label, format string, args ...any) {
		fmt.Fprintf(&b, "%-17s%s\n", label+":", fmt.Sprintf(format, args...))
	}
	row("space", "%s", d.of)
	row("states", "%d", d.States)
	if d.Complete {
		row("sources", "%d (all)", d.Sources)
	} else {
		row("sources", "%d of %d", d.Sources, d.States)
	}
	if d.Shard != "" {
		row("shard", "%s", d.Shard)
	}
	row("pairs", "%d", d.Pairs)
	row("size", "%d bytes (%s)", d.Bytes, humanize.Bytes(uint64(d.Bytes)))
	row("bits a pair", "%.3g", d.BitsPerPair)
	row("format version", "%d", d.FormatVersion)
	if d.Stats == nil {
		return b.String()
	}
	b.WriteString("\n")
	if !d.Complete {
		fmt.Fprintf(&b, "These figures cover only the %d stored sources, of %d.\n", d.Sources, d.States)
	}
	row("reachable pairs", "%d", d.ReachablePairs)
	if d.MaxPair != nil {
		row("distance sum", "%d", d.DistanceSum)
		row("mean distance", "%.6f", d.MeanDistance)
		row("longest", "%d, from %v to %v", d.MaxDistance, d.MaxPair.Source, d.MaxPair.Target)
		b.WriteString("\n" + histogram(d.Histogram, bars))
	}
	return b.String()
}
