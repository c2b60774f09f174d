package output

import (
	"encoding/binary"
	"fmt"
	"io/fs"
	"math"
	"strconv"

	"example.com/hoptable/bfs"
)

// widest is the most bytes of a cell.
const widest = 8

var le = binary.LittleEndian

var errInexact = fmt.Errorf("a distance has more digits than a float64 keeps: "+
	"write CSV, or whole numbers with --unreachable -1: %w", fs.ErrInvalid)

// cells are a family of NumPy's types, in several sizes.
type cells interface {
	narrowest() int
	descr(size int) string
	// put fills dst with a row, and reports whether cells of that size hold it exactly.
	put(dst []byte, row []bfs.Distance) (fits bool)
	widen(wide, narrow []byte)
}

// newCells returns whole numbers if the distances are those and so is the mark of no way.
func newCells(m bfs.Measure, noWay string) (cells, error) {
	if whole, err := strconv.ParseInt(noWay, 10, 64); err == nil && m.Decimals == 0 {
		return wholeCells{bfs.Distance(whole)}, nil
	}
	mark, err := strconv.ParseFloat(noWay, 64)
	if err != nil {
		return nil, fmt.Errorf("a NumPy file needs a number, inf or nan for no way, not %q: %w", noWay, fs.ErrInvalid)
	}
	return floatCells{m, mark}, nil
}

type floatCells struct {
	measure bfs.Measure
	noWay   float64
}

// narrowest keeps -1 with the type that it has always had.
func (c floatCells) narrowest() int {
	if c.noWay == -1 {
		return widest
	}
	return 4
}

func (floatCells) descr(size int) string { return fmt.Sprint("<f", size) }

func (c floatCells) put(dst []byte, row []bfs.Distance) (fits bool) {
	const exact32, exact64 = 1 << 24, 1 << 53 // all whole numbers below them are
	narrow, whole := len(dst) == 4*len(row), c.measure.Decimals == 0
	for j, d := range row {
		if narrow && whole && uint64(d) < exact32 { // the usual case, without a branch that could fail
			le.PutUint32(dst[4*j:], math.Float32bits(float32(int32(d))))
			continue
		}
		value := c.value(d)
		switch {
		case whole && d > exact64 && uint64(value) != uint64(d):
			return false
		case !narrow:
			le.PutUint64(dst[8*j:], math.Float64bits(value))
		case float64(float32(value)) != value && !math.IsNaN(value):
			return false
		default:
			le.PutUint32(dst[4*j:], math.Float32bits(float32(value)))
		}
	}
	return true
}

func (c floatCells) value(d bfs.Distance) float64 {
	switch {
	case d > 0:
		return c.measure.Float(d)
	case d == bfs.Unreachable:
		return c.noWay
	}
	return float64(d) // 0, or another mark
}

func (floatCells) widen(wide, narrow []byte) {
	le.PutUint64(wide, math.Float64bits(float64(math.Float32frombits(le.Uint32(narrow)))))
}

// wholeCells are signed integers.
type wholeCells struct{ noWay bfs.Distance }

func (wholeCells) narrowest() int { return 1 }

func (wholeCells) descr(size int) string {
	if size == 1 {
		return "|i1"
	}
	return fmt.Sprint("<i", size)
}

func (wholeCells) widen(wide, narrow []byte) {
	sign := byte(int8(narrow[len(narrow)-1]) >> 7)
	for k := copy(wide, narrow); k < len(wide); k++ {
		wide[k] = sign
	}
}

func (c wholeCells) put(dst []byte, row []bfs.Distance) (fits bool) {
	for j := 0; c.noWay != bfs.Unreachable && j < len(row); j++ {
		if row[j] == bfs.Unreachable {
			row[j] = c.noWay
		}
	}
	return len(row) == 0 || putWhole(dst, row)
}

// putWhole relies on this: a value fits n signed bits if half of 2ⁿ more than it fits
// unsigned ones, and one OR shows that for a whole row.
func putWhole(cells []byte, row []bfs.Distance) (fits bool) {
	size := len(cells) / len(row)
	half, all := bfs.Distance(1)<<(8*size-1), bfs.Distance(0)
	switch size {
	case 1:
		for ; len(row) >= 4 && len(cells) >= 4; row, cells = row[4:], cells[4:] {
			all |= (row[0] + half) | (row[1] + half) | (row[2] + half) | (row[3] + half)
			cells[0], cells[1], cells[2], cells[3] = byte(row[0]), byte(row[1]), byte(row[2]), byte(row[3])
		}
		for j, d := range row {
			all |= d + half
			cells[j] = byte(d)
		}
	case 2:
		for ; len(row) >= 1 && len(cells) >= 2; row, cells = row[1:], cells[2:] {
			all |= row[0] + half
			le.PutUint16(cells, uint16(row[0]))
		}
	case 4:
		for j, d := range row {
			all |= d + half
			le.PutUint32(cells[4*j:], uint32(d))
		}
	default:
		for j, d := range row {
			le.PutUint64(cells[8*j:], uint64(d))
		}
	}
	return uint64(all)>>(8*size) == 0
}
