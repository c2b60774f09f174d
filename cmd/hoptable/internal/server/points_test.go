package server

import (
	"io"
	"net/http"
	"strings"
	"testing"
)

func TestUploadedPointsAreReadAsTheCommandReadsThem(t *testing.T) {
	l := defaultLimits()
	l.states = 2
	r := start(t, stored(t, byVan()), l)
	const german = "name;Breite;Laenge\nCaf\xe9;50,25;-4,5\nB;;\n"
	for _, c := range []struct {
		query, file string
		status      int
		want        string
	}{
		{"?point_columns=Breite,Laenge&encoding=cp1252", german, http.StatusOK,
			`{"name_column":"name","point_columns":["Breite","Laenge"],` +
				`"notices":["the file: took \"name\" as the points' names"],"points":[` +
				`{"name":"Café","lat":50.25,"lon":-4.5},` +
				`{"name":"B","error":"no such state: a coordinate is missing"}]}`},
		{"?side=target&name_column=3", "from_x,from_y,n,to_x,to_y\n1,2,A,3,4\n", http.StatusOK,
			`{"name":"A","lat":4,"lon":3}`},
		{"", german, http.StatusBadRequest, "point_columns=LAT,LON"},
		{"?point_columns=2,3", german, http.StatusBadRequest, "encoding=windows-1252"},
		{"?encoding=klingon", german, http.StatusBadRequest, "not a known encoding"},
		{"", "lat,lon\n1,one\n", http.StatusBadRequest, "line 2"},
		{"", "\x1f\x8b\x08", http.StatusBadRequest, "unpack it"},
		{"", "lat,lon\n1,1\n2,2\n3,3\n", http.StatusRequestEntityTooLarge, "may have 2"},
	} {
		response := must(r.client.Do(r.request("POST /v1/points"+c.query, c.file))) // r.send takes only JSON
		got := string(must(io.ReadAll(response.Body)))
		must(0, response.Body.Close())
		if response.StatusCode != c.status || !strings.Contains(got, c.want) {
			t.Errorf("%s %q gives %s %s, want %s", c.query, c.file, response.Status, got, c.want)
		}
	}
}

func TestAClientsColumnsAreChosenByTheCommandsRule(t *testing.T) {
	r := start(t, stored(t, byVan()), defaultLimits())
	const body = `{"rows": 2, "columns": [{"name": "name", "distinct": 2, "numbers": true},
		{"name": "GEOID", "distinct": 2}, {"name": "X", "distinct": 2}, {"name": "Y", "distinct": 2}]}`
	const want = `{"name_column":1,"point_columns":[3,2],"notice":"took \"GEOID\" as the points' names"}`
	if _, got := r.send(t, r.request("POST /v1/columns", body)); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSnapCanGoOnPastAFarPoint(t *testing.T) {
	r := start(t, stored(t, byVan()), defaultLimits())
	const points = `"points": ["-0.1,0.005", "0.001,0.005"]`
	if status, got := r.send(t, r.request("POST /v1/snap", "{"+points+"}")); status != http.StatusNotFound {
		t.Errorf("by default, a far point gives %d %s", status, got)
	}
	_, got := r.send(t, r.request("POST /v1/snap", `{"keep_going": true, `+points+"}"))
	far, near, _ := strings.Cut(got, "},")
	// The road runs along the equator, where a degree of latitude is 110,574 m.
	if !strings.HasPrefix(far, `{"snap":[{"id":"-0.1,0.005","lat":null,"lon":null,"metres":11057.`) ||
		!strings.Contains(near, `"lat":0,"lon":0.005,"metres":110.6`) {
		t.Errorf("got %s", got)
	}
}
