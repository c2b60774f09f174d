"""The questions that a table answers."""

import contextlib
import io
import json
import math
import operator
import os
import re
import urllib.parse
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, SupportsIndex, TypeVar

import numpy as np
import numpy.typing as npt

from ._client import Client, Error
from ._server import Server

State = str | SupportsIndex
"""A name. A whole number means the same as the string of its digits, never a position."""

Distances = npt.NDArray[np.float64]

# The server's limits on one request. Larger questions are split to fit.
_MAX_PAIRS = 100_000
_MAX_CELLS = 4_000_000
_MAX_BODY = 4 << 20
_MAX_LIST = _MAX_BODY // 2 - 100  # bytes of each of two lists

_T = TypeVar("_T")


class Near(NamedTuple):
    """Three columns of equal length: source by source, and nearest first.

    Sources and targets are arrays of objects, which are `str` for a graph and `int` for a range.
    """

    sources: npt.NDArray[np.object_]
    targets: npt.NDArray[np.object_]
    distances: Distances


class Table:
    """A table, from `open` or `connect`. Distances are in its own units, with `inf` for unreachable."""

    def __init__(self, client: Client, server: Server | None = None) -> None:
        self._client = client
        self._server = server

    @property
    def url(self) -> str:
        """Where the server listens. From `open`, it holds the secret that lets its bearer in."""
        return self._client.url

    def close(self) -> None:
        """Closes the connections, and stops the server if `open` started it."""
        self._client.close()
        if self._server is not None:
            self._server.stop()

    def __enter__(self) -> "Table":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def info(self) -> dict[str, Any]:
        """Returns what `hoptable info --json` prints."""
        return self._get("info", set())

    def states(self) -> list[str | int]:
        """Returns every state, in the table's order."""
        return self._states(set())

    def distance(self, source: State, target: State) -> float:
        """Returns the distance of one pair."""
        distance = self._get("distance", set(), source=_name(source), target=_name(target))["distance"]
        return math.inf if distance is None else float(distance)

    def path(self, source: State, target: State) -> list[str | int]:
        """Returns the states of a shortest path, both ends included. It is empty if there is none."""
        answer = self._get("distance", set(), source=_name(source), target=_name(target), path="true")
        return answer["path"] or []

    def distances(self, pairs: Iterable[Iterable[State]]) -> Distances:
        """Returns the distance of each (source, target)."""
        found: list[float | None] = []
        editions: set[str] = set()
        for place, part in _split([_names(pair) for pair in pairs], _MAX_PAIRS):
            with _located(pairs=place):
                answer = self._client.request("distances", editions, _encode({"pairs": part}))
            found += json.loads(answer)["distances"]
        return np.array([math.inf if d is None else d for d in found], dtype=np.float64)

    def matrix(self, sources: Iterable[State], targets: Iterable[State] | None = None) -> Distances:
        """Returns a row for each source, with a column for each target, or else for each of `states()`."""
        editions: set[str] = set()
        rows, columns = _names(sources), _names(self._states(editions) if targets is None else targets)
        matrix = np.empty((len(rows), len(columns)))
        for across, some_columns in _split(columns, _MAX_CELLS):
            for down, some_rows in _split(rows, _MAX_CELLS // len(some_columns)):
                body = _encode({"sources": some_rows, "targets": some_columns})
                with _located(sources=down, targets=across):
                    npy = self._client.request("matrix", editions, body, accept="application/x-npy")
                matrix[down, across] = np.load(io.BytesIO(npy))
        return matrix

    def near(
        self,
        sources: State | Iterable[State],
        targets: Iterable[State] | None = None,
        *,
        within: float | None = None,
        nearest: int | None = None,
    ) -> Near:
        """Returns the targets, or else all states, that one source or each of several can reach.

        `within` is the longest distance to list, and `nearest` the most targets for one source.
        """
        if isinstance(sources, str) or not isinstance(sources, Iterable):
            sources = [sources]
        request: dict[str, object] = {}
        if targets is not None:
            request["targets"] = _names(targets)
        if within is not None and within != math.inf:
            request["within"] = float(within)
        if nearest is not None:
            request["nearest"] = operator.index(nearest)
        rows: list[dict[str, Any]] = []
        editions: set[str] = set()
        for place, part in _split(_names(sources), _MAX_PAIRS):
            body = _encode({"sources": part, **request})
            if len(body) > _MAX_BODY:
                raise ValueError("the names of the targets do not fit in one request: use matrix")
            with _located(sources=place):
                rows += json.loads(self._client.request("near", editions, body))["near"]
        return Near(
            np.array([row["source"] for row in rows], dtype=object),
            np.array([row["target"] for row in rows], dtype=object),
            np.array([row["distance"] for row in rows], dtype=np.float64),
        )

    def _states(self, editions: set[str]) -> list[str | int]:
        states: list[str | int] = []
        while page := self._get("states", editions, offset=str(len(states)))["states"]:
            states += page
        return states

    def _get(self, route: str, editions: set[str], **query: str) -> dict[str, Any]:
        text = self._client.request(f"{route}?{urllib.parse.urlencode(query)}", editions)
        answer: dict[str, Any] = json.loads(text)
        return answer


def open(path: str | os.PathLike[str], *, program: str | os.PathLike[str] | None = None) -> Table:
    """Starts a server for the table in a file. It stops when the table is closed, or Python ends.

    The program is `program`, or else what the variable HOPTABLE names, or else `hoptable` on the PATH.
    """
    server = Server(os.fspath(path), os.fspath(program or os.environ.get("HOPTABLE") or "hoptable"))
    return Table(Client(server.url, None), server)


def connect(url: str, *, timeout: float | None = 120) -> Table:
    """Uses a server that is running. A request fails after `timeout` seconds of silence."""
    table = Table(Client(url, timeout))
    try:
        table.info()  # so that a wrong URL fails here
    except BaseException:
        table.close()
        raise
    return table


def _name(state: State) -> str:
    if isinstance(state, str):
        return state
    try:
        return str(operator.index(state))
    except TypeError:
        # A float may have been rounded, and 7157.0 would be another name than 7157.
        raise TypeError(f"a state is a string or a whole number, not {state!r}") from None


def _names(states: Iterable[State]) -> list[str]:
    if isinstance(states, str | bytes):
        raise TypeError(f"expected several states, not the string {states!r}")
    return [_name(state) for state in states]


def _encode(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":"), allow_nan=False).encode()


@contextlib.contextmanager
def _located(**places: slice) -> Iterator[None]:
    """Makes an error about an item of a part, such as pairs[1], count from the start of the caller's list."""
    try:
        yield
    except Error as error:
        if (item := re.match(r"(\w+)\[(\d+)\]", str(error))) and item[1] in places:
            error.args = (f"{item[1]}[{places[item[1]].start + int(item[2])}]{str(error)[item.end() :]}",)
        raise


def _split(items: Sequence[_T], most: int) -> Iterator[tuple[slice, Sequence[_T]]]:
    """Yields the places and the items of parts that each fit in a request."""
    start = 0
    while start < len(items):
        part = items[start : start + most]
        if len(part) > 1 and len(_encode(part)) > _MAX_LIST:
            most = len(part) // 2
        else:
            yield slice(start, start + len(part)), part
            start += len(part)
