package table_test

import (
	"context"
	"fmt"
	"log"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/table"
)

// How far east a walk of two minutes leads, and one of five.
func ExampleTable_Isochrones() {
	t, ctx := town("foot"), context.Background()
	homes, err := t.Places(ctx, table.LocateOptions{}, "50,-4.011")
	if err != nil {
		log.Fatal(err)
	}
	opts := table.IsochroneOptions{Within: []bfs.Distance{t.Space().Within(2 * 60), t.Space().Within(5 * 60)}}
	err = t.Isochrones(ctx, homes, opts, func(_ int, areas []table.Area) error {
		for _, area := range areas {
			east := -180.0
			for _, point := range area[0][0] { // the outer ring of the first polygon
				_, lon := roads.LatLon(point)
				east = max(east, lon)
			}
			fmt.Printf("%d polygon, up to longitude %.3f\n", len(area), east)
		}
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// 1 polygon, up to longitude -4.009
	// 1 polygon, up to longitude -4.005
}

// The roads within a drive of half a minute.
func ExampleTable_Spread() {
	t, ctx := town("car"), context.Background()
	depots, err := t.Places(ctx, table.LocateOptions{}, "50,-4.011")
	if err != nil {
		log.Fatal(err)
	}
	last := map[int64]bfs.Distance{}
	err = t.Spread(ctx, depots, table.SpreadOptions{Within: t.Space().Within(30)}, func(r table.ReachedRoad) {
		last[r.Way] = max(last[r.Way], r.Far)
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(last), "ways, and on way 1 the last point is", t.Space().Float(last[1]), "s away")
	// Output: 2 ways, and on way 1 the last point is 30 s away
}
