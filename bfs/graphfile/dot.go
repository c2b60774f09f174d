package graphfile

import (
	"cmp"
	"slices"
	"strings"
)

func (r *reader) isDOT() bool {
	const comment = `(?:#|//)` + restOfLine + `|/\*(?s:.*?)\*/`
	return r.begins(comment, `(?:strict\s+)?(?:di)?graph(?:\s*"[^"]*"|\s+[^\s{]+)?\s*\{\s*(?:[^'\s}]|\}\s*$)`)
}

const maxChain = 100_000

// A dot reads Graphviz's language.
type dot struct {
	*lexer
	usual  way
	strict bool
	// In a strict graph, or with the same key, a later statement changes an edge
	// and does not add another. Such edges wait here for the end of the file.
	held   []dotEdge
	heldAt map[dotKey]int
}

type dotKey struct {
	from, to node
	key      string
}

type dotEdge struct {
	from, to   node
	line       int
	attributes attributes
}

// A scope is a graph, a subgraph, or the nodes that are one end of an edge.
type scope struct {
	parent    *scope
	nodes     []node            // except in the graph, which is no end of an edge
	defaults  attributes        // of edges, as far as this scope sets them itself
	subgraphs map[string]*scope // those with a name, which may be opened again
}

func (r *reader) readDOT() {
	d := dot{lexer: r.newLexer("{}[]=;,:+<"), heldAt: map[dotKey]int{}}
	d.strict = d.keyword("strict")
	line := d.line
	d.usual = wayOf(d.keyword("digraph"))
	if d.usual == twoWay && !d.keyword("graph") {
		d.expected("graph or digraph")
	}
	d.at(line, func() { d.declare(d.usual) })
	if d.kind != '{' {
		d.id()
	}
	d.readBody(&scope{subgraphs: map[string]*scope{}})
	d.accept(';')
	if d.kind != end {
		d.failf("more follows the graph: keep one in a file")
	}
	for _, e := range d.held {
		d.line.Number = e.line
		d.linkEdge(e)
	}
}

func (d *dot) keyword(name string) bool {
	return d.kind == word && strings.EqualFold(d.text, name) && d.accept(word)
}

func (d *dot) id() string {
	id := d.value("a name")
	for d.accept('+') {
		id += d.value("a string")
		if len(id) > maxToken {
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
			s.defaults = d.readAttributes().withDefaults(s.defaults)
		default:
			d.readStatement(s)
		}
	})
}

// readStatement reads a node, a subgraph, a chain of edges between those, or NAME=VALUE.
func (d *dot) readStatement(s *scope) {
	line := d.line
	chain := []*scope{d.readEnd(s)}
	for d.kind == arrow {
		if (d.text == "->") != (d.usual == oneWay) {
			d.confirmed = true
			d.failf("a graph's edges are --, and a digraph's are ->")
		}
		d.advance()
		chain = append(chain, d.readEnd(s))
		if len(chain) > maxChain {
			d.failf("a chain of edges is longer than the limit of %d", maxChain)
		}
	}
	own := d.readAttributes()
	d.at(line, func() {
		for i, targets := range chain[1:] {
			d.reserve(bytesPerEdge * int64(len(chain[i].nodes)) * int64(len(targets.nodes)))
			for _, from := range chain[i].nodes {
				for k := 0; k < len(targets.nodes) && d.err == nil; k++ {
					d.addEdge(s, from, targets.nodes[k], own)
				}
			}
		}
		// A node takes its latest label. igraph writes a name for a node that it has numbered.
		for _, x := range chain[0].nodes {
			if label := own["label"]; len(chain) == 1 && (label != "" && label != `\N` || own["name"] != "" && x >= 0) {
				delete(d.labels, x)
				d.describe(x, cmp.Or(label, own["name"]))
			}
		}
	})
}

func (d *dot) addEdge(s *scope, from, to node, own attributes) {
	const bytesPerHeldEdge = 400
	key := dotKey{from: from, to: to}
	if d.usual == twoWay {
		key.from, key.to = min(from, to), max(from, to)
	}
	if !d.strict {
		key.key = own["key"]
	}
	if at, ok := d.heldAt[key]; ok {
		d.held[at].attributes = own.withDefaults(d.held[at].attributes)
		return
	}
	e := dotEdge{from, to, d.line.Number, own}
	for ; s != nil; s = s.parent {
		e.attributes = e.attributes.withDefaults(s.defaults)
	}
	if !d.strict && key.key == "" {
		d.linkEdge(e)
		return
	}
	if len(d.held) == cap(d.held) {
		d.reserve(bytesPerHeldEdge * int64(len(d.held)))
	}
	d.heldAt[key] = len(d.held)
	d.held = append(d.held, e)
}

// dotWays are the values of dir, in the words of the other formats.
var dotWays = map[string]string{"forward": "directed", "back": "directed", "both": "mutual", "none": "undirected"}

func (d *dot) linkEdge(e dotEdge) {
	dir := e.attributes["dir"]
	if dir == "back" {
		e.from, e.to = e.to, e.from
	}
	if dir != "" {
		dir = cmp.Or(dotWays[dir], "dir="+dir)
	}
	d.link(e.from, e.to, d.edgeWay(dir, d.usual), d.edgeCost(e.attributes))
}

// readEnd reads a subgraph, or nodes with commas between them.
func (d *dot) readEnd(s *scope) *scope {
	found := &scope{parent: s}
	if d.keyword("subgraph") || d.kind == '{' {
		found.subgraphs = map[string]*scope{}
		if d.kind != '{' {
			name := d.id()
			found = cmp.Or(s.subgraphs[name], found)
			s.subgraphs[name] = found
		}
		d.readBody(found)
		// Words go as the file first named them, which decides the tail of an edge in a strict graph.
		slices.SortFunc(found.nodes, func(a, b node) int { return cmp.Compare(b, a) })
		found.nodes = slices.Compact(found.nodes)
		return found
	}
	for more := true; more && d.err == nil; more = d.accept(',') && (d.kind == word || d.kind == quoted) {
		line, name := d.line, d.id()
		if d.accept('=') {
			d.id()
			break
		}
		for d.accept(':') { // a port
			d.id()
		}
		d.at(line, func() {
			for x, in := d.node(name), found; in.parent != nil; in = in.parent {
				in.nodes = append(in.nodes, x)
			}
		})
	}
	return found
}

func (d *dot) readAttributes() attributes {
	a := attributes{}
	for d.kind == '[' && d.err == nil {
		d.block('[', ']', func() {
			if d.accept(',') || d.accept(';') {
				return
			}
			key := d.id()
			a[key] = "true"
			if d.accept('=') {
				a[key] = d.id()
			}
		})
	}
	return a
}
