package graphfile

import (
	"errors"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/records"
)

// A graph is what a file has said so far.
type graph struct {
	nodes  nodeSet
	labels map[node]string // of the nodes that the file declares; may be empty
	cells  *bfs.Nodes      // of a map, whose nodes are then numbered from 0
	zones  []node          // that the file says no trip may pass

	edges         [3]edgeSet // by way
	listed, loops int64      // edges in the file, and self-loops among them
	closed        int64      // edges that are not there, which count as listed
	said          [3]int     // the first line that speaks of each way, or 0
	halved        bool       // a two-way edge stays so, even under --directed
	paired        bool       // two-way edges may each be listed both ways, with the cost of that way
	natural       bool       // the graph is undirected by nature
	doubled       bool       // the format lists each edge both ways
	why           string     // the direction is what it is, if no line says so
}

// finish makes the space, or sets r.err.
func (r *reader) finish() (*bfs.Space, Report) {
	if r.nodes.len == 0 {
		r.refusef("it has no edges")
	}
	r.checkMarks(&r.weight)
	r.checkMarks(&r.along)
	if r.err != nil {
		return nil, Report{}
	}
	g := bfs.Graph{Decimals: r.opts.Decimals, CostName: "hops"}
	arcs := r.paired && r.twoWaysAreArcs()
	var why string
	g.Directed, why = r.direction()
	// --directed reads an undirected file's edges as one-way, but it cannot mean
	// that for edges that the file sets apart from its one-way ones.
	mirror := g.Directed && !arcs && (r.said[oneWay] > 0 || r.halved)
	mirrored := 0
	if mirror {
		mirrored = len(r.edges[twoWay].list)
	}
	if mirrored > 0 && !r.halved {
		r.notef("the file has both directed and undirected edges: the undirected ones go both ways")
	}
	size := mirrored + len(r.edges[unsaid].list) + len(r.edges[oneWay].list) + len(r.edges[twoWay].list)
	r.reserve(bytesPerEdge * int64(size) / 2)
	var state func(node) bfs.State
	if g.Nodes, state = r.order(); r.err != nil {
		return nil, Report{}
	}

	g.Edges = make([]bfs.Edge, 0, size)
	if r.weight.wanted || r.opts.Diagonal {
		g.Costs, g.CostName = make([]float64, 0, size), r.weight.spelling
	}
	if r.along.wanted {
		g.Along, g.AlongName = make([]float64, 0, size), r.along.name
	}
	if records.IsDigits(g.AlongName) { // it is the number of a column
		g.AlongName = r.along.spelling
	}
	add := func(from, to node, c cost) {
		g.Edges = append(g.Edges, bfs.Edge{From: state(from), To: state(to)})
		if g.Costs != nil {
			g.Costs = append(g.Costs, c.weight)
		}
		if g.Along != nil {
			g.Along = append(g.Along, c.along)
		}
	}
	for w := range r.edges {
		for _, e := range r.edges[w].list {
			if add(e.from, e.to, e.cost); mirror && way(w) == twoWay {
				add(e.to, e.from, e.cost)
			}
		}
		r.edges[w] = edgeSet{} // the space needs the room
	}
	g.NoThrough = r.findZones(g.Nodes, state)
	space, rounding, err := bfs.FromGraph(g)
	if errors.Is(err, bfs.ErrTooFar) {
		err = fmt.Errorf("%w; --decimals N rounds every cost to N decimals", err)
	}
	r.fail(err)
	if r.err != nil {
		return nil, Report{}
	}
	r.checkUnstated(&g, space)
	r.noteLosses(space, mirrored-rounding.Bypassed)
	r.noteRounding(rounding)
	return space, Report{r.format, why, r.notes}
}

// findZones returns the places of the nodes that the file or the user closes to through trips.
func (r *reader) findZones(nodes bfs.Nodes, place func(node) bfs.State) (zones []bfs.State) {
	for _, x := range r.zones {
		zones = append(zones, place(x))
	}
	if r.opts.NoThrough != nil {
		bare, _, err := bfs.FromGraph(bfs.Graph{Nodes: nodes})
		if err != nil {
			r.fail(err)
			return nil
		}
		first, _ := bare.Bounds()
		chosen, err := r.opts.NoThrough(bare)
		r.fail(err)
		for _, x := range chosen {
			zones = append(zones, x-first)
		}
	}
	slices.Sort(zones)
	zones = slices.Compact(zones)
	if len(zones) > 0 {
		r.notef("made %s, where a trip may begin or end but not pass", english.Plural(len(zones), "zone", ""))
	}
	return zones
}

func (r *reader) noteLosses(space *bfs.Space, mirrored int) {
	edges := r.listed - r.loops - r.closed + int64(mirrored)
	if r.doubled && !space.Directed() {
		edges /= 2
	}
	if n := int(edges) - space.Edges(); n > 0 && r.weight.wanted {
		r.notef("dropped %s, keeping the cheapest", english.Plural(n, "duplicate edge", ""))
	} else if n > 0 {
		r.notef("dropped %s", english.Plural(n, "duplicate edge", ""))
	}
	if r.loops > 0 {
		r.notef("dropped %s", english.Plural(int(r.loops), "self-loop", ""))
	}
	if r.closed > 0 {
		r.notef("left out %s", english.Plural(int(r.closed), "closed edge", ""))
	}
	if r.unused {
		r.notef("dropped the weights, so distances are hops: --weighted keeps them")
	}
}

func (r *reader) noteRounding(rounding bfs.Rounding) {
	if rounding.Bypassed > 0 {
		r.notef("dropped %s too costly to hold, which no shortest path takes", english.Plural(rounding.Bypassed, "edge", ""))
	}
	if rounding.Costs == 0 {
		return
	}
	how := "of more than 12 significant digits"
	if r.opts.Decimals != nil {
		how = "to " + english.Plural(*r.opts.Decimals, "decimal", "") + ", as --decimals says"
	}
	r.notef("rounded %s %s; the largest change is about %.2g", english.Plural(rounding.Costs, "cost", ""), how, rounding.Worst)
	if rounding.ToZero > 0 {
		r.notef("warning: %s rounded to 0", english.Plural(rounding.ToZero, "cost was", "costs were"))
	}
}
