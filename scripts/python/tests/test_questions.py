"""DataFrames and points as arguments, and the questions beyond pairs."""

import math
import pickle

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

import hoptable

from case import Case, library

TOWN = "from,to,weight\nann,bob,2.5\nbob,cy,1\ncy,dan,4\nann,cy,5\neve,fay,0\n"

# A street along the equator, where 0.01 degrees are 1,113.2 m.
STREET = """<osm version="0.6">
<node id="1" lat="0" lon="-0.01"/><node id="2" lat="0" lon="0.02"/>
<way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="residential"/></way>
</osm>"""
METRES = 1113.2


def rows(columns):
    return list(zip(*(columns.values() if isinstance(columns, dict) else columns), strict=True))


class Arguments(Case):
    def test_a_frame_is_taken_by_its_rows(self):
        frame = library("pandas").DataFrame
        t = self.open("--range", "0..9", "--moves", "x+1")
        for states in (
            frame([5, 7]),
            frame({"jobs": [1, 2], "id": [5, 7]}),
            frame({"id": [1, 2], "Node": [5, 7]}),
        ):
            assert_array_equal(t.matrix(states, [9]), [[4], [2]])
            assert_array_equal(t.matrix([0], states), [[5, 7]])
            assert_array_equal(t.near(states, [9]).sources, [5, 7])
        for pairs in (
            frame([[1, 3], [2, 7]]),
            frame({"to": [3, 7], "from": [1, 2]}),
            frame({"id": [8, 9], "DestinationID": [3, 7], "origin_id": [1, 2]}),
        ):
            assert_array_equal(t.distances(pairs), [2, 5])

    def test_an_unclear_frame_is_refused(self):
        frame, t = library("pandas").DataFrame, self.line(10)
        for states in (
            frame([[1, 2]]),
            frame({"id": [1], "name": [2]}),
            frame({"id": [1], "jobs": [2]}).set_index("id"),
            frame({"id": [1], "lat": [2], "lon": [3]}),
        ):
            self.assertRaisesRegex(ValueError, "needs one column of states", t.matrix, states, [0])
        for pairs in frame([[1, 2, 3]]), frame({"target": [1], "x": [2]}), frame({"lat": [1], "lon": [2]}):
            self.assertRaisesRegex(ValueError, "needs one column named 'source'", t.distances, pairs)

    def test_a_mask_is_refused(self):
        t = self.line(3)
        for mask in [True, False, True], np.arange(3) > 0:
            self.assertRaisesRegex(TypeError, r"^targets\[0\]: .*mask", t.matrix, [0], mask)
        self.assertRaisesRegex(TypeError, "mask", t.near, True)
        self.assertRaisesRegex(TypeError, "in that order", t.distances, [{1, 2}])
        self.assertRaisesRegex(TypeError, "mask", t.matrix, library("pandas").Series([1, 2]) > 1)


class Beyond(Case):
    def test_len_in_and_next(self):
        t = self.open("--weighted", graph=TOWN)
        self.assertEqual(len(t), 6)
        self.assertEqual([x in t for x in ("ann", "Ann", "", 0, None, 1.5, ["ann"])], [True] + [False] * 6)
        self.assertEqual([t.next("ann", x) for x in ("dan", "ann", "eve")], ["bob", "ann", None])

    def test_centrality(self):
        t = self.open("--weighted", graph=TOWN)
        bob, eve = ("bob", 3, 8.5, 5, 3 / 8.5, 1.6), ("eve", 1, 0, 0, math.inf, math.inf)
        twice = "bob", 4, 9.5, 5, 4 / 9.5, 2.6  # with cy, at 1, once more
        self.assertEqual(rows(t.centrality(["eve", "bob", "eve"], [*t, "cy"])), [eve, twice, eve])
        self.assertEqual(rows(t.centrality())[1], bob)
        self.assertEqual(rows(t.centrality("ann", ["eve"])), [("ann", 0, 0, 0, 0, 0)])
        self.assertEqual(rows(t.centrality("ann", [])), [("ann", 0, 0, 0, 0, 0)])
        self.assertRaisesRegex(
            hoptable.UnknownStateError, r"^targets\[2\]", t.centrality, None, ["cy", "cy", "a"]
        )

    def test_reach(self):
        t = self.open("--weighted", graph=TOWN)
        targets, jobs = ["cy", "ann", "cy", "dan", "eve"], [10, 200, 0.5, None, 3000]
        want = [("ann", 3.5, 3, 210.5), ("ann", 0, 1, 200), ("ann", math.inf, 4, 210.5)]
        want += [("fay", limit, 1, 3000) for limit in (3.5, 0, math.inf)]
        found = t.reach(["ann", "fay"], targets, [3.5, 0, math.inf], sum={"count": jobs})
        self.assertEqual(list(found), ["source", "within", "count", "count_2"])
        self.assertEqual(rows(found), want)
        self.assertEqual(rows(t.reach("ann", [], 1)), [("ann", 1, 0)])
        self.assertRaisesRegex(ValueError, "within", t.reach, "ann", targets, math.nan)
        self.assertRaisesRegex(ValueError, "each of the 5", t.reach, "ann", targets, 1, sum={"jobs": [1]})
        self.assertRaisesRegex(
            ValueError, r"targets\[0\].*'1'", t.reach, "ann", ["cy"], 1, sum={"jobs": ["1"]}
        )
        frame = library("pandas").DataFrame({"node": targets, "jobs": jobs}).convert_dtypes()
        self.assertEqual(rows(t.reach("ann", frame, [3.5, 0, math.inf], sum="jobs")), want[:3])

    def test_a_series_is_summed_only_in_the_order_of_the_targets(self):
        pandas, t = library("pandas"), self.line(5)
        shops = pandas.DataFrame({"node": [1, 4, 2], "jobs": [1, 20, 300]}, index=[7, 8, 9])
        by_node, nodes = shops.set_index("node").jobs, [1, 4, 2]
        for targets, jobs in (shops, shops.jobs), (shops, by_node), (nodes, by_node), (nodes, shops.jobs):
            self.assertEqual(list(t.reach(0, targets, 2, sum={"jobs": jobs})["jobs"]), [301])
        for targets, jobs in (
            (shops, shops.jobs[::-1]),
            (shops.node, shops.jobs[::-1].reset_index(drop=True)),
            (nodes, by_node.sort_index()),
        ):
            self.assertRaisesRegex(ValueError, "another index", t.reach, 0, targets, 2, sum={"jobs": jobs})

    def test_pairs_go_by_position_unless_their_indexes_say_otherwise(self):
        stops, t = library("pandas").Series([0, 1, 4]), self.line(5)
        assert_array_equal(t.distances(stops[:-1], stops[1:]), [1, 3])
        assert_array_equal(t.distances(stops.loc[[0, 0, 2]], stops.loc[[2, 0, 0]]), [4, 0, 4])
        for targets in stops[::-1], stops[::-1].to_frame():
            self.assertRaisesRegex(ValueError, "different orders", t.distances, stops, targets)

    def test_integer_nodes_can_index_an_array(self):
        t, names = self.line(3), np.array(["a", "b", "c"])
        near = t.near([2], within=1)
        for nodes, want in (near.sources, "cc"), (near.targets, "cb"), (t.centrality()["source"], "abc"):
            self.assertEqual("".join(names[nodes]), want)
        huge = self.table(library("pandas").DataFrame({"source": [2**70], "target": [1]}))
        self.assertEqual(huge.near(1).targets.tolist(), [1, 2**70])

    def test_sums_are_exact_and_keep_their_order(self):
        t = self.line(5)
        sums = {"z": [0.1, 0.2, 1e-300], "a": [2**60, 1, -(2**60)], "b": np.array([True, True, False])}
        found = t.reach(0, [1, 2, 3], np.array(3), sum=sums)
        self.assertEqual(list(found)[3:], ["z", "a", "b"])
        self.assertEqual(rows(found), [(0, 3, 3, 0.3, 1, 2)])

    def test_an_error_names_the_callers_item(self):
        t = self.line(5)
        for ask in t.near, t.centrality, lambda *lists: t.reach(*lists, 1):
            with self.assertRaisesRegex(hoptable.UnknownStateError, r"^targets\[2\]: .*7") as caught:
                ask([0], [4, 3, 7, 1, 0])
            error = caught.exception
            self.assertEqual((error.cause, error.list, error.index), ("unknown_state", "targets", 2))
            self.assertRaisesRegex(hoptable.UnknownStateError, r"^sources\[3\]", ask, [0, 0, 1, 7], [0])

    def test_near_spells_states_as_the_table_does(self):
        near = self.line(30).near([9, "020", 9], [20, 11, 29, 7, "011", 10, 8, 0], within=9, nearest=3)
        nine = [(9, 8, 1), (9, 10, 1), (9, 7, 2)]
        self.assertEqual(rows(near), [*nine, (20, 20, 0), (20, 11, 9), (20, 11, 9), *nine])

    def test_near_is_a_dict_of_columns_that_unpacks_as_three_arrays(self):
        t = self.table(self.write("g.csv", "from,to,km,toll\na,b,1.5,4\n"), weight="km", along="toll")
        near = pickle.loads(pickle.dumps(t.near("a", measure="toll")))
        sources, targets, distances = near
        self.assertEqual([list(sources), list(targets), list(distances)], [["a", "a"], ["a", "b"], [0, 4]])
        self.assertIs(near[2], near.distances)
        self.assertRaisesRegex(ValueError, "take the column 'toll'$", t.near, "a", within=2, measure="toll")
        self.assertRaisesRegex(hoptable.Error, "no measure", t.near, "a", measure="fuel")
        want = {"source": ["a", "a"], "target": ["a", "b"], "distance": [0, 1.5], "toll": [0, 4]}
        self.assertEqual(library("pandas").DataFrame(near).to_dict("list"), want)

    def test_long_lists_of_targets_and_long_answers(self):
        # With names of 20 kB, the targets take 36 MB, and so do the rows of one source.
        names = [f"{i:04}".ljust(20_000, "x") for i in range(1800)]
        t = self.open(graph="source,target\na,b\n" + "".join(f"{names[0]},{name}\n" for name in names[1:]))
        self.assertEqual(list(t.reach(names[5], names, [1, 2])["count"]), [2, 1800])
        near = t.near(["a", names[0], "b"])
        self.assertTrue(list(near.targets) == ["a", "b", *names, "b", "a"])
        self.assertTrue(list(near.sources) == ["a"] * 2 + names[:1] * 1800 + ["b"] * 2)
        assert_array_equal(near.distances, [0, 1, 0] + [1] * 1799 + [0, 1])


class Roads(Case):
    def setUp(self):
        super().setUp()
        (self.folder / "city.osm").write_text(STREET)
        self.t = self.table(self.folder / "city.osm", profile="foot")

    def test_pairs_of_numbers(self):
        t, west, middle, east = self.t, (0, -0.01), (0.0, 1e-9), np.array([0, 0.02])
        self.assertAlmostEqual(t.distance(west, middle, "metres"), METRES, delta=0.2)
        self.assertAlmostEqual(t.distance("0,-0.01", middle), METRES / (5 / 3.6), delta=0.2)
        assert_allclose(
            t.matrix(np.array([west, middle]), [east], "metres"), [[3 * METRES], [2 * METRES]], atol=0.3
        )
        assert_allclose(t.distances([(middle, east)], "metres"), [2 * METRES], atol=0.3)
        self.assertEqual(t.path(west, (0, 0.01)), [west, (0, 0.01)])
        self.assertCountEqual(t.states(), [west, (0, 0.02)])
        self.assertEqual(list(t.near(middle, nearest=1).targets), [west])
        self.assertEqual(list(t.reach(east, [west], 1)["source"]), [(0, 0.02)])
        self.assertEqual([x in t for x in (middle, (5, 5), (95, 0), 5)], [True, False, False, False])
        self.assertRaisesRegex(
            hoptable.UnknownStateError, r"^sources\[1\].*road", t.matrix, [west, (5, 5)], [west]
        )
        for point in 0.01, (0, math.nan), (0, 0, 0), (False, False), "00":
            self.assertRaisesRegex(TypeError, r"^sources\[0\]: a point", t.matrix, [point], [west])

    def test_frames(self):
        frame, t = library("pandas").DataFrame, self.t
        homes = frame({"Longitude": [0, 0.015], "Latitude": 0.0}, index=[7, 3])
        shops = frame({"id": ["a", "b", "c"], "lng": [0.01, -0.005, 0.01], "lat": 0, "jobs": [1, 20, 300]})
        want = abs(np.subtract.outer([0, 1.5], [1, -0.5, 1])) * METRES
        assert_allclose(t.matrix(homes, shops, "metres"), want, atol=0.3)
        near = t.near(homes, shops, nearest=2, measure="metres")
        self.assertEqual(rows(near[:2]), [(7, "b"), (7, "a"), (3, "a"), (3, "c")])
        assert_allclose(near.distances, np.array([0.5, 1, 0.5, 0.5]) * METRES, atol=0.3)
        self.assertEqual(rows(t.reach(homes, shops, 600, sum="jobs")), [(7, 600, 1, 20), (3, 600, 2, 301)])
        self.assertEqual(list(t.centrality(homes, shops)["source"]), [7, 3])
        trips = frame(
            {"dropoff_lon": [0.02], "dropoff_lat": [0], "pickupLatitude": [0], "pickupLongitude": [0.01]}
        )
        assert_allclose(t.distances(trips, "metres"), [METRES], atol=0.3)
        self.assertRaisesRegex(ValueError, "lat and lon", t.matrix, frame({"a": [0], "b": [0]}), shops)
        self.assertRaisesRegex(TypeError, "a point is", t.near, homes.iloc[1])  # whose longitude is first
        assert_allclose(t.matrix(trips, trips, "metres"), [[METRES]], atol=0.3)  # each list takes its side
        self.assertRaisesRegex(ValueError, "such as 'from_lat'", t.distances, homes)
