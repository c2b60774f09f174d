package graphfile

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
)

func (r *reader) isGEXF() bool { return r.begins(xmlProlog, `<(?:\w+:)?gexf[\s>]`) }

type gexf struct {
	*xmlReader
	usual    way
	edgeKeys schema
	ones     int // edges that have the format's default weight
}

func (r *reader) readGEXF() {
	g := gexf{xmlReader: r.newXMLReader(), edgeKeys: newSchema()}
	g.readRoot("gexf", func(e element) {
		if e.name == "graph" {
			g.beginGraph()
			g.usual = g.way(e.get("defaultedgetype"), twoWay)
			g.readChildren(nil)
		}
	})
	// Gephi leaves out a weight of 1, but a file with none at all has no weights.
	if g.ones > 0 && int64(g.ones) == r.listed {
		r.refusef("no edge has a weight: choose among the attributes %q with %v or %v",
			slices.Sorted(maps.Values(g.edgeKeys.names)), optWeight, optAlong)
	} else if g.ones > 0 {
		r.notef("%s no weight, which in GEXF means 1", english.Plural(g.ones, "edge has", "edges have"))
	}
}

// readChildren reads what is in a graph, a node or an edge. The values of an
// edge's attributes go to values, which is otherwise nil.
func (g *gexf) readChildren(values attributes) {
	for e := range g.children {
		switch e.name {
		case "node", "edge", "spell", "slice":
			end := cmp.Or(e.get("end"), e.get("endopen"), e.get("timestamp"), e.get("timestamps"), e.get("intervals"))
			if end != "" {
				g.refuseChanging()
			}
		}
		switch e.name {
		case "attributes":
			if e.get("class") == "edge" {
				g.readChildren(nil)
			}
		case "attribute":
			name := cmp.Or(e.get("title"), e.get("id"))
			if strings.EqualFold(name, "weight") {
				name = "weight" // it takes the place of the edge's own
			}
			g.define(g.edgeKeys, e.get("id"), name)
		case "attvalue":
			if values != nil {
				values.add(g.edgeKeys.name(cmp.Or(e.get("for"), e.get("id"))), e.get("value"))
			}
		case "node":
			g.describe(g.node(e.get("id")), e.get("label"))
			g.readChildren(nil)
		case "edge":
			g.readEdge(e)
		default:
			g.readChildren(values)
		}
	}
}

func (g *gexf) readEdge(e element) {
	w := g.edgeWay(e.get("type"), g.usual)
	data, values := attributes{}, attributes{}
	for _, a := range e.attributes {
		if name := a.Name.Local; name != "id" && name != "source" && name != "target" {
			data[name] = a.Value
		}
	}
	g.readChildren(values)
	maps.Copy(data, values)
	data = data.withDefaults(g.edgeKeys.defaults)
	wanted := g.weight.wanted && strings.EqualFold(g.weight.name, "weight") ||
		strings.EqualFold(g.along.name, "weight")
	if wanted && data["weight"] == "" {
		data["weight"] = "1"
		g.ones++
	}
	g.linkElement(e, w, data)
}
