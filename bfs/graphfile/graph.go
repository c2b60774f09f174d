package graphfile

import (
	"errors"
	"slices"

	"github.com/dustin/go-humanize/english"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/records"
)

// A graph is what a file has said so far.
type graph struct {
	nodes  nodeSet
	labels map[node]string  // of the nodes that the file declares; may be empty
	cells  *bfs.Nodes       // of a map, whose nodes are then numbered from 0
	zones  []node           // that the file says no trip may pass
	shut   map[[2]node]bool // the closed two-way rows, if they may be twins

	edges         [3]edgeSet // by way
	listed, loops int64      // edges in the file, and self-loops among them
	closed        int64      // edges that are not there, which count as listed
	said          [3]int     // the first line that speaks of each way, or 0
	halved        bool       // a two-way edge stays so, even under Options.Directed
	paired        bool       // two-way edges may each be listed both ways, with the cost of that way
	identified    bool       // each row has the id of its road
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
	nodes, place := r.order()
	untwinned := r.untwinned()
	directed, why := r.direction()
	// Options.Directed reads an undirected file's edges as one-way, but it cannot
	// mean that for edges that the file sets apart from its one-way ones.
	var mirrored []edge
	if directed && (r.said[oneWay] > 0 || r.halved) {
		mirrored = untwinned
	}
	if len(mirrored) > 0 && !r.halved {
		r.notef("the file has both directed and undirected edges: the undirected ones go both ways")
	}
	g := r.collect(mirrored, place)
	if r.err != nil {
		return nil, Report{}
	}
	g.Nodes, g.Directed, g.NoThrough = nodes, directed, r.findZones(nodes, place)
	var unstated edgeSet
	if r.mayHideDirection() {
		unstated = r.edges[unsaid]
	}
	added := len(mirrored)
	r.edges = [3]edgeSet{} // the space needs the room

	space, rounding, err := bfs.FromGraph(g)
	if errors.Is(err, bfs.ErrTooFar) {
		r.refuseAs(err, "%v; %v N rounds every cost to N decimals", err, optDecimals)
	}
	if err != nil {
		r.fail(err)
		return nil, Report{}
	}
	if len(unstated.list) > space.Edges() { // or else no pair is listed twice
		r.checkUnstated(&unstated)
	}
	r.noteLosses(space, added, rounding)
	return space, Report{r.format, why, r.notes}
}

// collect returns a graph of the edges that were read, and of the mirrored ones backwards.
func (r *reader) collect(mirrored []edge, place func(node) bfs.State) bfs.Graph {
	g := bfs.Graph{Decimals: r.opts.Decimals, CostName: "hops", AlongName: r.along.name}
	size := len(mirrored) + len(r.edges[unsaid].list) + len(r.edges[oneWay].list) + len(r.edges[twoWay].list)
	if !r.reserve(bytesPerEdge * int64(size) / 2) {
		return g
	}
	g.Edges = make([]bfs.Edge, 0, size)
	if r.weight.wanted || r.opts.Diagonal {
		g.Costs, g.CostName = make([]float64, 0, size), r.weight.spelling
	}
	if r.along.wanted {
		g.Along = make([]float64, 0, size)
	}
	if records.IsDigits(g.AlongName) { // it is the number of a column
		g.AlongName = r.along.spelling
	}
	add := func(from, to node, c cost) {
		g.Edges = append(g.Edges, bfs.Edge{From: place(from), To: place(to)})
		if g.Costs != nil {
			g.Costs = append(g.Costs, c.weight)
		}
		if g.Along != nil {
			g.Along = append(g.Along, c.along)
		}
	}
	for _, s := range r.edges {
		for _, e := range s.list {
			add(e.from, e.to, e.cost)
		}
	}
	for _, e := range mirrored {
		add(e.to, e.from, e.cost)
	}
	return g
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
	r.noteCount(len(zones), "zone", "made %s, where a trip may begin or end but not pass")
	return zones
}

// noteCount reports on n things, if there are any.
func (r *reader) noteCount(n int, thing, format string) {
	if n > 0 {
		r.notef(format, english.Plural(n, thing, ""))
	}
}

func (r *reader) noteLosses(space *bfs.Space, mirrored int, rounding bfs.Rounding) {
	edges := int(r.listed-r.loops-r.closed) + mirrored - rounding.Bypassed
	if r.doubled && !space.Directed() {
		edges /= 2
	}
	kept, how := "", "of more than 12 significant digits"
	if r.weight.wanted {
		kept = ", keeping the cheapest"
	}
	if r.opts.Decimals != nil {
		how = r.sprintf("to %s, as %v says", english.Plural(*r.opts.Decimals, "decimal", ""), optDecimals)
	}
	r.noteCount(edges-space.Edges(), "duplicate edge", "dropped %s"+kept)
	r.noteCount(int(r.loops), "self-loop", "dropped %s")
	r.noteCount(int(r.closed), "closed edge", "left out %s")
	if r.unused {
		r.notef("dropped the weights, so distances are hops: %v keeps them", optWeighted)
	}
	r.noteCount(rounding.Bypassed, "edge", "dropped %s too costly to hold, which no shortest path takes")
	if rounding.Costs > 0 {
		costs := english.Plural(rounding.Costs, "cost", "")
		r.notef("rounded %s %s; the largest change is about %.2g", costs, how, rounding.Worst)
	}
	r.noteCount(rounding.ToZero, "cost", "rounded %s to 0")
}
