package server

import (
	"cmp"
	"context"
	"encoding/json"
	"strconv"

	"example.com/hoptable/cmd/hoptable/internal/output"
	"example.com/hoptable/table"
)

// A describedRoad is the answer of /v1/road.
type describedRoad struct {
	Way       int64           `json:"way_id"`
	Name      string          `json:"name"`
	Class     string          `json:"class"`
	Metres    float64         `json:"metres"`
	Forward   direction       `json:"forward"`
	Backward  direction       `json:"backward"`
	Island    bool            `json:"island"`
	OffGround bool            `json:"off_ground"`
	Shape     json.RawMessage `json:"shape"`
}

type direction struct {
	Open  bool     `json:"open"`
	Speed *float64 `json:"kmh"` // nil if it is closed, or the table is too old to know
}

// road answers GET /v1/road.
func (c *call) road() (reply, error) {
	var values [2]string
	if err := parameters(c.request.URL.RawQuery, []string{"point", "within"}, values[:]); err != nil {
		return reply{}, err
	}
	if err := c.requireRoads(); err != nil {
		return reply{}, err
	}
	metres, err := strconv.ParseFloat(cmp.Or(values[1], "1000"), 64)
	if err != nil || !(metres >= 0) { // which NaN is not either
		return reply{}, badf("within is a number of metres, not %.80q", values[1])
	}
	point, err := c.table.Space().State(values[0])
	if err != nil {
		return reply{}, badf("point: %v", err)
	}
	ctx, cancel := context.WithTimeout(c.request.Context(), c.limits.work)
	defer cancel()
	if err := c.admit(ctx, placeBytes); err != nil {
		return reply{}, err
	}
	road, err := c.table.NearestRoad(point, metres)
	if err != nil {
		return reply{}, err
	}
	text, err := json.Marshal(map[string]*describedRoad{"road": describeRoad(road)})
	return jsonReply(append(text, '\n')), err
}

// requireRoads refuses any other table, before a point is taken for the name of one of its states.
func (e *edition) requireRoads() error {
	_, err := e.table.Snap(nil)
	return err
}

func describeRoad(road *table.Road) *describedRoad {
	if road == nil {
		return nil
	}
	var directions [2]direction
	for side, open := range road.Open {
		directions[side].Open = open
		if open && road.Speeds[side] > 0 {
			directions[side].Speed = &road.Speeds[side]
		}
	}
	return &describedRoad{
		Way: road.Way, Name: road.Name, Class: road.Class, Metres: road.Metres(),
		Forward: directions[0], Backward: directions[1], Island: road.Island, OffGround: road.OffGround,
		Shape: output.AppendArray(nil, road.Shape, output.AppendPosition),
	}
}
