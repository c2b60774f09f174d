package graphfile

import (
	"cmp"
	"strconv"
	"strings"

	"example.com/hoptable/internal/records"
)

func (r *reader) isGraphML() bool { return r.begins(xmlProlog, `<(?:\w+:)?graphml[\s>]`) }

// yEdDrawing is our name for the data in which yEd keeps a node's label.
const yEdDrawing = "yfiles.nodegraphics"

type graphML struct {
	*xmlReader
	nodeKeys, edgeKeys schema
}

func (r *reader) readGraphML() {
	g := graphML{r.newXMLReader(), newSchema(), newSchema()}
	g.readRoot("graphml", func(e element) {
		switch e.name {
		case "key":
			g.readKey(e)
		case "graph":
			g.beginGraph()
			g.readGraph(e, unsaid)
		}
	})
}

func (g *graphML) readKey(e element) {
	id, scope := e.get("id"), cmp.Or(e.get("for"), "all")
	name := cmp.Or(e.get("attr.name"), id)
	if kind := e.get("yfiles.type"); kind != "" {
		name = "yfiles." + kind
	}
	if scope == "node" || scope == "all" {
		g.nodeKeys.names[id] = name
	}
	if scope == "edge" || scope == "all" {
		g.define(g.edgeKeys, id, name)
	}
}

// readGraph reads a graph, and as part of it those inside its nodes and edges.
func (g *graphML) readGraph(graph element, usual way) {
	usual = g.way(graph.get("edgedefault"), usual)
	for e := range g.children {
		switch e.name {
		case "node":
			id := e.get("id")
			x, data := g.node(id), g.readData(g.nodeKeys, usual)
			if !records.IsDigits(strings.TrimPrefix(id, "n")) {
				data["name"] = "" // igraph's label, but the id is a name itself
			}
			g.line = e.line
			g.describe(x, g.get(data, "label", yEdDrawing, "name"))
		case "edge":
			w := g.edgeWay(e.get("directed"), usual)
			g.linkElement(e, w, g.readData(g.edgeKeys, usual).withDefaults(g.edgeKeys.defaults))
		case "hyperedge":
			g.failf("a hyperedge has no one meaning as edges: replace it with edges, or with a node of its own")
		case "locator":
			g.failf("the graph is in another file, and nothing is fetched")
		}
	}
}

func (g *graphML) readData(keys schema, usual way) attributes {
	data := attributes{}
	for e := range g.children {
		switch name := keys.name(e.get("key")); {
		case e.name == "graph":
			g.readGraph(e, usual)
		case e.name == "locator":
			g.failf("the node's graph is in another file, and nothing is fetched")
		case name == yEdDrawing:
			data.add(name, g.yEdLabel(e))
		case e.name == "data":
			data.add(name, g.content())
		}
	}
	return data
}

// yEdLabel returns the first label in a drawing. A group has two drawings, open
// and closed, and says which is active.
func (g *graphML) yEdLabel(e element) (label string) {
	if e.name == "NodeLabel" {
		return g.content()
	}
	skip, _ := strconv.Atoi(e.get("active")) // 0 if there is none
	for child := range g.children {
		if label == "" && skip <= 0 {
			label = g.yEdLabel(child)
		}
		skip--
	}
	return label
}
