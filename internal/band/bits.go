package band

import (
	"context"
	"encoding/binary"
	"math/bits"

	"example.com/hoptable/internal/graph"
)

// A laneSet has a bit for each lane. It is a struct, not an array, so that the
// compiler keeps it in registers.
type laneSet struct{ a, b, c, d uint64 }

func (s laneSet) or(t laneSet) laneSet { return laneSet{s.a | t.a, s.b | t.b, s.c | t.c, s.d | t.d} }
func (s laneSet) without(t laneSet) laneSet {
	return laneSet{s.a &^ t.a, s.b &^ t.b, s.c &^ t.c, s.d &^ t.d}
}
func (s laneSet) empty() bool      { return s.a|s.b|s.c|s.d == 0 }
func (s laneSet) words() [4]uint64 { return [4]uint64{s.a, s.b, s.c, s.d} }

func oneLane(lane int) laneSet {
	var w [4]uint64
	w[lane/64] = 1 << (lane % 64)
	return laneSet{w[0], w[1], w[2], w[3]}
}

// bitSearch is multi-source BFS (Then et al., "The More the Merrier", 2014):
// all lanes advance one level at a time, as bits. A node is handled once for
// each distinct distance in its column, so it wins where distances are short.
type bitSearch struct {
	edges *graph.Graph
	free  bool

	// By node.
	seen     []laneSet
	arriving []laneSet   // lanes offered and not yet settled
	base     []int32     // the level of the first arrival
	spread   []uint32    // the latest arrival, less base
	planes   [][]laneSet // planes[k] has bit k of every cell

	queue    []int32 // the nodes with lanes arriving, and one spare place
	queued   int
	frontier []arrival
	set      shapeSet
	work     int64
}

type arrival struct {
	lanes laneSet
	node  int32
}

func newBitSearch(edges *graph.Graph, free bool) *bitSearch {
	n := edges.Nodes()
	return &bitSearch{
		edges: edges, free: free,
		seen: make([]laneSet, n), arriving: make([]laneSet, n),
		base: make([]int32, n), spread: make([]uint32, n), queue: make([]int32, n+1),
	}
}

// run returns nil if the work goes over budget or ctx ends.
func (s *bitSearch) run(ctx context.Context, sources []int32, budget int64) *Band {
	clear(s.seen)
	clear(s.base)
	clear(s.spread)
	for _, plane := range s.planes {
		clear(plane)
	}
	s.queued, s.work = copy(s.queue, sources), packWork*int64(len(s.seen))
	var all laneSet
	for lane, source := range sources {
		s.arriving[source] = oneLane(lane)
		all = all.or(oneLane(lane))
	}
	check := int64(0)
	for level := int32(0); s.queued > 0; level++ {
		if s.work > check {
			if s.work > budget || ctx.Err() != nil {
				clear(s.arriving)
				return nil
			}
			check = s.work + checkEvery
		}
		s.frontier = s.frontier[:0]
		for s.queued > 0 {
			settled := len(s.frontier)
			s.settle(level)
			if s.free {
				s.offer(s.frontier[settled:], 0)
			}
		}
		s.offer(s.frontier, 1)
	}
	return s.band(len(sources), all)
}

// offer sends lanes along the edges of the given cost.
func (s *bitSearch) offer(frontier []arrival, cost graph.Weight) {
	arriving, queue, queued, free := s.arriving, s.queue, s.queued, s.free
	for i := range frontier {
		from := &frontier[i]
		first, heads := s.edges.First[from.node], s.edges.From(from.node)
		s.work += int64(len(heads)) + visitWork
		for k, head := range heads {
			if free && s.edges.Weights[first+int32(k)] != cost {
				continue
			}
			to := &arriving[head]
			queue[queued] = head // kept only if new: a branch here would be mispredicted
			if to.empty() {
				queued++
			}
			*to = to.or(from.lanes)
		}
	}
	s.queued = queued
}

// settle records the arriving lanes that are new to their nodes, and adds
// them to the frontier.
func (s *bitSearch) settle(level int32) {
	if s.queued > len(s.arriving)/16 {
		s.sortQueue()
	}
	for _, node := range s.queue[:s.queued] {
		seen := s.seen[node]
		lanes := s.arriving[node].without(seen)
		s.arriving[node] = laneSet{}
		if lanes.empty() {
			continue
		}
		if seen.empty() {
			s.base[node] = level
		}
		cell := uint32(level - s.base[node])
		s.seen[node], s.spread[node] = seen.or(lanes), cell
		for ; cell != 0; cell &= cell - 1 {
			k := bits.TrailingZeros32(cell)
			for k >= len(s.planes) {
				s.planes = append(s.planes, make([]laneSet, len(s.seen)))
			}
			s.planes[k][node] = s.planes[k][node].or(lanes)
		}
		s.frontier = append(s.frontier, arrival{lanes, node})
	}
	s.queued = 0
}

// sortQueue lists the same nodes in rising order, so that a large level
// streams through memory instead of jumping about.
func (s *bitSearch) sortQueue() {
	queue, n := s.queue, 0
	for node := range s.arriving {
		queue[n] = int32(node)
		if !s.arriving[node].empty() {
			n++
		}
	}
}

// band turns the bit planes into shapes.
func (s *bitSearch) band(height int, all laneSet) *Band {
	s.set.reset()
	columns := make([]Column, len(s.seen))
	for node := range columns {
		width := bitsFor(s.spread[node])
		var words [Lanes / 2]uint64
		for k := range bits.Len32(s.spread[node]) {
			scatter(&words, s.planes[k][node], width, 1<<k)
		}
		scatter(&words, all.without(s.seen[node]), width, uint64(ones(width)))
		cells := s.set.buf[:0]
		for _, word := range words[:Lanes/64*width] {
			cells = binary.LittleEndian.AppendUint64(cells, word)
		}
		columns[node] = Column{s.base[node], s.set.add(width, cells[:(height*int(width)+7)/8])}
	}
	return &Band{height, columns, s.set.Values}
}

// scatter sets the bits of value in the cells of the given lanes. Cells are
// width bits wide, packed in words.
func scatter(words *[Lanes / 2]uint64, lanes laneSet, width uint8, value uint64) {
	for i, set := range lanes.words() {
		out := words[i*int(width):][:width] // the cells of these 64 lanes
		switch {
		case set == 0:
		case width == 4:
			for j := range out {
				out[j] |= spreadNibbles(set>>(16*j&63)&0xffff) * value
			}
		case width == 8:
			for j := range out {
				out[j] |= spreadBytes(set>>(8*j&63)&0xff) * value
			}
		default:
			for ; set != 0; set &= set - 1 {
				at := uint(bits.TrailingZeros64(set)) * uint(width)
				out[at/64] |= value << (at % 64)
			}
		}
	}
}

// spreadNibbles moves bit i of a 16-bit number to bit 4i.
func spreadNibbles(x uint64) uint64 {
	x = (x | x<<24) & 0x000000ff000000ff
	x = (x | x<<12) & 0x000f000f000f000f
	x = (x | x<<6) & 0x0303030303030303
	return (x | x<<3) & 0x1111111111111111
}

// spreadBytes moves bit i of an 8-bit number to bit 8i.
func spreadBytes(x uint64) uint64 {
	x = (x | x<<28) & 0x0000000f0000000f
	x = (x | x<<14) & 0x0003000300030003
	return (x | x<<7) & 0x0101010101010101
}
