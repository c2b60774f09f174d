package graphfile

import (
	"cmp"
	"strings"

	"example.com/hoptable/internal/records"
)

func (r *reader) isGraphML() bool { return r.begins(xmlProlog, `<(?:\w+:)?graphml[\s>]`) }

// A role is what a GraphML key's data means to us.
type role int

const (
	labelRole role = iota + 1
	nameRole       // igraph's label
	weightRole
)

type graphML struct {
	*xmlReader
	roles  map[string]role // by a key's id
	weight string          // of an edge that has none
}

func (r *reader) readGraphML() {
	g := graphML{roles: map[string]role{}}
	r.readXML("graphml", func(x *xmlReader, e element) {
		switch g.xmlReader = x; e.name {
		case "key":
			g.readKey(e)
		case "graph":
			g.beginGraph()
			g.readGraph(e, unsaid)
		}
	})
}

func (g *graphML) readKey(e element) {
	id := e.get("id")
	name, scope := cmp.Or(e.get("attr.name"), id), cmp.Or(e.get("for"), "all")
	switch {
	case (scope == "edge" || scope == "all") && g.isWeight(name):
		g.roles[id] = weightRole
		for child := range g.children {
			if child.name == "default" {
				g.weight = g.content()
			}
		}
	case scope != "node" && scope != "all":
	case strings.EqualFold(name, "label"), e.get("yfiles.type") == "nodegraphics": // yEd's only text is the label
		g.roles[id] = labelRole
	case strings.EqualFold(name, "name"):
		g.roles[id] = nameRole
	}
}

// readGraph reads a graph, and as part of it those inside its nodes and edges.
func (g *graphML) readGraph(graph element, usual way) {
	usual = g.way(graph.get("edgedefault"), usual)
	for e := range g.children {
		switch e.name {
		case "node":
			id := e.get("id")
			x, data := g.node(id), g.readData(usual)
			if !records.IsDigits(strings.TrimPrefix(id, "n")) {
				data[nameRole] = "" // the id is a name itself
			}
			g.line = e.line
			g.describe(x, cmp.Or(data[labelRole], data[nameRole]))
		case "edge":
			w := g.way(e.get("directed"), usual)
			g.linkElement(e, w, cmp.Or(g.readData(usual)[weightRole], g.weight))
		case "hyperedge":
			g.failf("a hyperedge has no one meaning as edges: replace it with edges, or with a node of its own")
		case "locator":
			g.failf("the graph is in another file, and nothing is fetched")
		}
	}
}

func (g *graphML) readData(usual way) (data [weightRole + 1]string) {
	for e := range g.children {
		if role := g.roles[e.get("key")]; e.name == "data" && role != 0 {
			data[role] = cmp.Or(data[role], g.content())
		} else if e.name == "graph" {
			g.readGraph(e, usual)
		}
	}
	return data
}
