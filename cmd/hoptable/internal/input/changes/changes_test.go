package changes_test

import (
	"reflect"
	"strings"
	"testing"

	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/cmd/hoptable/internal/input/changes"
	"example.com/hoptable/internal/records"
)

func read(text string) (c roads.Changes, notices string, err error) {
	c, err = changes.Read(records.NewScanner("f", strings.NewReader(text)), func(message string) { notices += message })
	c.Name = ""
	return c, notices, err
}

const triangle = `{"type": "Polygon", "coordinates": [[[8, 50], [9, 50, 120], [9, 51], [8, 50]]]}`

func feature(properties string) string {
	return `{"type": "Feature", "properties": {` + properties + `}, "geometry": ` + triangle + `}`
}

func TestEveryForm(t *testing.T) {
	way := func(d roads.Direction, s roads.Speed) roads.Changes {
		return roads.Changes{Ways: []roads.WayChange{{Way: 7, Direction: d, Speed: s}}}
	}
	area := func(s roads.Speed) roads.Changes {
		return roads.Changes{
			Areas: []roads.AreaChange{{Rings: [][][2]float64{{{8, 50}, {9, 50}, {9, 51}, {8, 50}}}, Speed: s}},
		}
	}
	segment := roads.Changes{Segments: []roads.SegmentChange{{From: 4, To: 5, KMH: 12.5}}}
	kmh, half := roads.Speed{KMH: 12.5}, roads.Speed{Factor: 0.5}
	for _, c := range []struct {
		text   string
		want   roads.Changes
		notice string
	}{
		{"7,12.5", way(roads.Both, kmh), ""},
		{"kmh;Way ID\r\n12,5;7\r\n", way(roads.Both, kmh), ""},
		{"way_id,factor,direction\n7,0.5,Backward", way(roads.Backward, half), ""},
		{"way_id,kmh,factor,direction\nway/7,,0.5,", way(roads.Both, half), ""},
		{"way_id,kmh,reason\n7,0,market", way(roads.Both, roads.Speed{}), "reason"},
		{"4,5,12.5", segment, ""},
		{"4,5,12.5,,from a probe", segment, "not read"},
		{"from_node,to_node,kmh\n4,5,12.5", segment, ""},
		{triangle, area(roads.Speed{}), ""},
		{feature(`"kmh": "12.5", "factor": null, "hour": null`), area(kmh), ""},
		{`{"type": "FeatureCollection", "features": [` + feature(`"factor": 0.5, "name": "Centre"`) + `]}`, area(half), "name"},
		{"way_id,kmh\n", roads.Changes{}, "no changes"},
	} {
		got, notices, err := read(c.text)
		if err != nil || !reflect.DeepEqual(got, c.want) || !strings.Contains(notices, c.notice) ||
			c.notice == "" && notices != "" {
			t.Errorf("%s: %+v, %q, %v", c.text, got, notices, err)
		}
	}
}

func TestWhatWouldBeMisreadIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"way_id,kmh,weekday\n7,5,2":                    `"weekday" would alter`,
		"way_id,kmh,validFrom\n7,5,2027":               `"validFrom" would alter`,
		"way_id,kmh,vehicle\n7,5,bus":                  `"vehicle" would alter`,
		"way_id,kmh,is_forward\n7,5,1":                 `"is_forward" would alter`,
		"way_id,kmh,closed\n7,5,1":                     `"closed" would alter`,
		"way_id,kmh,Zeit\n7,5,07:30":                   "has times or directions",
		"way_id,factor (%)\n7,5":                       "another unit",
		"way_id,mph\n7,5":                              "one called kmh or factor",
		"way_id,kmh,kph\n7,5,6":                        "mean the same",
		"from_node,to_node,kmh,direction\n1,2,5,back":  `"direction" would alter`,
		"7,5,forward":                                  "a header",
		"way_id,kmh,factor\n7,5,0.5":                   "line 2",
		"way_id,kmh\n7,\n8,5":                          "the speed is missing",
		"way_id,kmh\n7,-5":                             "no speed",
		"way_id,factor\n7,80":                          "no factor",
		"way_id,kmh,direction\n7,5,north":              "forward or backward",
		"way_id,kmh,direction\n7,5,forward\n7,6,":      "way 7 already has a speed of 5",
		feature(`"hours": "7-9"`):                      `feature 1: the property "hours" would alter`,
		feature(`"speed": 20`):                         "call it kmh or factor",
		feature(`"kmh": "slow"`):                       "slow",
		`{"type": "Point", "coordinates": [8, 50]}`:    "not a Polygon",
		`{"type": "Feature", "geometry": null}`:        "no geometry",
		strings.ReplaceAll(triangle, "50", "5500000"):  "ogr2ogr -s_srs",
		strings.ReplaceAll(triangle, "[9, 51]", "[9]"): "a coordinate is missing",
		strings.ReplaceAll(triangle, "51", "null"):     "a coordinate is missing",
		"SQLite format 3\x00":                          "convert it with ogr2ogr",
		"PK\x03\x04":                                   "save it as CSV",
		triangle[:30]:                                  "not valid GeoJSON",
	} {
		if _, _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %s", text, err, want)
		}
	}
}
