package roads_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/table"
)

func Example() {
	const lane = `<osm>
		<node id="1" lat="47.00" lon="9"/> <node id="2" lat="47.01" lon="9"/>
		<way id="7"><nd ref="1"/><nd ref="2"/><tag k="highway" v="footway"/></way>
	</osm>`
	space, _, err := roads.Read(strings.NewReader(lane), roads.Options{Profile: roads.Builtin("foot")})
	if err != nil {
		log.Fatal(err)
	}
	seconds, err := table.Live(space, table.Options{}).Between(context.Background(), "47.001,9", "47.009,9.001")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.0f s\n", seconds) // 889 m along the lane and 76 m beside it, at 5 km/h
	// Output: 695 s
}
