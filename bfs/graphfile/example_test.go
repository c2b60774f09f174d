package graphfile_test

import (
	"fmt"
	"log"

	"example.com/hoptable/bfs/graphfile"
)

func ExampleLoad() {
	space, report, err := graphfile.Load("testdata/ferries.csv", graphfile.Options{Weight: "hours"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Format, space.Len(), space.Edges())
	// Output: edgelist 4 4
}
