package points_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/cmd/hoptable/internal/input/points"
	"example.com/hoptable/internal/records"
)

// read returns each point as NAME@LAT,LON or NAME!ERROR, or else the refusal.
func read(text string, opts points.Options) (result, notices string) {
	f, err := points.Read(records.NewScanner("my list.txt", strings.NewReader(text)), opts)
	if err != nil {
		return err.Error(), ""
	}
	var all []string
	for _, p := range f.Points {
		if lat, lon := roads.LatLon(p.State); p.Err == nil {
			all = append(all, fmt.Sprintf("%s@%g,%g", p.Name, lat, lon))
		} else {
			all = append(all, fmt.Sprintf("%s!%v", p.Name, p.Err))
		}
	}
	return strings.Join(all, " "), strings.Join(f.Notices, "\n")
}

const point = `{"type": "Point", "coordinates": [-4.5, 50.25]}`

func feature(members, geometry string) string {
	return `{"type": "Feature", ` + members + ` "geometry": ` + geometry + "}\n"
}

func inSystem(name string) string {
	return `{"type": "FeatureCollection", "crs": {"type": "name", "properties": {"name": "` + name + `"}},
		"features": [` + feature("", point) + `]}`
}

func TestEveryFormGivesTheSamePoint(t *testing.T) {
	for _, c := range []struct{ text, columns string }{
		{text: "X,Y\n-4.5,50.25"},
		{text: "POINT_Y;POINT_X\n50,25;-4,5"},
		{text: "xcoord\tycoord\n-4.5\t50.25"},
		{text: "latitud,longitud\n50.25,-4.5"},
		{text: "Longitudine,Latitudine\n-4.5,50.25"}, //nolint:misspell // it is Italian
		{text: "x,y,lat,lon\n3,7,50.25,-4.5"},
		{text: "X,Y,where\n393000,5567000,\"(50.25, -4.5)\""},
		{text: "kind;where;size\nshop;50.25, -4.5;big"},
		{text: "lon_lat\n\"-4.5,50.25\""},
		{text: "geometry\nPOINT (-4.5 50.25)"},
		{text: "shape,kind\npoint z(-4.5  50.25 12),shop"},
		{text: "geom,kind\nSRID=4258;MULTIPOINT(-4.5 50.25),shop"},
		{text: "WKT\n\"MULTIPOINT ((-4.5 50.25))\""},
		{text: "WKT,kind\n\"MULTIPOLYGON (((-5 50, -4 50, -4 50.5, -5 50.5, -5 50)))\",park"},
		{"Breite;Länge\n50,25;-4,5", "breite,Länge"},
		{"X,Y\n50.25,-4.5", "X,Y"},
		{"-4.5,50.25", "2,1"},
		{"\"north, east\"\n\"50.25, -4.5\"", "north, east"},
		{text: point},
		{text: "\x1e" + feature("", point)},
		{text: feature(`"properties": null,`, `{"type": "MultiPoint", "coordinates": [[-4.5, 50.25, 9]]}`)},
		{text: feature("", `{"type": "GeometryCollection", "geometries": [`+point+`]}`)},
		{text: feature(`"properties": {"Lat": "50,25", "Lon": -4.5},`, "null")},
		{feature(`"properties": {"door": "50.25,-4.5"},`, `{"type": "Point", "coordinates": [1, 1]}`), "door"},
		{text: inSystem("urn:ogc:def:crs:OGC:1.3:CRS84")},
		{text: inSystem("urn:ogc:def:crs:EPSG:6.6:4269")},
		{text: inSystem("http://www.opengis.net/def/crs/EPSG/0/4674")},
	} {
		if got, _ := read(c.text, points.Options{Columns: c.columns}); got != "1@50.25,-4.5" {
			t.Errorf("%q gives %s", c.text, got)
		}
	}
}

// The points are those that GEOS gives. The centroids of the first two lie outside them.
func TestAPolygonIsTakenAtAPointInside(t *testing.T) {
	for polygon, want := range map[string]string{
		"POLYGON ((0 0,3 0,3 3,2 3,2 1,0.5 1,0.5 3,0 3,0 0))":    "1@2,2.5",
		"POLYGON ((0 0,5 0,5 4,0 4,0 0),(1 1,3 1,3 3,1 3,1 1))":  "1@2,4",
		"MULTIPOLYGON (((0 0,1 0,1 1,0 0)),((4 0,8 0,4 2,4 0)))": "1@1,5",
		"POLYGON ((1 2,3 2,1 2,1 2))":                            "1@2,1",
	} {
		if got, _ := read("wkt\n\""+polygon+"\"", points.Options{}); got != want {
			t.Errorf("%s gives %s, want %s", polygon, got, want)
		}
	}
}

func TestWhatWouldBeMisreadIsRefused(t *testing.T) {
	const line = "-t_srs EPSG:4326 'my list-wgs84.geojson' 'my list.txt'"
	for _, c := range []struct{ text, columns, want string }{
		{"north,east\n50.25,-4.5", "", "with PointColumns LAT,LON"},
		{"50.25,-4.5", "", "with PointColumns LAT,LON"},
		{"a_lat,a_lon,z_lat,z_lon\n1,2,3,4", "", `could be "a_lat" and "a_lon", or "z_lat" and "z_lon"`},
		{"name,where\nGiza,\"30.0, 31.2\"", "", `"where" could be LAT,LON or LON,LAT`},
		{"lat,lon\n50.25,-4.5", "lon,lat", `"lon" in the wrong place`},
		{"lat,lon\n50.25,-4.5", "1,3", "no column 3"},
		{"lat,lon,z\n50.25,-4.5,0", "1,2,3", "takes two columns"},
		{"name,lat,lon\nCaf\xe9,50.25,-4.5", "", "Encoding windows-1252"},
		{"Breite,L\xe4nge\n50.25,-4.5", "Breite,Länge", "Encoding windows-1252"},
		{feature("\"id\": \"Caf\xe9\",", point), "", "as GeoJSON must be"},
		{"easting,northing\n393000,5567000", "", "Y_POSSIBLE_NAMES=northing -s_srs EPSG:CODE " + line},
		{"wkt\nPOINT (393000 5567000)", "", "GEOM_POSSIBLE_NAMES=wkt -s_srs EPSG:CODE " + line},
		{"a,wkt\nb,SRID=4230;POINT (-4.5 50.25)", "", "-s_srs EPSG:4230 " + line},
		{`{"type": "Point", "coordinates": [393000, 5567000]}`, "", "ogr2ogr -s_srs EPSG:CODE " + line},
		{inSystem("urn:ogc:def:crs:EPSG::4277"), "", "in EPSG:4277, and not in degrees of WGS 84"},
		{inSystem("urn:ogc:def:crs:OGC:1.3:CRS27"), "", "in CRS27"},
		{inSystem("ESRI:4326"), "", `in "ESRI:4326"`},
		{feature("", `{"type": "Point", "crs": {"properties": {"code": 4267}}}`), "", "in EPSG:4267"},
		{`{"type": "Topology"}`, "", "TopoJSON"},
		{"{\n\"type\": NaN}", "", "line 2: this is not valid GeoJSON"},
		{"SQLite format 3\x00", "", "a GeoPackage"},
		{"\x00\x00\x27\x0a\x00\x00", "", "a Shapefile"},
		{"\x03\x7e\x0c\x1f\x02\x00", "", "a dBASE table"},
		{"fgb\x03fgb\x01", "", "a FlatGeobuf file"},
		{`<ogr:FeatureCollection xmlns:gml="http://www.opengis.net/gml/3.2">`, "", "this is GML"},
		{"id,lat,lon\nB,#N/A,#N/A", "", "B!no such state: a coordinate is missing"},
		{"lat;lon\n#WERT!;#NV", "", "1!no such state: a coordinate is missing"},
		{"PAR1\x15\x04", "", "a Parquet file"},
		{"PK\x03\x04", "", "xlsx"},
		{"<?xml version=\"1.0\"?>\n<kml>", "", "this is KML"},
		{"<gpx version=\"1.1\">", "", line + " waypoints"},
		{"lat,lon\n50.25,-4.5\n5567000,393000\n50.25,-4.5", "", "2!no such state"},
		{"id,lat,lon,note\n1,50,-4,\n#2,50,-4," + strings.Repeat("long ", 300), "", "a comment or a row"},
		{"wkt\nPOINT EMPTY", "", "1!no such state: a coordinate is missing"},
		{"wkt\n\"LINESTRING (0 0, 1 1)\"", "", "1!a LineString is not a point"},
		{"wkt\n\"POLYGON ((0 0, 1 1\"", "", "cut short"},
		{`{"type": "MultiPoint", "coordinates": [[1, 2], [3, 4]]}`, "", "-explodecollections"},
		{`{"type": "Point", "coordinates": [1, null]}`, "", "1!no such state: a coordinate is missing"},
	} {
		if got, _ := read(c.text, points.Options{Columns: c.columns}); !strings.Contains(got, c.want) {
			t.Errorf("%q gives %s, want %s", c.text, got, c.want)
		}
	}
}

func TestAWorkbookIsConvertedWithItsHeader(t *testing.T) {
	_, err := points.Read(records.NewScanner("a.xlsx", strings.NewReader("PK\x03\x04")), points.Options{})
	if !strings.HasSuffix(fmt.Sprint(err), "--config OGR_XLSX_HEADERS FORCE a-wgs84.geojson a.xlsx") {
		t.Error(err)
	}
}

func TestNamesTellTheRowsApart(t *testing.T) {
	for _, c := range []struct{ header, first, second, want, notice string }{
		{"name,id", "Elm,1", "Oak,2", "1 2", `took "id"`},
		{"id,name", "1,Elm", "1,Oak", "Elm Oak", `took "name"`},
		{"name,station_id", "Elm,A", "Elm,B", "A B", `took "station_id"`},
		{"name,station_id", "Elm,A", "NA,B", "A B", `took "station_id"`},
		{"OBJECTID,GEOID20,AFFGEOID", "1,0101,x", "2,0102,y", "0101 0102", `took "GEOID20"`},
		{"GEOID,NAME", "01001020100,201", "01001020802,208.02", "01001020100 01001020802", `took "GEOID"`},
		{"GEOID,NAME", "01001,Autauga", "01003,Baldwin", "Autauga Baldwin", `took "NAME"`},
		{"GEOID,name", "01001,201", "01001,202", "201 202", `took "name"`},
		{"zone_id,name", "4,201", "5,202", "201 202", `took "name"`},
		{"route_id,customer_no", "R1,C7", "R2,C8", "C7 C8", `took "customer_no"`},
		{"house_no,route_id", "7,R1", "8,R2", "R1 R2", `took "route_id"`},
		{"route_name,route_id", "Elm,R1", "Oak,R2", "R1 R2", `took "route_id"`},
		{"gml_id,GEOID", "g.0,0101", "g.1,0102", "0101 0102", `took "GEOID"`},
		{"number,kind", "120,a", "45,b", "1 2", "numbered the rows"},
		{"order_no,customer_id", "7,C1", "8,C2", "C1 C2", `took "customer_id"`},
		{"code,site_name", "7,Elm", "8,Oak", "Elm Oak", `took "site_name"`},
		{"fid,zone", "1,N", "2,S", "N S", `took "zone"`},
		{"zip_code,code", "10115,A", "10117,B", "A B", `took "code"`},
		{"OBJECTID,SITE_NAME", "7,Elm", "8,Oak", "Elm Oak", `took "SITE_NAME"`},
		{"OBJECTID,kind", "7,a", "8,b", "7 8", `took "OBJECTID"`},
		{"id,nombre", ",Olmo", ",", "Olmo row 2", `"nombre" as the points' names, though it repeats or has gaps`},
		{"name,kind", "Elm,a", "Elm,b", "Elm Elm", "though it repeats"},
		{"zone_id,kind", "4,a", "4,b", "1 2", "numbered the rows"},
	} {
		got, notices := read(c.header+",lat,lon\n"+c.first+",0,0\n"+c.second+",0,0\n", points.Options{})
		if got = strings.ReplaceAll(got, "@0,0", ""); got != c.want || !strings.Contains(notices, c.notice) {
			t.Errorf("%s gives %s with the notice %s, want %s", c.header, got, notices, c.want)
		}
	}
}

func TestAFeaturesIDNamesItUnlessItIsOfTheRow(t *testing.T) {
	for _, c := range []struct{ first, second, property, want string }{
		{`"n7"`, `"n9"`, "GEOID", "n7"},
		{`"07"`, `"09"`, "GEOID", "07"},
		{`"0"`, `"1"`, "stop_name", "0101"},
		{`"1"`, `"0"`, "GEOID", "0101"},
		{`"3"`, `"17"`, "station_id", "0101"},
		{`"3"`, `"17"`, "stop_name", "3"},
		{`1`, `0`, "GEOID", "0101"},
		{`3`, `17`, "zone_id", "3"},
	} {
		text := feature(`"id": `+c.first+`, "properties": {"`+c.property+`": "0101"},`, point) +
			feature(`"id": `+c.second+`, "properties": {"`+c.property+`": "0102"},`, point)
		if got, _ := read(text, points.Options{}); !strings.HasPrefix(got, c.want+"@") {
			t.Errorf("%v gives %s", c, got)
		}
	}
}

func TestAnEncodingIsForTablesAndNotForGeoJSON(t *testing.T) {
	cafe := feature(`"id": "Café",`, point)
	for _, text := range []string{
		cafe, "\r\n\r\n            " + cafe, "\x1e" + cafe, "\ufeff" + cafe, "name,lat,lon\nCaf\xe9,50.25,-4.5",
	} {
		in := records.NewScanner("in", strings.NewReader(text))
		in.Encoding, _ = records.ParseEncoding("windows-1252")
		if f, err := points.Read(in, points.Options{}); err != nil || f.Points[0].Name != "Café" {
			t.Errorf("%q gives %+v, %v", text, f, err)
		}
	}
}

func TestATripsEndKeepsItsNameThoughThatRepeats(t *testing.T) {
	const trips = "id,from_id,from_x,from_y,to_id,to_x,to_y\n1,A,2,1,B,4,3\n2,A,2,1,C,6,5\n"
	for side, want := range []string{"A@1,2 A@1,2", "B@3,4 C@5,6"} {
		if got, _ := read(trips, points.Options{Side: side}); got != want {
			t.Errorf("side %d gives %s, want %s", side, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("id,wkt\n1,\"POLYGON ((0 0,1 0,1 1,0 0))\"\n", "")
	f.Add(inSystem("EPSG:4326"), "1")
	f.Fuzz(func(t *testing.T, text, columns string) {
		opts := points.Options{Columns: columns, Keep: true}
		file, err := points.Read(records.NewScanner("in", strings.NewReader(text)), opts)
		if err != nil {
			return
		}
		for _, p := range file.Points {
			if p.Name == "" {
				t.Errorf("a point of %q has no name", text)
			}
		}
		_, _, _ = file.Others()
	})
}
