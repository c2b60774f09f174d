package server

import (
	"encoding/json"
	"math"
	"net/http"
	"testing"
)

// The van goes 10 m a second, and a thousandth of a degree is 111.3 m.
func TestIsochronesReachAsFarAsTheVan(t *testing.T) {
	r := start(t, stored(t, byVan()), defaultLimits())
	for body, want := range map[string][]float64{
		`{"sources": ["0,0.005", "0,0.01"], "within": [22.3, 11.1]}`:             {0.007, 0.006, 0.012, 0.011},
		`{"sources": ["0,0.005", "0,0.01"], "within": ["22.3s"], "merge": true}`: {0.012},
		`{"sources": ["0.01,0.03"], "within": [22.3], "inbound": true}`:          {0.032},
		`{"sources": ["0.01,0.03"], "within": [22.3]}`:                           {0.03},
		`{"sources": [], "within": [1]}`:                                         {},
	} {
		var answer struct {
			Features []struct {
				Geometry struct{ Coordinates [][][][2]float64 }
			}
		}
		status, text := r.send(t, r.request("POST /v1/isochrones", body))
		err := json.Unmarshal([]byte(text), &answer)
		if err != nil || status != http.StatusOK || len(answer.Features) != len(want) {
			t.Fatalf("%s gives %d %s", body, status, text)
		}
		for i, feature := range answer.Features {
			east := 0.0
			for _, polygon := range feature.Geometry.Coordinates {
				for _, point := range polygon[0] {
					east = max(east, point[0])
				}
			}
			if math.Abs(east-want[i]) > 0.0001 {
				t.Errorf("%s: area %d ends at longitude %g, want %g", body, i, east, want[i])
			}
		}
	}
}

// The areas of one source need 6 MiB, which is all that a request may have here.
func TestIsochronesOfManySourcesNeedNoMoreMemoryThanThoseOfOne(t *testing.T) {
	tight := defaultLimits()
	tight.memory, tight.largest = 16<<20, 7<<20
	r := start(t, stored(t, byVan()), tight)
	const body = `{"sources": ["0,0.005", "0,0.005", "0,0.005", "0,0.005"], "within": [1, 10, 30, 100, 300]}`
	if status, text := r.send(t, r.request("POST /v1/isochrones", body)); status != http.StatusOK {
		t.Errorf("they give %d %s", status, text)
	}
}

func TestIsochronesThatAreRefused(t *testing.T) {
	const ask = "POST /v1/isochrones"
	start(t, stored(t, byVan()), defaultLimits()).expect(t,
		exchange{ask, `{"sources": ["0,0.005"]}`, 400, "within needs one limit"},
		exchange{ask, `{"sources": ["0,0.005"], "within": [5, "inf"]}`, 400, "within[1]: an isochrone needs a finite"},
		exchange{ask, `{"sources": ["0,0.005", "9,9"], "within": [5]}`, 404, "sources[1]"},
	)
	start(t, stored(t, tolls()), defaultLimits()).expect(t,
		exchange{ask, `{"sources": ["a"], "within": [5]}`, 422, "only roads have points"},
	)

	// These take several rasters, and so more memory than the work begins with.
	const many = `{"sources": ["0,0.005"], "within": [1, 10, 30, 100, 300]}`
	small := defaultLimits()
	small.largest = 4 << 20
	start(t, stored(t, byVan()), small).expect(t, exchange{ask, many, 413, "too little memory"})
	r := start(t, stored(t, byVan()), defaultLimits())
	if status, text := r.send(t, r.request(ask, many)); status != http.StatusOK {
		t.Errorf("with enough memory, they give %d %s", status, text)
	}
}
