"""The questions that a table answers."""

import math
import os
from collections.abc import Iterable, Iterator
from typing import Any, overload

import numpy as np
import numpy.typing as npt

from . import _centrality, _geometry, _isochrones, _near, _program, _reach, _roads, _snap
from ._centrality import Centrality
from ._client import UnknownStateError
from ._frames import Frame, is_number
from ._limits import Limit, Limits
from ._lists import Pairs, States, pair_columns, read_ends, read_list, read_pairs
from ._names import Literals, Points, State
from ._near import Near
from ._point_list import PointList
from ._program import Path, Server
from ._question import Distances, Question
from ._reach import Sums
from ._session import File, Session
from ._snap import Snap


class Table:
    """A table, from `build`, `open` or `connect`. Threads may share it, and it can be pickled.

    Distances are in its own units, with `inf` for unreachable. They are those of its first
    measure, unless `measure` names the second.
    """

    def __init__(self, session: Session) -> None:
        self._session = session

    @property
    def url(self) -> str:
        """Where the server listens. Unless from `connect`, it holds the secret that lets its bearer in."""
        return self._session.client.url

    def close(self) -> None:
        """Closes the connections, and stops the server if `build` or `open` started it."""
        self._session.close()

    def __enter__(self) -> "Table":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __bool__(self) -> bool:
        return True  # which needs no request, as `len` does

    def __len__(self) -> int:
        return int(self.info()["states"])

    def __iter__(self) -> Iterator[Any]:
        return iter(self.states())

    def __contains__(self, state: object) -> bool:
        question = Question(self._session)
        try:
            question.post("matrix", sources=[], targets=[question.names.name(state)])
        except (TypeError, UnknownStateError):
            return False
        return True

    def info(self) -> dict[str, Any]:
        """Returns what `hoptable info --json` prints."""
        return Question(self._session).get("info")

    def states(self) -> list[Any]:
        """Returns every state, in the table's order."""
        return self._states(Question(self._session).states())

    def distance(self, source: State, target: State, measure: str | None = None) -> float:
        """Returns the distance of one pair."""
        if measure is not None:
            return float(self.distances([(source, target)], measure)[0])
        _source, _target, distance, *_ = self._pair(source, target).values()
        return math.inf if distance is None else float(distance)

    def path(self, source: State, target: State) -> list[Any]:
        """Returns the states of a shortest path, both ends included. It is empty if there is none."""
        return self._states(self._pair(source, target, path="true")["path"] or [])

    def next(self, source: State, target: State) -> Any:
        """Returns the state after the source on a shortest path, or None if there is no path.

        At the target, it is the target.
        """
        question = Question(self._session)
        pair = [question.names.name(source), question.names.name(target)]
        [state] = question.post("next", pairs=[pair])["next"]
        return None if state is None else question.names.state(state)

    @overload
    def distances(self, sources: States, targets: States, measure: str | None = None) -> Distances: ...

    @overload
    def distances(self, pairs: Pairs, measure: str | None = None) -> Distances: ...

    def distances(  # type: ignore[misc]
        self, sources: Any = None, targets: Any = None, measure: str | None = None, *, pairs: Any = None
    ) -> Distances:
        """Returns the distance from each source to the target at the same position, or that of each pair.

        Points, and arrays of whole numbers, travel as binary, which is many times faster than names.
        """
        question = Question(self._session)
        if isinstance(targets, str) and measure is None:  # the second argument after pairs
            targets, measure = None, targets
        if targets is None:
            ends = read_pairs(question, sources if pairs is None else pairs)
        else:
            ends = read_ends(question, sources, targets)
        return question.distances(*pair_columns(*ends), measure)

    def matrix(self, sources: States, targets: States | None = None, measure: str | None = None) -> Distances:
        """Returns a row for each source, with a column for each target, or else for each of `states()`."""
        question = Question(self._session)
        rows = read_list(question, "sources", sources).names
        columns = question.all_names() if targets is None else read_list(question, "targets", targets).names
        matrix = np.empty((len(rows), len(columns)))
        for down, across, block in question.blocks(rows, columns, measure):
            matrix[down, across] = block
        return matrix

    def near(
        self,
        sources: State | States,
        targets: States | None = None,
        within: Limit | None = None,
        nearest: int | None = None,
        measure: str | None = None,
    ) -> Near:
        """Returns the targets, or else all states, that one source or each of several can reach.

        `within` is the longest distance to list, and `nearest` the most targets for one source.
        Both go by the first measure. On roads a limit may be text, such as "15m". The answer has
        a column for each measure, and `measure` chooses the one that is also its `distances`.
        """
        question = Question(self._session)
        rows = read_list(question, "sources", self._one_or_several(sources))
        columns = None if targets is None else read_list(question, "targets", targets)
        return _near.near(question, rows, columns, within, nearest, measure)

    def centrality(self, sources: State | States | None = None, targets: States | None = None) -> Centrality:
        """Measures each source against the other targets that it reaches. Both are all states by default."""
        question = Question(self._session)
        if sources is None:
            sources = self._states(question.states())
        rows = read_list(question, "sources", self._one_or_several(sources))
        columns = None if targets is None else read_list(question, "targets", targets)
        return _centrality.centrality(question, rows, columns)

    def reach(
        self, sources: State | States, targets: States, within: Limits, sum: Sums = ()
    ) -> dict[str, npt.NDArray[Any]]:
        """Counts the targets within each limit of each source, and adds up what they have.

        `sum` names columns of a DataFrame of targets, or maps a name to a value for each target.
        The answer has the columns `source`, `within`, `count` and each sum.
        """
        return _reach.reach(Question(self._session), self._one_or_several(sources), targets, within, sum)

    def snap(self, points: State | States) -> Snap:
        """Says where each point lands on a road, and which are missing or too far for other questions."""
        question = Question(self._session)
        return _snap.snap(question, PointList(question, "points", self._on_roads(points), keep_missing=True))

    def isochrones(
        self, points: State | States, within: Limits, *, inbound: bool = False, merge: bool = False
    ) -> dict[str, Any]:
        """Returns the area within each limit of each point, as a FeatureCollection of GeoJSON.

        `inbound` goes by the trips to the points. `merge` gives one area a limit, for all points together.
        """
        question = Question(self._session)
        sources = PointList(question, "sources", self._on_roads(points))
        return _isochrones.isochrones(question, sources, within, inbound=inbound, merge=merge)

    def _pair(self, source: State, target: State, **query: str) -> dict[str, Any]:
        name = self._session.names.name
        return Question(self._session).get("distance", source=name(source), target=name(target), **query)

    def _states(self, names: list[Any]) -> list[Any]:
        return list(map(self._session.names.state, names))

    def _on_roads(self, points: State | States) -> States:
        if not isinstance(self._session.names, Points):
            raise TypeError("only a table of roads has points: build it from an OpenStreetMap file")
        return self._one_or_several(points)

    def _one_or_several(self, states: State | States) -> States:
        """Puts a lone state in a list. A point is one, and so is a tuple that is a node of the table."""
        names = self._session.names
        if isinstance(states, Frame) or _geometry.has_shapes(states):
            return states
        if isinstance(states, str) or not isinstance(states, Iterable):
            return [states]
        if isinstance(names, Points) and isinstance(states, tuple | list | np.ndarray):
            return [states] if len(states) and is_number(states[0]) else states
        if isinstance(names, Literals) and isinstance(states, State) and states in self:
            return [states]
        return states


def open(path: Path, *, snap: float | None = None, kerb: bool = False, program: Path | None = None) -> Table:
    """Starts a server for the table in a file. It stops when the table is closed, or Python ends.

    On roads, `snap` is how many metres a point may lie from a road, and `kerb` arrives at each
    point, and leaves it, with the point on the side of the traffic.

    The program is `program`, or else what the variable HOPTABLE names, or else `hoptable` on the PATH.
    """
    file = File(_program.find(program), os.path.abspath(path), _roads.serve_flags(snap=snap, kerb=kerb))
    return Table(Session(file, server=Server(*file)))


def connect(url: str, *, timeout: float | None = 120) -> Table:
    """Uses a server that is running. A request fails after `timeout` seconds of silence."""
    table = Table(Session(url, timeout=timeout))
    try:
        table.info()  # so that a wrong URL fails here
    except BaseException:
        table.close()
        raise
    return table
