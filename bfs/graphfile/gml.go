package graphfile

import (
	"cmp"
	"strings"

	"example.com/hoptable/internal/records"
)

func (r *reader) isGML() bool {
	return r.begins(`#`+restOfLine+`|[a-z]+\s+(?:"[^"]*"|[\d.]+\s)`, `graph\s*\[\s*(?:[\]#]|[a-z]\w*[\s\["])`)
}

// A gml reads keys and values, where a value is a word, a string or a list of more.
type gml struct{ *lexer }

func (r *reader) readGML() {
	g, graphs := gml{r.newLexer("[]", false)}, 0
	for g.kind != end {
		g.readPair(func(key string) {
			if key != "graph" {
				g.skip()
			} else if graphs++; graphs > 1 {
				g.failSecond("graph")
			} else {
				g.readList(g.readItem)
			}
		})
	}
	if graphs == 0 {
		r.refusef(`GML has a list "graph [ … ]", and this file has none`)
	}
	r.noteUndeclared()
}

// readPair calls read with a key, to read its value.
func (g gml) readPair(read func(key string)) {
	if key := g.text; g.accept(word) {
		read(strings.ToLower(key))
	} else {
		g.expected("a key")
	}
}

func (g gml) readList(read func(key string)) { g.block('[', ']', func() { g.readPair(read) }) }

// scalar returns a value, or nothing if it is a list.
func (g gml) scalar() string {
	if g.kind == '[' {
		g.readList(func(string) { g.skip() })
		return ""
	}
	return unescapeEntities(g.value("a value"))
}

func (g gml) skip() { g.scalar() }

func (g gml) readItem(key string) {
	line := g.line
	switch key {
	case "directed":
		switch value := g.scalar(); value {
		case "0", "1":
			g.at(line, func() { g.declare(wayOf(value == "1")) })
		default:
			g.failAt(line, "directed is 0 or 1, not %s", records.Quote(value))
		}
	case "node":
		v := g.readValues("id", "label", "name")
		g.at(line, func() {
			if v[0] == "" {
				g.failf("the node has no id")
			}
			g.describe(g.node(v[0]), cmp.Or(v[1], v[2]))
		})
	case "edge":
		weights := []string{"weight", "value"}
		if g.opts.Weight != "" {
			weights = []string{strings.ToLower(g.opts.Weight), ""}
		}
		v := g.readValues("source", "target", weights[0], weights[1])
		g.at(line, func() {
			if v[0] == "" || v[1] == "" {
				g.failf("the edge lacks a source or a target")
			}
			g.link(g.node(v[0]), g.node(v[1]), unsaid, g.cost(cmp.Or(v[2], v[3])))
		})
	default:
		g.skip()
	}
}

// readValues reads a list, and returns the values of up to four of its keys.
func (g gml) readValues(keys ...string) (values [4]string) {
	g.readList(func(key string) {
		value := g.scalar()
		for i := range keys {
			if keys[i] == key {
				values[i] = value
			}
		}
	})
	return values
}
