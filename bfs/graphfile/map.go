package graphfile

import (
	"math"
	"strings"

	"example.com/hoptable/bfs"
)

func (r *reader) isMap() bool { return r.begins("", `type[ \t]+\S+\s+(?:height|width)[ \t]+\d`) }

// readMap reads a MovingAI grid: "type octile", "height H", "width W", "map", and the rows.
func (r *reader) readMap() {
	size := map[string]int64{}
	for r.next() && !strings.EqualFold(strings.TrimSpace(r.line.Text), "map") {
		switch words := r.words(); strings.ToLower(field(words, 0)) {
		case "type":
			if !strings.EqualFold(field(words, 1), "octile") {
				r.failf("only a map of type octile is a grid of squares: save any other as an edge list")
			}
		case "height", "width":
			size[strings.ToLower(words[0])] = r.count(field(words, 1), "cells")
		default:
			r.failf(`expected "type octile", "height H", "width W" or "map"`)
		}
	}
	header, width, height := r.line, size["width"], size["height"]
	if width == 0 || height == 0 || width > bfs.MaxStates/height {
		r.failf("a map has a height and a width, and at most %d cells", bfs.MaxStates)
	}
	r.halved, r.why = true, "as maps are"

	var open []bool
	var above []node // of the last row, with -1 for a blocked cell
	water := false
	for r.nextLine() {
		text := strings.TrimSpace(r.line.Text)
		if text == "" {
			continue
		}
		if int64(len(text)) != width || int64(len(open)) == width*height {
			r.failf("the map has %d rows of %d cells, and this line is not one of them", height, width)
			return
		}
		row := make([]node, width)
		for x, cell := range []byte(text) {
			row[x] = -1
			switch cell {
			case '.', 'G', 'S', 'E':
				row[x] = r.nodes.number(int64(r.nodes.len))
			case '@', 'O', 'T', 'W':
				water = water || cell == 'W'
			default:
				r.failf("%q is not a kind of cell: . G S and E are open, and @ O T and W are blocked", cell)
			}
			open = append(open, row[x] >= 0)
		}
		r.linkCells(above, row)
		above = row
	}
	r.checkCount(header, height, int64(len(open))/max(width, 1), "rows")
	if r.nodes.len == 0 {
		r.refusef("the map has no open cell")
	}
	if water {
		r.notef("water, W, is blocked")
	}
	if r.err == nil {
		r.cells = new(bfs.Cells(int(width), int(height), open))
	}
}

// linkCells joins the cells of a row to one another, and to those above it.
func (r *reader) linkCells(above, row []node) {
	for x, cell := range row {
		left := cell >= 0 && x > 0 && row[x-1] >= 0
		up := cell >= 0 && above != nil && above[x] >= 0
		if left {
			r.link(row[x-1], cell, twoWay, hop)
		}
		if up {
			r.link(above[x], cell, twoWay, hop)
		}
		// No corner is cut, so the diagonals of a square need all four of its cells.
		if r.opts.Diagonal && left && up && above[x-1] >= 0 {
			r.link(above[x-1], cell, twoWay, cost{weight: math.Sqrt2})
			r.link(above[x], row[x-1], twoWay, cost{weight: math.Sqrt2})
		}
	}
}
