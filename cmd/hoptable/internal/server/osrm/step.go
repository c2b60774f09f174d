package osrm

import (
	"cmp"
	"math"
	"strconv"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/output"
)

// manoeuvreTypes has OSRM's word for each kind of manoeuvre.
var manoeuvreTypes = [...]string{
	bfs.Depart: "depart", bfs.Turn: "turn", bfs.Roundabout: "roundabout", bfs.Arrive: "arrive",
}

// modifiers has OSRM's word for each bend, from a U-turn to the left on.
var modifiers = [...]string{
	"uturn", "sharp left", "left", "slight left", "straight", "slight right", "right", "sharp right", "uturn",
}

// appendStep appends what OSRM calls a step: a manoeuvre, and the street after it.
func (t *tour) appendStep(b []byte, m bfs.Manoeuvre) []byte {
	line := m.Shape
	if len(line) == 1 { // a line must have two points
		line = append(line, line[0])
	}
	b = output.AppendJSON(append(b, `{"name":`...), m.Name)
	b = output.AppendJSON(append(b, `,"mode":`...), t.mode(&m))
	b = appendManoeuvre(append(b, `,"maneuver":`...), &m)
	b = t.appendGeometry(append(b, `,"geometry":`...), line)
	return append(t.appendCosts(append(b, ','), m.Seconds, m.Metres), '}')
}

// mode returns OSRM's word for the means of travel after a manoeuvre.
func (t *tour) mode(m *bfs.Manoeuvre) string {
	switch {
	case m.Ferry:
		return "ferry"
	case m.Pushed:
		return "pushing bike"
	}
	return cmp.Or(string(t.roads.Recipe().Travel), "driving")
}

func appendManoeuvre(b []byte, m *bfs.Manoeuvre) []byte {
	b = output.AppendJSON(append(b, `{"type":`...), manoeuvreTypes[m.Kind])
	if m.Kind == bfs.Turn || m.Kind == bfs.Roundabout {
		b = output.AppendJSON(append(b, `,"modifier":`...), modifiers[m.Bend()+bfs.UTurn])
	}
	if m.Exit > 0 {
		b = strconv.AppendInt(append(b, `,"exit":`...), int64(m.Exit), 10)
	}
	b = output.AppendPosition(append(b, `,"location":`...), m.Shape[0])
	b = appendBearing(append(b, `,"bearing_before":`...), m.Before)
	b = appendBearing(append(b, `,"bearing_after":`...), m.After)
	return append(b, '}')
}

// appendBearing appends whole degrees, from 0 to 359.
func appendBearing(b []byte, degrees float64) []byte {
	return strconv.AppendInt(b, int64(math.Round(degrees))%360, 10)
}
