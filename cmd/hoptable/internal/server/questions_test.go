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

func TestReach(t *testing.T) {
	const lists = `{"sources": ["a", "c"], "targets": ["b", "c", "a", "c"], `
	for _, of := range []*table.Table{stored(t, tolls()), table.Live(tolls(), table.Options{})} {
		start(t, of, defaultLimits()).expect(t,
			exchange{"POST /v1/reach", lists + `"within": [4, 1]}`, 200, `{"reach":[` +
				`{"source":"a","within":4,"count":4},{"source":"a","within":1,"count":2},` +
				`{"source":"c","within":4,"count":2},{"source":"c","within":1,"count":2}]}`},
			exchange{
				"POST /v1/reach",
				lists + `"within": ["inf"], "amounts": {"jobs": [0.1, 0.2, null, 5], "count": [1, 2, 4, "8"]}}`,
				200, `{"reach":[{"source":"a","within":null,"count":4,"count_2":15,"jobs":5.3},` +
					`{"source":"c","within":null,"count":2,"count_2":10,"jobs":5.2}]}`,
			},
			exchange{"POST /v1/reach", `{"sources": ["b"], "within": [3]}`, 200,
				`{"reach":[{"source":"b","within":3,"count":2}]}`},
			exchange{"POST /v1/reach", `{"sources": ["b"], "targets": [], "within": [3], "amounts": {"x": []}}`, 200,
				`{"reach":[{"source":"b","within":3,"count":0,"x":0}]}`},
			exchange{"POST /v1/reach", lists + `"within": []}`, 400, "within needs one limit"},
			exchange{"POST /v1/reach", lists + `"within": [1, "15m"]}`, 400, "within[1]: want a distance"},
			exchange{"POST /v1/reach", lists + `"within": [1], "amounts": {"x": [1]}}`, 400, "1 numbers for 4"},
			exchange{"POST /v1/reach", `{"sources": ["b"], "within": [3], "amounts": {"x": []}}`, 400, "listed"},
			exchange{"POST /v1/reach", lists + `"within": [1], "amounts": {"x": [1, 2, true, 4]}}`, 400,
				"amounts.x[2]"},
		)
	}
}

func TestSnapAndLimitsOnRoads(t *testing.T) {
	const b, c = `"0,0.015"`, `"0.01,0.03"` // 500.2 s apart
	start(t, stored(t, byVan()), defaultLimits()).expect(t,
		exchange{"POST /v1/snap", `{"points": ["0.001,0.005", ` + c + `]}`, 200, `{"snap":[` +
			`{"id":"0.001,0.005","lat":0,"lon":0.005,"metres":110.6,"way_id":1},` +
			`{"id":` + c + `,"lat":0.01,"lon":0.03,"metres":0,"way_id":3}]}`},
		exchange{"POST /v1/snap", `{"points": []}`, 200, `{"snap":[]}`},
		exchange{"POST /v1/snap", `{}`, 400, "points is missing"},
		exchange{"POST /v1/snap", `{"points": [` + c + `, "0.25,0"]}`, 404, "points[1]"},
		exchange{"POST /v1/reach", `{"sources": [` + b + `], "targets": [` + c + `], "within": ["8m", "9m"]}`, 200,
			`{"reach":[{"source":` + b + `,"within":480,"count":0},{"source":` + b + `,"within":540,"count":1}]}`},
		exchange{"POST /v1/near", `{"sources": [` + b + `], "targets": [` + c + `], "within": "8m"}`, 200,
			`{"near":[]}`},
	)
	start(t, stored(t, tolls()), defaultLimits()).expect(t,
		exchange{"POST /v1/snap", `{"points": ["0,0"]}`, 422, `"cause":"unsupported"`})
}
