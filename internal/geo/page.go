package geo

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"unsafe"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/wire"
)

var errMalformed = errors.New("it does not hold stretches of road")

// pageSize is the number of stretches in every page but the last.
const pageSize = 256

// A page is decoded stretches. docs/format.md describes its bytes.
type page struct {
	roads []road
	index tree

	// The nodes are numbered road by road.
	firstNode graph.Node
	roadOf    []uint8 // by node, from the first on: the first road that has it
}

// A road is a stretch that is ready for snapping.
type road struct {
	Stretch
	number int32
}

// An offset is how far along a stretch something lies, as a fraction of the whole length.
type offset uint32

const whole offset = 1 << 31

// The flags of a stretch.
const (
	flagOpen = 1 << iota
	_        // the same for side 1
	flagNoStop
	flagSame // side 1 has the weight of side 0
	flagOffGround
	flagMotorway
	flagIsland
	flagKeepLeft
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
	firstMeasureColumn
	secondMeasureColumn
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
		flags := bit(s.NoStop, flagNoStop) | bit(same, flagSame) | bit(s.KeepLeft, flagKeepLeft)
		flags |= bit(s.OffGround, flagOffGround) | bit(s.Motorway, flagMotorway) | bit(s.Island, flagIsland)
		for side, span := range s.Nodes {
			flags |= bit(s.open(side), flagOpen) << side
			if s.open(side) && (side == 0 || !same) {
				put(firstMeasureColumn, int64(s.Weights[side]>>AlongBits))
				put(secondMeasureColumn, int64(s.Weights[side]&(1<<AlongBits-1)))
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
	return joinColumns(column[:])
}

// pageLen returns how many stretches a page has.
func (n *Network) pageLen(number int) int { return min(pageSize, n.stretches-number*pageSize) }

func (n *Network) decodePage(number int, data []byte, p *page) (bytes int, err error) {
	var column [columns]*wire.Numbers
	for i, c := range splitColumns(data, columns) {
		column[i] = wire.Unpack(c.Rest)
		column[i].Require(!c.Bad)
	}
	defer func() {
		for _, c := range column {
			if !c.Close() {
				err = errMalformed
			}
		}
	}()
	p.roads, p.firstNode = make([]road, n.pageLen(number)), graph.Node(n.nodes[number])
	p.roadOf = make([]uint8, 0, n.nodes[number+1]-n.nodes[number])
	sizes, points := make([]int, len(p.roads)), 0
	for i := range sizes {
		sizes[i] = int(column[sizeColumn].Between(2, int64(len(data)-points)))
		points += sizes[i]
	}
	shapes := make([]Point, points)
	boxes := make([]box, len(p.roads))
	var way, node, y, x int64 // the last of each
	for i, size := range sizes {
		r := &p.roads[i]
		way += column[wayColumn].Signed()
		r.number, r.Way = int32(number*pageSize+i), way
		r.Shape, shapes = shapes[:size:size], shapes[size:]
		for j := range r.Shape {
			y += column[pointColumn].Between(-y, halfTurn-y)
			x += column[pointColumn].Between(-x, fullTurn-x)
			r.Shape[j] = pack(y, x)
		}
		r.decodeFlagsAndWeights(&column)
		for side := range 2 {
			nodes, least := int64(n.Nodes()), bit(r.open(side) || !n.Turns, 1)
			if count := column[countColumn].Between(least, nodes); count > 0 {
				node += column[firstColumn].Between(-node, nodes-count-node)
				r.Nodes[side] = Span{int32(node), int32(count)}
				node += count
				p.numberUpTo(graph.Node(node), i)
			}
		}
		boxes[i] = boxAround(r.Shape)
	}
	p.index = newTree(boxes)
	const perRoad = int(unsafe.Sizeof(road{}) + unsafe.Sizeof(box{})*4/3)
	return perRoad*len(p.roads) + 8*points + len(p.roadOf), nil
}

// numberUpTo gives a road those of the page's nodes before end that no earlier road has.
func (p *page) numberUpTo(end graph.Node, road int) {
	for p.firstNode+graph.Node(len(p.roadOf)) < end && len(p.roadOf) < cap(p.roadOf) {
		p.roadOf = append(p.roadOf, uint8(road))
	}
}

func (r *road) decodeFlagsAndWeights(column *[columns]*wire.Numbers) {
	flags := column[flagColumn].Between(0, 2*flagKeepLeft-1)
	r.NoStop = flags&flagNoStop != 0
	r.OffGround = flags&flagOffGround != 0
	r.Motorway = flags&flagMotorway != 0
	r.Island = flags&flagIsland != 0
	r.KeepLeft = flags&flagKeepLeft != 0
	for side := range 2 {
		switch {
		case flags>>side&flagOpen == 0:
			r.Weights[side] = graph.Unreachable
		case side == 1 && flags&flagSame != 0:
			r.Weights[side] = r.Weights[0]
		default:
			first := column[firstMeasureColumn].Between(0, math.MaxInt32)
			second := column[secondMeasureColumn].Between(0, math.MaxInt32)
			r.Weights[side] = graph.Weight(first<<AlongBits + second)
		}
	}
}

// offsets appends how far along the road each point of its shape lies.
func (r *road) offsets(dst []offset) []offset {
	last := len(r.Shape) - 1
	if last == 1 {
		return append(dst, 0, whole)
	}
	metres := make([]float64, 1, 32) // up to each point
	cosFrom := cosine(r.Shape[0].y())
	for i, to := range r.Shape[1:] {
		cosTo := cosine(to.y())
		metres = append(metres, metres[i]+distance(r.Shape[i], to, cosFrom, cosTo))
		cosFrom = cosTo
	}
	for _, upTo := range metres[:last] {
		dst = append(dst, offset(upTo/max(metres[last], math.SmallestNonzeroFloat64)*float64(whole)))
	}
	return append(dst, whole)
}

func joinColumns(columns [][]byte) (data []byte) {
	for _, column := range columns {
		data = appendBytes(data, column)
	}
	return slices.Clone(data) // without room to grow
}

// splitColumns is the inverse of joinColumns. A column that is missing is bad.
func splitColumns(data []byte, count int) []wire.Cursor {
	c, columns := &wire.Cursor{Rest: data}, make([]wire.Cursor, count)
	for i := range columns {
		columns[i].Rest = readBytes(c)
		columns[i].Require(!c.Bad)
	}
	return columns
}

func appendBytes(data, b []byte) []byte {
	return append(binary.AppendVarint(data, int64(len(b))), b...)
}

func readBytes(c *wire.Cursor) []byte { return c.Bytes(int(c.Between(0, int64(len(c.Rest))))) }
