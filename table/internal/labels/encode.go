package labels

import (
	"encoding/binary"
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/table/internal/container"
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
type encoder struct {
	graph *bfs.Space

	edits   []byte
	numbers []number
	hubs    []uint32 // that are inserted
	plain   []byte
}

// A number is what an edit needs besides its byte.
type number struct {
	value int64 // zigzag coded already, unless it is the distance of an insert
	hub   int64 // of an insert, or else a mark
}

// Marks of a number that is no insert.
const (
	plainNumber = -1
	firstNumber = -2 // of a label
)

func newEncoder(graph *bfs.Space) *encoder { return &encoder{graph: graph} }

// encode returns the page of the nodes first..end-1, valid until the next call.
func (e *encoder) encode(labels [][]entry, first, end int) []byte {
	e.edits, e.numbers, e.hubs = e.edits[:0], e.numbers[:0], e.hubs[:0]
	for v := first; v < end; v++ {
		var model []entry
		back := v - e.model(v, first)
		if back > 0 {
			model = labels[v-back]
		}
		e.numbers = append(e.numbers, number{int64(back), firstNumber})
		e.edit(uint32(v), labels[v], model)
	}

	slices.Sort(e.hubs)
	e.hubs = slices.Compact(e.hubs)
	b, previous := container.AppendNumber(e.plain[:0], len(e.hubs)), uint32(0)
	for _, hub := range e.hubs {
		b, previous = container.AppendNumber(b, int(hub-previous)), hub
	}
	b = append(container.AppendNumber(b, len(e.edits)), e.edits...)
	last, at := make([]int64, len(e.hubs)), 0 // each hub's last distance, and the label's last insert
	for _, n := range e.numbers {
		if n.hub == firstNumber {
			at = 0
		}
		if n.hub < 0 {
			b = binary.AppendUvarint(b, uint64(n.value))
			continue
		}
		gap, _ := slices.BinarySearch(e.hubs[at:], uint32(n.hub))
		at += gap
		b, last[at] = binary.AppendVarint(container.AppendNumber(b, gap), n.value-last[at]), n.value
	}
	e.plain = b
	return b
}

// model returns the nearest neighbour that comes earlier in the page, or else the
// node before, or for the first v itself.
func (e *encoder) model(v, first int) int {
	best, least := max(v-1, first), bfs.Distance(far-1)
	for _, arcs := range []*bfs.Adjacency{e.graph.Adjacency(), e.graph.Reverse()} {
		for k, arc := range arcs.From(int32(v)) {
			if w, cost := int(arc.To()), arcs.Cost(int32(v), k); first <= w && w < v && cost <= least {
				best, least = w, cost
			}
		}
	}
	return best
}

func (e *encoder) edit(self uint32, label, model []entry) {
	step := commonStep(label, model)
	e.numbers = append(e.numbers, number{step, plainNumber})
	lastShift := int64(0)
	for _, x := range label {
		for ; len(model) > 0 && model[0].hub < x.hub; model = model[1:] {
			e.add(editDrop, true)
		}
		kept := len(model) > 0 && model[0].hub == x.hub
		switch {
		case kept:
			change := int64(x.distance) - int64(model[0].distance)
			if kind := slices.Index([]int64{editFarther: step, editNearer: -step, editSame: 0}, change); kind >= 0 {
				e.add(byte(kind), true)
			} else if e.add(editShift, change == lastShift) {
				e.numbers, lastShift = append(e.numbers, number{change<<1 ^ change>>63, plainNumber}), change
			}
			model = model[1:]
		case x.hub == self:
			e.add(editSelf, false)
		default:
			e.add(editInsert, true)
			e.numbers, e.hubs = append(e.numbers, number{int64(x.distance), int64(x.hub)}), append(e.hubs, x.hub)
		}
	}
	e.add(editEnd, false)
}

// add lengthens the last edit if it may and can, and reports whether it began a new one.
func (e *encoder) add(kind byte, mayLengthen bool) bool {
	if last := len(e.edits) - 1; mayLengthen && last >= 0 && e.edits[last]>>runBits == kind && e.edits[last]%maxRun < maxRun-1 {
		e.edits[last]++
		return false
	}
	e.edits = append(e.edits, kind<<runBits)
	return true
}

// commonStep returns the largest change in the distance to a hub. Between
// neighbours that is the cost of their edge, and most hubs change by it.
func commonStep(label, model []entry) (step int64) {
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
