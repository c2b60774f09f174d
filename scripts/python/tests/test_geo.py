"""Shapes as points, the names of points, and the questions that only roads answer."""

import json
import math
import shutil
import types

import numpy as np
from numpy.testing import assert_allclose

import hoptable

from case import ROOT, Case, library

# A street along the equator, where 0.01 degrees are 1,113.2 m, both on the ground and in EPSG:3857.
STREET = """<osm version="0.6">
<node id="1" lat="0" lon="0"/><node id="2" lat="0" lon="0.03"/>
<way id="7"><nd ref="1"/><nd ref="2"/><tag k="highway" v="residential"/><tag k="oneway" v="yes"/></way>
</osm>"""
METRES = 1113.2
WEST = (0, 0)


class OnAStreet(Case):
    def setUp(self):
        super().setUp()
        self.t = self.table(self.write("street.osm", STREET))


class Shapes(OnAStreet):
    def setUp(self):
        self.geopandas, self.shapely = library("geopandas"), library("shapely")
        super().setUp()

    def test_every_kind_of_list(self):
        points = self.shapely.points([0.01, 0.02], [0, 0])
        projected = self.geopandas.GeoSeries.from_xy([METRES, 2 * METRES], [0, 0], crs=3857, index=[5, 3])
        stale = self.geopandas.GeoDataFrame(
            {"GEOID": ["01", "02"], "lat": 0, "lon": 0}, geometry=projected.array
        )
        pairs = [(0, 0.01), (0, 0.02)]
        for shapes, labels in (
            (projected, [5, 3]),
            (projected.array, [0, 1]),
            (projected.to_frame("place"), [5, 3]),
            (stale, ["01", "02"]),
            (stale.assign(centroid=stale.translate(9)), ["01", "02"]),
            (library("pandas").DataFrame(stale).drop(columns="lat"), ["01", "02"]),
            (library("pandas").Series(projected), [5, 3]),
            (self.geopandas.GeoSeries(points), [0, 1]),
            (types.SimpleNamespace(geometry=list(projected), crs=3857), [0, 1]),
            (points, pairs),
            (iter([points[0], self.shapely.MultiPoint(points[1:])]), pairs),
        ):
            with self.subTest(type(shapes).__name__):
                near = self.t.near(WEST, shapes)
                self.assertEqual(list(near["target"]), labels)
                assert_allclose(near["metres"], [METRES, 2 * METRES], atol=0.2)
        assert_allclose(self.t.distances([WEST, points[0]], projected, "metres"), [METRES] * 2, atol=0.2)
        self.assertAlmostEqual(self.t.distance(points[0], points[1], "metres"), METRES, delta=0.2)
        self.assertEqual(list(self.t.reach(points[0], projected[:0], 60)["count"]), [0])

    def test_a_polygon_is_a_point_inside_it(self):
        box = self.shapely.box
        ring = box(0.001, -0.002, 0.029, 0.002) - box(0.003, -0.001, 0.028, 0.001)  # around its centroid
        for shapes in [ring], self.geopandas.GeoSeries([ring], crs=4326).to_crs(3857):
            landed = self.t.snap(shapes)
            self.assertTrue(ring.contains(self.shapely.Point(landed["lon"][0], landed["lat"][0])))

    def test_what_is_no_place_is_refused(self):
        shapely, here = self.shapely, self.shapely.Point(0, 0)
        for shape, cause in (
            (None, "missing"),
            (shapely.Point(), "empty"),
            (shapely.LineString([(0, 0), (0.01, 0)]), "LineString is no one place"),
            (shapely.MultiPoint([(0, 0), (0.01, 0)]), "MultiPoint is no one place"),
            (shapely.Point(1113, 0), "crs"),
        ):
            for shapes in [here, shape], self.geopandas.GeoSeries([here, shape]):
                self.assertRaisesRegex(TypeError, rf"^targets\[1\]: .*{cause}", self.t.matrix, [WEST], shapes)

    def test_snap_marks_the_missing_points(self):
        point = self.shapely.Point
        shapes = [None, point(0.01, 0), point(), point(math.nan, math.nan)]
        zones = self.geopandas.GeoDataFrame({"id": list("abcd")}, geometry=shapes, crs=4326)
        plain = zones.drop(columns="geometry")
        for points in (
            zones,
            plain.assign(lat=[None, 0, 0, None], lon=[0, 0.01, None, None]),
            plain.assign(wkt=[None, "POINT (0.01 0)", "POINT EMPTY", ""]),
        ):
            landed = self.t.snap(points)
            self.assertEqual(list(landed["id"][landed["far"]]), ["a", "c", "d"])
            assert_allclose(landed["lon"], [math.nan, 0.01, math.nan, math.nan])
            self.assertRaisesRegex(TypeError, r"^sources\[1\]: id 'c': .*t.snap", self.t.near, points[1:])

    def test_a_row_is_refused_with_advice(self):
        row = self.geopandas.GeoDataFrame({"id": ["a"]}, geometry=[self.shapely.Point(0, 0)]).iloc[0]
        for ask in self.t.distance, self.t.near:
            self.assertRaisesRegex(TypeError, r"row of a frame.*\.geometry", ask, row, row)

    def test_a_geometry_never_stands_in_for_the_other_end_of_a_trip(self):
        ends = self.geopandas.GeoSeries.from_xy([0, METRES], [0, 0], crs=3857).array
        for columns in (
            {"from_lat": 0, "from_lon": 0, "to_lat": 0, "to_lon": 0.01},
            {"from_x": 0, "from_y": 0, "to_x": 0.01, "to_y": 0},
            {"origin": ends[:1], "destination": ends[1:]},
        ):
            trips = self.geopandas.GeoDataFrame(columns, index=[0], geometry=ends[:1])
            assert_allclose(self.t.distances(trips, "metres"), [METRES], atol=0.2)
            for ask in self.t.distances, self.t.matrix:
                self.assertRaisesRegex(ValueError, r"^the targets could be in \['geometry", ask, trips, trips)
            assert_allclose(
                self.t.distances(trips, trips.drop(columns="geometry"), "metres"), [METRES], atol=0.2
            )

    def test_the_manuals_study(self):
        for name in "town.osm", "zones.geojson":
            shutil.copy(ROOT / "docs" / name, self.folder)
        self.assertEqual(*self.run_example("geopandas", most_lines=35))
        areas = self.geopandas.read_file(self.folder / "walks.gpkg").set_index(["source", "within"]).geometry
        self.assertTrue(areas.is_valid.all())
        cross = self.shapely.Point(-4.006, 50)  # 310 s from the mill
        self.assertEqual([areas["mill", limit].contains(cross) for limit in (180, 360)], [False, True])


class Questions(OnAStreet):
    def test_snap_marks_the_far_points(self):
        landed = self.t.snap([(0.001, 0.01), (0, 0.05)])
        self.assertEqual(list(landed["id"]), [(0.001, 0.01), (0, 0.05)])
        assert_allclose([landed["lat"], landed["lon"]], [[0, math.nan], [0.01, math.nan]])
        assert_allclose(landed["metres"], [110.6, 2 * METRES], atol=0.2)
        self.assertEqual((list(landed["way_id"]), list(landed["far"])), ([7, 0], [False, True]))
        self.assertEqual(len(self.t.snap([])["far"]), 0)
        self.assertRaisesRegex(TypeError, "only a table of roads", self.line(3).snap, [1])

    def test_a_far_point_among_pairs(self):
        with self.assertRaisesRegex(hoptable.UnknownStateError, r"^pairs\[1\]: .*t.snap") as caught:
            self.t.distances(np.zeros((2, 2)), np.array([(0, 0.01), (0, 0.05)]))
        self.assertAlmostEqual(caught.exception.metres, 2 * METRES, delta=0.2)

    def test_isochrones(self):
        def sides(feature):
            lons = [lon for polygon in feature["geometry"]["coordinates"] for lon, _ in polygon[0]]
            return min(lons), max(lons)

        a, b = (0, 0.01), (0, 0.02)
        limit = self.t.distance(a, b) / 2
        features = self.t.isochrones([a, b], [limit, "1m"])["features"]
        want = [{"source": point, "within": within} for point in (a, b) for within in (limit, 60)]
        self.assertEqual([feature["properties"] for feature in features], want)
        assert_allclose(sides(features[2]), [0.02, 0.025], atol=0.001)
        [merged] = self.t.isochrones([a, b], limit, inbound=True, merge=True)["features"]
        assert_allclose(sides(merged), [0.005, 0.02], atol=0.001)
        self.assertEqual(self.t.isochrones([], 60)["features"], [])

    def test_an_isochrone_has_the_other_cells_of_its_row(self):
        pandas = library("pandas")
        shops = pandas.DataFrame({"id": [8, 6], "lat": 0, "lon": 0, "jobs": [5, None], "within": "town"})
        areas = self.t.isochrones(shops.assign(opened=pandas.to_datetime([None, "2020-01-02"])), 9)
        want = [
            {"source": 8, "within": 9, "jobs": 5, "within_2": "town"},
            {"source": 6, "within": 9, "within_2": "town", "opened": "2020-01-02 00:00:00"},
        ]
        self.assertEqual([area["properties"] for area in json.loads(json.dumps(areas))["features"]], want)

    def test_a_frame_has_the_points_that_the_command_finds(self):
        frame = library("pandas").DataFrame
        for columns in (
            {"X": 0.02, "Y": 0, "place": "POINT (0.01 0)"},
            {"X": 0.02, "Y": 0, "lat_lon": "0.0, 0.01"},
            {"lon_lat": (0.01, 0.0)},
            {"lat, deg": "0", "lon, deg": "0,01", "wkt": "POINT (0.02 0)"},
            {"X": 0.01, "Y": 0, "wkt": "POINT (500000 4000000)"},
            {"lat": 0, "lon": 0.01} | dict.fromkeys(range(1000), 0),
        ):
            with self.subTest(list(columns)[:3]):
                self.assertEqual(list(self.t.snap(frame([columns]))["lon"]), [0.01])
        for points, cause in (
            (frame([{"location": "0.0, 0.01"}]), "call it lat_lon or lon_lat$"),
            (frame([{"X": 500000, "Y": 4000000}]), "projected.* shows$"),
            (frame([[0, 0, 0]], columns=["lat", "lon", "lat"]), "could be meant"),
        ):
            self.assertRaisesRegex(ValueError, cause, self.t.snap, points)
        trips = frame([{"from_id": 1, "to_id": 2, "from_wkt": "POINT (0 0)", "to_wkt": "POINT (0.01 0)"}])
        near = self.t.near(trips, trips)
        self.assertEqual((list(near.sources), list(near.targets)), ([1], [2]))
        assert_allclose([near["metres"], self.t.distances(trips, "metres")], [[METRES]] * 2, atol=0.2)

    def test_some_rows_of_the_other_list_are_named_as_they_are_there(self):
        stops = library("pandas").DataFrame(
            {"name": ["High St", "Mill", "High St"], "stop_id": [8, 6, 7], "lat": 0, "lon": [0, 0.01, 0.02]}
        )
        some = stops.iloc[[1, 0]]  # whose names tell them apart
        for sources, targets in (some, stops), (stops, some):
            rows = self.t.near(sources, targets, within=0)
            self.assertEqual(sorted(zip(rows["source"], rows["target"], strict=True)), [(6, 6), (8, 8)])
        self.assertEqual(list(self.t.reach(some, stops, 60)["source"]), [6, 8])
        self.assertEqual(list(self.t.centrality(some, stops)["source"]), [6, 8])
        self.assertEqual(list(self.t.reach(some.assign(name=["a", "b"]), stops, 60)["source"]), ["a", "b"])

    def test_answers_go_into_a_frame_under_the_column_that_tells_rows_apart(self):
        frame = library("pandas").DataFrame
        stops = frame(
            {"name": ["High St"] * 2, "tags": [[], []], "stop_id": [8, 6], "lat": 0, "lon": [0, 0.01]}
        )
        for answer, column in (
            (self.t.near(stops, stops, nearest=1), "target"),
            (self.t.reach(stops, stops, 60), "source"),
            (self.t.centrality(stops, stops), "source"),
            (self.t.snap(stops), "id"),
        ):
            joined = stops.merge(frame(answer), left_on="stop_id", right_on=column)
            self.assertEqual(joined[column].tolist(), [8, 6])
            self.assertEqual(answer[column].dtype, np.int64)
        gaps = stops.assign(stop_id=None, name=None, id=[math.nan, 1])
        assert_allclose(self.t.snap(gaps)["id"], [math.nan, 1])
        small = stops.astype({"stop_id": "int32"})
        self.assertEqual(self.t.near(small, small[:0])["source"].dtype, np.int32)
        for points, ids in (
            (stops.assign(code=["x", "y"]).set_index("code"), ["x", "y"]),
            (stops.assign(id=[1, 2], name=["x", "y"]).set_index("id"), [1, 2]),
            (stops.assign(id=[1, 2], name=["x", "y"]).set_index("stop_id"), [8, 6]),
            (stops.assign(id=[1, 2]).set_index(["name", "stop_id"]), [("High St", 8), ("High St", 6)]),
            (stops.drop(columns="stop_id").assign(name=["Mill", None]), ["Mill", "row 2"]),
            (stops[["lat", "lon"]].assign(NAME=["201", "202.01"], GEOID=["01", "02"]), ["01", "02"]),
            (stops[["lat", "lon"]].assign(NAME=["Ash", "Elm"], GEOID=["01", "02"]), ["Ash", "Elm"]),
        ):
            self.assertEqual(list(self.t.snap(points)["id"]), ids)
        self.assertEqual(list(self.t.snap(stops[["lat", "lon"]].set_axis(["a", "b"]))["id"]), ["a", "b"])
