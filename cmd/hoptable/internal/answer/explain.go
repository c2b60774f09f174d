package answer

import (
	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/output"
)

func stretchColumns() []output.Column {
	return output.Columns("way_id", "name", "class", "kmh", "seconds", "metres")
}

// appendStretches appends a row for each stretch of a route. A trip that goes nowhere, or
// has no way, gets one row with its measures alone, so that no pair is missing.
func (p *pairRows) appendStretches(b []byte, a *pairAnswer) []byte {
	stretches := a.stretches
	if len(stretches) == 0 {
		stretches = []bfs.Stretch{{OffRoad: true, Seconds: a.distance, Metres: a.distance}}
	}
	for _, s := range stretches {
		row := p.begin(b, a)
		if s.OffRoad {
			row.None()
			row.None()
			row.None()
		} else {
			row.Int(s.Way)
			row.Text(s.Name)
			row.Text(s.Class)
		}
		if s.Shape == nil {
			row.None()
		} else {
			row.Float(s.Speed)
		}
		row.Measures(s.Seconds, s.Metres) // both count tenths, whichever is first
		b = row.End(output.Shape{Points: s.Shape, IsLine: true})
	}
	return b
}
