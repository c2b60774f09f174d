package graphfile

import (
	"strings"

	"example.com/hoptable/internal/records"
)

func (r *reader) isPajek() bool { return r.begins(`[%#]`+restOfLine, `\*(?:vertices|network)\b`) }

// readPajek reads "*Vertices N", perhaps their labels, and then sections of edges.
func (r *reader) readPajek() {
	var read func(words []string)
	var firstSide int64 // how many nodes a two-mode network has on its first side
	var finish func()
	for more := r.next(); ; more = r.next() {
		words := strings.Fields(r.line.Text)
		section := strings.ToLower(field(words, 0))
		if more && !strings.HasPrefix(section, "*") {
			if read == nil {
				r.failf(`expected "*Vertices NODES"`)
				return
			}
			read(words)
			continue
		}
		if finish != nil {
			finish()
		}
		if finish = nil; !more {
			return
		}
		w := wayOf(strings.HasPrefix(section, "*arcs"))
		switch section {
		case "*network", "*vertices":
			if r.nodes.len > 0 {
				r.failSecond("network")
			} else if section == "*vertices" {
				r.addNumbers(1, r.count(field(words, 1), "nodes"))
				if read = r.readVertex; records.IsDigits(field(words, 2)) {
					firstSide = min(r.count(words[2], "nodes"), int64(r.nodes.len))
				}
			}
		case "*arcs", "*edges":
			read = func(words []string) { r.readPajekEdge(words, w) }
		case "*arcslist", "*edgeslist":
			read = func(words []string) {
				for _, to := range words[min(1, len(words)):] {
					r.link(r.numbered(words[0]), r.numbered(strings.TrimPrefix(to, "-")), w, r.cost(""))
				}
			}
		case "*matrix":
			read, finish = r.pajekMatrix(firstSide)
		case "*partition", "*vector", "*permutation", "*cluster", "*hierarchy":
			r.notef("dropped all from line %d, %s, which is about the nodes", r.line.Number, records.Quote(r.line.Text))
			for r.next() {
				if strings.EqualFold(field(r.words(), 0), "*network") {
					r.failSecond("network")
				}
			}
		default:
			r.failf("unknown section: expected *Vertices, *Arcs, *Edges, *Arcslist, *Edgeslist or *Matrix")
		}
	}
}

// readVertex reads a node's number and label. How to draw it may follow.
func (r *reader) readVertex(words []string) {
	label := field(words, 1)
	if strings.HasPrefix(label, `"`) {
		match := pajekLabel().FindStringSubmatch(r.line.Text)
		if match == nil {
			r.failf("%v", records.ErrOpenQuote)
		}
		label = unescapeEntities(strings.NewReplacer(`\"`, `"`, `\\`, `\`).Replace(field(match, 1)))
	}
	if x := r.numbered(field(words, 0)); r.err == nil {
		r.describe(x, label)
	}
}

var pajekLabel = records.Pattern(`"((?:\\.|[^"])*)"`)

func (r *reader) readPajekEdge(words []string, w way) {
	weight := field(words, 2)
	if !r.weighted && !isQuantity(weight) {
		weight = "" // it is how to draw the edge
	}
	r.link(r.numbered(field(words, 0)), r.numbered(field(words, 1)), w, r.cost(weight))
}

// pajekMatrix returns the functions that read a matrix's lines, which may break
// anywhere, and check its end. In a two-mode network, its rows are the first
// side and its columns the second.
func (r *reader) pajekMatrix(firstSide int64) (read func([]string), finish func()) {
	start, n := r.line, int64(r.nodes.len)
	rows, columns, w := n, n, oneWay
	if firstSide > 0 {
		rows, columns, w = firstSide, n-firstSide, twoWay
	}
	var at int64
	read = func(cells []string) {
		for _, cell := range cells {
			if !isCell(cell) {
				r.failf("the cell %s is not a number", records.Quote(cell))
			} else if at < rows*columns && !isNoEdge(cell) {
				r.link(node(1+at/columns), node(1+firstSide+at%columns), w, r.cost(cell))
			}
			at++
		}
	}
	return read, func() { r.checkCount(start, rows*columns, at, "cells") }
}
