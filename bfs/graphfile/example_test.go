package graphfile_test

import (
	"context"
	"fmt"
	"log"

	"example.com/hoptable/bfs/graphfile"
	"example.com/hoptable/table"
)

// From a file to a distance by name. The file has the columns from, to, fare and hours.
func Example() {
	space, _, err := graphfile.Load("testdata/ferries.csv", graphfile.Options{Weight: "hours"})
	if err != nil {
		log.Fatal(err)
	}
	hours, err := table.Live(space, table.Options{}).Between(context.Background(), "Alder", "Dune")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(hours)
	// Output: 4.25
}
