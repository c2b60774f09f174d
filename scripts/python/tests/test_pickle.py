"""Tables in other processes."""

import gc
import multiprocessing
import operator
import os
import pickle

import hoptable

from case import Case, library


class Pickle(Case):
    def setUp(self):
        super().setUp()
        self.edges = self.folder / "edges.csv"
        self.edges.write_text("source,target\na,b\nb,c\n")

    def test_pools(self):
        stored, temporary = self.table(self.edges, self.folder / "t.hop"), self.table(self.edges)
        connected = hoptable.connect(stored.url)
        self.addCleanup(connected.close)
        tables = [stored, temporary, connected] * 3
        for method in {"fork", "spawn"} & set(multiprocessing.get_all_start_methods()):
            with self.subTest(method), multiprocessing.get_context(method).Pool(2) as pool:
                self.assertEqual(pool.map(operator.methodcaller("distance", "a", "c"), tables, 1), [2] * 9)
                pool.map(operator.methodcaller("close"), tables, 1)
                self.assertEqual(pool.map(len, tables, 1), [3] * 9)
        self.assertEqual([t.distance("a", "b") for t in tables], [1] * 9)

    def test_nodes_keep_their_types(self):
        nodes = [1, frozenset({2}), "1"]
        t = self.table(library("networkx").path_graph(nodes))
        self.assertEqual(pickle.loads(pickle.dumps(t)).path(1, "1"), nodes)

    def test_a_copy_of_a_file_needs_only_the_file(self):
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.folder)
        with hoptable.build(self.edges, "t.hop") as t:
            pickled = pickle.dumps(t)
        self.assertRaisesRegex(ValueError, "closed", pickle.dumps, t)
        os.chdir(self.folder.parent)
        self.assertEqual(pickle.loads(pickled).distance("a", "c"), 2)
        self.assertEqual(pickle.loads(pickled).url, pickle.loads(pickled).url)
        (self.folder / "t.hop").unlink()
        copy = pickle.loads(pickled)
        self.assertRaisesRegex(hoptable.Error, r"t\.hop", len, copy)

    def test_a_temporary_table_lasts_until_it_is_closed(self):
        forgotten = pickle.loads(pickle.dumps(hoptable.build(self.edges)))
        gc.collect()
        self.assertEqual(len(forgotten), 3)
        with hoptable.build(self.edges) as t:
            copy = pickle.loads(pickle.dumps(t))
        self.assertRaisesRegex(hoptable.Error, "no answer", len, copy)
