package server

import (
	"bytes"
	"cmp"

	"example.com/hoptable/table"
)

// This file foresees how much memory a request takes. The figures are bytes, rounded up from
// measurements of tables of roads, which take the most.
const (
	connBytes     = 24 << 10 // net/http's buffers, and the stacks of two goroutines
	placeBytes    = 256      // a located state, with its ends in the graph
	targetBytes   = 256      // more for a target: its index, and its cells in the rows being read
	labelBytes    = 1536     // the copy of a target's label
	distanceBytes = 16       // one of a matrix, with its text
	neighborBytes = 56       // one of a growing list of near targets
	rowBytes      = 96       // the text of one
	numberBytes   = 192      // an exact amount or sum
	goalBytes     = 64       // for each letter of a condition
	searchBytes   = 32       // for each state, in searches of a source that the table lacks
)

// headerBytes is for a part of a header, whose text is copied as it grows. A line is only an entry
// of a map, but it counts for more, since no honest client sends thousands and each takes time.
func headerBytes(text, lines int) int64 { return 3*int64(text) + 1024*int64(lines) }

// decodedBytes is for the values of a request.
func decodedBytes(text, items int) int64 { return int64(text) + 32*int64(items) }

// itemsIn bounds the number of values in some JSON. An object weighs as much as four.
func itemsIn(body []byte) int {
	count := func(mark byte) int { return bytes.Count(body, []byte{mark}) }
	return count(',') + count('[') + count(':') + 4*count('{')
}

// needForPlaces is what it takes to locate some states, and to ask about trips from them.
func (e *edition) needForPlaces(n int) int64 {
	need := int64(n) * placeBytes
	if info := e.table.Info(); info.Sources < info.States && !e.table.Space().Wide() {
		need += int64(info.States) * searchBytes
	}
	return need
}

// needForLists is what it takes to read the rows from some sources to some targets.
func (e *edition) needForLists(sources, targets int) int64 {
	need := e.needForPlaces(sources+targets) + int64(targets)*targetBytes
	if e.table.Info().Layout == table.Labels {
		need += min(int64(targets)*labelBytes, e.table.CacheBytes())
	}
	return need
}

// needForAll is what it takes to read whole rows. Only points must be located for that.
func (e *edition) needForAll(sources int) int64 {
	space := e.table.Space()
	switch {
	case space.Wide(): // it has no rows
		return e.needForPlaces(sources)
	case e.hasRoads:
		return e.needForLists(sources, space.Len())
	}
	return e.needForPlaces(sources) + int64(space.Len())*searchBytes
}

// needForNear is what it takes to look around some sources, which have so many neighbours at most.
// Nil targets are all, and a nearest of 0 is no bound.
func (e *edition) needForNear(sources int, targets []name, nearest int) (need, neighbors int64) {
	const held = 1 << 21 // neighbours that the library holds at a time
	need, longest := e.needForLists(sources, len(targets)), len(targets)
	if targets == nil {
		longest = e.table.Space().Len()
		if e.hasRoads {
			need = e.needForPlaces(sources + longest)
		}
	}
	neighbors = int64(sources) * int64(min(longest, cmp.Or(nearest, held), held))
	return need + min(neighbors, held)*neighborBytes, neighbors
}

// needForPage is what it takes to write a page of the states, from a list of them all on roads.
func (e *edition) needForPage() int64 {
	const stateBytes, textBytes = 16, 64
	count := e.table.Space().Len()
	need := int64(min(count, e.limits.states)) * textBytes
	if e.hasRoads {
		need += int64(count) * stateBytes
	}
	return need
}
