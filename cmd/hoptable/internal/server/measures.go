package server

import (
	"encoding/binary"
	"math"
	"net/http"
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/cmd/hoptable/internal/output"
	"example.com/hoptable/cmd/hoptable/internal/output/digits"
)

// This file replies with arrays of distances, as JSON or as a NumPy file.

// appendDistances appends an array in the units of a measure, with null for no way.
func (c *call) appendDistances(b []byte, measure int, distances []bfs.Distance) []byte {
	printer := digits.New(c.table.Space().Measures()[measure], "null")
	return printer.AppendArray(b, distances)
}

// measures returns the numbers of those that a request wants: the one that it names, or else all
// that its answer can hold. A NumPy file holds one.
func (c *call) measures(name string) ([]int, error) {
	switch {
	case name == "" && wantsNPY(c.request.Header):
		return []int{0}, nil
	case name == "":
		return []int{0, 1}[:len(c.table.Space().Measures())], nil
	}
	number, err := answer.FindMeasure(c.table.Space(), name)
	if err != nil {
		return nil, badf("measure: %v", err)
	}
	return []int{number}, nil
}

// cells returns room for n distances of the first measure, and of the second if it is wanted.
func cells(n int, wanted []int) (byMeasure [2][]bfs.Distance) {
	byMeasure[0] = make([]bfs.Distance, n)
	if slices.Contains(wanted, 1) {
		byMeasure[1] = make([]bfs.Distance, n)
	}
	return byMeasure
}

// measuresReply has the first wanted measure under "distances", and any other under its name.
func (c *call) measuresReply(wanted []int, appendValue func(b []byte, measure int) []byte) reply {
	pieces := [][]byte{appendValue([]byte(`{"distances":`), wanted[0])}
	for _, measure := range wanted[1:] {
		key := output.AppendJSON([]byte{','}, answer.MeasureName(c.table.Space().Measures()[measure]))
		pieces = append(pieces, appendValue(append(key, ':'), measure))
	}
	return reply{jsonType, append(pieces, []byte("}\n"))}
}

// npyReply has the distances of one measure as a NumPy file of float64.
func (c *call) npyReply(measure int, distances []bfs.Distance, rows, columns int) reply {
	units := c.table.Space().Measures()[measure]
	b := slices.Grow(output.NPYHeader("<f8", rows, columns), 8*len(distances))
	for _, d := range distances {
		b = binary.LittleEndian.AppendUint64(b, math.Float64bits(units.Float(d)))
	}
	return reply{npyType, [][]byte{b}}
}

// wantsNPY reports whether a client accepts .npy, and likes JSON no better.
func wantsNPY(header http.Header) bool {
	likes := liking(header, "Accept")
	return likes[npyType] > 0 && likes[npyType] >= likes[jsonType]
}
