package export

import (
	"encoding/binary"
	"math"

	"example.com/hoptable/bfs"
)

// putCells fills cells with a row, as floats if the measure has decimals and otherwise as
// signed integers. It reports whether they hold it.
//
// A value fits n signed bits if half of 2ⁿ more than it fits unsigned ones, and one OR
// shows that for a whole row.
func putCells(cells []byte, row []bfs.Distance, m bfs.Measure) (fits bool) {
	if len(row) == 0 {
		return true
	}
	le, size := binary.LittleEndian, len(cells)/len(row)
	half, all := bfs.Distance(1)<<(8*size-1), bfs.Distance(0)
	switch {
	case m.Decimals > 0:
		for j, d := range row {
			value := float64(d)
			if d > 0 {
				value = m.Float(d)
			}
			le.PutUint64(cells[8*j:], math.Float64bits(value))
		}
	case size == 1:
		for ; len(row) >= 4 && len(cells) >= 4; row, cells = row[4:], cells[4:] {
			all |= (row[0] + half) | (row[1] + half) | (row[2] + half) | (row[3] + half)
			cells[0], cells[1], cells[2], cells[3] = byte(row[0]), byte(row[1]), byte(row[2]), byte(row[3])
		}
		for j, d := range row {
			all |= d + half
			cells[j] = byte(d)
		}
	case size == 2:
		for ; len(row) >= 1 && len(cells) >= 2; row, cells = row[1:], cells[2:] {
			all |= row[0] + half
			le.PutUint16(cells, uint16(row[0]))
		}
	case size == 4:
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
