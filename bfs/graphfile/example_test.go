package graphfile_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"strings"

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

// A refusal says which options would settle it.
func ExampleError() {
	file := strings.NewReader("from,to,fare,hours\nAlder,Birch,12,1.5\n")
	_, _, err := graphfile.Read("ferries.csv", file, graphfile.Options{Weighted: true})
	if refusal, ok := errors.AsType[*graphfile.Error](err); ok {
		fmt.Println(refusal.File, refusal.Line, refusal.Options[0].Name)
		fmt.Println(refusal.Reason)
	}
	// Output:
	// ferries.csv 1 Weight
	// the weight could be "fare" or "hours": choose with Options.Weight
}
