package graphfile

import (
	"cmp"

	"github.com/dustin/go-humanize/english"
)

func (r *reader) isGEXF() bool { return r.begins(xmlProlog, `<(?:\w+:)?gexf[\s>]`) }

type gexf struct {
	*xmlReader
	usual    way
	weightID string // of the attribute with the weights, if one is declared
	weight   string // its default
	ones     int    // edges that have the format's default weight
}

func (r *reader) readGEXF() {
	var g gexf
	r.readXML("gexf", func(x *xmlReader, e element) {
		if g.xmlReader = x; e.name != "graph" {
			return
		}
		g.beginGraph()
		if e.get("mode") == "dynamic" {
			r.notef("the graph changes over time, and is read with all the edges that it ever has")
		}
		g.usual = g.way(e.get("defaultedgetype"), unsaid)
		g.readChildren()
	})
	// Gephi leaves out a weight of 1, but a file with none at all has no weights.
	if g.ones > 0 && int64(g.ones) == r.listed {
		r.refusef("no edge has a weight: choose an attribute with --weight")
	} else if g.ones > 0 {
		r.notef("%s no weight, which in GEXF means 1", english.Plural(g.ones, "edge has", "edges have"))
	}
}

// readChildren reads a graph, or a node, which may hold nodes and edges too.
func (g *gexf) readChildren() {
	for e := range g.children {
		switch e.name {
		case "attributes":
			if e.get("class") == "edge" {
				g.readAttributes()
			}
		case "node":
			g.describe(g.node(e.get("id")), e.get("label"))
			g.readChildren()
		case "nodes", "edges":
			g.readChildren()
		case "edge":
			g.readEdge(e)
		}
	}
}

func (g *gexf) readAttributes() {
	for e := range g.children {
		if g.isWeight(cmp.Or(e.get("title"), e.get("id"))) {
			g.weightID = e.get("id")
			for child := range g.children {
				if child.name == "default" {
					g.weight = g.content()
				}
			}
		}
	}
}

func (g *gexf) readEdge(e element) {
	w, weight := g.way(e.get("type"), g.usual), ""
	for _, a := range e.attributes {
		if g.isWeight(a.Name.Local) {
			weight = a.Value
		}
	}
	values := 0
	for range g.children { // <attvalues>
		for value := range g.children {
			if value.name == "attvalue" && g.weightID != "" && cmp.Or(value.get("for"), value.get("id")) == g.weightID {
				if weight, values = value.get("value"), values+1; values > 1 && g.weighted {
					g.failf("the edge's weight changes over time: keep one")
				}
			}
		}
	}
	if weight = cmp.Or(weight, g.weight); weight == "" && g.weighted && g.isWeight("weight") {
		weight = "1"
		g.ones++
	}
	g.linkElement(e, w, weight)
}
