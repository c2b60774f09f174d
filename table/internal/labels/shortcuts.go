package labels

import (
	"context"
	"math"
	"slices"
	"unsafe"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/wire"
	"example.com/hoptable/table/internal/container"
	"example.com/hoptable/table/internal/labels/hierarchy"
)

// The section of shortcuts has what only paths need: the middle node of every shortcut, and
// the upward arcs of the nodes that have labels. Most of those arcs lead to a hub of the label,
// and leave out the weight that the label gives. A page has both sides of its nodes, since
// unpacking a shortcut reads both of its middle node.
const (
	shortcutSection = "shortcut"
	shortcutNodes   = 256 // in a page
)

func (h *header) shortcutPages() int { return container.CeilDiv(h.outline.Nodes, shortcutNodes) }

// A labelDistance is localLabels.distance.
type labelDistance func(s side, v, hub int32) (d graph.Weight, labelled bool)

func (b *build) writeShortcuts(ctx context.Context, inLabel labelDistance) error {
	if !b.shortcuts || b.outline.Free { // along edges that weigh nothing, a climb could go in a circle
		return nil
	}
	b.progress.begin(0.2)
	return b.writePages(ctx, b.shortcutPages(), func() func(int) []container.Frame {
		e, c := &shortcutEncoder{build: b, inLabel: inLabel}, container.NewCompressor()
		return func(page int) []container.Frame {
			return []container.Frame{{Section: shortcutSection, Data: c.Fast(e.encode(page))}}
		}
	})
}

// A shortcutEncoder is the scratch space of one job.
type shortcutEncoder struct {
	*build
	inLabel labelDistance
	arcs    []hierarchy.Arc
	plain   []byte
}

// encode returns a page, valid until the next call.
func (e *shortcutEncoder) encode(page int) []byte {
	b := e.plain[:0]
	for v := page * shortcutNodes; v < min((page+1)*shortcutNodes, e.outline.Nodes); v++ {
		for _, s := range e.sides {
			e.arcs = e.hierarchy.Arcs(e.arcs[:0], int32(v), s.direction())
			b = e.appendArcs(b, s, v)
		}
	}
	e.plain = b
	return b
}

func (e *shortcutEncoder) appendArcs(b []byte, s side, v int) []byte {
	_, labelled := e.inLabel(s, int32(v), int32(v))
	arcs, flag := e.arcs, 1
	if !labelled { // its page of labels has its arcs and their weights
		arcs, flag = slices.DeleteFunc(arcs, func(a hierarchy.Arc) bool { return a.Middle == hierarchy.NoMiddle }), 0
	}
	b = wire.AppendNumber(b, 2*len(arcs)+flag)
	head, middle := v, v
	for _, arc := range arcs {
		nextMiddle := int(arc.Middle)
		if arc.Middle == hierarchy.NoMiddle {
			nextMiddle = v
		}
		b = wire.AppendStep(b, head, int(arc.Head))
		b = wire.AppendStep(b, middle, nextMiddle)
		head, middle = int(arc.Head), nextMiddle
		if !labelled {
			continue
		}
		if d, _ := e.inLabel(s, int32(v), arc.Head); d == arc.Weight {
			b = append(b, 0)
		} else {
			b = appendChange(append(b, 1), int64(arc.Weight), e.alongBits)
		}
	}
	return b
}

// A shortcutPage is a decoded page. A weight that it leaves out is 0.
type shortcutPage struct {
	starts []int32 // of each node's arcs on each side, and the end of the last
	arcs   []hierarchy.Arc
}

func (t *Table) decodeShortcuts(number int, p *shortcutPage) (bytes int64, err error) {
	err = t.shortcutSection.Page(number, math.MaxInt32, func(plain []byte) error {
		c, nodes := wire.Unpack(plain), t.outline.Nodes
		p.starts = make([]int32, 1, shortcutNodes*len(t.sides)+1)
		p.arcs = make([]hierarchy.Arc, 0, len(plain)/3)
		for v := number * shortcutNodes; v < min((number+1)*shortcutNodes, nodes); v++ {
			for range t.sides {
				p.arcs = t.readArcs(p.arcs, c, v)
				p.starts = append(p.starts, int32(len(p.arcs)))
			}
		}
		if !c.Close() {
			return container.ErrMalformed
		}
		return nil
	})
	return 4*int64(cap(p.starts)) + int64(unsafe.Sizeof(hierarchy.Arc{}))*int64(cap(p.arcs)), err
}

// readArcs is the inverse of shortcutEncoder.appendArcs.
func (h *header) readArcs(arcs []hierarchy.Arc, c *wire.Numbers, v int) []hierarchy.Arc {
	count := c.UpTo(c.Left())
	head, middle := int64(v), int64(v)
	for range count / 2 {
		head += c.Signed()
		middle += c.Signed()
		arc := hierarchy.Arc{Head: int32(head), Middle: int32(middle)}
		if middle == int64(v) {
			arc.Middle = hierarchy.NoMiddle
		}
		if count%2 == 1 && c.UpTo(1) == 1 {
			arc.Weight = graph.Weight(readChange(c, h.alongBits))
		}
		c.Require(arc.Weight >= 0 && max(uint64(head), uint64(middle)) < uint64(h.outline.Nodes))
		arcs = append(arcs, arc)
	}
	return arcs
}

// storedArcs returns what the section has of a node.
func (t *Table) storedArcs(s side, v int32) ([]hierarchy.Arc, error) {
	held, err := t.shortcuts.Get(int(v / shortcutNodes))
	if err != nil {
		return nil, err
	}
	p, i := &held.Content, int(v%shortcutNodes)*len(t.sides)+int(s)
	return p.arcs[p.starts[i]:p.starts[i+1]], nil
}
