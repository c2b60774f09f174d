package graphfile

import (
	"cmp"
	"maps"
	"strings"
)

func (r *reader) isDOT() bool {
	return r.begins(`(?:#|//)`+restOfLine+`|/\*(?s:.*?)\*/`, `(?:strict\s+)?(?:di)?graph(?:\s*"[^"]*"|\s+[^\s{]+)?\s*\{\s*(?:[^'\s}]|\}\s*$)`)
}

// A dot reads Graphviz's language.
type dot struct {
	*lexer
	way       way
	subgraphs map[string]members // those with a name, which may be opened again
	arrowed   bool               // whether some edge has a dir attribute
}

// members are the nodes that an end of an edge stands for.
type members map[node]bool

// A scope is a graph or a subgraph.
type scope struct {
	members members // nil for the graph, which is no end of an edge
	weight  string  // of an edge that has none
}

func (r *reader) readDOT() {
	d := dot{lexer: r.newLexer("{}[]=;,:+", true), subgraphs: map[string]members{}}
	d.keyword("strict")
	line := d.line
	if d.way = wayOf(d.keyword("digraph")); d.way == twoWay && !d.keyword("graph") {
		d.expected("graph or digraph")
	}
	d.at(line, func() { d.declare(d.way) })
	if d.kind != '{' {
		d.id()
	}
	d.readBody(&scope{})
	if d.accept(';'); d.kind != end {
		d.failf("more follows the graph: keep one in a file")
	}
	if d.arrowed {
		r.notef("dir says how to draw an edge, and is not read as its direction")
	}
}

func (d *dot) keyword(name string) bool {
	return d.kind == word && strings.EqualFold(d.text, name) && d.accept(word)
}

func (d *dot) id() string {
	id := d.value("a name")
	for d.accept('+') {
		if id += d.value("a string"); len(id) > maxToken {
			d.failf("a string is longer than the limit of %d MiB", maxToken>>20)
		}
	}
	return id
}

func (d *dot) readBody(s *scope) {
	d.block('{', '}', func() {
		switch {
		case d.accept(';'), d.accept(','):
		case d.keyword("graph"), d.keyword("node"):
			d.readAttributes()
		case d.keyword("edge"):
			s.weight = cmp.Or(d.readAttributes().weight, s.weight)
		default:
			d.readStatement(s)
		}
	})
}

// readStatement reads a node, a subgraph, a chain of edges between those, or NAME=VALUE.
func (d *dot) readStatement(s *scope) {
	line := d.line
	chain := []members{d.readEnd(s)}
	for d.kind == arrow {
		if (d.text == "->") != (d.way == oneWay) {
			d.failf("a graph's edges are --, and a digraph's are ->")
		}
		d.advance()
		if chain = append(chain, d.readEnd(s)); len(chain) > maxChain {
			d.failf("a chain of edges is longer than the limit of %d", maxChain)
		}
	}
	attributes := d.readAttributes()
	d.at(line, func() {
		for i, targets := range chain[1:] {
			d.reserve(bytesPerEdge * int64(len(chain[i])) * int64(len(targets)))
			for from := range chain[i] {
				for to := range targets {
					if d.err != nil {
						return
					}
					d.link(from, to, d.way, d.cost(cmp.Or(attributes.weight, s.weight)))
				}
			}
		}
		if len(chain) == 1 {
			for x := range chain[0] {
				d.label(x, attributes)
			}
		}
	})
}

const maxChain = 100_000

// label takes a node's latest label. igraph writes a name for a node that it has numbered.
func (d *dot) label(x node, a attributes) {
	if label := a.label; label != "" && label != `\N` || a.name != "" && x >= 0 {
		delete(d.labels, x)
		d.describe(x, cmp.Or(label, a.name))
	}
}

// readEnd reads a subgraph, or nodes with commas between them.
func (d *dot) readEnd(s *scope) members {
	found := members{}
	if d.keyword("subgraph") || d.kind == '{' {
		if d.kind != '{' {
			name := d.id()
			if d.subgraphs[name] == nil {
				d.subgraphs[name] = found
			}
			found = d.subgraphs[name]
		}
		if d.kind == '{' {
			d.readBody(&scope{found, s.weight})
		}
	} else {
		for more := true; more && d.err == nil; more = d.accept(',') && (d.kind == word || d.kind == quoted) {
			line, name := d.line, d.id()
			if d.accept('=') {
				d.id()
				break
			}
			for d.accept(':') { // a port
				d.id()
			}
			d.at(line, func() { found[d.node(name)] = true })
		}
	}
	if s.members != nil {
		maps.Copy(s.members, found)
	}
	return found
}

type attributes struct{ label, name, weight string }

func (d *dot) readAttributes() (a attributes) {
	for d.kind == '[' && d.err == nil {
		d.block('[', ']', func() {
			if d.accept(',') || d.accept(';') {
				return
			}
			key, value := d.id(), "true"
			if d.accept('=') {
				value = d.id()
			}
			if d.isWeight(key) {
				a.weight = value
			}
			switch key {
			case "label":
				a.label = value
			case "name":
				a.name = value
			case "dir":
				d.arrowed = d.arrowed || value != map[way]string{oneWay: "forward", twoWay: "none"}[d.way]
			}
		})
	}
	return a
}
