package roads_test

import (
	"math"
	"testing"
)

func TestNodesMayHaveAnyIDs(t *testing.T) {
	for _, ids := range [][]int64{{1, 2, 3}, {-7, 0, 1 << 40}, {math.MinInt64, 5, math.MaxInt64}, {9, 1 << 33, 8}} {
		s := new(sketch).node(4, xy{0, 900}, "")
		for i, id := range ids {
			s.node(id, xy{float64(100 * i), 0}, "")
		}
		s.way(1, street, ids...).by(t, "car").wantMetres(xy{0, 0}, xy{200, 0}, 200)
	}
}
