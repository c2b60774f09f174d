package server

import (
	"fmt"
	"math"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"

	"example.com/hoptable/table"
)

// scrape reads /metrics with Prometheus's own parser. A sample's key is its name and the values
// of its labels, and a histogram gives the count of its last bucket.
func (r *running) scrape(t *testing.T) map[string]float64 {
	t.Helper()
	_, text := r.fetch(r.request("GET "+r.secret+"/metrics", ""))
	parser := expfmt.NewTextParser(model.LegacyValidation)
	samples := map[string]float64{}
	for name, family := range must(parser.TextToMetricFamilies(strings.NewReader(text))) {
		for _, m := range family.GetMetric() {
			key := strings.TrimPrefix(name, "hoptable_")
			for _, label := range m.GetLabel() {
				key += " " + label.GetValue()
			}
			samples[key] = m.GetCounter().GetValue() + m.GetGauge().GetValue()
			for _, bucket := range m.GetHistogram().GetBucket() {
				if math.IsInf(bucket.GetUpperBound(), 1) {
					samples[key] = float64(bucket.GetCumulativeCount())
				}
			}
		}
	}
	return samples
}

func TestMetricsCountWhatHappened(t *testing.T) {
	path := build(t, line(21), table.BuildOptions{})
	yesterday := time.Now().Add(-24 * time.Hour)
	must(0, os.Chtimes(path, yesterday, yesterday))
	r, f := startFrom(t, path, 1<<20)
	r.expect(t, zeroToTwenty("20"), zeroToTwenty("20"), exchange{"GET /v1/distance?source=0&target=21", "", 404, "21"})
	var following sync.WaitGroup
	following.Go(func() { r.follow(t.Context(), []*source{f}) })
	t.Cleanup(following.Wait)
	must(0, os.WriteFile(path+".new", []byte("no table"), 0o666))
	must(0, os.Rename(path+".new", path))
	eventually(t, "the file is refused", func() bool { return r.scrape(t)["table_reloads_total only refused"] == 1 })

	samples := r.scrape(t)
	for key, want := range map[string][2]float64{
		"requests_total /v1/distance only 200":  {2, 2},
		"requests_total /v1/distance only 404":  {1, 1},
		"request_duration_seconds /v1/distance": {3, 3},
		"refusals_total unknown_state":          {1, 1},
		"table_age_seconds only":                {86_400, 87_000},
		"table_reloads_total only taken":        {0, 0},
		"cache_budget_bytes":                    {1 << 20, 1 << 20},
		"cache_bytes":                           {1, 1 << 20},
		"cache_decoded_pages_total":             {1, 10},
		"clients_bytes":                         {connBytes, 1 << 20},
	} {
		if got, ok := samples[key]; !ok || got < want[0] || got > want[1] {
			t.Errorf("%s is %v, which is not within %v", key, got, want)
		}
	}
	manual := string(must(os.ReadFile("../../../../docs/server.md")))
	for key := range samples {
		if name := strings.Fields(key)[0]; !strings.Contains(manual, "`hoptable_"+name+"`") {
			t.Errorf("the manual lacks %s", name)
		}
	}
}

func TestTheLogAndTheMetricsHoldNothingThatAClientSent(t *testing.T) {
	const name, mark = "a \"van\"\n\\", "0.0123456789"
	var log journal
	opts := Options{Secret: "/SECRET", Log: logTo(&log), LogRequests: true}
	r := listen(t, serverOf(opts, defaultLimits(), newEdition(name, stored(t, byVan()))))
	wants := map[string]string{
		"GET /SECRET/route/v1/@/@,0;0,0":                `method=GET route=/route/ status=200 bytes=\d+ ms=\S+ table="a .*"\n`,
		"GET /SECRET/v1/distance?source=@,9&target=0,0": `route=/v1/distance status=404 .* cause=far_point`,
		"GET /SECRET/v1/info?table=@":                   `route=/v1/info status=404 .* cause=unknown_table`,
		"GET /SECRET/v1/@":                              `route=other status=404 .* cause=unknown_route`,
		"GET /@/v1/info":                                `route=other status=403 .* cause=forbidden`,
		"@ /SECRET/healthz":                             `method=other route=/healthz status=405`,
	}
	for line := range wants {
		r.fetch(r.request(strings.ReplaceAll(line, "@", mark), ""))
	}
	eventually(t, "each request has a line", func() bool { return strings.Count(log.read(), "\n") == len(wants) })
	for line, want := range wants {
		if !regexp.MustCompile(want).MatchString(log.read()) {
			t.Errorf("%s is not in the log:\n%s", line, log.read())
		}
	}
	samples := r.scrape(t)
	if samples["requests_total /route/ "+name+" 200"] != 1 {
		t.Errorf("the table's name is lost in %v", samples)
	}
	if all := fmt.Sprint(log.read(), samples); strings.Contains(all, mark) || strings.Contains(all, "SECRET") {
		t.Errorf("there is a point or the secret in %s", all)
	}
}
