package geo

import (
	"fmt"
	"strings"
)

// A Recipe records what a network was made from, for people to read. No distance depends on
// it. A table keeps it as JSON.
type Recipe struct {
	Map     string `json:"map,omitempty"`      // the file's name, without its folder
	MapDate string `json:"map_date,omitempty"` // of its data, if the file says

	Travel   Travel   `json:"travel,omitempty"`
	Vehicle  Vehicle  `json:"vehicle,omitzero"`
	Speed    float64  `json:"speed,omitempty"` // in km/h
	Avoid    []string `json:"avoid,omitempty"`
	Shortest bool     `json:"shortest,omitempty"`
	At       string   `json:"at,omitempty"` // local time on the map

	Changes        []ChangeFile `json:"changes,omitempty"`
	SkippedChanges int          `json:"skipped_changes,omitempty"` // to what the map lacks

	Traffic   string `json:"traffic,omitempty"`    // its side: "left", "right" or "left and right"
	TrafficBy string `json:"traffic_by,omitempty"` // how that is known

	Restrictions int `json:"turn_restrictions,omitempty"` // those that were used
	Conditions   int `json:"conditions,omitempty"`        // those that were applied
}

// A Travel is how the traveller moves.
type Travel string

// The kinds of travel.
const (
	Driving Travel = ""
	Cycling Travel = "cycling"
	Walking Travel = "walking"
)

// The values of [Recipe.TrafficBy].
const (
	TrafficByOption      = "option"
	TrafficByRoundabouts = "roundabouts"
	TrafficByDefault     = "default"
)

// A Vehicle is a size in metres and tonnes. What is 0 is held against no limit.
type Vehicle struct {
	Height float64 `json:"height,omitempty"`
	Width  float64 `json:"width,omitempty"`
	Length float64 `json:"length,omitempty"`
	Weight float64 `json:"weight,omitempty"`
	Axle   float64 `json:"axle,omitempty"`
}

// A ChangeFile sums up one set of changes.
type ChangeFile struct {
	Name     string `json:"name,omitempty"`
	Ways     int    `json:"ways,omitempty"`
	Segments int    `json:"segments,omitempty"`
	Polygons int    `json:"polygons,omitempty"`
	Checksum uint32 `json:"checksum"`
}

// Lines returns a label and a text for each thing that the recipe records.
func (r Recipe) Lines() (lines [][2]string) {
	add := func(label string, parts ...string) {
		if text := joinParts(parts...); text != "" {
			lines = append(lines, [2]string{label, text})
		}
	}
	v := r.Vehicle
	add("map", r.Map, ifSet("of %s", r.MapDate))
	add("vehicle", ifSet("%g m high", v.Height), ifSet("%g m wide", v.Width), ifSet("%g m long", v.Length),
		ifSet("%g t", v.Weight), ifSet("%g t an axle", v.Axle))
	add("speed", ifSet("%g km/h", r.Speed))
	add("avoids", r.Avoid...)
	if r.Shortest {
		add("routes", "the shortest")
	}
	add("at", r.At)
	for _, c := range r.Changes {
		add("changes", c.Name, counted(c.Ways, "way"), counted(c.Segments, "segment"), counted(c.Polygons, "polygon"))
	}
	add("skipped", counted(r.SkippedChanges, "change"))
	add("traffic", ifSet("keeps %s", r.Traffic), map[string]string{
		TrafficByOption:      "as the build was told",
		TrafficByRoundabouts: "as the roundabouts turn",
		TrafficByDefault:     "for want of a roundabout that tells",
	}[r.TrafficBy])
	add("applied", counted(r.Restrictions, "turn restriction"), counted(r.Conditions, "condition"))
	return lines
}

// ifSet formats a value, unless it is the zero one.
func ifSet[T comparable](format string, value T) string {
	var zero T
	if value == zero {
		return ""
	}
	return fmt.Sprintf(format, value)
}

// counted returns "" for none.
func counted(n int, noun string) string {
	if n > 1 {
		noun += "s"
	}
	return ifSet("%d "+noun, n)
}

// joinParts puts commas between those that are not empty.
func joinParts(parts ...string) string {
	var filled []string
	for _, part := range parts {
		if part != "" {
			filled = append(filled, part)
		}
	}
	return strings.Join(filled, ", ")
}
