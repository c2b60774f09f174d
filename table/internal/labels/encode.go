package labels

import (
	"encoding/binary"
	"slices"

	"example.com/hoptable/internal/wire"
	"example.com/hoptable/table/internal/labels/hierarchy"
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
	*volume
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

// A pageContent is what a page is made from. Its nodes are first, first+1 and so on.
type pageContent[D distance] struct {
	first  int
	labels [][]entry[D]      // nil for a node that has arcs instead
	arcs   [][]hierarchy.Arc // nil if every node has a label
	models []int             // for each label, the index of its model, or its own for none
}

// encode returns a page, valid until the next call.
func (e *encoder[D]) encode(p *pageContent[D]) []byte {
	e.edits, e.numbers, e.list = e.edits[:0], e.numbers[:0], e.list[:0]
	for i, label := range p.labels {
		if label == nil {
			continue
		}
		var model []entry[D]
		if p.models[i] != i {
			model = p.labels[p.models[i]]
		}
		e.numbers = append(e.numbers, number{int64(i - p.models[i]), numberBack})
		e.edit(uint32(p.first+i), label, model)
	}

	slices.Sort(e.list)
	e.list = slices.Compact(e.list)
	b, previous := wire.AppendNumber(e.plain[:0], len(e.list)), uint32(0)
	for _, hub := range e.list {
		b, previous = wire.AppendNumber(b, int(hub-previous)), hub
	}
	b = append(wire.AppendNumber(b, len(e.edits)), e.edits...)
	if e.partial {
		e.edits = e.appendArcs(e.edits[:0], p)
		b = append(wire.AppendNumber(b, len(e.edits)), e.edits...)
	}
	e.plain = e.appendNumbers(b)
	return e.plain
}

func (e *encoder[D]) appendArcs(b []byte, p *pageContent[D]) []byte {
	for i, label := range p.labels {
		if label != nil {
			b = append(b, 0)
			continue
		}
		b = wire.AppendNumber(b, 1+len(p.arcs[i]))
		previous := hierarchy.Arc{Head: int32(p.first + i)}
		for _, arc := range p.arcs[i] {
			b = wire.AppendStep(b, int(previous.Head), int(arc.Head))
			b = appendChange(b, int64(arc.Weight-previous.Weight), e.alongBits)
			previous = arc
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
		case n.kind == numberStep && e.alongBits == 0:
			b = binary.AppendUvarint(b, uint64(n.value))
		case n.kind < 0:
			b = appendChange(b, n.value, e.alongBits)
		default:
			gap, _ := slices.BinarySearch(e.list[at:], uint32(n.kind))
			at += gap
			b = appendChange(wire.AppendNumber(b, gap), n.value-last[at], e.alongBits)
			last[at] = n.value
		}
	}
	return b
}

// appendChange appends a difference of distances. Each of two measures is a number
// of its own, since the bits between them are nearly always empty.
func appendChange(b []byte, change int64, bits int) []byte {
	if bits == 0 {
		return binary.AppendVarint(b, change)
	}
	low := change << (64 - bits) >> (64 - bits)
	return binary.AppendVarint(binary.AppendVarint(b, (change-low)>>bits), low)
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
			e.numbers = append(e.numbers, number{int64(x.distance), int64(x.hub)})
			e.list = append(e.list, x.hub)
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
