package container

import (
	"encoding/binary"
	"math"

	"example.com/hoptable/internal/space"
	"example.com/hoptable/internal/wire"
)

// Kinds of names.
const (
	namesWords = iota
	namesNumbers
	namesCells
	namesWordsAndNumbers
	namesRoads
)

// maxCells bounds the memory that a map's outline can claim.
const maxCells = math.MaxInt32

// appendNames appends what the header says of a graph's names.
func appendNames(b []byte, names space.Names) []byte {
	switch names := names.(type) {
	case space.Numbers:
		first, _ := names.Bounds()
		return binary.AppendUvarint(append(b, namesNumbers), uint64(first))
	case *space.Cells:
		return appendCells(append(b, namesCells), names)
	case *space.Roads:
		return wire.AppendText(append(b, namesRoads), string(names.Network.Head()))
	case *space.Words:
		if names.AnyNumber() {
			return append(b, namesWordsAndNumbers)
		}
	}
	return append(b, namesWords)
}

// readNameKind is the inverse of appendNames, for n names.
func (p *pieces) readNameKind(c *wire.Cursor, n int) (names space.Names) {
	var err error
	pages := 0
	switch kind := c.UpTo(namesRoads); kind {
	case namesNumbers:
		names, err = space.NewNumbers(int64(c.Number(math.MaxUint64)), n)
	case namesCells:
		names, err = readCells(c, n)
	case namesRoads:
		roads := p.readRoads(c.Bytes(c.Count()))
		c.Require(roads != nil && n == p.outline.Nodes)
		names = roads
	default:
		p.words, pages = n, CeilDiv(n, space.PieceLen)
		anyNumber := kind == namesWordsAndNumbers || p.names.file.Version < Sections && p.anyNumber()
		names = space.StoredWords(n, anyNumber, p.readNames)
	}
	c.Require(err == nil && p.names.Pages() == pages)
	return names
}

// appendCells appends a map as runs of blocked and of open cells.
func appendCells(b []byte, cells *space.Cells) []byte {
	b = wire.AppendNumber(wire.AppendNumber(b, cells.Width), cells.Height)
	cell := func(x int) int {
		column, row := cells.Cell(space.State(x))
		return row*cells.Width + column
	}
	for x, end := 0, 0; x < cells.Len(); {
		first, open := cell(x), 0
		for ; x < cells.Len() && cell(x) == first+open; x++ {
			open++
		}
		b, end = wire.AppendNumber(wire.AppendNumber(b, first-end), open), first+open
	}
	return b
}

func readCells(c *wire.Cursor, n int) (*space.Cells, error) {
	width := c.UpTo(maxCells)
	height := c.UpTo(maxCells / max(width, 1))
	open, end := make([]bool, width*height), 0
	for n > 0 && !c.Bad {
		end += c.UpTo(len(open) - end)
		for range c.UpTo(min(n, len(open)-end)) {
			open[end] = true
			end++
			n--
		}
	}
	return space.NewCells(width, height, open)
}

// appendWords appends the names of one piece, if they are words.
func appendWords(b []byte, names space.Names, piece int) []byte {
	if words, ok := names.(*space.Words); ok {
		first, end := pieceNodes(piece, words.Len())
		for i := first; i < end; i++ {
			b = wire.AppendText(b, words.Word(i))
		}
	}
	return b
}

func (p *pieces) readNames(piece int) (names []string, err error) {
	err = readPiece(p.names, piece, p.words, func(c *wire.Cursor, first, end int) {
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

// keepNames checks the names and takes them out of the file, because printing one
// cannot report damage.
func (p *pieces) keepNames() error {
	if p.names.keep() == nil {
		return nil
	}
	return p.names.file.CheckSums() // the table will not open, so this is the only chance to list all
}
