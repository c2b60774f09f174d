"""Reads the lists of states and of pairs that a question is given."""

import functools
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Set
from typing import Any, TypeVar

import numpy as np
import numpy.typing as npt

from . import _columns, _frames
from ._frames import Frame
from ._geometry import Shapes
from ._items import as_tuple, several
from ._labels import Labels, label_array
from ._names import Literals, Points
from ._point_list import PointList
from ._question import Items, Question

States = Iterable[Any] | Frame | Shapes
Pairs = Iterable[Iterable[Any]] | Frame

_T = TypeVar("_T")


class NodeList:
    """The states of a graph or a puzzle, in the argument called `what`."""

    def __init__(self, question: Question, what: str, states: Any) -> None:
        self._names = question.names
        self._what = what
        self._given = states if _is_array(states) else several(states)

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

    def labels(self, _beside: object = None) -> Labels:
        """Returns the states as the caller gave them."""
        return label_array(map(as_tuple, self._given))

    def states(self, _beside: object = None) -> Labels:
        """Returns the states as the table has them, so "7" and 7 come back alike."""
        return label_array(map(self._names.state, self.names))


Listed = NodeList | PointList


def read_list(question: Question, what: str, states: States, summed: Collection[Hashable] = ()) -> Listed:
    """Reads the argument called `what`. A DataFrame has a state in each row, and in no summed column."""
    if isinstance(question.names, Points):
        return PointList(question, what, states)
    return NodeList(question, what, _frames.states(states, summed) if isinstance(states, Frame) else states)


def read_pairs(question: Question, pairs: Pairs) -> tuple[Listed, Listed]:
    """Returns the sources and the targets of some pairs. A DataFrame has one in each row."""
    if isinstance(pairs, Frame) and isinstance(question.names, Points):
        sources, targets = _trips(question, pairs)
    elif isinstance(pairs, Frame):
        sources, targets = _frames.pairs(pairs)
    elif type(pairs) is np.ndarray and pairs.shape[1:2] == (2,):
        sources, targets = pairs.swapaxes(0, 1)
    else:
        rows = _each("pairs", _pair, pairs)
        sources, targets = [source for source, _ in rows], [target for _, target in rows]
    return read_list(question, "pairs", sources), read_list(question, "pairs", targets)


def read_ends(question: Question, sources: States, targets: States) -> tuple[Listed, Listed]:
    """Reads two lists whose items are paired by their positions."""
    if _frames.are_shuffled(sources, targets):
        raise ValueError(
            "the sources and the targets have the same index in different orders: to pair them by it, "
            "give targets.loc[sources.index], and to pair them by position, reset_index(drop=True) on both"
        )
    return read_list(question, "sources", sources), read_list(question, "targets", targets)


def pair_columns(sources: Listed, targets: Listed) -> tuple[Items, Items]:
    """Returns both lists as arrays of numbers if it can, and else as names."""
    if len(sources) != len(targets):
        raise ValueError(
            f"{len(sources)} sources and {len(targets)} targets make no pairs: "
            "for each source with each target, ask for a matrix"
        )
    left, right = sources.numbers(), targets.numbers()
    return (sources.names, targets.names) if left is None or right is None else (left, right)


def _trips(question: Question, frame: Frame) -> tuple[Any, Any]:
    if len(frame) == 0:
        return [], []
    trip = _columns.of_trips(question, frame)
    if trip is None:
        raise ValueError(
            "the DataFrame needs columns such as 'from_lat', 'from_lon', 'to_lat' and 'to_lon', "
            f"and it has {list(frame.columns)}"
        )
    return _columns.read(question, frame, trip["source"]), _columns.read(question, frame, trip["target"])


def _each(what: str, read: Callable[[Any], _T], items: Iterable[Any]) -> list[_T]:
    """Reads each item of a list, and names the one that it cannot."""
    found: list[_T] = []
    for item in items:
        try:
            found.append(read(as_tuple(item)))
        except TypeError as error:
            raise TypeError(f"{what}[{len(found)}]: {error}") from None
    return found


def _pair(pair: Any) -> list[Any]:
    states = [] if isinstance(pair, Set | Mapping) else several(pair)
    if len(states) != 2:
        raise TypeError(f"a pair is (source, target) in that order, not {pair!r}")
    return states


def _is_array(states: object) -> bool:
    """Knows NumPy's arrays and pandas' columns, but no masked array, whose hidden values would be read."""
    return type(states) is np.ndarray or hasattr(states, "to_numpy")
