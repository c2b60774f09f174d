package graphfile

import (
	"cmp"
	"maps"
	"strings"
)

func (r *reader) isDOT() bool {
	return r.begins(`(?:#|//)`+restOfLine+`|/\*(?s:.*?)\*/`, `(?:strict\s+)?(?:di)?graph(?:\s*"[^"]*"|\s+[^\s{]+)?\s*\{\s*(?:[^'\s}]|\}\s*$)`)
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

// members are the nodes that an end of an edge stands for.
type members map[node]bool

// A scope is a graph or a subgraph.
type scope struct {
	parent    *scope
	members   members
	defaults  attributes        // of edges, as far as this scope sets them itself
	subgraphs map[string]*scope // those with a name, which may be opened again
}

func newScope(parent *scope) *scope {
	return &scope{parent, members{}, attributes{}, map[string]*scope{}}
}

// inherited returns the attributes that a new edge begins with.
func (s *scope) inherited() attributes {
	if s == nil {
		return attributes{}
	}
	a := s.parent.inherited()
	maps.Copy(a, s.defaults)
	return a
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
	d.readBody(newScope(nil))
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
			maps.Copy(s.defaults, d.readAttributes())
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
		if (d.text == "->") != (d.usual == oneWay) {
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
			d.reserve(bytesPerEdge * int64(len(chain[i])) * int64(len(targets)))
			for from := range chain[i] {
				for to := range targets {
					if d.err != nil {
						return
					}
					d.addEdge(s, from, to, own)
				}
			}
		}
		// A node takes its latest label. igraph writes a name for a node that it has numbered.
		for x := range chain[0] {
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
		maps.Copy(d.held[at].attributes, own)
		return
	}
	e := dotEdge{from, to, d.line.Number, s.inherited()}
	maps.Copy(e.attributes, own)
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
func (d *dot) readEnd(s *scope) members {
	found := members{}
	if d.keyword("subgraph") || d.kind == '{' {
		sub := newScope(s)
		if d.kind != '{' {
			name := d.id()
			sub = cmp.Or(s.subgraphs[name], sub)
			s.subgraphs[name] = sub
		}
		d.readBody(sub)
		found = sub.members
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
	if s.parent != nil { // the graph itself is no end of an edge
		maps.Copy(s.members, found)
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
