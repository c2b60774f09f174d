package plot

import (
	"bytes"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/table"
)

// The ends and the middle of viridis.
var purple, teal, yellow = color.RGBA{0x44, 0x01, 0x54, 0xff}, color.RGBA{0x21, 0x91, 0x8c, 0xff}, color.RGBA{0xfd, 0xe7, 0x25, 0xff}

func TestSourcesRunDownAndTargetsAcross(t *testing.T) {
	space, _ := bfs.NewRange(0, 4, "x+1")
	var file bytes.Buffer
	if _, err := table.Write(t.Context(), &file, space, table.BuildOptions{}); err != nil {
		t.Fatal(err)
	}
	stored, err := table.Load(file.Bytes(), table.Options{})
	if err != nil {
		t.Fatal(err)
	}
	picture, err := HeatMap(t.Context(), stored)
	if err != nil {
		t.Fatal(err)
	}
	for at, want := range map[[2]int]color.RGBA{{0, 0}: purple, {1, 3}: teal, {0, 4}: yellow, {4, 0}: grey} {
		if got := picture.At(left+at[1]*side/5+9, top+at[0]*side/5+9); got != want {
			t.Errorf("the pair %v is %v, want %v", at, got, want)
		}
	}
}

func TestAMapShowsDistancesWallsAndThePath(t *testing.T) {
	// . . #
	// # . .   The last cell has no edge.
	space, _, err := bfs.FromGraph(bfs.Graph{
		Nodes: bfs.Cells(3, 2, []bool{true, true, false, false, true, true}),
		Edges: []bfs.Edge{{From: 0, To: 1}, {From: 1, To: 2}}, Costs: []float64{2.5, 2.5},
	})
	if err != nil {
		t.Fatal(err)
	}
	live := table.Live(space, table.Options{})
	ends, _ := live.Locate(t.Context(), []bfs.State{0, 2}, table.LocateOptions{})
	picture, err := Map(t.Context(), live, ends[0], &ends[1])
	if err != nil {
		t.Fatal(err)
	}
	for at, want := range map[[2]float64]color.RGBA{
		{0.1, 0.1}: purple, {1.1, 0.1}: teal, {1.1, 1.9}: yellow, {2.1, 1.1}: grey, {2.1, 0.1}: ink, {0.1, 1.1}: ink,
		{1, 0.5}: red, {1.5, 1}: red,
	} {
		if got := picture.At(left+int(at[0]*maxZoom), top+int(at[1]*maxZoom)); got != want {
			t.Errorf("the point %v is %v, want %v", at, got, want)
		}
	}
}

// A street of 2,226 m runs along the equator, and a walker takes 80 s for each thousandth of a degree.
func TestRoadsAndLandHaveTheColoursOfTheirBands(t *testing.T) {
	const street = `<osm><node id="1" lat="0" lon="0"/><node id="2" lat="0" lon="0.02"/>
		<way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="residential"/></way></osm>`
	space, _, err := roads.Read(strings.NewReader(street), roads.Options{Profile: roads.Builtin("foot")})
	if err != nil {
		t.Fatal(err)
	}
	live := table.Live(space, table.Options{})
	sources, _ := live.Places(t.Context(), table.LocateOptions{}, "0,0")
	round, err := roundBands(t.Context(), live, sources, false)
	if want := []bfs.Distance{3000, 6000, 9000, 12000, 15000, 18000}; err != nil || !slices.Equal(round.limits, want) {
		t.Errorf("the round limits of a walk of 27 minutes are %v, %v", round.limits, err)
	}

	p := roadPicture{table: live, network: roads.Of(space)}
	p.Sources, p.Within = sources, []bfs.Distance{8000, 4000}
	if err := p.draw(t.Context()); err != nil {
		t.Fatal(err)
	}
	for at, want := range map[[2]float64]color.RGBA{
		{0, 0.004}: p.bands.colour(0), {0.0005, 0.004}: p.bands.tint(0),
		{0, 0.006}: p.bands.colour(1), {0.0005, 0.006}: p.bands.tint(1),
		{0, 0.0102}: grey, {0.001, 0.0098}: white,
	} {
		point, _ := roads.Point(at[0], at[1])
		x, y := p.pixel(point)
		if got := p.canvas.Image().At(int(x), int(y)); got != want {
			t.Errorf("the point %v is %v, want %v", at, got, want)
		}
	}
}

func TestTheScaleHoldsTheLongestDistance(t *testing.T) {
	s := newScale(bfs.Classic(), []bfs.Distance{0, math.MaxInt32})
	if ticks := s.ticks(8); !slices.IsSorted(ticks) || slices.Max(ticks) != 2_200_000_000 {
		t.Errorf("the ticks are %v", ticks)
	}
}
