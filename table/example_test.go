package table_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"math/big"
	"os"
	"path/filepath"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/table"
)

func Example() {
	path := filepath.Join(os.TempDir(), fmt.Sprintf("example-%d.hop", os.Getpid()))
	opts := table.BuildOptions{Sources: []bfs.State{0, 5}} // leave out Sources to store all
	ctx := context.Background()
	if _, err := table.Build(ctx, path, bfs.Classic(), opts); err != nil {
		log.Fatal(err)
	}
	t, err := table.Open(path, table.Options{})
	if err != nil {
		log.Fatal(err)
	}
	d, err := t.Between(ctx, "5", "17") // by name
	fmt.Println(d, err)
	fmt.Println(t.Close(), os.Remove(path))
	// Output:
	// 4 <nil>
	// <nil> <nil>
}

// twoSources returns a table of the sources 0 and 5, in memory.
func twoSources() *table.Table {
	var buf bytes.Buffer
	if _, err := table.Write(context.Background(), &buf, bfs.Classic(), table.BuildOptions{Sources: []bfs.State{0, 5}}); err != nil {
		log.Fatal(err)
	}
	t, err := table.Load(buf.Bytes(), table.Options{})
	if err != nil {
		log.Fatal(err)
	}
	return t
}

func ExampleTable_Lookup() {
	pairs := []table.Pair{{Source: 5, Target: 17}, {Source: 0, Target: 100000}, {Source: 100, Target: 1}}
	distances := make([]bfs.Distance, len(pairs))
	live, err := twoSources().Lookup(context.Background(), pairs, distances)
	fmt.Println(distances, live, err)
	// Output: [4 22 99] 1 <nil>
}

func ExampleTable_From() {
	tree, err := twoSources().From(5)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(tree.Path(17))
	// Output: [5 4 8 16 17] <nil>
}

func ExampleTable_Verify() {
	report, err := twoSources().Verify(context.Background(), table.VerifyOptions{})
	fmt.Println(report.Sources, report.Wrong, err)
	// Output: 2 0 <nil>
}

// cities returns a table of a small graph with costs, whose names are numbers.
func cities() *table.Table {
	space, _, err := bfs.FromGraph(bfs.Graph{
		Nodes: bfs.Named([]string{"310", "7157", "4193"}),
		Edges: []bfs.Edge{{From: 0, To: 1}, {From: 1, To: 2}},
		Costs: []float64{0.1, 0.2},
	})
	if err != nil {
		log.Fatal(err)
	}
	var buf bytes.Buffer
	if _, err := table.Write(context.Background(), &buf, space, table.BuildOptions{}); err != nil {
		log.Fatal(err)
	}
	t, err := table.Load(buf.Bytes(), table.Options{})
	if err != nil {
		log.Fatal(err)
	}
	return t
}

// Ask a graph by name: Distance(310, 4193) would mean its 311th and 4,194th nodes.
func ExampleTable_Between() {
	t, ctx := cities(), context.Background()
	d, err := t.Between(ctx, "310", "4193")
	fmt.Println(d, err)
	// Output: 0.3 <nil>
}

func ExampleTable_Near() {
	t := cities()
	sources, err := t.States("4193")
	if err != nil {
		log.Fatal(err)
	}
	space := t.Space()
	err = t.Near(context.Background(), sources, table.NearOptions{Within: new(space.Within(0.25))}, func(_ bfs.State, near []bfs.Neighbor) error {
		for _, n := range near {
			fmt.Println(space.Name(n.State), space.Float(n.Distance))
		}
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// 4193 0
	// 7157 0.2
}

// town returns the roads of a small town, to search live. A table from [table.Open] is asked alike.
func town(profile string) *table.Table {
	space, _, err := roads.Load("../docs/town.osm", roads.Options{Profile: roads.Builtin(profile)})
	if err != nil {
		log.Fatal(err)
	}
	return table.Live(space, table.Options{})
}

// A matrix of seconds from coordinates.
func ExampleTargets_Rows() {
	t, ctx := town("car"), context.Background()
	stops, err := t.Places(ctx, table.LocateOptions{}, "50.0001,-4.011", "50.0041,-4.009")
	if err != nil {
		log.Fatal(err)
	}
	targets, err := t.Targets(ctx, stops)
	if err != nil {
		log.Fatal(err)
	}
	seconds := make([][]float64, len(stops))
	err = targets.Rows(ctx, stops, func(i int, row []bfs.Distance) error { // in any order, and several at once
		for _, d := range row {
			seconds[i] = append(seconds[i], t.Space().Float(d)) // +Inf if there is no way
		}
		return nil
	})
	fmt.Println(seconds, err)
	// Output: [[0 200.7] [99.1 0]] <nil>
}

// The jobs within a walk of five minutes, and of ten.
func ExampleTargets_Reach() {
	t, ctx := town("foot"), context.Background()
	places, err := t.Places(ctx, table.LocateOptions{}, "50.002,-4.0061", "50,-4.008", "50.0039,-4.002")
	if err != nil {
		log.Fatal(err)
	}
	homes, workplaces := places[:1], places[1:]
	targets, err := t.Targets(ctx, workplaces)
	if err != nil {
		log.Fatal(err)
	}
	opts := table.ReachOptions{
		Within:  []bfs.Distance{t.Space().Within(5 * 60), t.Space().Within(10 * 60)},
		Amounts: [][]*big.Rat{{big.NewRat(120, 1), big.NewRat(31, 1)}},
	}
	err = targets.Reach(ctx, homes, opts, func(_ int, reach []table.Reach) error {
		_, err := fmt.Println(reach[0].Sums[0].RatString(), "and", reach[1].Sums[0].RatString(), "jobs")
		return err
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output: 120 and 151 jobs
}

// The streets of a route, which may have waypoints between its ends.
func ExampleTable_RouteThrough() {
	t, ctx := town("car"), context.Background()
	stops, err := t.Places(ctx, table.LocateOptions{}, "50.0001,-4.011", "50.0041,-4.009")
	if err != nil {
		log.Fatal(err)
	}
	legs, err := t.RouteThrough(ctx, stops, table.RouteOptions{})
	if err != nil {
		log.Fatal(err)
	}
	stretches, err := legs[0].Stretches()
	if err != nil {
		log.Fatal(err)
	}
	for _, s := range stretches {
		fmt.Printf("%s: %.0f m at %g km/h\n", s.Name, float64(s.Metres)/10, s.Speed)
	}
	// Output:
	// High Street: 789 m at 65 km/h
	// East Road: 445 m at 25 km/h
	// Back Lane: 645 m at 25 km/h
}
