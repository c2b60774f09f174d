package server

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"math"
	"strconv"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/table"
)

// roadColumns are the answer of /v1/roads. As an object for each road, it would be five times as long.
type roadColumns struct {
	Unit    float64  `json:"unit"` // degrees
	Ranks   []string `json:"ranks"`
	Names   []string `json:"names"`
	Rank    []int32  `json:"rank"`
	Open    []int32  `json:"open"`
	Name    []int32  `json:"name"`
	Samples []int32  `json:"samples"`
	Size    []int32  `json:"size"`
	Points  []int64  `json:"points"`

	numbers map[string]int32 // of the names; nil if they are not wanted
	last    [2]int64         // point, in units
}

// roads answers GET /v1/roads.
func (c *call) roads() (reply, error) {
	var values [3]string
	if err := parameters(c.request.URL.RawQuery, []string{"bounds", "width", "names"}, values[:]); err != nil {
		return reply{}, err
	}
	named, err := strconv.ParseBool(cmp.Or(values[2], "false"))
	if err != nil {
		return reply{}, badf("names is true or false, not %.80q", values[2])
	}
	ctx, cancel := context.WithTimeout(c.request.Context(), c.limits.work)
	defer cancel()
	drawing, err := c.draw(ctx, values[0], values[1])
	if err != nil {
		return reply{}, err
	}
	const roadBytes, pointBytes = 128, 64 // as numbers, and then as text
	count, points, _ := drawing.Size()
	if err := c.admit(ctx, int64(count)*roadBytes+int64(points)*pointBytes); err != nil {
		return reply{}, err
	}
	columns := newRoadColumns(drawing, named)
	if err := drawing.Roads(ctx, columns.add); err != nil {
		return reply{}, err
	}
	text, err := json.Marshal(columns)
	return reply{jsonType, [][]byte{text, []byte("\n")}}, err
}

// draw admits a request, and chooses the roads of the view that its parameters describe.
func (c *call) draw(ctx context.Context, bounds, width string) (*table.Drawing, error) {
	if err := c.requireRoads(); err != nil {
		return nil, err
	}
	degrees := strings.SplitN(bounds, ",", 5)
	if len(degrees) != 4 {
		return nil, badf("bounds is SOUTH,WEST,NORTH,EAST in degrees, not %.80q", bounds)
	}
	corners, err := c.table.States(strings.Join(degrees[:2], ","), strings.Join(degrees[2:], ","))
	if err != nil {
		return nil, badf("bounds: %v", err)
	}
	pixels, err := wholeNumber("width", width, 1)
	if err != nil {
		return nil, err
	}
	if err := c.admit(ctx, int64(c.table.Space().Len())/8); err != nil { // for the list of the pages in view
		return nil, err
	}
	drawing, err := c.table.Draw(ctx, table.View{SouthWest: corners[0], NorthEast: corners[1], Width: pixels})
	if errors.Is(err, fs.ErrInvalid) {
		return nil, badf("%v", strings.TrimSuffix(err.Error(), ": "+fs.ErrInvalid.Error()))
	}
	return drawing, err
}

func newRoadColumns(drawing *table.Drawing, named bool) *roadColumns {
	const metresPerDegree, unitsPerPixel = 111_000, 8
	count, _, _ := drawing.Size()
	column := func() []int32 { return make([]int32, 0, count) }
	r := &roadColumns{
		Unit:  max(drawing.PixelMetres()/unitsPerPixel/metresPerDegree, 1e-7),
		Names: []string{}, Name: []int32{}, Rank: column(), Open: column(), Samples: column(), Size: column(),
		Points: make([]int64, 0, 5*count),
	}
	for rank := range table.LastRank + 1 {
		r.Ranks = append(r.Ranks, rank.String())
	}
	if named {
		r.numbers = map[string]int32{}
	}
	return r
}

func (r *roadColumns) add(road table.Road) {
	var open int32
	for side, isOpen := range road.Open {
		if isOpen {
			open |= 1 << side
		}
	}
	r.Rank = append(r.Rank, int32(road.Rank))
	r.Open = append(r.Open, open)
	r.Samples = append(r.Samples, int32(road.Samples))
	r.Size = append(r.Size, int32(len(road.Shape)))
	for _, point := range road.Shape {
		r.addPoint(point)
	}
	if r.numbers != nil {
		r.addName(road.Name)
	}
}

func (r *roadColumns) addPoint(point bfs.State) {
	lat, lon := roads.LatLon(point)
	next := [2]int64{int64(math.Round(lat / r.Unit)), int64(math.Round(lon / r.Unit))}
	r.Points = append(r.Points, next[0]-r.last[0], next[1]-r.last[1])
	r.last = next
}

func (r *roadColumns) addName(name string) {
	number, known := r.numbers[name]
	if !known {
		number = int32(len(r.Names))
		r.numbers[name], r.Names = number, append(r.Names, name)
	}
	r.Name = append(r.Name, number)
}
