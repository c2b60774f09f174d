"""Reads the lists of states and of pairs that a question is given."""

import functools
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Set
from typing import Any, TypeVar

import numpy as np
import numpy.typing as npt

from . import _columns, _frames, _geometry, _points
from ._frames import Frame
from ._geometry import Shapes
from ._names import Literals, Points
from ._question import Items, Question

States = Iterable[Any] | Frame | Shapes
Pairs = Iterable[Iterable[Any]] | Frame
Labels = npt.NDArray[np.object_]

_T = TypeVar("_T")


class NodeList:
    """The states of a graph or a puzzle, in the argument called `what`."""

    def __init__(self, question: Question, what: str, states: Any) -> None:
        self._names = question.names
        self._what = what
        self._given = states if _is_array(states) else _several(states)

    def __len__(self) -> int:
        return len(self._given)

    @functools.cached_property
    def names(self) -> list[str]:
        return _each(self._what, self._names.name, self._given)

    def numbers(self) -> npt.NDArray[np.int64] | None:
        """Returns the states as one column, if all are whole numbers that fit 64 bits."""
        given = self._given
        if isinstance(self._names, Literals) or not (_is_array(given) or set(map(type, given)) == {int}):
            return None
        array = np.asarray(given)
        if array.ndim != 1 or array.dtype.kind not in "iu" or not np.can_cast(array.dtype, np.int64):
            return None
        return array.astype(np.int64, copy=False)[:, np.newaxis]

    def labels(self, _beside: "Listed | None" = None) -> Labels:
        """Returns the states as the caller gave them."""
        return label_array(map(_as_tuple, self._given))

    def states(self, _beside: "Listed | None" = None) -> Labels:
        """Returns the states as the table has them, so "7" and 7 come back alike."""
        return label_array(map(self._names.state, self.names))


class PointList:
    """The points in the argument called `what`."""

    def __init__(self, question: Question, what: str, points: Any) -> None:
        self._question = question
        self._side: _columns.Side = "target" if what == "targets" else "source"
        self._given = points
        if _geometry.has_shapes(points):
            points = _geometry.places(points)
        elif isinstance(points, Frame):
            points = _columns.points(question, points, self._side)
        elif type(points) is not np.ndarray:
            points = self._given = _several(points)
        if not _are_degrees(points):
            points = _each(what, _points.degrees, points)
        self._degrees = np.asarray(points, dtype=np.float64).reshape(-1, 2)

    def __len__(self) -> int:
        return len(self._degrees)

    @functools.cached_property
    def names(self) -> list[str]:
        return [_points.name(lat, lon) for lat, lon in self._degrees.tolist()]

    def numbers(self) -> npt.NDArray[np.float64]:
        """Returns a row of latitude and longitude for each point."""
        return self._degrees

    def labels(self, beside: "Listed | None" = None) -> Labels:
        """Returns what the caller calls the points, which outside a table have no names.

        Rows that were taken from the question's other list, `beside`, have the names that they have there.
        """
        if isinstance(beside, PointList) and (rows := _frames.rows_in(self._given, beside._given)):
            return beside.labels()[rows]
        if type(self._given) in (list, np.ndarray):
            return label_array(map(_bare_label, self._given))
        labels = _columns.labels(self._question, self._given, self._side)
        return label_array(range(len(self)) if labels is None else labels)

    def states(self, beside: "Listed | None" = None) -> Labels:
        """Is `labels`, since a table has no names of its own for points."""
        return self.labels(beside)


Listed = NodeList | PointList


def read_list(question: Question, what: str, states: States, summed: Collection[Hashable] = ()) -> Listed:
    """Reads the argument called `what`. A DataFrame has a state in each row, and in no summed column."""
    if isinstance(question.names, Points):
        return PointList(question, what, states)
    return NodeList(question, what, _frames.states(states, summed) if isinstance(states, Frame) else states)


def read_pairs(question: Question, pairs: Pairs) -> tuple[Listed, Listed]:
    """Returns the sources and the targets of some pairs. A DataFrame has one in each row."""
    if isinstance(pairs, Frame) and isinstance(question.names, Points):
        sources, targets = _columns.trips(question, pairs)
    elif isinstance(pairs, Frame):
        sources, targets = _frames.pairs(pairs)
    elif type(pairs) is np.ndarray and pairs.shape[1:2] == (2,):
        sources, targets = pairs.swapaxes(0, 1)
    else:
        rows = _each("pairs", _pair, pairs)
        sources, targets = [source for source, _ in rows], [target for _, target in rows]
    return read_list(question, "pairs", sources), read_list(question, "pairs", targets)


def pair_columns(sources: Listed, targets: Listed) -> tuple[Items, Items]:
    """Returns both lists as arrays of numbers if it can, and else as names."""
    if len(sources) != len(targets):
        raise ValueError(
            f"{len(sources)} sources and {len(targets)} targets make no pairs: "
            "for each source with each target, ask for a matrix"
        )
    left, right = sources.numbers(), targets.numbers()
    return (sources.names, targets.names) if left is None or right is None else (left, right)


def label_array(labels: Iterable[Any]) -> Labels:
    """Returns an array of one dimension, even of tuples."""
    return np.fromiter(labels, dtype=object)


def _each(what: str, read: Callable[[Any], _T], items: Iterable[Any]) -> list[_T]:
    """Reads each item of a list, and names the one that it cannot."""
    found: list[_T] = []
    for item in items:
        try:
            found.append(read(_as_tuple(item)))
        except TypeError as error:
            raise TypeError(f"{what}[{len(found)}]: {error}") from None
    return found


def _pair(pair: Any) -> list[Any]:
    states = [] if isinstance(pair, Set | Mapping) else _several(pair)
    if len(states) != 2:
        raise TypeError(f"a pair is (source, target) in that order, not {pair!r}")
    return states


def _bare_label(point: Any) -> Any:
    return _points.degrees(point) if _geometry.is_shape(point) else _as_tuple(point)


def _is_array(states: object) -> bool:
    """Knows NumPy's arrays and pandas' columns, but no masked array, whose hidden values would be read."""
    return type(states) is np.ndarray or hasattr(states, "to_numpy")


def _are_degrees(points: object) -> bool:
    if type(points) is not np.ndarray or points.shape[1:] != (2,) or points.dtype.kind not in "fiu":
        return False
    return bool((np.abs(points) <= 360).all())


def _as_tuple(state: Any) -> Any:
    """Lets a list or a row of an array stand for a point, or for a node that is a tuple."""
    if isinstance(state, np.ndarray) and state.ndim > 0:
        return tuple(state.tolist())
    return tuple(state) if isinstance(state, list) else state


def _several(states: Iterable[Any]) -> list[Any]:
    if isinstance(states, str | bytes):
        raise TypeError(f"expected several states, not the string {states!r}")
    return list(states)
