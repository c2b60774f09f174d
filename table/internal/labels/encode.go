package labels

import (
	"encoding/binary"
	"slices"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/wire"
)

// Neighbours have nearly the same label, so a page gives each as edits to an
// earlier one, its model. An edit is a byte: one of these kinds, above a count
// of 1 to maxRun.
const (
	editFarther = iota // keep hubs of the model, farther by the label's step
	editNearer         // keep them, nearer by the step
	editSame           // keep them as they are
	editShift          // keep them, changed by a number of their own
	editDrop           // pass over hubs of the model
	editInsert         // add hubs from the page's list
	editSelf           // add the node itself, at distance 0
	editEnd

	runBits = 5
	maxRun  = 1 << runBits
)

// An encoder makes pages. It is not safe for concurrent use.
type encoder[D distance] struct {
	*builder[D]
	edits   []byte
	numbers []number
	list    []uint32 // the hubs that are inserted
	plain   []byte
}

// A number is what a label needs besides its edits.
type number struct {
	value int64
	kind  int64 // the hub of an insert, or else one of these:
}

const (
	numberBack = -1 - iota
	numberStep
	numberShift
)

// encode returns a page, valid until the next call.
func (e *encoder[D]) encode(s side, page int) []byte {
	first, end := e.nodes(page)
	labels := e.labels[s]
	e.edits, e.numbers, e.list = e.edits[:0], e.numbers[:0], e.list[:0]
	var earlier []int // the nodes so far that have labels, in a partial table
	for v := first; v < end; v++ {
		var model []entry[D]
		back := 0
		switch {
		case labels[v] == nil:
			continue
		case e.partial:
			back = v - mostAlike(labels, v, earlier)
			earlier = append(earlier, v)
		default:
			back = v - e.neighbour(v, first)
		}
		if back > 0 {
			model = labels[v-back]
		}
		e.numbers = append(e.numbers, number{int64(back), numberBack})
		e.edit(uint32(v), labels[v], model)
	}

	slices.Sort(e.list)
	e.list = slices.Compact(e.list)
	b, previous := wire.AppendNumber(e.plain[:0], len(e.list)), uint32(0)
	for _, hub := range e.list {
		b, previous = wire.AppendNumber(b, int(hub-previous)), hub
	}
	b = append(wire.AppendNumber(b, len(e.edits)), e.edits...)
	if e.partial {
		e.edits = e.appendWays(e.edits[:0], s, first, end)
		b = append(wire.AppendNumber(b, len(e.edits)), e.edits...)
	}
	e.plain = e.appendNumbers(b)
	return e.plain
}

func (e *encoder[D]) appendWays(b []byte, s side, first, end int) []byte {
	ways := e.ways[s]
	for v := first; v < end; v++ {
		if e.labels[s][v] != nil {
			b = append(b, 0)
			continue
		}
		b = wire.AppendNumber(b, 1+len(ways.From(int32(v))))
		previous := v
		for id := ways.First[v]; id < ways.First[v+1]; id++ {
			b = wire.AppendStep(b, previous, int(ways.Heads[id]))
			b = e.appendChange(b, int64(ways.Weights[id]))
			previous = int(ways.Heads[id])
		}
	}
	return b
}

func (e *encoder[D]) appendNumbers(b []byte) []byte {
	last, at := make([]int64, len(e.list)), 0 // each hub's last distance, and the label's last insert
	for _, n := range e.numbers {
		switch {
		case n.kind == numberBack:
			b, at = binary.AppendUvarint(b, uint64(n.value)), 0
		case n.kind == numberStep && e.outline.AlongBits == 0:
			b = binary.AppendUvarint(b, uint64(n.value))
		case n.kind < 0:
			b = e.appendChange(b, n.value)
		default:
			gap, _ := slices.BinarySearch(e.list[at:], uint32(n.kind))
			at += gap
			b = e.appendChange(wire.AppendNumber(b, gap), n.value-last[at])
			last[at] = n.value
		}
	}
	return b
}

// appendChange appends a difference of distances. Each of two measures is a number
// of its own, since the bits between them are nearly always empty.
func (h *header) appendChange(b []byte, change int64) []byte {
	bits := h.outline.AlongBits
	if bits == 0 {
		return binary.AppendVarint(b, change)
	}
	low := change << (64 - bits) >> (64 - bits)
	return binary.AppendVarint(binary.AppendVarint(b, (change-low)>>bits), low)
}

// neighbour returns the nearest one that comes earlier in the page, or else the
// node before, or for the first v itself.
func (e *encoder[D]) neighbour(v, first int) int {
	best, least := max(v-1, first), graph.TooFar
	for _, g := range e.graphs {
		for id := g.First[v]; id < g.First[v+1]; id++ {
			w := int(g.Heads[id])
			if first <= w && w < v && g.Weight(id) <= least {
				best, least = w, g.Weight(id)
			}
		}
	}
	return best
}

// mostAlike returns the one of the last few nodes whose label needs the fewest
// numbers to become that of v, or v itself if there is none.
func mostAlike[D distance](labels [][]entry[D], v int, earlier []int) int {
	const modelTries = 16
	best, most := v, -1
	for _, w := range earlier[max(0, len(earlier)-modelTries):] {
		saved, model, lastChange := 0, labels[w], D(0)
		for _, x := range labels[v] {
			for len(model) > 0 && model[0].hub < x.hub {
				model = model[1:]
			}
			if len(model) == 0 || model[0].hub != x.hub {
				continue
			}
			saved++
			if x.distance-model[0].distance == lastChange {
				saved += 3
			}
			lastChange = x.distance - model[0].distance
		}
		if saved >= most {
			best, most = w, saved
		}
	}
	return best
}

func (e *encoder[D]) edit(self uint32, label, model []entry[D]) {
	step := commonStep(label, model)
	e.numbers = append(e.numbers, number{step, numberStep})
	lastShift := int64(0)
	for _, x := range label {
		for ; len(model) > 0 && model[0].hub < x.hub; model = model[1:] {
			e.add(editDrop, true)
		}
		kept := len(model) > 0 && model[0].hub == x.hub
		switch {
		case kept:
			change := int64(x.distance) - int64(model[0].distance)
			kind := slices.Index([]int64{editFarther: step, editNearer: -step, editSame: 0}, change)
			if kind >= 0 {
				e.add(byte(kind), true)
			} else if e.add(editShift, change == lastShift) {
				e.numbers, lastShift = append(e.numbers, number{change, numberShift}), change
			}
			model = model[1:]
		case x.hub == self:
			e.add(editSelf, false)
		default:
			e.add(editInsert, true)
			e.numbers, e.list = append(e.numbers, number{int64(x.distance), int64(x.hub)}), append(e.list, x.hub)
		}
	}
	e.add(editEnd, false)
}

// add lengthens the last edit if it may and can, and reports whether it began a new one.
func (e *encoder[D]) add(kind byte, mayLengthen bool) bool {
	last := len(e.edits) - 1
	if mayLengthen && last >= 0 && e.edits[last]>>runBits == kind && e.edits[last]%maxRun < maxRun-1 {
		e.edits[last]++
		return false
	}
	e.edits = append(e.edits, kind<<runBits)
	return true
}

// commonStep returns the largest change in the distance to a hub. Between
// neighbours that is the cost of their edge, and most hubs change by it.
func commonStep[D distance](label, model []entry[D]) (step int64) {
	for _, x := range label {
		for len(model) > 0 && model[0].hub < x.hub {
			model = model[1:]
		}
		if len(model) > 0 && model[0].hub == x.hub {
			change := int64(x.distance) - int64(model[0].distance)
			step = max(step, change, -change)
		}
	}
	return step
}
