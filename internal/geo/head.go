package geo

import (
	"encoding/binary"
	"encoding/json"
	"math"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/wire"
)

// Head returns the bytes that [Open] needs before any page. docs/format.md describes them.
func (n *Network) Head() []byte {
	head := n.appendOutline(nil)
	if !n.HasStreets() {
		return head
	}
	recipe, _ := json.Marshal(n.Recipe) // it has only text and finite numbers
	return appendBytes(head, recipe)
}

// appendOutline appends all of the head that an answer depends on.
func (n *Network) appendOutline(b []byte) []byte {
	b = appendBytes(b, []byte(n.Profile))
	put := func(values ...int64) {
		for _, v := range values {
			b = binary.AppendVarint(b, v)
		}
	}
	put(int64(n.Rules), int64(n.Changes), bit(n.Turns, 1), int64(n.Walk), int64(n.stretches), int64(n.junctions))
	for _, corner := range n.bounds {
		put(corner.y(), corner.x())
	}
	for i, box := range n.index[0] {
		put(int64(n.nodes[i+1] - n.nodes[i]))
		put(int64(box.south), int64(box.west), int64(box.north-box.south), int64(box.east-box.west))
	}
	if n.HasStreets() {
		put(bit(n.Shortest, 1))
	}
	return b
}

// Open returns the network with that head, or nil if that is not a head.
func Open(head []byte, store Store) *Network {
	c := &wire.Cursor{Rest: head}
	n := &Network{nodes: []int32{0}}
	n.Profile = string(readBytes(c))
	n.Rules = uint32(c.Between(0, math.MaxUint32))
	n.Changes = int(c.Between(0, math.MaxInt32))
	n.Turns = c.Between(0, 1) == 1
	n.Walk = int(c.Between(0, math.MaxInt32))
	const bytesPerPage = 5 // at least, in the head
	n.stretches = int(c.Between(1, min(graph.MaxNodes, int64(len(head))*pageSize/bytesPerPage)))
	n.junctions = int(c.Between(1, 2*int64(n.stretches)))
	for i := range n.bounds {
		n.bounds[i] = pack(c.Between(0, halfTurn), c.Between(0, fullTurn))
	}
	boxes := make([]box, (n.stretches+pageSize-1)/pageSize)
	for i := range boxes {
		n.nodes = append(n.nodes, n.nodes[i]+int32(c.Between(0, int64(graph.MaxNodes-n.nodes[i]))))
		south, west := c.Between(0, halfTurn), c.Between(0, fullTurn)
		north, east := south+c.Between(0, halfTurn-south), west+c.Between(0, fullTurn-west)
		boxes[i] = box{uint32(south), uint32(west), uint32(north), uint32(east)}
	}
	if len(c.Rest) > 0 {
		n.Shortest = c.Between(0, 1) == 1
		c.Require(json.Unmarshal(readBytes(c), &n.Recipe) == nil)
	} else { // version 3 ends here
		store.Streets = nil
	}
	if !c.Done() {
		return nil
	}
	n.attach(boxes, store)
	return n
}
