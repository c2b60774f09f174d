package container

import (
	"fmt"
	"math"
	"sync"

	"example.com/hoptable/internal/cache"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/space"
	"example.com/hoptable/internal/wire"
)

// A graph has a page of each of these sections for each of its pieces. It has no names
// unless they are words, and no positions if those are the nodes' own numbers.
const (
	edgeSection     = "edge"
	nameSection     = "name"
	positionSection = "position"
)

// maxPieceSize bounds the bytes that a page of a graph decompresses to.
const maxPieceSize = math.MaxInt32

// pieces are the moves of a stored graph, which it decodes as they are needed.
type pieces struct {
	outline graph.Outline
	units   space.Units
	words   int // how many names are stored

	edges, names, positions *Section

	steps [2]*cache.Pages[graph.Graph] // by direction; a page is a piece
	whole func() (*graph.Graph, error)
}

func (f *File) newPieces(units space.Units, outline graph.Outline) *pieces {
	p := &pieces{outline: outline, units: units}
	p.edges = f.spaceSection(edgeSection, checker(p.readEdges))
	p.names = f.spaceSection(nameSection, checker(p.readNames))
	p.positions = f.spaceSection(positionSection, checker(p.readPositions))
	p.whole = sync.OnceValues(p.readWhole)
	for dir := range p.steps {
		read := func(piece int, g *graph.Graph) (int64, error) { return p.readSteps(piece, graph.Direction(dir), g) }
		p.steps[dir] = cache.NewPages(f.Cache, p.count(), cache.Drop, read)
	}
	if outline.Symmetric {
		p.steps[graph.Backward] = p.steps[graph.Forward]
	}
	return p
}

// spaceSection returns a section that belongs to the space, and so outlasts the file.
func (f *File) spaceSection(name string, check func(number int) error) *Section {
	s := f.Section(name)
	s.check = check
	return s
}

func checker[T any](read func(number int) (T, error)) func(int) error {
	return func(number int) error {
		_, err := read(number)
		return err
	}
}

// count returns the number of pieces.
func (p *pieces) count() int { return CeilDiv(p.outline.Nodes, space.PieceLen) }

// complete reports whether the file has the pages that the outline calls for.
func (p *pieces) complete() bool {
	return p.edges.Pages() == p.count() && (p.positions.Pages() == 0 || p.positions.Pages() == p.count())
}

// pieceNodes returns the nodes first..end-1 of a piece.
func pieceNodes(piece, nodes int) (first, end int) {
	return piece * space.PieceLen, min((piece+1)*space.PieceLen, nodes)
}

// readPiece gives parse the content of a page, and the nodes of its piece.
func readPiece(s *Section, piece, nodes int, parse func(c *wire.Cursor, first, end int)) error {
	return s.Page(piece, maxPieceSize, func(plain []byte) error {
		c := &wire.Cursor{Rest: plain}
		first, end := pieceNodes(piece, nodes)
		parse(c, first, end)
		if !c.Done() {
			return ErrMalformed
		}
		return nil
	})
}

// readNumbers is readPiece for a page that has nothing but numbers.
func readNumbers(s *Section, piece, nodes int, parse func(n *wire.Numbers, first, end int)) error {
	return readPiece(s, piece, nodes, func(c *wire.Cursor, first, end int) {
		numbers := wire.Unpack(c.Bytes(len(c.Rest)))
		parse(numbers, first, end)
		c.Require(numbers.Close())
	})
}

// A pieceEncoder makes the pages of a graph. It is safe for concurrent use.
type pieceEncoder struct {
	space     *space.Space
	graphs    [2]*graph.Graph // by direction; the backward one is nil if the edges go both ways
	positions *Positions
}

func (e *pieceEncoder) encode(c *Compressor, piece int) (frames []Frame, err error) {
	for _, page := range []Frame{
		{edgeSection, e.appendEdges(nil, piece)},
		{nameSection, appendWords(nil, e.space.Names, piece)},
		{positionSection, e.positions.appendPiece(nil, piece)},
	} {
		if len(page.Data) > maxPieceSize {
			return nil, fmt.Errorf("the edges or names of %d nodes take more than 2 GiB, which a table cannot hold",
				space.PieceLen)
		}
		if page.Data != nil {
			frames = append(frames, Frame{page.Section, c.Strong(page.Data)})
		}
	}
	return frames, nil
}
