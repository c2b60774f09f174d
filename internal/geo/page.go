package geo

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"sync/atomic"

	"example.com/hoptable/internal/graph"
)

var errMalformed = errors.New("it does not hold stretches of road")

// pageSize is the number of stretches in every page but the last.
const pageSize = 256

// A page is decoded stretches. docs/format.md describes its bytes, and the head's.
type page struct {
	roads []road
	index tree
}

// A road is a stretch that is ready for snapping.
type road struct {
	Stretch
	number int32
	shares []share // how far along it each point of its shape lies
}

// A share is a part of a stretch's length.
type share uint32

const whole share = 1 << 31

// The flags of a stretch.
const (
	flagOpen   = 1 // and 2 for side 1
	flagNoStop = 4
	flagSame   = 8 // side 1 has the weight of side 0
)

func bit(set bool, flag int64) int64 {
	if set {
		return flag
	}
	return 0
}

// The columns of a page. Like numbers lie together, since they compress better so.
const (
	flagColumn = iota
	wayColumn
	timeColumn
	lengthColumn
	firstColumn
	countColumn
	sizeColumn
	pointColumn
	columns
)

func encodePage(stretches []*Stretch) []byte {
	var column [columns][]byte
	put := func(c int, v int64) { column[c] = binary.AppendVarint(column[c], v) }
	var way int64
	var node int32
	var at Point
	for _, s := range stretches {
		same := s.Weights[0] == s.Weights[1]
		flags := bit(s.NoStop, flagNoStop) | bit(same, flagSame)
		for side, span := range s.Nodes {
			flags |= bit(s.open(side), flagOpen) << side
			if s.open(side) && (side == 0 || !same) {
				put(timeColumn, int64(s.Weights[side]>>AlongBits))
				put(lengthColumn, int64(s.Weights[side]&(1<<AlongBits-1)))
			}
			put(countColumn, int64(span.Count))
			if span.Count > 0 {
				put(firstColumn, int64(span.First-node))
				node = span.First + span.Count
			}
		}
		put(flagColumn, flags)
		put(wayColumn, s.Way-way)
		way = s.Way
		put(sizeColumn, int64(len(s.Shape)))
		for _, p := range s.Shape {
			put(pointColumn, p.y()-at.y())
			put(pointColumn, p.x()-at.x())
			at = p
		}
	}
	var data []byte
	for _, c := range column {
		data = appendBytes(data, c)
	}
	return slices.Clone(data) // without room to grow
}

func (n *Network) decodePage(number int, data []byte) (*page, error) {
	d := decoder{data, new(bool)}
	var column [columns]decoder
	for c := range column {
		column[c] = decoder{d.bytes(), d.failed}
	}
	p := &page{roads: make([]road, min(pageSize, n.stretches-number*pageSize))}
	var way, node, y, x int64
	sizes, points := make([]int, len(p.roads)), 0
	for i := range sizes {
		sizes[i] = int(column[sizeColumn].next(2, int64(len(data)-points)))
		points += sizes[i]
	}
	shapes, shares := make([]Point, points), make([]share, points)
	boxes := make([]box, len(p.roads))
	for i, size := range sizes {
		r := &p.roads[i]
		flags := column[flagColumn].next(0, 2*flagSame-1)
		way += column[wayColumn].next(math.MinInt64, math.MaxInt64)
		r.number, r.Way, r.NoStop = int32(number*pageSize+i), way, flags&flagNoStop != 0
		r.Shape, shapes = shapes[:size:size], shapes[size:]
		r.shares, shares = shares[:size], shares[size:]
		for j := range r.Shape {
			y += column[pointColumn].next(-y, halfTurn-y)
			x += column[pointColumn].next(-x, fullTurn-x)
			r.Shape[j] = pack(y, x)
		}
		for side := range 2 {
			switch {
			case flags>>side&flagOpen == 0:
				r.Weights[side] = graph.Unreachable
			case side == 1 && flags&flagSame != 0:
				r.Weights[side] = r.Weights[0]
			default:
				tenths := column[timeColumn].next(0, math.MaxInt32)
				r.Weights[side] = graph.Weight(tenths<<AlongBits + column[lengthColumn].next(0, math.MaxInt32))
			}
			nodes := int64(n.Nodes())
			if count := column[countColumn].next(bit(r.open(side) || !n.Turns, 1), nodes); count > 0 {
				node += column[firstColumn].next(-node, nodes-count-node)
				r.Nodes[side] = Span{int32(node), int32(count)}
				node += count
			}
		}
		r.measure()
		boxes[i] = boxAround(r.Shape)
	}
	if *d.failed {
		return nil, errMalformed
	}
	p.index = newTree(boxes)
	return p, nil
}

// measure fills in the shares.
func (r *road) measure() {
	last := len(r.Shape) - 1
	r.shares[last] = whole
	if last == 1 {
		return
	}
	so := make([]float64, 1, 32) // metres so far
	for i := range last {
		so = append(so, so[i]+Distance(r.Shape[i], r.Shape[i+1]))
	}
	for i := 1; i < last && so[last] > 0; i++ {
		r.shares[i] = share(so[i] / so[last] * float64(whole))
	}
}

// Head returns the bytes that [Open] needs before any page.
func (n *Network) Head() []byte {
	data := appendBytes(nil, []byte(n.Profile))
	put := func(values ...int64) {
		for _, v := range values {
			data = binary.AppendVarint(data, v)
		}
	}
	put(int64(n.Rules), int64(n.Changes), bit(n.Turns, 1), int64(n.Walk), int64(n.stretches), int64(n.junctions))
	for _, corner := range n.bounds {
		put(corner.y(), corner.x())
	}
	for i, b := range n.index[0] {
		put(int64(n.nodes[i+1] - n.nodes[i]))
		put(int64(b.south), int64(b.west), int64(b.north-b.south), int64(b.east-b.west))
	}
	return data
}

// Open returns the network with that head. It returns nil if that is not a head. damaged
// is the error that it is to give where sound pages contradict each other or the graph.
func Open(head []byte, read Reader, damaged error) *Network {
	d := decoder{head, new(bool)}
	n := &Network{read: read, damaged: damaged, nodes: []int32{0}}
	n.Profile = string(d.bytes())
	n.Rules = uint32(d.next(0, math.MaxUint32))
	n.Changes = int(d.next(0, math.MaxInt32))
	n.Turns = d.next(0, 1) == 1
	n.Walk = int(d.next(0, math.MaxInt32))
	n.stretches = int(d.next(1, min(graph.MaxNodes, int64(len(head))*pageSize/5)))
	n.junctions = int(d.next(1, 2*int64(n.stretches)))
	for i := range n.bounds {
		n.bounds[i] = pack(d.next(0, halfTurn), d.next(0, fullTurn))
	}
	boxes := make([]box, (n.stretches+pageSize-1)/pageSize)
	for i := range boxes {
		n.nodes = append(n.nodes, n.nodes[i]+int32(d.next(0, int64(graph.MaxNodes-n.nodes[i]))))
		south, west := d.next(0, halfTurn), d.next(0, fullTurn)
		north, east := south+d.next(0, halfTurn-south), west+d.next(0, fullTurn-west)
		boxes[i] = box{uint32(south), uint32(west), uint32(north), uint32(east)}
	}
	if *d.failed || len(d.data) > 0 {
		return nil
	}
	n.index = newTree(boxes)
	n.pages = make([]atomic.Pointer[page], len(boxes))
	return n
}

func appendBytes(data, b []byte) []byte {
	return append(binary.AppendVarint(data, int64(len(b))), b...)
}

// A decoder reads varints. After a fault it goes on with harmless values, so that its
// caller need only look once.
type decoder struct {
	data   []byte
	failed *bool
}

// next returns a number that must be from least to most.
func (d *decoder) next(least, most int64) int64 {
	v, size := binary.Varint(d.data)
	if size <= 0 || v < least || v > most {
		*d.failed = true
		return least
	}
	d.data = d.data[size:]
	return v
}

func (d *decoder) bytes() []byte {
	size := d.next(0, int64(max(0, len(d.data)-1)))
	if size > int64(len(d.data)) {
		*d.failed = true
		return nil
	}
	b := d.data[:size]
	d.data = d.data[size:]
	return b
}
