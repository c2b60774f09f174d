package bfs_test

import (
	"fmt"
	"log"

	"example.com/hoptable/bfs"
)

func ExampleSpace_Search() {
	tree, err := bfs.Classic().Search(5)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(tree.Distance(17))
	fmt.Println(tree.Count(17))
	fmt.Println(tree.Path(17))
	// Output:
	// 4 <nil>
	// 2 <nil>
	// [5 4 8 16 17] <nil>
}

func ExampleNewRange() {
	space, err := bfs.NewRange(1, 8, "x-1, 2*x")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(bfs.NewSearcher(space).From(4))
	// Output: [3 2 1 0 3 2 2 1] <nil>
}

func ExampleNewGraph() {
	space, err := bfs.NewGraph([]string{"egg", "hen", "fox"}, []bfs.Edge{{From: 0, To: 1}, {From: 1, To: 0}}, true)
	if err != nil {
		log.Fatal(err)
	}
	hen, err := space.State("hen")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(bfs.NewSearcher(space).From(hen))
	// Output: [1 0 -1] <nil>
}
