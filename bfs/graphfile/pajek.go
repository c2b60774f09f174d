package graphfile

import (
	"slices"
	"strings"

	"example.com/hoptable/internal/records"
)

// pajekLists are the sections of a project that are about the nodes, and not a network.
const pajekLists = `partition|vector|permutation|cluster|hierarchy`

func (r *reader) isPajek() bool {
	return r.begins(`[%#]`+restOfLine, `\*(?:vertices|network|`+pajekLists+`)\b`)
}

// readPajek reads "*Vertices N", perhaps their labels, and then sections of edges.
func (r *reader) readPajek() {
	var firstSide int64 // how many nodes a two-mode network has on its first side
	read := func([]string) { r.failf(`expected "*Vertices NODES"`) }
	finish, previous := func() {}, ""
	for r.next() {
		words := strings.Fields(r.line.Text)
		section, isSection := strings.CutPrefix(strings.ToLower(field(words, 0)), "*")
		if !isSection {
			read(words)
			continue
		}
		finish()
		finish = func() {}
		w := wayOf(strings.HasPrefix(section, "arcs"))
		switch {
		case isPajekList(section), section == "vertices" && isPajekList(previous):
			read = func([]string) {}
		case (section == "network" || section == "vertices") && r.nodes.len > 0:
			r.failSecond("network")
		case section == "network":
		case section == "vertices":
			r.addNumbers(1, r.count(field(words, 1), "nodes"))
			read = r.readVertex
			if records.IsDigits(field(words, 2)) {
				firstSide = min(r.count(words[2], "nodes"), int64(r.nodes.len))
			}
		case section == "arcs", section == "edges":
			read, finish = r.pajekEdges(field(words, 1), w)
		case section == "arcslist", section == "edgeslist":
			read = func(words []string) {
				for _, to := range words[min(1, len(words)):] {
					r.link(r.numbered(words[0]), r.numbered(strings.TrimPrefix(to, "-")), w, r.cost(""))
				}
			}
		case section == "matrix":
			read, finish = r.pajekMatrix(firstSide)
		default:
			r.failf("unknown section: expected *Vertices, *Arcs, *Edges, *Arcslist, *Edgeslist or *Matrix")
		}
		previous = section
	}
	finish()
}

func isPajekList(section string) bool {
	return slices.Contains(strings.Split(pajekLists, "|"), section)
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
	r.checkLasting()
	r.describe(r.numbered(field(words, 0)), label)
}

var (
	pajekLabel = records.Pattern(`"((?:\\.|[^"])*)"`)
	// pajekEnding matches times such as [1-4] or [2,7-*], but not [7-*].
	pajekEnding = records.Pattern(`\s\[[\d,* -]*(?:\d\s*,[\d,* -]*|\d)\]\s*$`)
)

func (r *reader) checkLasting() {
	if strings.Contains(r.line.Text, "]") && pajekEnding().MatchString(r.line.Text) {
		r.refuseChanging()
	}
}

// pajekEdges returns the functions that read a section's edges, and check their
// count, which some programs write after its name.
func (r *reader) pajekEdges(count string, w way) (read func([]string), finish func()) {
	start, before := r.line, r.listed
	read = func(words []string) {
		weight := field(words, 2)
		if !r.weight.wanted && !records.IsQuantity(weight) {
			weight = "" // it is how to draw the edge
		}
		r.checkLasting()
		r.link(r.numbered(field(words, 0)), r.numbered(field(words, 1)), w, r.cost(weight))
	}
	return read, func() {
		if records.IsDigits(count) {
			r.checkCount(start, r.count(count, "edges"), r.listed-before, "edges")
		}
	}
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
