package server

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strconv"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/internal/space"
	"example.com/hoptable/table"
)

// namedPairs reads the list that a JSON request must have under "pairs".
func (c *call) namedPairs(list [][]name) ([]table.Pair, error) {
	if list == nil {
		return nil, badf("pairs is missing")
	}
	return c.readPairs(len(list), func(i, side int) (bfs.State, error) {
		if len(list[i]) != 2 {
			return 0, badf("a pair has 2 states, not %d", len(list[i]))
		}
		return list[i][side].state(c.table.Space())
	})
}

// arrayPairs reads a NumPy file with a row for each pair: two whole numbers that name states,
// or on roads the latitude and longitude of two points.
func (c *call) arrayPairs(file []byte) ([]table.Pair, error) {
	descr, stateBytes, readState := "<i8", 8, numberReader(c.table.Space())
	if c.hasRoads {
		descr, stateBytes, readState = "<f8", 16, readPoint
	}
	rows, data, err := npyRows(file, descr, 2*stateBytes/npyCellBytes)
	if err != nil {
		return nil, err
	}
	return c.readPairs(rows, func(i, side int) (bfs.State, error) {
		return readState(data[(2*i+side)*stateBytes:])
	})
}

// readPairs makes n pairs of the states that read returns. A source is side 0, and a target side 1.
func (c *call) readPairs(n int, read func(i, side int) (bfs.State, error)) ([]table.Pair, error) {
	if n > c.limits.pairs {
		return nil, tooLargef("%d pairs are too many: a request may have %d", n, c.limits.pairs)
	}
	pairs := make([]table.Pair, n)
	for i := range pairs {
		source, errSource := read(i, 0)
		target, errTarget := read(i, 1)
		if errSource != nil || errTarget != nil {
			return nil, &itemError{"pairs", i, cmp.Or(errSource, errTarget)}
		}
		pairs[i] = table.Pair{Source: source, Target: target}
	}
	return pairs, nil
}

// locatePairs returns the places of the sources, and those of the targets.
func (c *call) locatePairs(ctx context.Context, pairs []table.Pair) (sources, targets []table.Place, _ error) {
	n := len(pairs)
	states := make([]bfs.State, 2*n)
	for i, pair := range pairs {
		states[i], states[n+i] = pair.Source, pair.Target
	}
	places, err := c.table.Locate(ctx, states, c.locate)
	if failed, ok := errors.AsType[*table.PlaceError](err); ok {
		err = &itemError{"pairs", failed.Index % n, failed.Err}
	}
	if err != nil {
		return nil, nil, err
	}
	return places[:n], places[n:], nil
}

// numberReader returns a function that reads an int64 as the name of a state. Where the states
// are their own names, it spares making the text.
func numberReader(s *bfs.Space) func(cell []byte) (bfs.State, error) {
	var ownNames bool
	switch space.Open(s).Names.(type) {
	case space.Integers, space.Numbers:
		ownNames = true
	}
	lo, hi := s.Bounds()
	return func(cell []byte) (bfs.State, error) {
		number := int64(binary.LittleEndian.Uint64(cell))
		if x := bfs.State(number); ownNames && lo <= x && x <= hi {
			return x, nil
		}
		return s.State(strconv.FormatInt(number, 10))
	}
}

// readPoint reads a latitude and a longitude, each a float64.
func readPoint(cells []byte) (bfs.State, error) {
	lat := math.Float64frombits(binary.LittleEndian.Uint64(cells))
	lon := math.Float64frombits(binary.LittleEndian.Uint64(cells[npyCellBytes:]))
	return roads.Point(lat, lon)
}

const npyCellBytes = 8 // of an int64 or a float64

// npyRows returns the cells of a NumPy file of version 1.0, and how many rows they make. The file
// must be as numpy.save writes an array in C's order, with so many columns of the type descr.
func npyRows(file []byte, descr string, columns int) (rows int, data []byte, _ error) {
	const magic, lengthBytes = "\x93NUMPY\x01\x00", 2
	want := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%%d, %d), }", descr, columns)
	if bytes.HasPrefix(file, []byte(magic)) && len(file) > len(magic)+lengthBytes {
		header, data, _ := bytes.Cut(file[len(magic)+lengthBytes:], []byte{'\n'})
		rows = len(data) / (columns * npyCellBytes)
		if bytes.HasPrefix(header, fmt.Appendf(nil, want, rows)) && len(data)%(columns*npyCellBytes) == 0 {
			return rows, data, nil
		}
	}
	const format = "this table takes pairs as a whole NumPy file of %s, with the shape (N, %d) and in C's order"
	return 0, nil, badf(format, descr, columns)
}
