"""Tables from other libraries' graphs, held against those libraries' own searches."""

import collections
import datetime
import decimal
import enum
import math
import os
import random
import tempfile
import time
from unittest import mock

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

import hoptable

from case import Case, library

INF = math.inf
Cell = collections.namedtuple("Cell", "x y")
Colour = enum.IntEnum("Colour", {"RED": 50})

# Each would be lost, changed or refused by a reader that guesses.
AWKWARD = ["NA", "nan", "\\N", "7", "7.0", "007", "+7", "-7", "1.23457E+11", "source", "target", "weight"]
AWKWARD += ["a,b", 'a"b', '"', "a;b|c", " a", "a ", " ", "#go", "% x", "'=1+1", "=1+1", "(1, 2)", "{", "->"]
AWKWARD += ["\u00e9", "e\u0301", "\u00a0", "\u2028", "\U0001f600", "ash", "Ash", "True", "no such state"]
UNFIT = ["", "a\nb", "a\rb", "a\tb", "\0", "\x85", "\ud800", "\ufeffa", "#N/A", "#DIV/0!", "####,"]


class NetworkX(Case):
    def setUp(self):
        super().setUp()
        self.nx = library("networkx")

    def check_chain(self, table, nodes):
        self.assertEqual(len(table), len(nodes))
        path = table.path(nodes[0], nodes[-1])
        self.assertEqual([(x, type(x)) for x in path], [(x, type(x)) for x in nodes])
        assert_array_equal(table.matrix(nodes[:1], nodes), [range(len(nodes))])
        self.assertEqual([table.distance(nodes[0], x) for x in nodes], list(range(len(nodes))))
        self.assertEqual(list(table.near(nodes, nodes, within=0).targets), nodes)

    def test_the_four_classes(self):
        nx, rng = self.nx, random.Random(1)
        for kind in nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph:
            graph = kind()
            graph.add_nodes_from(rng.sample(range(-20, 1000), 30))
            nodes = list(graph)
            for _ in range(120):  # with loops, repeats and free edges, and five nodes without any
                graph.add_edge(rng.choice(nodes[:25]), rng.choice(nodes[:25]), cost=rng.randrange(40) / 8)
            for weight, directed in ("cost", None), (None, True), ("cost", False):
                with self.subTest(kind=kind, weight=weight, directed=directed):
                    t = self.table(graph, weight=weight, directed=directed)
                    peer = nx.MultiGraph(list(graph.edges(data=True))) if directed is False else graph
                    peer.add_nodes_from(nodes)
                    want = dict(nx.shortest_path_length(peer, weight=weight))
                    assert_array_equal(
                        t.matrix(nodes, nodes), [[want[a].get(b, INF) for b in nodes] for a in nodes]
                    )
                    self.assertCountEqual(t, nodes)

    def test_a_graph_without_edges(self):
        for weight in None, "weight":
            assert_array_equal(self.table(self.nx.empty_graph(2), weight=weight).matrix([0]), [[0, INF]])
        self.assertRaisesRegex(ValueError, "no nodes", hoptable.build, self.nx.Graph())

    def test_nodes_come_back_as_they_were_given(self):
        for nodes in (
            [5, -3, 0, 2**70],
            ["5", "3", "0"],
            AWKWARD,
            AWKWARD + UNFIT,
            [1, "1", "'1'", (1,), "(1,)", (0, ("a", None)), (), 2.5, 1e-9, b"1", "b'1'", False, *AWKWARD],
        ):
            with self.subTest(nodes=nodes):
                path = self.folder / "t.hop"
                self.check_chain(self.table(self.nx.path_graph(nodes), path, force=True), nodes)
                with hoptable.open(path) as later, hoptable.connect(later.url) as connected:
                    self.check_chain(later, nodes)
                    self.check_chain(connected, nodes)

    def test_strings_keep_their_names_for_the_command(self):
        t = self.table(self.nx.path_graph(AWKWARD))
        self.assertNotIn("name_type", t.info())

    def test_any_hashable_is_a_node(self):
        alike = type("Alike", (), {"__repr__": lambda _: "x"})
        day = datetime.date(2020, 1, 2)
        nodes = [frozenset({1}), "x", alike(), alike(), day, (day, 1), Cell(1, 2), Colour.RED, INF]
        t = self.table(self.nx.path_graph(nodes), self.folder / "t.hop")
        self.check_chain(t, nodes)
        self.assertNotIn(alike(), t)
        with hoptable.open(self.folder / "t.hop") as later:
            self.assertEqual(later.path("frozenset({1})", "x #1"), ["frozenset({1})", "x", "x #1"])

    def test_equal_nodes_are_one(self):
        t = self.table(self.nx.path_graph([np.int64(1), 2.0, (np.int32(0), 3)]))
        self.assertEqual(t.path(1.0, (0, np.uint8(3))), [1, 2, (0, 3)])
        assert_array_equal(t.matrix(np.array([[0, 3]]), np.array([1, 2])), [[2, 1]])
        self.assertRaises(hoptable.UnknownStateError, t.matrix, [True, False], [1])

    def test_a_tuple_is_one_source_if_it_is_a_node(self):
        t = self.table(self.nx.path_graph([0, 1, (0, 1)]))
        self.assertEqual(list(t.near((0, 1), within=1).targets), [(0, 1), 1])
        self.assertEqual(list(t.near((1, 0), within=0).targets), [1, 0])

    def test_a_rebuilt_table_brings_its_own_nodes(self):
        t = self.table(self.nx.path_graph([1, 2]), self.folder / "t.hop")
        self.assertEqual(t.path(1, 2), [1, 2])
        self.table(self.nx.path_graph(["1", "a", "2"]), self.folder / "t.hop", force=True)
        deadline = time.monotonic() + 60
        while (path := t.path(1, 2)) == [1, 2] and time.monotonic() < deadline:
            time.sleep(0.05)
        self.assertEqual(path, ["1", "a", "2"])

    def test_costs_are_exact(self):
        costs = [1.125, 1000, 0.1, 1e-7, 123456.789012, -0.0, np.float32(0.5), decimal.Decimal("2.25"), INF]
        graph = self.nx.Graph((-1, i, {"weight": cost}) for i, cost in enumerate(costs))
        t = self.table(graph, weight=True)
        assert_array_equal(t.matrix([-1], range(len(costs))), [list(map(float, costs))])

    def test_a_bad_cost_names_its_edge(self):
        for data in {}, {"w": None}, {"w": math.nan}, {"w": -1}, {"w": "3"}, {"w": np.timedelta64(1, "s")}:
            graph = self.nx.Graph([(1, 2, {"w": 1, "v": 1}), (2, "c", {"v": 1, **data})])
            for options in {"weight": "w"}, {"weight": "v", "along": "w"}:
                with self.assertRaisesRegex(ValueError, "^the edge from 2 to 'c' has .*'w'"):
                    hoptable.build(graph, **options)

    def test_the_second_measure(self):
        for along in "metres", "Länge, m", "weight", "distance", "path", "3", "direction", "reverse_cost":
            edges = [("a", "b", 1, 700), ("b", "c", 1, 800), ("a", "c", 3, 100), ("a", "b", 1, 600.5)]
            graph = self.nx.MultiDiGraph((a, b, {"minutes": m, along: n}) for a, b, m, n in edges)
            with self.subTest(along=along):
                t = self.table(graph, weight="minutes", along=along)
                self.assertEqual((t.distance("a", "c"), t.distance("a", "c", along)), (2, 1400.5))
                assert_array_equal(t.distances([("a", "b"), ("b", "a")], measure=along), [600.5, INF])
                assert_array_equal(t.matrix(["a"], measure=along), [[0, 600.5, 1400.5]])
                assert_array_equal(t.near("a", nearest=2, measure=along).distances, [0, 600.5])
                assert_array_equal(list(t.near("a", within=1).values())[3], [0, 600.5])
                assert_array_equal(t.near("a", within=1).distances, [0, 1])
        self.assertRaisesRegex(hoptable.Error, "no measure", t.near, "a", measure="miles")
        self.assertRaisesRegex(hoptable.Error, "no measure", t.matrix, ["a"], measure="miles")

    def test_a_second_measure_along_hops(self):
        graph = self.nx.Graph([(1, 2, {"km": 1}), (2, 3, {"km": 1}), (1, 3, {"km": 9})])
        t = self.table(graph, along="km")
        self.assertEqual((t.distance(1, 3), t.distance(1, 3, "km")), (1, 9))

    def test_the_manuals_example(self):
        self.assertEqual(*self.run_example("networkx"))


class Igraph(Case):
    def test_indices_and_costs(self):
        igraph, rng = library("igraph"), random.Random(1)
        for directed in False, True:
            graph = igraph.Graph(20, [rng.choices(range(17), k=2) for _ in range(50)], directed=directed)
            graph.es["cost"] = [rng.randrange(40) / 8 for _ in graph.es]
            t = self.table(graph, weight="cost")
            self.assertEqual(t.states(), list(range(20)))
            assert_array_equal(t.matrix(range(20)), graph.distances(weights="cost"))
            assert_array_equal(
                self.table(graph, directed=False).matrix(range(20)), graph.distances(mode="all")
            )
        self.assertRaisesRegex(ValueError, "has no 'weight'", hoptable.build, graph, weight=True)

    def test_names(self):
        graph = library("igraph").Graph([(0, 1), (1, 2)])
        graph.vs["name"] = ["c", "a", "b"]
        self.assertEqual(self.table(graph).path("c", "b"), ["c", "a", "b"])
        for name in "c", None:
            graph.vs[2]["name"] = name
            self.assertRaisesRegex(ValueError, "no name of its own", hoptable.build, graph)


class SciPy(Case):
    def setUp(self):
        super().setUp()
        self.sparse = library("scipy.sparse")

    def test_every_format(self):
        rng = np.random.default_rng(1)
        dense = rng.random((12, 12)) * (rng.random((12, 12)) < 0.15)
        dense[-1] = dense[:, -1] = 0
        csr, search = self.sparse.csr_array(dense), library("scipy.sparse.csgraph").dijkstra
        matrices = [csr.asformat(name) for name in ("csr", "csc", "coo", "lil", "dok", "dia")]
        for matrix in *matrices, csr.tobsr((2, 2)), self.sparse.csr_matrix(csr):
            assert_allclose(self.table(matrix).matrix(range(12)), search(csr), rtol=1e-6)
        assert_allclose(
            self.table(csr, directed=False).matrix(range(12)), search(csr, directed=False), rtol=1e-6
        )
        assert_array_equal(self.table(csr, weight=False).matrix(range(12)), search(csr, unweighted=True))
        assert_array_equal(self.table(csr > 0).matrix(range(12)), search(csr, unweighted=True))

    def test_a_stored_zero_is_an_edge_and_repeats_add_up(self):
        matrix = self.sparse.coo_array(([0, 2, 3], ([0, 1, 1], [1, 2, 2])), shape=(4, 4))
        t = self.table(matrix)
        assert_array_equal(t.matrix([0]), [[0, 0, 5, INF]])
        self.assertEqual(t.path(0, 2), [0, 1, 2])
        self.assertEqual(matrix.nnz, 3)

    def test_repeated_entries_count_as_in_csgraph(self):
        search = library("scipy.sparse.csgraph").dijkstra
        for kind in self.sparse.csr_array, self.sparse.csc_array:
            for costs in [5.0, 2.0, 5.0, 2.0], [5, 2, 5, 2]:
                matrix = kind((costs, [1, 1, 0, 0], [0, 2, 4]), shape=(2, 2))
                found = self.table(matrix).matrix(range(2))
                self.assertEqual(matrix.nnz, 4)
                assert_array_equal(found, search(matrix))

    def test_mistakes(self):
        matrix = self.sparse.csr_array
        self.assertRaisesRegex(ValueError, "square", hoptable.build, matrix((2, 3)))
        self.assertRaisesRegex(
            ValueError, "from 0 to 1 .*nan", hoptable.build, matrix([[0, math.nan], [0, 0]])
        )
        self.assertRaisesRegex(ValueError, "no named", hoptable.build, matrix((2, 2)), weight="km")
        self.assertRaisesRegex(ValueError, "profile", hoptable.build, matrix((2, 2)), profile="car")
        self.assertRaisesRegex(TypeError, "not ndarray", hoptable.build, np.eye(2))


class Pandas(Case):
    def setUp(self):
        super().setUp()
        self.frame = library("pandas").DataFrame

    def test_columns_go_by_name(self):
        edges = self.frame(
            {"km": [0.5, 2, 1], "target": [2**60 + 1, 7, 7], "source": [1, 2**60 + 1, 2**60 + 1]}
        )
        t = self.table(edges.set_axis([9, 4, 4]), weight="km", directed=True)
        self.assertEqual(t.path(1, 7), [1, 2**60 + 1, 7])
        self.assertEqual((t.distance(1, 7), t.distance(7, 1)), (1.5, INF))
        self.assertEqual(self.table(edges).distance(7, 1), 2)

    def test_other_columns_are_no_marks_of_direction(self):
        edges = self.frame({"source": [1], "target": [2], "direction": ["north"], "bandwidth": [5]})
        self.assertEqual(self.table(edges, directed=True).distance(2, 1), INF)
        self.assertEqual(self.table(edges.assign(oneway=True), directed=False).distance(2, 1), 1)

    def test_what_is_missing_or_unclear_is_refused(self):
        edges = self.frame({"source": [1, 2, 2], "target": [2, 1, 3], "km": [1, 1, None]})
        for frame, options, kind, message in (
            (edges, {}, hoptable.Error, "directed=True or directed=False"),
            (edges.assign(oneway=True), {}, ValueError, "'oneway' is not read"),
            (edges.assign(oneway=False), {"directed": True}, ValueError, "'oneway' is not read"),
            (edges.assign(directed=False), {"directed": True}, ValueError, "'directed' is not read"),
            (edges.assign(reverse_co=-1), {"directed": True}, ValueError, "'reverse_co' is not read"),
            (edges.assign(ABTime=1, BATime=2), {"directed": True}, ValueError, "'BATime' is not read"),
            (edges.assign(direction=0.0), {"directed": True}, ValueError, "'direction' is not read"),
            (edges, {"weight": "km"}, ValueError, "from 2 to 3 has the 'km' nan"),
            (edges.convert_dtypes(), {"weight": "km"}, ValueError, "from 2 to 3 has the 'km' <NA>"),
            (edges, {"weight": "miles"}, ValueError, "named 'miles'"),
            (edges.assign(target=["a", None, "b"]), {}, ValueError, "row 1 .* lacks a node"),
            (edges.assign(target=edges.km).convert_dtypes(), {}, ValueError, "row 2 .* lacks a node"),
            (self.frame([[0, 1], [1, 0]]), {}, ValueError, "named 'source'"),
        ):
            self.assertRaisesRegex(kind, message, hoptable.build, frame, **options)


class Files(Case):
    def setUp(self):
        super().setUp()
        self.edges = self.folder / "some edges.csv"
        self.edges.write_text("from,to,weight,km\n1,2,0.5,7\n2,3,0.25,8\n")

    def test_a_file_is_read_as_the_command_reads_it(self):
        self.assertEqual(self.table(self.edges).path(3, 1), ["3", "2", "1"])
        self.assertEqual(self.table(str(self.edges), weight="km").distance(1, 3), 15)
        t = self.table(self.edges, weight=True, along="km", directed=True)
        self.assertEqual((t.distance(1, 3), t.distance(1, 3, "km"), t.distance(3, 1)), (0.75, 15, INF))

    def test_a_name_in_an_error_is_not_taken_for_a_flag(self):
        self.assertRaisesRegex(hoptable.Error, '"--force"', hoptable.build, self.edges, weight="--force")

    def test_only_force_replaces_a_file(self):
        path = self.folder / "t.hop"
        path.write_text("precious")
        self.assertRaisesRegex(hoptable.Error, "force=True", hoptable.build, self.edges, path)
        self.assertRaisesRegex(
            hoptable.Error, "miles", hoptable.build, self.edges, path, weight="miles", force=True
        )
        self.assertEqual(path.read_text(), "precious")
        self.assertRaises(hoptable.Error, hoptable.build, self.edges, self.edges, force=True)
        self.table(self.edges, path, force=True).close()
        with hoptable.open(path) as t:
            self.assertEqual(len(t), 3)

    def test_a_temporary_table_leaves_nothing(self):
        temporary = self.folder / "tmp"
        temporary.mkdir()
        with mock.patch.object(tempfile, "tempdir", str(temporary)):
            self.assertRaises(hoptable.Error, hoptable.build, self.edges, weight="miles")
            with hoptable.build(self.edges) as t:
                if os.name == "posix":
                    self.assertEqual(os.listdir(temporary), [])
                self.assertEqual(t.distance(1, 3), 2)
        self.assertEqual(os.listdir(temporary), [])
