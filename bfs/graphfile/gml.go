package graphfile

import "strings"

func (r *reader) isGML() bool {
	return r.begins(`#`+restOfLine+`|[a-z]+\s+(?:"[^"]*"|[\d.]+\s)`, `graph\s*\[\s*(?:[\]#]|[a-z]\w*[\s\["])`)
}

// A gml reads keys and values, where a value is a word, a string or a list of more.
type gml struct{ *lexer }

func (r *reader) readGML() {
	g, graphs := gml{r.newLexer("[]")}, 0
	for g.kind != end {
		switch {
		case !strings.EqualFold(g.key(), "graph"):
			g.scalar()
		case graphs > 0:
			g.failSecond("graph")
		default:
			graphs++
			g.readGraph()
		}
	}
	if graphs == 0 {
		r.refusef(`GML has a list "graph [ … ]", and this file has none`)
	}
}

func (g gml) key() string {
	key := g.text
	if !g.accept(word) {
		g.expected("a key")
	}
	return key
}

// scalar returns a value, or nothing if it is a list.
func (g gml) scalar() string {
	if g.kind == '[' {
		g.readList()
		return ""
	}
	return unescapeEntities(g.value("a value"))
}

func (g gml) readList() attributes {
	a := attributes{}
	g.block('[', ']', func() { a.add(g.key(), g.scalar()) })
	return a
}

func (g gml) readGraph() {
	own, said := attributes{}, g.line
	g.block('[', ']', func() {
		line, key := g.line, g.key()
		switch strings.ToLower(key) {
		case "node":
			a := g.readList()
			g.at(line, func() { g.describe(g.node(g.need(a, "id")), g.get(a, "label", "name")) })
		case "edge":
			a := g.readList()
			g.at(line, func() {
				from, to := g.node(g.need(a, "source")), g.node(g.need(a, "target"))
				g.link(from, to, g.edgeWay(a["directed"], unsaid), g.edgeCost(a))
			})
		case "directed":
			said = line
			own.add(key, g.scalar())
		default:
			g.scalar()
		}
	})
	// The graph may give its direction below its edges, and has none unless it does.
	g.at(said, func() {
		usual := g.way(g.get(own, "directed"), twoWay)
		g.declare(usual)
		g.edges[usual].list = append(g.edges[unsaid].list, g.edges[usual].list...)
		g.edges[unsaid] = edgeSet{}
	})
	g.checkDeclared()
}

// need returns an attribute that a node or an edge must have.
func (g gml) need(a attributes, name string) string {
	value := g.get(a, name)
	if value == "" {
		g.failf("the list lacks its %s", name)
	}
	delete(a, name) // it is no weight
	return value
}
