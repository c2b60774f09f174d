package page_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/hoptable/bfs/roads"
)

// town lies where a hundredth of a degree is 1,113.2 m east and 1,105.7 m north. Its lane is one-way,
// and has a name that would be code if it were not kept as text. The road from 6 to 7 is joined to no other.
//
//	6----7
//
//	5<-------------------4
//	|                    ^
//	1----High Street-----3
const town = `<osm>
<node id="1" lon="0" lat="0"/><node id="3" lon="0.02" lat="0"/>
<node id="4" lon="0.02" lat="0.01"/><node id="5" lon="0" lat="0.01"/>
<node id="6" lon="0" lat="0.03"/><node id="7" lon="0.002" lat="0.03"/>
<way id="11"><nd ref="1"/><nd ref="3"/><tag k="highway" v="primary"/><tag k="name" v="High Street"/></way>
<way id="12"><nd ref="3"/><nd ref="4"/><nd ref="5"/><tag k="highway" v="residential"/><tag k="oneway" v="yes"/>
	<tag k="name" v="&lt;img src=x onerror=alert(1)&gt;"/></way>
<way id="13"><nd ref="5"/><nd ref="1"/><tag k="highway" v="residential"/></way>
<way id="14"><nd ref="6"/><nd ref="7"/><tag k="highway" v="residential"/></way>
</osm>`

const lane = "<img src=x onerror=alert(1)>"

// townBy serves the town to one who goes so many km/h everywhere.
func townBy(name string, kmh int) served {
	const profile = "name %s\naccess access\nallow yes\nroad %d highway=primary|residential\noneway oneway\n"
	opts := roads.Options{Profile: must(roads.ReadProfile(strings.NewReader(fmt.Sprintf(profile, name, kmh))))}
	space, _, err := roads.Read(strings.NewReader(town), opts)
	return served{name: name, space: must(space, err)}
}

// towns are by van at 10 m a second, and by cart at half that.
func towns() []served { return []served{townBy("van", 36), townBy("cart", 18)} }

// view has the middle of the block in the middle of the stage, and the size of a degree at zoom 15.
const view, degree = "at=0.005,0.01&zoom=15.00", 256 << 15 / 360.0

// at returns the pixel of a point in that view, from the middle.
func at(lat, lon float64) (across, down float64) {
	return (lon - 0.01) * degree, (0.005 - lat) * degree
}

func (p *tab) expectRoad(lat, lon float64, colour string) {
	p.Helper()
	across, down := at(lat, lon)
	p.expectColour("#ground", across, down, colour)
}

func (p *tab) expectMark(lat, lon float64, colour string) {
	p.Helper()
	across, down := at(lat, lon)
	p.expectColour("#overlay", across, down, colour)
}

// expectPoint waits until a field has a point, to within about a pixel.
func (p *tab) expectPoint(field, want string) {
	p.Helper()
	const rounded = `document.querySelector(%q).value.split(",").map((degrees) => Math.round(degrees * 5000) / 5000)`
	p.expect(fmt.Sprintf(rounded, field), want)
}

func TestAnOriginColoursTheRoads(t *testing.T) {
	p := open(t, towns(), view+"&limit=5min")
	p.expectText("#hint", "Click the map to measure from there")
	p.expectText("#credit-link", roads.Credit)
	p.expectRoad(0, 0.01, "main-road")
	p.expectRoad(0.01, 0.01, "minor-road")
	p.expectRoad(0.005, 0.01, "none")

	// At five minutes, each colour of the ramp is a minute or 600 m from the last.
	p.clickStage(at(0, 0.002))
	p.expectText("#legend", "Minutes from A 0 1 2 3 4 5 Limit 5 min")
	p.expectRoad(0, 0.0021, "0")
	p.expectRoad(0, 0.0074, "1")
	p.expectRoad(0, 0.0182, "3")
	p.expectRoad(0.0035, 0.02, "4")
	p.expectRoad(0.01, 0.01, "minor-road") // after 4,223 m, since the lane is one-way

	p.press("#limit", strings.Repeat(kb.ArrowRight, 2))
	p.expectRoad(0.01, 0.012, "5") // after 400 of 420 seconds
	p.expectRoad(0.01, 0.008, "minor-road")

	fromX, fromY := p.onStage(at(0, 0.002))
	toX, toY := p.onStage(at(0.01, 0.016))
	p.do(chromedp.DragAndDropXY(fromX, fromY-20, toX, toY-20)) // by the pin's head
	p.expectPoint("#from", "0.01,0.016")
	p.expectRoad(0.01, 0.015, "0")
	p.expectRoad(0.01, 0.017, "minor-road")

	p.fill("#from", "1,1")
	p.expectError("m from the nearest road")
	p.expectRoad(0.01, 0.015, "minor-road")
	p.fill("#from", "0,0.002")
	p.expectRoad(0, 0.0021, "0")
	p.expectText("#error", "")

	p.stopServer()
	p.clickStage(at(0, 0.01))
	p.expectError("The server does not answer. Is it still running?")
}

func TestARouteAndARoad(t *testing.T) {
	p := open(t, towns(), view+"&from=0,0.01&to=0.01,0.01")
	p.expectText("#result", "5 min 33 s 3.3 km High Street 1.1 km · 1 min 51 s "+lane+" 2.2 km · 3 min 42 s")
	p.expectMark(0.002, 0.02, "route")

	across, down := at(0.005, 0)
	p.clickStage(across, down, chromedp.ButtonRight)
	p.expectPoint("#to", "0.005,0")
	p.expectMark(0.002, 0, "route")
	p.fill("#to", "0.03,0.001")
	p.expectText("#first", "No way")
	p.click("#clear")
	p.expectText("#result", "")

	p.click("#tool-road")
	p.clickStage(at(0.0102, 0.01))
	p.expectText("#road", lane+" × way id 12 class residential traffic one-way "+
		"forward 36 km/h to the north-west backward closed to the south-east this stretch 3.3 km")
	p.expect("document.images.length", "1") // the logo

	p.chooseTable("cart")
	p.expectText("#tools label:has(:checked)", "Road")
	p.expectText("#road-facts dd:nth-of-type(4)", "18 km/h to the north-west")
	p.clickStage(at(0.005, 0.01))
	p.expectError("This table has no road there.")
}

func TestStreetsAreNamedWhenClose(t *testing.T) {
	p := open(t, towns(), "at=0,0.01&zoom=13")
	p.value(`written = new Set(), CanvasRenderingContext2D.prototype.fillText = (text) => written.add(text)`)
	p.click("#zoom-in")
	p.expectAddress("zoom", "14.00")
	p.expect("document.body.ariaBusy + [...written]", "false")
	p.click("#zoom-in")
	p.expect("[...written]", "High Street,"+lane)
}

func TestTheAddressHoldsTheView(t *testing.T) {
	p := open(t, towns(), view+"&from=0,0.002&to=0,0.012&limit=5min")
	x, y := p.onStage(at(0.005, 0.01))
	p.do(chromedp.DragAndDropXY(x, y, x-128, y))
	p.expectAddress("at", "0.005,0.015493") // 128 pixels are 360 / 2¹⁶ degrees
	p.do(chromedp.DragAndDropXY(x, y, x+128, y))
	p.expectAddress("at", "0.005,0.01")

	p.chooseTable("cart")
	p.expectAddress("table", "cart")
	for range 2 {
		p.expectText("#first", "3 min 43 s")
		p.expectRoad(0, 0.0074, "2")
		p.do(chromedp.Reload())
	}
	p.value(`location.hash = "table=bus"`)
	p.expectError("No table “bus” is served, so this is “van”.")
}

func TestNoOldAnswerStandsBesideNewInputs(t *testing.T) {
	p := open(t, towns(), view+"&from=0,0.002&to=0,0.012&limit=5min")
	p.expectText("#first", "1 min 51 s")
	reconnect := p.cutOff()
	p.pick("cart")
	p.expectError("The server does not answer")
	p.expectText("#panel", "")
	p.expectText("#content", "The table did not load Try again")
	reconnect()
	p.click("#retry")
	p.expectText("#first", "3 min 43 s")
	p.expectText("#error", "")

	p.expectRoad(0, 0.0074, "2")
	reconnect = p.cutOff()
	p.click("#zoom-out") // so that the roads fail too, and not only their distances
	p.fill("#from", "0,0.01")
	p.expectText("#result", "")
	p.expectText("#legend", "")

	p.value(`location.hash = "table=van&from=0,0.002&to=0,0.007"`)
	p.expectText("#panel", "")
	reconnect()
	p.click("#retry")
	p.expectText("#first", "56 s")
}

func TestARebuiltTableIsShownAfresh(t *testing.T) {
	p := open(t, []served{townBy("van", 36)}, view+"&from=0,0.002")
	p.expectText("#legend-title", "Minutes from A")
	p.click("#tools label:has([value=to])")
	space, _, err := roads.Read(strings.NewReader(town), roads.Options{Shortest: true})
	served{name: "van", space: must(space, err)}.build(t, p.folder)
	p.eventually("the legend, once the server has the new table", "Kilometres from A", func() string {
		p.value(`trip.dispatchEvent(new Event("change"))`)
		return p.text("#legend-title")
	})
	p.expectPoint("#from", "0,0.002")
	p.expectText("#tools label:has(:checked)", "Destination")
}

func (p *tab) drop(name, content string) {
	path := filepath.Join(p.TempDir(), name)
	must(0, os.WriteFile(path, []byte(content), 0o666))
	file := &input.DragData{Items: []*input.DragDataItem{}, Files: []string{path}, DragOperationsMask: 1}
	for _, step := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		event := input.DispatchDragEventParams{Type: step, X: 700, Y: 300, Data: file}
		must(chromedp.Call(p.ctx, input.DispatchDragEvent, event))
	}
}

func TestADroppedFile(t *testing.T) {
	p := open(t, towns(), view+"&from=0,0.002&limit=1min")
	p.drop("stops.csv", "id;up;along\n=depot;0;0,005\n<b>shop;0;0,015\nfarm;0,003;0,01\nisle;0,03;0,001\nsea;0,1;0\n")
	p.expectError("with “Point columns” set to LAT,LON")
	p.fill("[name=point_columns]", "up,along")
	const troubles = "sea 7.7 km from any road isle cannot be reached farm moved 332 m"
	p.expectText("#troubles", troubles)
	p.expectText("#points-summary", "5 points in stops.csv")
	p.expectText("#points-key", "2 on or near a road 1 moved over 200 m 2 out of reach")
	p.expectText("#error", "")

	p.click("#troubles li:last-child button")
	p.expectColour("#overlay", 0, 0, "warning")
	p.click("#troubles li:nth-child(2) button")
	p.expectColour("#overlay", 0, 0, "danger")

	p.chooseTable("cart")
	p.expectText("#troubles", troubles)
	p.expect("document.querySelector('[name=point_columns]').value", "up,along")
	const matrix = "source,'=depot,<b>shop,farm,isle\n" +
		"'=depot,0,222,111,inf\n<b>shop,222,0,111,inf\nfarm,111,111,0,inf\nisle,inf,inf,inf,0\n"
	tenths := regexp.MustCompile(`\.\d`)
	if got := p.download("#save-matrix", "cart-matrix.csv"); tenths.ReplaceAllString(got, "") != matrix {
		t.Errorf("the matrix is\n%s\nwant\n%s", got, matrix)
	}

	var areas struct {
		Features []struct{ Properties map[string]any }
	}
	must(0, json.Unmarshal([]byte(p.download("#save-isochrone", "cart-1min.geojson")), &areas))
	if got, want := fmt.Sprint(areas.Features), "[{map[source:0,0.002 within:60]}]"; got != want {
		t.Errorf("the isochrone has the features %s, want %s", got, want)
	}

	p.fill("#to", "Casino")
	p.expectText("#error-text", `"Casino" is not a point: write LAT,LON in degrees`)
	p.drop("swapped.csv", "id,lon,lat\nisle,0.03,0.001\nblank,,\n")
	p.expectText("#troubles", "isle 1.1 km from any road blank a coordinate is missing")
	p.expectText("#points-notices", "None of the points is near this table's roads: "+
		`their latitudes and longitudes look swapped. Took "id" as the points' names.`)
	p.expectText("#error", "")

	p.drop("many.csv", "lat,lon\n"+strings.Repeat("0,0.01\n", 2001))
	p.expectText("#matrix-note", "A matrix here takes up to 2,000 points. For more, run “hoptable export”.")
	p.expect("document.querySelector('#save-matrix').disabled", "true")
	p.click("#points-close")
	p.expectText("#points-found", "")
}

func TestAPointOnAnIslandIsTheOneCutOff(t *testing.T) {
	p := open(t, towns()[:1], view)
	for i, file := range []struct{ rows, troubles string }{
		{"isle,0.03,0.001\nshop,0,0.01\n", "isle cannot be reached"},
		{"shop,0,0.01\nisle,0.03,0.001\n", "isle cannot be reached"},
		{"isle,0.03,0.001\npier,0.03,0.0015\nshop,0,0.01\n", "isle cannot be reached pier cannot be reached"},
		{"isle,0.03,0.001\npier,0.03,0.0015\n", ""},
	} {
		p.drop(fmt.Sprint(i, ".csv"), "id,lat,lon\n"+file.rows)
		p.expectText("#points-summary", fmt.Sprintf("%d points in %d.csv", strings.Count(file.rows, "\n"), i))
		p.expectText("#troubles", file.troubles)
	}
}

func TestNothingCoversWhatIsZoomedToFit(t *testing.T) {
	p := open(t, towns()[:1], "from=0,0&to=0.03,0.002") // at the bottom and the top of the map
	const isClear = `["#pin-from", "#pin-to", "#first"].map((selector) => {
		const box = document.querySelector(selector).getBoundingClientRect();
		const over = (y) => document.elementFromPoint(box.x + box.width / 2, y);
		return [box.top + 5, box.bottom - 1].every((y) => over(y)?.closest(selector));
	})`
	for _, size := range [][2]int64{{1000, 600}, {375, 667}, {667, 375}} {
		p.do(chromedp.EmulateViewport(size[0], size[1], chromedp.EmulateTouch))
		p.eventually(fmt.Sprint("the pins and the result in a window of ", size), "true,true,true", func() string {
			p.value(`document.querySelector("#zoom-fit").click()`)
			return p.value(isClear)
		})
	}
}

func TestTheKeyboard(t *testing.T) {
	p := open(t, towns(), "at=0,0.01&zoom=14")
	p.press("#stage", "+\r")
	p.expectPoint("#from", "0,0.01")
	p.press("#pin-from", strings.Repeat(kb.ArrowLeft, 2)) // by 12 pixels each
	p.expectPoint("#from", "0,0.009")
	p.press("#tools :checked", kb.ArrowRight)
	p.press("#stage", kb.ArrowRight+"\r") // by 60 pixels
	p.expectPoint("#to", "0,0.0126")
	p.expectText("#first", "40 s")
}

func TestAPhoneInTheDark(t *testing.T) {
	phone := chromedp.EmulateViewport(360, 700, chromedp.EmulateMobile, chromedp.EmulateTouch, chromedp.EmulateScale(2))
	p := open(t, towns(), "at=0,0.01&zoom=14&limit=5min", phone)
	p.expectText("#hint", "Tap the map to measure from there")
	p.do(chromedp.TapXY(p.onStage(0, 0)))
	p.expectColour("#ground", 2, 0, "0")
	p.expect("document.documentElement.scrollWidth", "360")

	dark := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}}
	must(chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: dark}))
	p.expect("getComputedStyle(document.body).backgroundColor", "rgb(27, 28, 39)")
	p.expectColour("#ground", 2, 0, "0") // which is now another colour

	x, y := p.onStage(0, 40)
	pinch := func(step input.DispatchTouchEventType, halfSpans ...float64) {
		event := input.DispatchTouchEventParams{Type: step, TouchPoints: []*input.TouchPoint{}}
		for finger, half := range halfSpans {
			event.TouchPoints = append(event.TouchPoints, &input.TouchPoint{X: x + half, Y: y, ID: new(float64(finger))})
		}
		must(chromedp.Call(p.ctx, input.DispatchTouchEvent, event))
	}
	pinch("touchStart", -30, 30)
	pinch("touchMove", -120, 120)
	pinch("touchEnd")
	p.expectAddress("zoom", "16.00")
	p.expectPoint("#from", "0,0.01")
}
