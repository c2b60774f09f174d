package server

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/table"
)

func TestATableIsChosenByName(t *testing.T) {
	r := listen(t, serverOf(Options{}, defaultLimits(),
		newEdition("ones", stored(t, line(21))),
		newEdition("by two", table.Live(must(bfs.NewRange(0, 20, "x+2")), table.Options{})),
	))
	const pair = "GET /v1/distance?source=0&target=20"
	r.expect(t,
		exchange{pair + "&table=ones", "", 200, `{"source":0,"target":20,"distance":20}`},
		exchange{pair + "&table=by+two", "", 200, `{"source":0,"target":20,"distance":10}`},
		exchange{"POST /v1/distances?table=by%20two", `{"pairs": [[0, 4]]}`, 200, `{"distances":[2]}`},
		exchange{pair, "", 400, "choose a table with ?table=NAME: there are ones, by two"},
		exchange{pair + "&table=threes", "", 404, `"cause":"unknown_table"`},
		exchange{"POST /v1/distances?table=ones&table=by+two", onePair, 400, "table is given twice"},
		exchange{"POST /v1/distances?table=%zz", onePair, 400, "escape"},
		exchange{"GET /v1/tables", "", 200, `{"tables":[{"name":"ones","edition":"` + r.editions[0].id[0] +
			`"},{"name":"by two","edition":"` + r.editions[1].id[0] + `"}]}`},
	)
	start(t, stored(t, line(21)), defaultLimits()).expect(t,
		exchange{pair + "&table=only", "", 200, `{"source":0,"target":20,"distance":20}`},
		exchange{pair + "&table=other", "", 404, "only only"},
	)
}

func TestOSRMChoosesByProfileAndExclude(t *testing.T) {
	car := roads.Builtin("car")
	recipes := map[string]roads.Options{
		"car":     {Profile: car},
		"free":    {Profile: car, Avoid: []string{"toll"}},
		"dry":     {Profile: car, Avoid: []string{"ferry"}},
		"neither": {Profile: car, Avoid: []string{"toll", "ferry"}},
		"van":     {Profile: car, Vehicle: roads.Vehicle{Height: 3}},
		"cargo":   {Profile: roads.Builtin("bike")},
		"hiker":   {Profile: roads.Builtin("foot")},
	}
	tables := map[string]*table.Table{"puzzle": table.Live(line(9), table.Options{})}
	for name, opts := range recipes {
		space, _, err := roads.Read(strings.NewReader(village), opts)
		tables[name] = table.Live(must(space, err), table.Options{})
	}
	for name, moved := range map[string]string{"newer": `lat="0.51"`, "abroad": `lat="-0.5"`} {
		other := strings.NewReader(strings.ReplaceAll(village, `lat="0.5"`, moved))
		space, _, err := roads.Read(other, recipes["free"])
		tables[name] = table.Live(must(space, err), table.Options{})
	}
	for _, c := range []struct{ served, word, exclude, want string }{
		{"cargo", "anything", "", "cargo"},
		{"free", "driving", "", "free"},
		{"free", "driving", "toll", "free"},
		{"car", "driving", "toll", `build one as "car" was, with --avoid toll`},
		{"van cargo hiker", "van", "", "van"},
		{"van cargo hiker", "car", "", "van"},
		{"van cargo hiker", "driving", "", "van"},
		{"van cargo hiker", "cycling", "", "cargo"},
		{"van cargo hiker", "bicycle", "", "cargo"},
		{"van cargo hiker", "walking", "", "hiker"},
		{"van cargo puzzle", "foot", "", "fits no table: there are van, cargo, puzzle"},
		{"van puzzle", "puzzle", "toll", "not built from an OpenStreetMap file"},
		{"van car", "car", "", "car"},
		{"van car", "driving", "", "fits several tables: name one of van, car"},
		{"van free", "driving", "", "name one of van, free"},
		{"free dry", "driving", "", "name one of free, dry"},
		{"puzzle free car neither", "driving", "", "car"},
		{"puzzle free car neither", "driving", "none", "car"},
		{"puzzle free car neither", "driving", "toll", "free"},
		{"puzzle free car neither", "car", "toll,ferry", "neither"},
		{"puzzle free car neither", "free", "ferry,toll", "neither"},
		{"puzzle free car neither", "car", "ferry", "--avoid ferry"},
		{"car abroad newer", "car", "toll", "newer"},
		{"free dry", "free", "ferry", "as in exclude=ferry,toll"}, // dry would take toll roads
		{"van car free", "van", "toll", `build one as "van" was`}, // free would pass under low bridges
	} {
		var editions []*edition
		for name := range strings.FieldsSeq(c.served) {
			editions = append(editions, newEdition(name, tables[name]))
		}
		r := listen(t, serverOf(Options{}, defaultLimits(), editions...))
		response, body := r.fetch(r.request("GET /nearest/v1/"+c.word+"/0,0?exclude="+c.exclude, ""))
		var answer struct{ Code, Message string }
		must(0, json.Unmarshal([]byte(body), &answer))
		if i := indexByName(editions, c.want); i >= 0 {
			if answer.Code != "Ok" || response.Header.Get(editionHeader) != editions[i].id[0] {
				t.Errorf("%v is answered by another table, or not at all: %s", c, body)
			}
		} else if response.StatusCode != http.StatusBadRequest || !strings.Contains(answer.Message, c.want) {
			t.Errorf("%v gives %d %s", c, response.StatusCode, body)
		}
	}
}
