"""Reads the lists of states and of pairs that a question is given."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Set
from typing import Any, NamedTuple

import numpy as np

from . import _frames
from ._frames import Frame
from ._names import Names, Points

States = Iterable[Any] | Frame
Pairs = Iterable[Iterable[Any]] | Frame


class Listed(NamedTuple):
    """States as the server names them, and as the caller does."""

    names: list[str]
    labels: list[Any]


def read_states(names: Names, what: str, states: States, summed: Collection[Hashable] = ()) -> Listed:
    """Reads the argument called `what`. A DataFrame has a state in each row."""
    if not isinstance(states, Frame):
        given = labels = [_as_tuple(state) for state in _several(states)]
    elif isinstance(names, Points):
        given, labels = _frames.points(states), _frames.point_labels(states)
    else:
        given = labels = _frames.states(states, summed)
    found: list[str] = []
    try:
        for state in given:
            found.append(names.name(state))
    except TypeError as error:
        raise TypeError(f"{what}[{len(found)}]: {error}") from None
    return Listed(found, labels)


def read_pairs(names: Names, pairs: Pairs) -> list[list[str]]:
    """Reads (source, target) pairs. A DataFrame has one in each row."""
    if isinstance(pairs, Frame) and isinstance(names, Points):
        pairs = zip(_frames.points(pairs, 0), _frames.points(pairs, 1), strict=True)
    elif isinstance(pairs, Frame):
        pairs = zip(*_frames.pairs(pairs), strict=True)
    found: list[list[str]] = []
    try:
        for pair in pairs:
            if not isinstance(pair, tuple) and isinstance(pair, Set | Mapping):
                raise TypeError(f"a pair is (source, target) in that order, not {pair!r}")
            found.append([names.name(state) for state in _several(pair)])
    except TypeError as error:
        raise TypeError(f"pairs[{len(found)}]: {error}") from None
    return found


def _as_tuple(state: Any) -> Any:
    """Lets a list or a row of an array stand for a point, or for a node that is a tuple."""
    if isinstance(state, np.ndarray) and state.ndim > 0:
        return tuple(state.tolist())
    return tuple(state) if isinstance(state, list) else state


def _several(states: Iterable[Any]) -> list[Any]:
    if isinstance(states, str | bytes):
        raise TypeError(f"expected several states, not the string {states!r}")
    return list(states)
