"""Asks the server which columns of a DataFrame hold points and name them, by the command's rule."""

import logging
from typing import Any, Literal

import numpy as np

from . import _frames
from ._frames import Frame
from ._question import Question

Side = Literal["source", "target"]  # the end that a list takes from a table of trips


def points(question: Question, frame: Frame, side: Side) -> Any:
    """Returns the (lat, lon) of each row."""
    positions = _point_columns(question, frame, side)
    if positions is None:
        raise _lacking(frame, "one column such as 'lat' and one such as 'lon'")
    return _read_points(frame, positions)


def trips(question: Question, frame: Frame) -> tuple[Any, Any]:
    """Returns the (lat, lon) of each row's source, and that of its target."""
    sources, targets = _point_columns(question, frame, "source"), _point_columns(question, frame, "target")
    if sources is None or targets is None or sources == targets:
        raise _lacking(frame, "columns such as 'from_lat', 'from_lon', 'to_lat' and 'to_lon'")
    return _read_points(frame, sources), _read_points(frame, targets)


def labels(question: Question, states: object, side: Side) -> list[Any] | None:
    """Returns what the rows are called: the column that names them, or else their index if they have one."""
    candidates = _candidates(states) if isinstance(states, Frame) else []
    if not candidates:
        return _frames.index(states)
    columns = [{"name": name, "distinct": _frames.distinct(cells)} for name, cells in candidates]
    found = question.post("columns", rows=len(candidates[0][1]), columns=columns, side=side)
    if found["name_column"] is None:
        return _frames.index(states)
    logging.getLogger("hoptable").info("%s", found["notice"])
    _, cells = candidates[found["name_column"]]
    return list(cells)


def _candidates(frame: Frame) -> list[tuple[str, Any]]:
    """Returns the columns that might name the rows, each after its own name."""
    index: Any = getattr(frame, "index", None)
    if getattr(index, "name", None) is not None:  # the caller chose it, so few columns may beat it
        rivals = [(str(name), frame[name]) for name in _frames.called(frame, "id", "name")]
        sound = [(name, cells) for name, cells in rivals if _frames.distinct(cells) == len(frame)]
        return [(str(index.name), index), *sound]
    shapes = getattr(getattr(frame, "geometry", None), "name", None)  # which would be slow to compare
    return [(str(name), frame[name]) for name in frame.columns if name != shapes]


def _point_columns(question: Question, frame: Frame, side: Side) -> list[int] | None:
    columns = [{"name": str(name), "distinct": 0} for name in frame.columns]
    found = question.post("columns", rows=0, columns=columns, side=side)
    positions: list[int] | None = found["point_columns"]
    return positions if positions and len(positions) == 2 else None


def _read_points(frame: Frame, positions: list[int]) -> Any:
    """Returns an array if the columns hold plain numbers."""
    columns = [_frames.column(frame, frame.columns[position]) for position in positions]
    if all(set(map(type, column)) <= {float, int} for column in columns):
        return np.column_stack(columns)
    return list(zip(*columns, strict=True))


def _lacking(frame: Frame, columns: str) -> ValueError:
    return ValueError(f"the DataFrame needs {columns}, and it has {list(frame.columns)}")
