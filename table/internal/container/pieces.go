package container

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"sync/atomic"

	"example.com/hoptable/bfs"
)

// maxPieceSize bounds the bytes that a page of a graph decompresses to.
const maxPieceSize = math.MaxInt32

// pieces decodes the pages of a graph.
type pieces struct {
	file  *File
	nodes int
	graph bfs.Stored
	kept  [arrays]atomic.Pointer[[][]byte] // frames that are taken out of the file
}

// open checks every page now, which is quick, because some methods of a space
// cannot report damage. Names are never to fail, so they are kept at once.
func (p *pieces) open() error {
	if p.file.checkSums(LayoutArrays) != nil {
		return p.file.checkSums(0) // the table will not open, so this is the only chance to list all
	}
	return p.keep(nameArray)
}

// keep copies the pages of an array, still compressed, to outlast the file.
func (p *pieces) keep(a Array) (err error) {
	frames := make([][]byte, p.file.Pages(a))
	for i, e := range p.file.extents[a] {
		if frames[i], err = p.file.data.read(nil, e.offset, int64(e.size)); err != nil {
			return err
		}
	}
	p.kept[a].Store(&frames)
	return nil
}

// decode gives parse the content of a page, and the nodes first..end-1 of its piece.
func (p *pieces) decode(a Array, piece int, parse func(c *Cursor, first, end int)) error {
	read := func(plain []byte) error {
		c := &Cursor{Rest: plain}
		if parse(c, piece*bfs.PieceLen, min((piece+1)*bfs.PieceLen, p.nodes)); !c.Done() {
			return ErrMalformed
		}
		return nil
	}
	if p.kept[a].Load() == nil {
		// The file may have been closed just now, and then they are kept after all.
		if err := p.file.Page(a, piece, maxPieceSize, read); !errors.Is(err, ErrClosed) || p.kept[a].Load() == nil {
			return err
		}
	}
	return p.file.decodeFrame(a, piece, (*p.kept[a].Load())[piece], maxPieceSize, read)
}

func (p *pieces) check(a Array, piece int) (err error) {
	switch a {
	case edgeArray:
		_, _, err = p.edges(piece)
	case nameArray:
		_, err = p.names(piece)
	default:
		_, err = p.positions(piece)
	}
	return err
}

// encodePiece returns the pages of one piece.
func encodePiece(c *Compressor, space *bfs.Space, places *Places, piece int) ([]Frame, error) {
	first, end := piece*bfs.PieceLen, min((piece+1)*bfs.PieceLen, space.Len())
	var pages [arrays][]byte
	pages[edgeArray] = appendEdges(nil, space, first, end)
	_, numbered := space.Numbered()
	_, _, isMap := space.Map()
	previous := 0
	for x := bfs.State(first); x < bfs.State(end); x++ {
		if !numbered && !isMap {
			pages[nameArray] = appendText(pages[nameArray], space.Name(x))
		}
		position := int(places.Position(x))
		pages[positionArray], previous = AppendStep(pages[positionArray], previous, position), position
	}
	var frames []Frame
	for a, plain := range pages {
		if len(plain) > maxPieceSize {
			return nil, fmt.Errorf("the edges or names of %d nodes take more than 2 GiB, which a table cannot hold", bfs.PieceLen)
		}
		if plain != nil {
			frames = append(frames, Frame{Array(a), c.Strong(plain)})
		}
	}
	return frames, nil
}

func (p *pieces) names(piece int) (names []string, err error) {
	err = p.decode(nameArray, piece, func(c *Cursor, first, end int) {
		all := string(c.Rest) // one allocation for the piece
		for range end - first {
			size := len(c.Bytes(c.Count()))
			if stop := len(all) - len(c.Rest); !c.Bad {
				names = append(names, all[stop-size:stop])
			}
		}
	})
	return names, err
}

func (p *pieces) positions(piece int) (positions []int32, err error) {
	err = p.decode(positionArray, piece, func(c *Cursor, first, end int) {
		positions = make([]int32, end-first)
		position := 0
		for i := range positions {
			position = c.Step(position, p.nodes)
			positions[i] = int32(position)
		}
	})
	return positions, err
}

// appendEdges appends every edge with an end among the nodes first..end-1, once:
// a list for each node, for a directed graph a second list of the edges that
// come into it from other pieces, and then the costs of all.
func appendEdges(b []byte, space *bfs.Space, first, end int) []byte {
	var costs, list []byte
	appendLists := func(a *bfs.Adjacency, wanted func(node, other int) bool) {
		for node := first; node < end; node++ {
			count, previous := 0, node
			list = list[:0]
			for k, arc := range a.From(int32(node)) {
				if other := int(arc.To()); wanted(node, other) {
					list, previous, count = AppendStep(list, previous, other), other, count+1
					costs = binary.AppendUvarint(costs, uint64(a.Cost(int32(node), k)))
				}
			}
			b = append(AppendNumber(b, count), list...)
		}
	}
	appendLists(space.Adjacency(), func(node, other int) bool { return space.Directed() || other > node || other < first })
	if space.Directed() {
		appendLists(space.Reverse(), func(_, other int) bool { return other < first || other >= end })
	}
	if space.Weighted() {
		b = append(b, costs...)
	}
	return b
}

func (p *pieces) edges(piece int) (edges []bfs.Edge, costs []bfs.Distance, err error) {
	err = p.decode(edgeArray, piece, func(c *Cursor, first, end int) {
		edges = make([]bfs.Edge, 0, len(c.Rest)/2)
		readLists := func(inward bool) {
			for node := first; node < end; node++ {
				other := node
				for range c.Count() {
					other = c.Step(other, p.nodes)
					e := bfs.Edge{From: bfs.State(node), To: bfs.State(other)}
					if inward {
						e.From, e.To = e.To, e.From
					}
					edges = append(edges, e)
				}
			}
		}
		if readLists(false); p.graph.Directed {
			readLists(true)
		}
		if p.graph.Weighted {
			costs = make([]bfs.Distance, len(edges))
			for i := range costs {
				costs[i] = bfs.Distance(c.UpTo(math.MaxInt32))
				c.Require(costs[i] > 0 || p.graph.FreeMoves)
			}
		}
	})
	return edges, costs, err
}
