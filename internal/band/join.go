package band

import (
	"encoding/binary"
	"strings"

	"example.com/hoptable/internal/intern"
)

// A Pick names one lane of one of the bands given to [Join].
type Pick struct{ Band, Lane int }

// Join returns a band of 1 to [Lanes] lanes picked from bands of one space.
func Join(bands []*Band, picks []Pick) *Band {
	j := newJoiner(bands, picks)
	// The joined shape depends only on the parts' shapes and on how their
	// bases differ, so it is worked out once for each such combination.
	var combinations intern.Set[string]
	var known []Column // by combination, with bases that count from the origin
	var key []byte
	columns := make([]Column, len(bands[0].Columns))
	for target := range columns {
		origin := bands[0].Columns[target].Base
		key = key[:0]
		for _, b := range bands {
			c := b.Columns[target]
			key = binary.LittleEndian.AppendUint64(key, uint64(c.Base-origin)<<32|uint64(c.Shape))
		}
		number, isNew := combinations.Add(borrow(key), strings.Clone)
		if isNew {
			c := j.column(target)
			known = append(known, Column{c.Base - origin, c.Shape})
		}
		if c := known[number]; c.Shape != unreached {
			columns[target] = Column{origin + c.Base, c.Shape}
		}
	}
	return &Band{len(picks), columns, j.set.Values}
}

type joiner struct {
	bands  []*Band
	runs   []run
	parts  []column // by band
	joined column
	set    shapeSet
}

// A run is picks of consecutive lanes.
type run struct {
	Pick
	lanes int
}

func newJoiner(bands []*Band, picks []Pick) *joiner {
	j := &joiner{bands: bands, joined: farColumn(len(picks))}
	j.set.pack(&j.joined) // as the shape unreached
	for _, b := range bands {
		j.parts = append(j.parts, column{height: b.Height})
	}
	for i, p := range picks {
		if i == 0 || p != (Pick{picks[i-1].Band, picks[i-1].Lane + 1}) {
			j.runs = append(j.runs, run{Pick: p})
		}
		j.runs[len(j.runs)-1].lanes++
	}
	return j
}

func (j *joiner) column(target int) Column {
	for i, b := range j.bands {
		c := b.Columns[target]
		b.Shapes[c.Shape].unpack(&j.parts[i], uint32(c.Base))
	}
	lanes := j.joined.lanes()
	for _, r := range j.runs {
		lanes = lanes[copy(lanes[:r.lanes], j.parts[r.Band].lanes()[r.Lane:]):]
	}
	return j.set.pack(&j.joined)
}
