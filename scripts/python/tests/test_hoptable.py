"""The basic questions, and the life of a server."""

import concurrent.futures
import math
import os
import random
import re
import socket
import subprocess
import sys
import time
import unittest
import urllib.parse
import warnings
from unittest import mock

import numpy as np
from numpy.testing import assert_array_equal

import hoptable

from case import Case

MALMO = 'Malmö & "Lund"'
TOWNS = 'from,to,weight\n310,7157,0.1\n7157,"Malmö & ""Lund""",0.2\n310,"Malmö & ""Lund""",12.5\n'


class Questions(Case):
    def test_names_units_and_unreachable(self):
        t = self.open("--directed", "--weighted", graph=TOWNS)
        self.assertEqual(t.states(), ["310", "7157", MALMO])
        self.assertEqual(t.info()["states"], 3)
        self.assertEqual(t.distance(310, MALMO), 0.3)
        self.assertEqual(t.distance(np.int32(7157), "310"), math.inf)
        self.assertEqual(t.path(310, MALMO), ["310", "7157", MALMO])
        self.assertEqual(t.path(MALMO, 310), [])
        assert_array_equal(t.distances(np.array([[310, 7157], [7157, 310]])), [0.1, math.inf])
        assert_array_equal(t.matrix([7157, 310]), [[math.inf, 0, 0.2], [0, 0.1, 0.3]])
        assert_array_equal(t.near(310, within=0.1).targets, ["310", "7157"])
        near = t.near(["7157", "310"], [MALMO, 310], nearest=1, within=math.inf)
        self.assertEqual(list(zip(*near, strict=True)), [("7157", MALMO, 0.2), ("310", "310", 0)])

    def test_empty_questions(self):
        t = self.line(5)
        self.assertEqual(t.distances([]).shape, (0,))
        self.assertEqual(t.matrix([], [1, 2]).shape, (0, 2))
        self.assertEqual(t.matrix([1], []).shape, (1, 0))
        self.assertEqual(t.near([1], []).distances.shape, (0,))

    def test_states_keep_all_64_bits(self):
        lo = 2**60
        t = self.open("--range", f"{lo}..{lo + 9}", "--moves", "x+1")
        self.assertEqual(t.path(np.int64(lo + 1), lo + 3), [lo + 1, lo + 2, lo + 3])
        self.assertEqual(list(t.near(lo + 8).targets), [lo + 8, lo + 9])

    def test_questions_past_the_servers_limits_are_split(self):
        t = self.line(2100)
        x = np.arange(2100)
        assert_array_equal(t.matrix(x), abs(x[:, None] - x))
        pairs = np.random.default_rng(1).integers(2100, size=(100_001, 2))
        assert_array_equal(t.distances(pairs), abs(pairs[:, 0] - pairs[:, 1]))
        assert_array_equal(t.distances(*pairs.T.astype(str)), abs(pairs[:, 0] - pairs[:, 1]))

    def test_two_arrays(self):
        t = self.table(
            self.write("g.csv", "from,to,km,toll\n30,7,1.5,4\n7,2,1,3\n"), weight="km", along="toll"
        )
        sources, targets = [30, 2, 7], [2, 7, 7]
        for kind in np.int64, np.uint8, ">i4", np.uint64, str, object:
            assert_array_equal(t.distances(np.array(sources, kind), np.array(targets, kind)), [2.5, 1, 0])
        assert_array_equal(t.distances(sources, map(str, targets), "toll"), [7, 3, 0])
        assert_array_equal(t.distances(sources=sources, targets=targets, measure="toll"), [7, 3, 0])
        assert_array_equal(t.distances([(30, 2)], "toll"), [7])
        assert_array_equal(t.distances(pairs=np.asfortranarray([(30, 2), (7, 2)])), [2.5, 1])
        self.assertRaisesRegex(hoptable.UnknownStateError, r'^pairs\[1\]: .*"0"', t.distances, [7, 0], [7, 7])
        self.assertRaisesRegex(ValueError, "3 sources and 1 targets", t.distances, sources, [7])
        masked = np.ma.array([7, 2], mask=[False, True])
        for wrong in [7, True], np.array([7.0, 2.0]), np.array([True, False]), masked:
            self.assertRaisesRegex(TypeError, r"^targets\[[01]\]", t.distances, [7, 7], wrong)

    def test_an_error_names_the_callers_item(self):
        t = self.line(10)
        with self.assertRaisesRegex(hoptable.UnknownStateError, r"^pairs\[100001\]: "):
            t.distances(np.full(300_000, 5), np.where(np.arange(300_000) > 100_000, 10, 7))
        with self.assertRaisesRegex(hoptable.UnknownStateError, r"^sources\[100001\]: "):
            t.near([5] * 100_001 + [10], nearest=1)
        with mock.patch("hoptable._question._MAX_CELLS", 2):
            with self.assertRaisesRegex(hoptable.UnknownStateError, r"^sources\[2\]: "):
                t.matrix([1, 2, 10], [1, 2])
            with self.assertRaisesRegex(hoptable.UnknownStateError, r"^targets\[3\]: "):
                t.matrix([1], [1, 2, 3, 10])

    def test_long_names_are_split(self):
        a, b = "a" * 500, "b" * 500
        t = self.open(graph=f"{a} {b}\n")
        assert_array_equal(t.matrix([a, b] * 5000, [a]).ravel(), [0, 1] * 5000)
        assert_array_equal(t.matrix([a], [a, b] * 5000).ravel(), [0, 1] * 5000)
        assert_array_equal(t.distances([(a, a), (a, b)] * 2500), [0, 1] * 2500)

    def test_mistakes(self):
        t = self.open(graph="a b\n")
        with self.assertRaisesRegex(hoptable.UnknownStateError, r'targets\[1\].*"c"'):
            t.matrix(["a"], ["b", "c"])
        with self.assertRaisesRegex(hoptable.Error, "nearest") as caught:
            t.near("a", nearest=0)
        self.assertEqual(caught.exception.status, 400)
        with self.assertRaises(hoptable.Error) as caught:
            t.distances([("a", "b")], measure="no such state")
        self.assertNotIsInstance(caught.exception, LookupError)
        self.assertRaises(TypeError, t.matrix, "ab", ["a"])
        self.assertRaises(TypeError, t.distances, ["ab"])
        self.assertRaises(TypeError, t.distance, 1.0, "a")
        self.assertEqual(t.distance("a", "b"), 1)

    def test_threads_share_a_table(self):
        t = self.line(200)
        with concurrent.futures.ThreadPoolExecutor(8) as pool:
            self.assertEqual(list(pool.map(lambda x: t.distance(0, x), range(200))), list(range(200)))

    def test_the_manuals_example(self):
        rng = random.Random(1)
        names = ["EGFR", "ERBB2", "ERBB4", "ABL1", "SRC"] + [f"G{i}" for i in range(2000)]
        edges = [(name, rng.choice(names[:i])) for i, name in enumerate(names) if i]
        self.build(graph="".join(f"{a} {b}\n" for a, b in edges), name="ppi.hop")
        disease = rng.sample(names[5:], 100)
        (self.folder / "disease.txt").write_text("\n".join(disease))

        nearest, level = dict.fromkeys(disease, 0), 0
        while len(nearest) < len(names):
            reached = [b for edge in edges for a, b in (edge, edge[::-1]) if nearest.get(a) == level]
            level += 1
            nearest = dict.fromkeys(reached, level) | nearest
        mean, everywhere = np.mean([nearest[name] for name in names[:5]]), np.array(list(nearest.values()))
        z = (mean - everywhere.mean()) / (everywhere.std() / math.sqrt(5))

        got_mean, got_z = map(float, re.findall(r"-?\d+\.\d+", self.run_example("ppi.hop")[0]))
        self.assertAlmostEqual(got_mean, mean)
        self.assertLess(z, -1)
        self.assertAlmostEqual(got_z / z, 1, delta=0.1)  # 1,000 sets only estimate it


class Lifetime(Case):
    def watch(self, url):
        """Returns a connection that the server at the URL closes only when it stops."""
        parts = urllib.parse.urlsplit(url)
        connection = socket.create_connection(("127.0.0.1", parts.port), timeout=30)
        self.addCleanup(connection.close)
        connection.sendall(f"GET {parts.path}/v1/info HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        self.assertIn(b"200 OK", connection.recv(4096))
        return connection

    def test_closing_stops_only_a_server_that_was_opened(self):
        with self.line(5) as t:
            connection = self.watch(t.url)
            with hoptable.connect(t.url + "/") as other:
                self.assertEqual(other.distance(0, 4), 4)
            self.assertEqual(t.distance(0, 3), 3)
        self.assertEqual(connection.recv(1), b"")
        self.assertRaisesRegex(ValueError, "closed", t.distance, 0, 1)

    def test_the_port_is_of_no_use_without_the_secret(self):
        with mock.patch("subprocess.Popen", wraps=subprocess.Popen) as popen:
            t = self.line(5)
        address, secret = t.url.rsplit("/", 1)
        self.assertGreaterEqual(len(secret), 26)
        self.assertNotIn(secret, str(popen.call_args_list))
        for url in address, f"{address}/{secret[:-1]}", f"{address}/{secret.lower()}":
            with self.assertRaisesRegex(hoptable.Error, "private") as refusal:
                hoptable.connect(url)
            self.assertEqual(refusal.exception.status, 403)
        t.close()
        with self.assertRaisesRegex(hoptable.Error, "no answer") as failure:
            hoptable.connect(t.url)
        self.assertNotIn(secret, str(failure.exception))

    def test_an_answer_never_mixes_two_tables(self):
        t = self.line(5)

        def parts(items, _most):
            yield slice(0, 1), items[:1]
            self.build("--force", "--range", "0..4", "--moves", "x+4")
            deadline = time.monotonic() + 60
            while t.distance(0, 4) != 1 and time.monotonic() < deadline:
                time.sleep(0.05)
            yield slice(1, 2), items[1:]

        with mock.patch("hoptable._question._split", parts):
            self.assertRaisesRegex(hoptable.Error, "rebuilt", t.distances, [(0, 4), (0, 4)])
        assert_array_equal(t.distances([(0, 4), (0, 4)]), [1, 1])

    def test_the_server_stops_when_python_is_killed(self):
        script = "import hoptable, sys; t = hoptable.open(sys.argv[1]); print(t.url, flush=True); input()"
        command = [sys.executable, "-c", script, self.build("--range", "0..5")]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as python:
            connection = self.watch(python.stdout.readline().strip())
            python.kill()
        self.assertEqual(connection.recv(1), b"")

    @unittest.skipUnless(hasattr(os, "fork"), "needs fork")
    def test_a_forked_process_may_ask_and_close(self):
        t = self.line(5)
        t.distance(0, 1)
        if (child := os.fork()) == 0:
            answer = 0
            warnings.simplefilter("ignore", ResourceWarning)  # about the server, which it leaves running
            try:
                answer = int(t.distance(0, 4))
                t.close()
            finally:
                os._exit(answer)
        self.assertEqual(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), 4)
        self.assertEqual(t.distance(0, 2), 2)

    def test_a_dropped_connection_is_opened_again(self):
        t = self.line(5)
        t.distance(0, 1)
        t._session.client._idle[os.getpid()][0].sock.shutdown(socket.SHUT_RDWR)
        self.assertEqual(t.distance(0, 2), 2)

    def test_a_busy_server_is_asked_again(self):
        t = self.line(5)
        t.distance(0, 1)
        client = t._session.client
        busy = mock.Mock(status=503), b'{"error": "busy", "cause": "busy"}'
        answer = client._send(hoptable._client.Request("distance?source=0&target=2"))
        with mock.patch.object(client, "_send", side_effect=[busy, busy, answer]), mock.patch("time.sleep"):
            self.assertEqual(t.distance(0, 2), 2)

    def test_no_proxy_is_used_and_a_dead_port_is_an_error(self):
        with socket.socket() as ours:
            ours.bind(("127.0.0.1", 0))  # without listening, so it refuses
            dead = f"http://127.0.0.1:{ours.getsockname()[1]}"
            with mock.patch.dict(os.environ, http_proxy=dead, HTTP_PROXY=dead, no_proxy="", NO_PROXY=""):
                self.assertEqual(self.line(5).distance(0, 4), 4)
            self.assertRaisesRegex(hoptable.Error, "no answer from", hoptable.connect, dead)

    def test_failures_to_start_say_why(self):
        path = self.folder / "t.hop"
        self.assertRaisesRegex(hoptable.Error, "no such file", hoptable.open, path)
        path.write_text("a b\n")
        self.assertRaisesRegex(hoptable.Error, "not a table", hoptable.open, path)
        self.assertRaisesRegex(
            hoptable.Error, "cannot run", hoptable.open, path, program=self.folder / "none"
        )
        self.assertRaisesRegex(ValueError, "not a URL", hoptable.connect, "t.hop")
