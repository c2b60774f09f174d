//go:build unix

package main

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"math/big"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/table"
)

// A quiz is a table, and the lists that every door is asked about. Python gets it as JSON.
type quiz struct {
	Path             string
	First, Second    string   // the names of the measures
	States           []string // in the table's order
	Sources, Targets []string
	Within           []string
	Jobs             []float64 // of each target

	isRoads bool
	files   map[string]string
	build   string                                   // the flags
	trip    func(from, to string) (d, along float64) // worked out by hand
	limits  []float64                                // Within, likewise
	snaps   [][]float64                              // of the sources, likewise
}

// A sheet has the answer to each question as rows of numbers. A state is its index in the quiz.
type sheet map[string][][]float64

var inf = math.Inf(1)

// graphQuiz is one-way: a → b → c → d, a slow edge from a to c, and e → f apart from them.
func graphQuiz() *quiz {
	trips := map[string][2]float64{
		"ab": {2.5, 3}, "ac": {3.5, 5}, "ad": {7.5, 12}, "bc": {1, 2}, "bd": {5, 9}, "cd": {4, 7}, "ef": {1, 1},
	}
	return &quiz{
		files: map[string]string{"g.csv": "from,to,minutes,km\na,b,2.5,3\nb,c,1,2\nc,d,4,7\na,c,5,1\ne,f,1,1\n"},
		build: "--graph g.csv --directed --weight minutes --along km", First: "distance", Second: "km",
		States:  strings.Fields("a b c d e f"),
		Sources: strings.Fields("b a f b d"), Targets: strings.Fields("c b d c e b"),
		Jobs:   []float64{0.1, 20, 300, 0.2, 4000, 7},
		Within: []string{"3.5", "0", "100"}, limits: []float64{3.5, 0, 100},
		trip: func(from, to string) (float64, float64) {
			if trip, ok := trips[from+to]; ok || from == to {
				return trip[0], trip[1]
			}
			return inf, inf
		},
	}
}

// roadQuiz has two streets that do not meet, for a van that goes 10 m a second. On the equator a
// hundredth of a degree is 1,113.2 m east, and 1,105.7 m north.
func roadQuiz(shortest bool) *quiz {
	const a, b, c, d, far = "0,0.002", "0,0.01", "0,0.025", "0.001,0.004", "0.5,0.01"
	east := map[string]float64{a: 0.2, b: 1, c: 2.5, d: 0.4}
	q := &quiz{
		files: map[string]string{
			"van.txt": "name van\naccess access\nallow yes\nroad 36 highway=residential\n",
			"m.osm": `<osm><node id="1" lat="0" lon="0"/><node id="2" lat="0" lon="0.02"/>
				<node id="3" lat="0" lon="0.03"/>
				<node id="4" lat="0.5" lon="0"/><node id="5" lat="0.5" lon="0.03"/>
				<way id="7"><nd ref="1"/><nd ref="2"/><tag k="highway" v="residential"/></way>
				<way id="8"><nd ref="2"/><nd ref="3"/><tag k="highway" v="residential"/></way>
				<way id="9"><nd ref="4"/><nd ref="5"/><tag k="highway" v="residential"/></way></osm>`,
		},
		build: "--graph m.osm --profile van.txt", First: "seconds", Second: "metres", isRoads: true,
		States:  []string{a, b, c, d, far},
		Sources: []string{c, d, far, c}, Targets: []string{b, a, far, b, c},
		Jobs:   []float64{0.1, 20, 300, 0.2, 4000},
		Within: []string{"3m", "30s", "1h"}, limits: []float64{180, 30, 3600},
		snaps: [][]float64{{0, 0.025, 0, 8}, {0, 0.004, 110.6, 7}, {0.5, 0.01, 0, 9}, {0, 0.025, 0, 8}},
	}
	if shortest {
		q.build += " --shortest"
		q.First, q.Second = q.Second, q.First
		q.Within, q.limits = []string{"1.8km", "300m", "36km"}, []float64{1800, 300, 36000}
	}
	q.trip = func(from, to string) (float64, float64) {
		metres := 1113.2 * math.Abs(east[from]-east[to])
		if (from == far) != (to == far) {
			metres = inf
		}
		if shortest {
			return metres, metres / 10
		}
		return metres / 10, metres
	}
	return q
}

func TestEveryDoorGivesTheSameAnswers(t *testing.T) {
	t.Parallel()
	for name, q := range map[string]*quiz{"graph": graphQuiz(), "roads": roadQuiz(false), "shortest": roadQuiz(true)} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			for file, text := range q.files {
				must(0, os.WriteFile(filepath.Join(dir, file), []byte(text), 0o666))
			}
			q.Path = filepath.Join(dir, "t.hop")
			q.run(t, "hoptable build -o t.hop "+q.build)

			library := q.askLibrary(t)
			compareSheets(t, library, q.workOut(), func(got, want float64) bool {
				return got == want || want < inf && math.Abs(got-want) <= want/250 // roads are rounded to tenths
			})
			for door, ask := range map[string]func(*testing.T) sheet{
				"command": q.askCommand, "server": q.askServer, "python": q.askPython,
			} {
				t.Run(door, func(t *testing.T) {
					compareSheets(t, ask(t), library, func(got, want float64) bool { return got == want })
				})
			}
		})
	}
}

func compareSheets(t *testing.T, got, want sheet, equal func(got, want float64) bool) {
	t.Helper()
	equalRows := func(got, want []float64) bool { return slices.EqualFunc(got, want, equal) }
	for question, rows := range want {
		lacksIt := question == "snap" && strings.HasSuffix(t.Name(), "python")
		if !lacksIt && !slices.EqualFunc(got[question], rows, equalRows) {
			t.Errorf("%s\ngives %v\nwant  %v", question, got[question], rows)
		}
	}
}

func (s sheet) add(question string, row ...float64) { s[question] = append(s[question], row) }

func (q *quiz) number(state string) float64 { return float64(slices.Index(q.States, state)) }

// workOut answers from the definitions, without the product.
func (q *quiz) workOut() sheet {
	s := sheet{"snap": q.snaps}
	for _, from := range q.Sources {
		var row []float64
		var near [][]float64
		for _, to := range q.Targets {
			d, along := q.trip(from, to)
			s.add("pairs", d, along)
			row = append(row, d)
			if d < inf {
				near = append(near, []float64{q.number(from), q.number(to), d})
			}
		}
		s.add("matrix", row...)
		slices.SortStableFunc(near, func(a, b []float64) int { return cmp.Compare(a[2], b[2]) })
		s["nearest"] = append(s["nearest"], near[:min(2, len(near))]...)
		for _, n := range near {
			if n[2] <= q.limits[0] {
				s.add("near", n...)
			}
		}
		q.workOutSums(s, from, row)
	}
	return s
}

func (q *quiz) workOutSums(s sheet, from string, row []float64) {
	for _, limit := range q.limits {
		var count, jobs float64
		for j, d := range row {
			if d <= limit {
				count, jobs = count+1, jobs+q.Jobs[j]
			}
		}
		s.add("reach", limit, count, jobs)
	}
	var reach, sum, longest, closeness, harmonic float64
	for j, d := range row {
		if d < inf && q.Targets[j] != from {
			reach, sum, longest, harmonic = reach+1, sum+d, max(longest, d), harmonic+1/d
			closeness = reach / sum
		}
	}
	s.add("centrality", reach, sum, longest, closeness, harmonic)
}

func (q *quiz) askLibrary(t *testing.T) sheet {
	s, ctx := sheet{}, t.Context()
	hop := must(table.Open(q.Path, table.Options{}))
	defer func() { must(0, hop.Close()) }()
	space := hop.Space()
	sources := must(hop.Places(ctx, table.LocateOptions{}, q.Sources...))
	places := must(hop.Places(ctx, table.LocateOptions{}, q.Targets...))
	targets := must(hop.Targets(ctx, places))

	d, along := make([]bfs.Distance, len(places)), make([]bfs.Distance, len(places))
	for _, from := range sources {
		must(hop.Trips(ctx, slices.Repeat([]table.Place{from}, len(places)), places, d, along))
		for j := range places {
			s.add("pairs", space.Float(d[j]), space.Measures()[1].Float(along[j]))
		}
	}
	s["matrix"] = make([][]float64, len(sources))
	must(0, targets.Rows(ctx, sources, func(i int, row []bfs.Distance) error {
		for _, d := range row {
			s["matrix"][i] = append(s["matrix"][i], space.Float(d))
		}
		return nil
	}))
	var opts table.ReachOptions
	for _, limit := range q.Within {
		opts.Within = append(opts.Within, must(answer.ParseLimit(space, limit)).Distance)
	}
	bounds := map[string]table.NearOptions{"near": {Within: &opts.Within[0]}, "nearest": {Nearest: 2}}
	for question, opts := range bounds {
		must(0, targets.Near(ctx, sources, opts, func(i int, near []bfs.Neighbor) error {
			for _, n := range near {
				s.add(question, q.number(q.Sources[i]), q.number(q.Targets[n.Index]), space.Float(n.Distance))
			}
			return nil
		}))
	}
	opts.Amounts = make([][]*big.Rat, 1)
	for _, jobs := range q.Jobs {
		opts.Amounts[0] = append(opts.Amounts[0], big.NewRat(int64(10*jobs), 10))
	}
	must(0, targets.Reach(ctx, sources, opts, func(_ int, reaches []table.Reach) error {
		for k, reach := range reaches {
			jobs, _ := reach.Sums[0].Float64()
			s.add("reach", space.Float(opts.Within[k]), float64(reach.Count), jobs)
		}
		return nil
	}))
	must(0, targets.Centrality(ctx, sources, func(_ int, batch []table.Centrality) error {
		for _, c := range batch {
			sum := space.Float(bfs.Distance(c.Sum.Int64()))
			s.add("centrality", float64(c.Reach), sum, space.Float(c.Eccentricity), c.Closeness, c.Harmonic)
		}
		return nil
	}))
	if q.isRoads {
		for _, snap := range must(hop.Snap(sources)) {
			lat, lon := roads.LatLon(snap.On)
			s.add("snap", lat, lon, math.Round(10*snap.Metres)/10, float64(snap.Way))
		}
	}
	return s
}

// cell returns the number for a value of JSON.
func (q *quiz) cell(value any) float64 {
	switch value := value.(type) {
	case float64:
		return value
	case string:
		return q.number(value)
	}
	return inf
}

// addRows adds those of the command's or the server's JSON.
func (q *quiz) addRows(s sheet, question string, rows []map[string]any) {
	keys := map[string][]string{
		"pairs": {q.First, q.Second}, "near": {"source", "target", q.First}, "nearest": {"source", "target", q.First},
		"reach": {"within", "count", "jobs"}, "snap": {"lat", "lon", "metres", "way_id"},
		"centrality": {"reach", "sum", "eccentricity", "closeness", "harmonic"},
	}
	for _, row := range rows {
		var cells []float64
		for _, key := range keys[question] {
			cells = append(cells, q.cell(row[key]))
		}
		s.add(question, cells...)
	}
}

func (q *quiz) run(t *testing.T, script string) string {
	stdout, stderr, code := shell(t, filepath.Dir(q.Path), script)
	if code != 0 {
		t.Fatalf("%s exits with %d: %s", script, code, stderr)
	}
	return stdout
}

func (q *quiz) askCommand(t *testing.T) sheet {
	s := sheet{}
	header, pairs := "node", "source,target\n"
	row := func(state string) string { return state }
	if q.isRoads {
		header, pairs = "id,lat,lon", "from_lat,from_lon,to_lat,to_lon\n"
		row = func(point string) string { return strconv.Quote(point) + "," + point }
	}
	sources, targets := header+"\n", header+",jobs\n"
	for j, to := range q.Targets {
		targets += fmt.Sprintf("%s,%g\n", row(to), q.Jobs[j])
	}
	for _, from := range q.Sources {
		sources += row(from) + "\n"
		pairs += from + "," + strings.Join(q.Targets, "\n"+from+",") + "\n"
	}
	for file, text := range map[string]string{"sources.csv": sources, "targets.csv": targets, "pairs.csv": pairs} {
		must(0, os.WriteFile(filepath.Join(filepath.Dir(q.Path), file), []byte(text), 0o666))
	}
	const lists = " --sources @sources.csv --targets @targets.csv"
	commands := map[string]string{
		"pairs": "query -i pairs.csv", "centrality": "centrality" + lists,
		"near": "near --within " + q.Within[0] + lists, "nearest": "near --nearest 2" + lists,
		"reach": "reach --sum jobs --within " + strings.Join(q.Within, ",") + lists,
	}
	if q.isRoads {
		commands["snap"] = "snap -i sources.csv"
	}
	for question, args := range commands {
		lines := strings.Fields(q.run(t, "hoptable "+args+" -t t.hop --format jsonl"))
		var rows []map[string]any
		must(0, json.Unmarshal([]byte("["+strings.Join(lines, ",")+"]"), &rows))
		q.addRows(s, question, rows)
	}
	matrix := q.run(t, "hoptable export -t t.hop -o m.tsv"+lists+" && tail -n +2 m.tsv")
	for line := range strings.Lines(matrix) {
		var row []float64
		for _, cell := range strings.Fields(line)[1:] {
			row = append(row, must(strconv.ParseFloat(cell, 64)))
		}
		s.add("matrix", row...)
	}
	return s
}

func (q *quiz) askServer(t *testing.T) sheet {
	cmd := command(t, "", "hoptable", "serve", "-t", q.Path, "--listen", ":0", "--watch-stdin")
	in, out := must(cmd.StdinPipe()), bufio.NewScanner(must(cmd.StdoutPipe()))
	must(0, cmd.Start())
	defer func() { must(0, cmp.Or(in.Close(), cmd.Wait())) }()
	out.Scan()
	type object = map[string]any
	post := func(route string, request object, answer any) {
		response := must(http.Post(out.Text()+"/v1/"+route, "", bytes.NewReader(must(json.Marshal(request)))))
		body := must(io.ReadAll(response.Body))
		if err := cmp.Or(response.Body.Close(), json.Unmarshal(body, answer)); err != nil {
			t.Fatalf("%s gives %s: %v", route, body, err)
		}
	}

	s := sheet{}
	for _, from := range q.Sources {
		var pairs [][]string
		for _, to := range q.Targets {
			pairs = append(pairs, []string{from, to})
		}
		var measures map[string][]any
		post("distances", object{"pairs": pairs}, &measures)
		for j, d := range measures["distances"] {
			s.add("pairs", q.cell(d), q.cell(measures[q.Second][j]))
		}
	}
	var matrices map[string][][]any
	post("matrix", object{"sources": q.Sources, "targets": q.Targets}, &matrices)
	q.addCells(s, "matrix", matrices["distances"])
	requests := map[string]object{
		"near": {"within": q.Within[0]}, "nearest": {"nearest": 2}, "centrality": {},
		"reach": {"within": q.Within, "amounts": object{"jobs": q.Jobs}},
	}
	for _, request := range requests {
		request["sources"], request["targets"] = q.Sources, q.Targets
	}
	if q.isRoads {
		requests["snap"] = object{"points": q.Sources}
	}
	for question, request := range requests {
		var rows map[string][]object
		route := strings.TrimSuffix(question, "est")
		post(route, request, &rows)
		q.addRows(s, question, rows[route])
	}
	return s
}

func (q *quiz) addCells(s sheet, question string, rows [][]any) {
	for _, row := range rows {
		var cells []float64
		for _, value := range row {
			cells = append(cells, q.cell(value))
		}
		s.add(question, cells...)
	}
}

func (q *quiz) askPython(t *testing.T) sheet {
	python := cmp.Or(os.Getenv("PYTHON"), "python3")
	if err := command(t, "", python, "-c", "import numpy").Run(); err != nil {
		t.Skipf("Python is not asked, since %s lacks NumPy: name another in PYTHON", python)
	}
	cmd := command(t, "../../scripts/python", python, "-B", "-m", "tests.doors")
	cmd.Env = append(os.Environ(), "HOPTABLE="+must(exec.LookPath("hoptable")))
	cmd.Stdin, cmd.Stderr = bytes.NewReader(must(json.Marshal(q))), t.Output()
	var answers map[string][][]any
	if out, err := cmd.Output(); err != nil || json.Unmarshal(out, &answers) != nil {
		t.Fatalf("Python prints %s, with the error %v", out, err)
	}
	s := sheet{}
	for question, rows := range answers {
		q.addCells(s, question, rows)
	}
	return s
}
