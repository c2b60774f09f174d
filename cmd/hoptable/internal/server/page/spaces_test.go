package page_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"example.com/hoptable/bfs"
)

// room is a game map of 6 by 3 cells, of which the last column is walled off.
func room() served {
	rows := []string{
		".#..#.",
		".#..#.",
		"....#.",
	}
	var open []bool
	var edges []bfs.Edge
	nodes := map[[2]int]bfs.State{}
	for y, row := range rows {
		for x, cell := range row {
			if open = append(open, cell == '.'); cell != '.' {
				continue
			}
			node := bfs.State(len(nodes))
			nodes[[2]int{x, y}] = node
			for _, neighbour := range [][2]int{{x - 1, y}, {x, y - 1}} {
				if other, ok := nodes[neighbour]; ok {
					edges = append(edges, bfs.Edge{From: other, To: node})
				}
			}
		}
	}
	space, _, err := bfs.FromGraph(bfs.Graph{Nodes: bfs.Cells(6, 3, open), Edges: edges})
	return served{name: "room", space: must(space, err)}
}

func TestAGameMap(t *testing.T) {
	const cell = 64 // pixels, at zoom 6. The cell 2:1 is in the middle.
	p := open(t, []served{room()}, "at=2:1&zoom=6&limit=5")
	p.expectColour("#ground", -cell, 0, "wall")
	p.expectColour("#ground", 0, 0, "floor")

	p.clickStage(-2*cell, -cell)
	p.expectAddress("from", "0:0")
	p.expectColour("#ground", -2*cell, 0, "1")
	p.expectColour("#ground", 0, cell, "4")
	p.expectColour("#ground", 0, -cell, "floor") // which is beyond the limit

	p.clickStage(0, -cell, chromedp.ButtonRight)
	p.expectText("#result", "6 moves")
	p.expectColour("#overlay", -cell, cell, "route")
	p.fill("#to", "5:0")
	p.expectText("#first", "No way")
	p.fill("#from", "1:0")
	p.expectError("1:0")
	p.expectColour("#ground", -2*cell, 0, "floor")

	p.fill("#from", "0:0")
	p.expectColour("#ground", -2*cell, 0, "1")
	p.cutOff()
	p.fill("#from", "2:0")
	p.expectColour("#ground", -2*cell, 0, "floor")
	p.expectColour("#ground", -cell, 0, "wall")
}

func TestPuzzlesAndGraphs(t *testing.T) {
	const huge = 1 << 62
	ferries, _, err := bfs.FromGraph(bfs.Graph{
		Nodes: bfs.Named([]string{"Oslo", "<i>Kiel</i>", "Malmö"}), Directed: true,
		Edges: []bfs.Edge{{From: 0, To: 1}, {From: 1, To: 2}}, Costs: []float64{20, 0.5},
	})
	p := open(t, []served{
		{"doubling", must(bfs.NewRange(0, 100, "x-1, x+1, 2*x")), []bfs.State{5}},
		{"ferries", must(ferries, err), nil},
		{"huge", must(bfs.NewRange(huge, huge+9, "x+1")), nil},
	}, "")
	p.expectText("#welcome", "How far is it? range 0..100, moves x-1, x+1, 2*x Type two states, or take a random pair.")
	if about := p.text("#about"); !strings.Contains(about, "states 101 sources 1 of 101") {
		t.Errorf("the page says of the table:\n%s", about)
	}

	p.fill("#from", "5")
	p.expectText("#plot-title", "Distances from 5")
	p.fill("#to", "21")
	p.expectText("#answer", "3 moves stored in the table 5 2*x 10 2*x 20 x+1 21")
	p.click("#swap")
	p.expectText("#answer", "16 moves searched live 21 x-1, 16 times 5")
	p.expectText("#plot-title", "Distances from 21")
	// From 21 the farthest state is 0, so the plot begins at its top left. There, the target 0 has its mark.
	p.fill("#to", "0")
	p.expectText("#first", "21")
	p.expectColour("#plot-canvas", 30-356, 10-170, "route")
	p.fill("#to", "101")
	p.expectError("is outside the range 0..100")
	p.expectText("#answer", "")

	p.chooseTable("ferries")
	p.fill("#from", "Oslo")
	p.fill("#to", "Malmö")
	p.expectText("#answer", "20.5 in 2 moves stored in the table Oslo <i>Kiel</i> Malmö")
	p.expectText("#plot", "")
	p.click("#swap")
	p.expectText("#first", "No way")

	p.chooseTable("huge")
	p.click("#random")
	p.expectText("#provenance", "stored in the table")
	p.fill("#from", "4611686018427387905")
	p.fill("#to", "4611686018427387906")
	p.expectText("#path", "4611686018427387905 x+1 4611686018427387906")

	p.chooseTable("doubling")
	p.expectText("#plot-title", "Distances from 21")
}
