package labels

import (
	"example.com/hoptable/internal/simd"
	"example.com/hoptable/internal/wire"
)

// A pageReader is the inverse of an encoder.
type pageReader[D distance] struct {
	*volume
	all     simd.Label[D]
	at      int // the entries so far
	edits   []byte
	arcs    *wire.Numbers
	numbers *wire.Numbers
}

// readPage fills a page whose nodes begin with first. It reports false if the text is malformed.
func readPage[D distance](v *volume, p *page, first int, plain []byte) bool {
	var list [512]entry[D]
	c, hubs, hub := &wire.Cursor{Rest: plain}, list[:0], 0
	for range c.Count() {
		hub += c.UpTo(v.hubs - 1 - hub)
		hubs = append(hubs, entry[D]{hub: uint32(hub)})
		if v.partial && hub < v.nodes {
			p.regions.add(v.regionOf(uint32(hub)))
		}
	}
	r := pageReader[D]{volume: v, all: entries[D](p), edits: c.Bytes(c.Count())}
	var arcs []byte
	if v.partial {
		arcs = c.Bytes(c.Count())
	}
	r.arcs, r.numbers = wire.Unpack(arcs), wire.Unpack(c.Rest)
	ok := r.readNodes(p, first, hubs)
	arcsOK, numbersOK := r.arcs.Close(), r.numbers.Close()
	return ok && arcsOK && numbersOK && !c.Bad
}

// readNodes reads the arcs or the label of each node. Its labels insert hubs from a list.
func (r *pageReader[D]) readNodes(p *page, first int, list []entry[D]) bool {
	var lengths [1 << maxPageBits]int32 // of the labels
	for i := range len(p.starts) - 1 {
		start := r.at
		p.starts[i] = uint32(start)
		if r.partial && r.readArcs(first+i) {
			p.starts[i] |= hasArcs
			continue
		}
		model := i - r.numbers.UpTo(i)
		ok := r.readLabel(first+i, int(p.starts[model]&^hasArcs), int(lengths[model]), list)
		if !ok || r.at == start {
			return false
		}
		lengths[i] = int32(r.at - start)
		for ; !r.partial && r.at%simd.LabelAlign != 0; r.at++ {
			r.all.Hubs[r.at] = simd.NoHub
		}
	}
	p.starts[len(p.starts)-1] = uint32(r.at)
	return len(r.edits) == 0 && padded(r.at) == p.size
}

// readArcs reads the upward arcs of node v, and reports false if it has a label instead.
func (r *pageReader[D]) readArcs(v int) bool {
	count := r.arcs.UpTo(len(r.all.Hubs)-r.at+1) - 1
	head, previous := int64(v), D(0)
	for range count {
		head += r.arcs.Signed()
		weight := previous + D(readChange(r.arcs, r.alongBits))
		if r.hasTop {
			previous = weight
		}
		if weight >= far[D]() || head < 0 || head >= int64(r.nodes) {
			r.arcs.Require(false)
			break
		}
		r.all.Hubs[r.at], r.all.Distances[r.at] = uint32(head), weight
		r.at++
	}
	return count >= 0
}

// readLabel makes the label of node v from a model, whose entries start at next.
func (r *pageReader[D]) readLabel(v, next, length int, list []entry[D]) bool {
	c, edits, hubs, distances := r.numbers, r.edits, r.all.Hubs, r.all.Distances
	at, end, listed := r.at, next+length, 0
	var step D
	if r.alongBits == 0 {
		step = D(c.AtMost(uint64(far[D]())))
	} else {
		step = D(readChange(c, r.alongBits))
	}
	changes := [4]D{editFarther: step, editNearer: -step}
	for ; len(edits) > 0 && edits[0]>>runBits != editEnd; edits = edits[1:] {
		kind, n := edits[0]>>runBits, int(edits[0]%maxRun)+1
		readsModel, writes := kind <= editDrop, kind != editDrop
		if readsModel && next+n > end || writes && at+n > len(hubs) {
			return false
		}
		switch kind {
		case editDrop:
			next += n
		case editSelf:
			hubs[at], distances[at], at = uint32(v), 0, at+1
		case editInsert:
			if len(list) == 0 {
				return false
			}
			for range n {
				listed += c.UpTo(len(list) - 1 - listed)
				e := &list[listed]
				e.distance += D(readChange(c, r.alongBits))
				hubs[at], distances[at], at = e.hub, e.distance, at+1
			}
		case editShift:
			changes[editShift] = D(readChange(c, r.alongBits))
			fallthrough
		default:
			r.all.CopyWithin(at, next, n, changes[kind%4])
			at, next = at+n, next+n
		}
	}
	if len(edits) == 0 {
		return false
	}
	r.at, r.edits = at, edits[1:]
	return true
}

// readChange is the inverse of appendChange.
func readChange(c *wire.Numbers, alongBits int) int64 {
	change := c.Signed()
	if alongBits > 0 {
		change = change<<alongBits + c.Signed()
	}
	return change
}
