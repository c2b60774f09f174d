package server

import (
	"testing"

	"example.com/hoptable/bfs"
	"example.com/hoptable/table"
)

func TestNearInPages(t *testing.T) {
	const page = "POST /v1/near/page"
	start(t, stored(t, tolls()), defaultLimits()).expect(t,
		exchange{page, `{"sources": ["c", "b"], "targets": ["a", "c", "b"]}`, 200,
			`{"near":{"source":[0,1,1],"target":[1,2,1],"distance":[0,0,3],"toll":[0,0,4]},"more":false}`},
		exchange{page, `{"sources": ["a", "c"], "offset": 2}`, 200,
			`{"near":{"source":[0,1],"target":["c","c"],"distance":[4,0],"toll":[6.5,0]},"more":false}`},
		exchange{page, `{"sources": ["a"], "offset": 9}`, 200,
			`{"near":{"source":[],"target":[],"distance":[],"toll":[]},"more":false}`},
		exchange{page, `{"sources": ["a"], "offset": -1}`, 400, "offset"},
	)

	short := defaultLimits()
	short.answer = 120 // so a page is full at 30 bytes, which are 5 rows of single digits
	start(t, table.Live(must(bfs.NewRange(0, 1<<60, "x+1")), table.Options{}), short).expect(t,
		exchange{page, `{"sources": [0]}`, 200,
			`{"near":{"source":[0,0,0,0,0],"target":[0,1,2,3,4],"distance":[0,1,2,3,4]},"more":true}`},
		exchange{page, `{"sources": [0], "offset": 5}`, 200,
			`{"near":{"source":[0,0,0,0,0],"target":[5,6,7,8,9],"distance":[5,6,7,8,9]},"more":true}`},
		exchange{page, `{"sources": [0], "offset": 5, "within": 9}`, 200,
			`{"near":{"source":[0,0,0,0,0],"target":[5,6,7,8,9],"distance":[5,6,7,8,9]},"more":false}`},
	)
}
