package geo

import (
	"slices"
	"testing"

	"example.com/hoptable/internal/graph"
)

func TestAnOverviewHasTheMainRoadsOfItsPage(t *testing.T) {
	classes := []string{"residential", "trunk_link", "secondary", "primary", "footway"}
	var stretches []*Stretch
	for i := range int32(pageSize + len(classes)) {
		stretches = append(stretches, &Stretch{
			Way:     int64(i),
			Shape:   []Point{pack(halfTurn/2, int64(i)*1000), pack(halfTurn/2, int64(i+1)*1000)},
			Weights: [2]graph.Weight{1, 1},
			Nodes:   [2]Span{{i, 1}, {i + 1, 1}},
			Street:  &Street{Class: classes[int(i)%len(classes)]},
		})
	}
	overview, err := New(Mode{}, stretches).overview.get(1)
	if err != nil {
		t.Fatal(err)
	}
	var ways []int64
	for i := range overview.roads {
		r := overview.drawn(i)
		given := stretches[r.Way]
		ways = append(ways, r.Way)
		if !slices.Equal(r.Shape, given.Shape) || *r.Street != *given.Street || overview.boxes[i] != boxAround(r.Shape) {
			t.Errorf("way %d is %+v in the box %v, want %+v", r.Way, r, overview.boxes[i], given)
		}
	}
	if want := []int64{256, 258}; !slices.Equal(ways, want) {
		t.Errorf("the overview has the ways %v, want %v", ways, want)
	}
}
