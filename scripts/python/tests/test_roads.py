"""The arguments about roads."""

import datetime
import math
import pickle

import numpy as np
from numpy.testing import assert_allclose

import hoptable

from case import Case

# From west to east there is a slow street, straight along the equator, and a fast toll road round
# three sides of the square. That has a low bridge, and is shut in the morning.
MAP = """<osm version="0.6">
<node id="1" lat="0" lon="0"/><node id="2" lat="0" lon="0.01"/>
<node id="3" lat="0.01" lon="0"/><node id="4" lat="0.01" lon="0.01"/>
<way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="residential"/><tag k="maxspeed" v="10"/></way>
<way id="2"><nd ref="1"/><nd ref="3"/><nd ref="4"/><nd ref="2"/><tag k="highway" v="primary"/>
<tag k="toll" v="yes"/><tag k="maxheight" v="3"/><tag k="access:conditional" v="no @ (07:00-09:00)"/></way>
</osm>"""
WEST, EAST = (0, 0), (0, 0.01)
STREET, TOLL_ROAD = 1113.2, 1113.2 + 2 * 1105.7  # metres


class Roads(Case):
    def setUp(self):
        super().setUp()
        self.map = self.write("square.osm", MAP)

    def test_each_option_chooses_its_route(self):
        closed, reopened = self.write("a.csv", "way_id,kmh\n2,0\n"), self.write("b.csv", "way_id,kmh\n2,90\n")
        stale = self.write("c.csv", "way_id,kmh\n2,0\n99,0\n")
        for options, metres in (
            ({}, TOLL_ROAD),
            ({"vehicle": {}, "avoid": [], "changes": [], "skip_unknown": True}, TOLL_ROAD),
            ({"vehicle": {"height": 3, "weight": 3.5}}, TOLL_ROAD),
            ({"vehicle": {"height": 3.5, "weight": 7.5}, "profile": "truck"}, STREET),
            ({"speed": 12}, STREET),
            ({"avoid": ["ferry", "toll"]}, STREET),
            ({"avoid": "toll"}, STREET),
            ({"shortest": True}, STREET),
            ({"at": datetime.datetime(2027, 1, 12, 8, 0, 0, 5)}, STREET),
            ({"at": "2027-01-12T10:00"}, TOLL_ROAD),
            ({"changes": closed}, STREET),
            ({"changes": [closed, str(reopened)]}, TOLL_ROAD),
            ({"changes": stale, "skip_unknown": True}, STREET),
        ):
            with self.subTest(**options):
                t = self.table(self.map, **options)
                self.assertAlmostEqual(t.distance(WEST, EAST, "metres"), metres, delta=0.5)

    def test_errors_speak_of_arguments(self):
        stale = self.write("c.csv", "way_id,kmh\n99,0\n")
        for options, kind, message in (
            ({"speed": -1}, hoptable.Error, '^speed="-1": want km/h'),
            ({"vehicle": {"mass": 3}}, hoptable.Error, "^vehicle=.*mass"),
            ({"vehicle": "height=3"}, TypeError, "a dict"),
            ({"avoid": ["hills"]}, hoptable.Error, "^avoid=.*hills"),
            ({"at": "noon"}, hoptable.Error, '^at="noon": want a date'),
            ({"at": datetime.date(2027, 1, 12)}, TypeError, "a datetime"),
            ({"at": datetime.datetime(2027, 1, 12, tzinfo=datetime.timezone.utc)}, ValueError, "local time"),
            ({"drive_on": "top"}, hoptable.Error, '^drive_on="top": want left or right'),
            ({"changes": stale}, hoptable.Error, "way 99.*skip_unknown=True"),
            ({"profile": "boat"}, hoptable.Error, "^profile=boat: want car"),
            ({"weight": "km"}, hoptable.Error, "^weight= does not apply"),
            ({"shortest": "no"}, TypeError, "True or False"),
            ({"snap": -1}, hoptable.Error, '^snap="-1": want metres'),
        ):
            with self.subTest(**options), self.assertRaisesRegex(kind, message) as caught:
                hoptable.build(self.map, **options)
            self.assertNotIn("--", str(caught.exception))
        graph = self.build(graph="a b\n")
        self.assertRaisesRegex(hoptable.Error, "^kerb=True applies to roads", hoptable.open, graph, kerb=True)

    def test_snap_also_holds_in_a_copy(self):
        path, south = self.folder / "t.hop", (-0.001, 0.005)  # 110.6 m from the street
        built = self.table(self.map, path, snap=50)
        for t in built, pickle.loads(pickle.dumps(built)), self.table(self.map, snap=50):
            with self.assertRaises(hoptable.UnknownStateError) as caught:
                t.matrix([WEST, south], [EAST])
            error = pickle.loads(pickle.dumps(caught.exception))
            self.assertEqual((error.cause, error.list, error.index), ("far_point", "sources", 1))
            self.assertAlmostEqual(error.metres, 110.6, delta=0.2)
        with hoptable.open(path, snap=math.inf) as t:
            self.assertIn((1, 1), t)

    def test_kerb_goes_by_the_side_of_the_traffic(self):
        here, there = (-0.0001, 0.004), (-0.0001, 0.005)  # on the right of those who drive east
        right = self.table(self.map, self.folder / "t.hop", drive_on="right", kerb=True)
        self.assertAlmostEqual(right.distance(here, there, "metres"), STREET / 10, delta=0.5)
        self.assertGreater(right.distance(there, here, "metres"), STREET)
        left = self.table(self.map, drive_on="left", kerb=True)
        self.assertAlmostEqual(left.distance(there, here, "metres"), STREET / 10, delta=0.5)
        with hoptable.open(self.folder / "t.hop") as t:
            self.assertAlmostEqual(t.distance(there, here, "metres"), STREET / 10, delta=0.5)

    def test_limits_in_time(self):
        t = self.table(self.map, profile="foot", speed=3.6)  # a metre a second
        shops = [(0, 0.005), EAST]
        self.assertEqual(list(t.near(WEST, shops, within="15m").targets), shops[:1])
        self.assertEqual(len(t.near(WEST, shops, within=np.timedelta64(15, "m")).targets), 1)
        found = t.reach(WEST, shops, ["15m", 60, datetime.timedelta(hours=1)])
        self.assertEqual((list(found["within"]), list(found["count"])), ([900, 60, 3600], [1, 0, 2]))
        self.assertRaisesRegex(hoptable.Error, "go by seconds", t.reach, WEST, shops, "2km")

    def test_metres_as_the_first_measure(self):
        t = self.table(self.map, profile="foot", speed=7.2, shortest=True)  # two metres a second
        shops = [(0, 0.005), EAST]
        for measure, whole in (None, STREET), ("metres", STREET), ("Meters", STREET), ("seconds", STREET / 2):
            self.assertAlmostEqual(t.distance(WEST, EAST, measure), whole, delta=0.2)
            assert_allclose(t.matrix([WEST], shops, measure), [[whole / 2, whole]], atol=0.2)
            assert_allclose(t.near(WEST, shops, nearest=1, measure=measure).distances, [whole / 2], atol=0.2)
        assert_allclose(t.near(WEST, shops, "800m", measure="metres").distances, [STREET / 2], atol=0.2)
        found = t.reach(WEST, shops, ["800m", "2km"])
        self.assertEqual((list(found["within"]), list(found["count"])), ([800, 2000], [1, 2]))
        assert_allclose(t.centrality(WEST, shops)["sum"], [1.5 * STREET], atol=0.3)

    def test_a_limit_is_never_taken_for_one_of_the_second_measure(self):
        t, shops = self.table(self.map, profile="foot", speed=7.2), [(0, 0.005), EAST]
        for limit in 600, "10m":
            with self.assertRaisesRegex(ValueError, "within limits 'seconds'.*shortest=True"):
                t.near(WEST, shops, within=limit, measure="metres")
        assert_allclose(t.near(WEST, shops, within=600)["metres"], [STREET / 2, STREET], atol=0.2)

    def test_the_manuals_example(self):
        self.write("town.osm", MAP)
        self.write("works.csv", "way_id,kmh\n1,18\n")
        self.assertEqual(*self.run_example("truck"))
