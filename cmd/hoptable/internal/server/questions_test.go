package server

import (
	"testing"

	"example.com/hoptable/bfs"
	"example.com/hoptable/table"
)

// tolls has a quick way from a to c through b, and a slow one that is free.
func tolls() *bfs.Space {
	space, _, err := bfs.FromGraph(bfs.Graph{
		Nodes:    bfs.Named([]string{"a", "b", "c"}),
		Edges:    []bfs.Edge{{From: 0, To: 1}, {From: 1, To: 2}, {From: 0, To: 2}},
		Costs:    []float64{1, 3, 9},
		Along:    []float64{2.5, 4, 0},
		Directed: true, AlongName: "toll",
	})
	return must(space, err)
}

func TestASecondMeasure(t *testing.T) {
	const pairs, lists = `{"pairs": [["a", "c"], ["c", "a"]]`, `{"sources": ["a", "c"], "targets": ["b", "c"]`
	for _, of := range []*table.Table{stored(t, tolls()), table.Live(tolls(), table.Options{})} {
		start(t, of, defaultLimits()).expect(t,
			exchange{"GET /v1/distance?source=a&target=c", "", 200, `{"source":"a","target":"c","distance":4,"toll":6.5}`},
			exchange{"POST /v1/distances", pairs + `}`, 200, `{"distances":[4,null],"toll":[6.5,null]}`},
			exchange{"POST /v1/distances", pairs + `, "measure": "toll"}`, 200, `{"distances":[6.5,null]}`},
			exchange{"POST /v1/distances", pairs + `, "measure": "fuel"}`, 400, `only distance and toll`},
			exchange{"POST /v1/matrix", lists + `}`, 200, `{"distances":[[1,4],[null,0]],"toll":[[2.5,6.5],[null,0]]}`},
			exchange{"POST /v1/matrix", lists + `, "measure": "distance"}`, 200, `{"distances":[[1,4],[null,0]]}`},
			exchange{"POST /v1/matrix", lists + `, "measure": "toll"}`, 200, `{"distances":[[2.5,6.5],[null,0]]}`},
			exchange{"POST /v1/near", `{"sources": ["b"], "targets": ["c"]}`, 200, `{"near":[{"source":"b","target":"c","distance":3,"toll":4}]}`},
		)
	}
}

func TestNextAndCentrality(t *testing.T) {
	small := defaultLimits()
	small.pairs, small.states = 3, 2
	for _, of := range []*table.Table{stored(t, tolls()), table.Live(tolls(), table.Options{})} {
		start(t, of, small).expect(t,
			exchange{"POST /v1/next", `{"pairs": [["a", "c"], ["c", "a"], ["b", "b"]]}`, 200, `{"next":["b",null,"b"]}`},
			exchange{"POST /v1/next", `{"pairs": [["a", "c"], ["c", "d"]]}`, 404, `pairs[1]: no such state`},
			exchange{"POST /v1/next", `{"pairs": [[1, 1], [1, 1], [1, 1], [1, 1]]}`, 413, `4 pairs are too many`},
			exchange{"POST /v1/centrality", `{"sources": ["a", "c"]}`, 200, `{"centrality":[` +
				`{"source":"a","reach":2,"sum":5,"eccentricity":4,"closeness":0.4,"harmonic":1.25},` +
				`{"source":"c","reach":0,"sum":0,"eccentricity":0,"closeness":0,"harmonic":0}]}`},
			exchange{"POST /v1/centrality", `{"sources": ["a"], "targets": []}`, 200,
				`{"centrality":[{"source":"a","reach":0,"sum":0,"eccentricity":0,"closeness":0,"harmonic":0}]}`},
			exchange{"POST /v1/centrality", `{"sources": []}`, 200, `{"centrality":[]}`},
			exchange{"POST /v1/centrality", `{"sources": ["a"], "targets": ["d"]}`, 404, `targets[0]: no such state`},
			exchange{"POST /v1/centrality", `{"sources": ["a", "b", "c"]}`, 413, `3 sources are too many`},
		)
	}
}
