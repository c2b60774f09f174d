// Package describe puts what is known about a table into text or JSON.
package describe

import (
	"encoding/json"
	"fmt"
	"math/big"
	"strings"

	"github.com/dustin/go-humanize"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	inner "example.com/hoptable/internal/space"
	"example.com/hoptable/table"
)

// A Table is a description. Its JSON form is the output of info --json.
type Table struct {
	FormatVersion int          `json:"format_version"`
	Space         space        `json:"space"`
	States        int          `json:"states"`
	NameType      string       `json:"name_type,omitempty"`
	Sources       int          `json:"sources"`
	Complete      bool         `json:"complete"`
	Shard         string       `json:"shard,omitempty"`
	Pairs         int64        `json:"pairs"`
	Bytes         int64        `json:"bytes"`
	BitsPerPair   float64      `json:"bits_per_pair"`
	Layout        table.Layout `json:"layout"`
	HubsPerNode   float64      `json:"hubs_per_node,omitempty"`
	*Stats

	of   *bfs.Space
	info table.Info
}

type space struct {
	Kind        string     `json:"kind"`
	Range       []int64    `json:"range,omitempty"`
	Variables   []variable `json:"variables,omitempty"`
	Moves       []string   `json:"moves,omitempty"`
	Directed    *bool      `json:"directed,omitempty"`
	Edges       *int       `json:"edges,omitempty"`
	Width       int        `json:"width,omitempty"`
	Height      int        `json:"height,omitempty"`
	Weighted    bool       `json:"weighted,omitempty"`
	Decimals    int        `json:"decimals,omitempty"`
	Measures    []string   `json:"measures,omitempty"`
	Zones       int        `json:"zones,omitempty"`
	Profile     string     `json:"profile,omitempty"`
	ChangedWays int        `json:"changed_ways,omitempty"`
	Bounds      *bounds    `json:"bounds,omitempty"`
	Credit      string     `json:"credit,omitempty"`
	*roads.Recipe
}

// A variable is one of several, or has another name than x.
type variable struct {
	Name  string   `json:"name"`
	Range [2]int64 `json:"range"`
}

func describeRange(s *bfs.Space) space {
	d, variables := space{Kind: "range", Moves: s.Moves()}, s.Variables()
	if len(variables) == 1 {
		d.Range = []int64{variables[0].Lo, variables[0].Hi}
	}
	for _, v := range variables {
		if len(variables) > 1 || v.Name != "x" {
			d.Variables = append(d.Variables, variable{v.Name, [2]int64{v.Lo, v.Hi}})
		}
	}
	return d
}

// bounds are those of roads, in degrees.
type bounds struct {
	South float64 `json:"south"`
	West  float64 `json:"west"`
	North float64 `json:"north"`
	East  float64 `json:"east"`
}

// Stats is the part of a description that takes reading the whole table.
// Without reachable pairs, the mean and the maximum are 0 and the pair is nil.
// Distances are in the units of the costs.
type Stats struct {
	ReachablePairs int64       `json:"reachable_pairs"`
	DistanceSum    json.Number `json:"distance_sum"`
	MeanDistance   float64     `json:"mean_distance"`
	MaxDistance    json.Number `json:"max_distance"`
	MaxPair        *pair       `json:"max_pair"`
	Histogram      []int64     `json:"histogram"`
	HistogramStep  json.Number `json:"histogram_step,omitempty"` // of a weighted space

	// An estimate scales the counts and the sum of a sample up to all stored sources.
	Estimate       bool `json:"estimate,omitempty"`
	SampledSources int  `json:"sampled_sources,omitempty"`

	step bfs.Distance
}

// A pair has numbers for the states of a single variable, and strings for all others.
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
		NameType: t.NameType(), Layout: info.Layout, HubsPerNode: info.HubsPerNode, info: info,
	}
	if d.Pairs > 0 {
		d.BitsPerPair = 8 * float64(d.Bytes) / float64(d.Pairs)
	}
	if info.Shard.Count > 0 {
		d.Shard = fmt.Sprintf("%d/%d", info.Shard.Index, info.Shard.Count)
	}
	if s.IsGraph() {
		d.Space = space{Kind: "graph", Directed: new(s.Directed()), Edges: new(s.Edges())}
	} else {
		d.Space = describeRange(s)
	}
	if network := roads.Of(s); network != nil {
		var b bounds
		southWest, northEast := network.Bounds()
		b.South, b.West = roads.LatLon(southWest)
		b.North, b.East = roads.LatLon(northEast)
		d.Space = space{Kind: "roads", Directed: new(true), Bounds: &b, Credit: roads.Credit}
		d.Space.Profile = network.Profile()
		d.Space.ChangedWays = network.Changes()
		d.Space.Recipe = new(network.Recipe())
	}
	d.Space.Width, d.Space.Height, _ = s.Map()
	d.Space.Weighted, d.Space.Decimals = s.Weighted(), s.Measure().Decimals
	if measures := s.Measures(); len(measures) == 2 {
		d.Space.Measures = []string{measures[0].Name, measures[1].Name}
	}
	d.Space.Zones = len(inner.Open(s).Zones())
	return d
}

// Layout names a table's layout, and the length of its labels.
func Layout(info table.Info, space *bfs.Space) string {
	if info.Layout != table.Labels {
		return string(info.Layout)
	}
	text := fmt.Sprintf("labels, %.1f hubs a node", info.HubsPerNode)
	if info.Partial {
		text = fmt.Sprintf("labels, partial, %.1f hubs and upward arcs a node", info.HubsPerNode)
	}
	if space.Directed() {
		text += " each way"
	}
	return text
}

// AddStats adds the table's statistics.
func (d *Table) AddStats(s table.Stats) {
	scaled := func(n *big.Int) *big.Int { return n }
	d.Stats = &Stats{MaxDistance: "0", Histogram: []int64{}, step: s.Step}
	if s.Sources < d.Sources {
		d.Estimate, d.SampledSources = true, s.Sources
		scaled = func(n *big.Int) *big.Int {
			n.Mul(n, big.NewInt(int64(d.Sources))).Add(n, big.NewInt(int64(s.Sources/2)))
			return n.Quo(n, big.NewInt(int64(s.Sources)))
		}
	}
	for _, count := range s.Histogram {
		d.Histogram = append(d.Histogram, scaled(big.NewInt(count)).Int64())
	}
	measure := d.of.Measure()
	d.ReachablePairs = scaled(big.NewInt(s.Pairs())).Int64()
	d.DistanceSum = json.Number(measure.FormatSum(scaled(s.Sum())))
	if d.of.Weighted() {
		d.HistogramStep = json.Number(measure.Append(nil, s.Step))
	}
	if d.ReachablePairs == 0 {
		return
	}
	units := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(measure.Decimals)), nil)
	d.MeanDistance, _ = new(big.Rat).SetFrac(s.Sum(), units.Mul(units, big.NewInt(s.Pairs()))).Float64()
	d.MaxDistance = json.Number(measure.Append(nil, s.Max()))
	d.MaxPair = &pair{s.Longest.Source, s.Longest.Target}
	if d.Space.Range == nil {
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
	if d.Space.Recipe != nil {
		southWest, northEast := roads.Of(d.of).Bounds()
		row("profile", "%s", d.Space.Profile)
		for _, line := range d.Space.Lines() {
			row(line[0], "%s", line[1])
		}
		if d.Space.ChangedWays > 0 {
			row("changed ways", "%d", d.Space.ChangedWays)
		}
		row("bounds", "%s to %s", d.of.Name(southWest), d.of.Name(northEast))
		row("map data", "%s", d.Space.Credit)
	}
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
	row("layout", "%s", Layout(d.info, d.of))
	if d.Space.Decimals > 0 {
		row("decimals", "%d", d.Space.Decimals)
	}
	if d.Stats == nil {
		return b.String()
	}
	b.WriteString("\n")
	if !d.Complete {
		fmt.Fprintf(&b, "These figures cover only the %d stored sources, of %d.\n", d.Sources, d.States)
	}
	if d.Estimate {
		const format = "These figures are estimates from %d random sources. The longest is the longest seen.\n"
		fmt.Fprintf(&b, format, d.SampledSources)
	}
	row("reachable pairs", "%d", d.ReachablePairs)
	if d.MaxPair != nil {
		row("distance sum", "%s", d.DistanceSum)
		row("mean distance", "%.*f", max(6, d.Space.Decimals), d.MeanDistance)
		row("longest", "%s, from %v to %v", d.MaxDistance, d.MaxPair.Source, d.MaxPair.Target)
		b.WriteString("\n" + histogram(d.of, d.Histogram, d.step, bars))
	}
	return b.String()
}
