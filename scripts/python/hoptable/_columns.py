"""Finds the points in the columns of a DataFrame.

The server is shown the first rows as a file, so that the choice is the one that the command would make.
"""

import contextlib
import http
import itertools
import re
from collections.abc import Hashable, Iterator
from typing import Any, Literal

import numpy as np

from . import _frames, _geometry
from ._client import Error
from ._frames import Frame
from ._points import MissingPointError
from ._question import MAX_ITEMS, Items, Question, Row, in_parts

Side = Literal["source", "target"]  # the end that a list takes from a table of trips
Columns = list[Hashable]  # a latitude and a longitude, or one column of whole points
Trip = dict[Side, Columns]

_SIDES: tuple[Side, Side] = "source", "target"
_SAMPLE_ROWS, _SAMPLE_COLUMNS = 200, 1000  # in which the command looks for points

# A refusal speaks of a file, and may end in advice about options or programs that only a file has.
_OF_A_FILE = re.compile(r"^the file: |(: choose|, or take|: with their system's) .*")


def of_list(question: Question, frame: Frame, side: Side) -> Columns:
    """Returns the columns that hold the point of each row."""
    sample = {str(name): frame[name] for name in frame.columns[:_SAMPLE_COLUMNS]}
    file = next(_read_files(question, frame, _as_text(sample, min(len(frame), _SAMPLE_ROWS)), side=side))
    return [name for chosen in file["point_columns"] for name in frame.columns if str(name) == chosen]


def of_trips(question: Question, frame: Frame) -> Trip | None:
    """Returns the columns of each row's source and target, or None if the rows are no trips."""
    with contextlib.suppress(ValueError):
        trip = {side: of_list(question, frame, side) for side in _SIDES}
        if trip["source"] != trip["target"]:
            return trip
    # A list would take another column, such as a geometry, but names such as from_x may still tell.
    trip = {side: _by_names(question, frame, side) for side in _SIDES}
    return None if trip["source"] == trip["target"] else trip


def read(question: Question, frame: Frame, columns: Columns) -> Any:
    """Returns the point of each row. The server reads those that are neither numbers nor shapes."""
    cells = [_frames.cells(frame, name) for name in columns]
    if _geometry.has_shapes(cells[0]):
        return cells[0]
    arrays = [np.asarray(column) for column in cells]
    if len(arrays) == 2 and all(array.dtype.kind in "fiu" for array in arrays):
        return np.column_stack(arrays)
    if any(map(_geometry.is_shape, arrays[0])):
        return arrays[0]
    names = ["lat", "lon"] if len(columns) == 2 else [str(columns[0])]  # that of one may give its order
    rows = _as_text({"id": range(len(frame))} | dict(zip(names, cells, strict=True)), len(frame))
    return [
        MissingPointError(point["error"]) if "error" in point else (point["lat"], point["lon"])
        for file in _read_files(question, frame, rows, point_columns=",".join(names))
        for point in file["points"]
    ]


def _by_names(question: Question, frame: Frame, side: Side) -> Columns:
    columns = [{"name": str(name), "distinct": 0} for name in frame.columns]
    found = question.post("columns", rows=0, columns=columns, side=side)
    return [frame.columns[position] for position in found["point_columns"] or ()]


def _as_text(columns: dict[str, Any], count: int) -> list[Row]:
    """Returns that many rows of some columns."""
    rows: list[Row] = [{} for _ in range(count)]
    for name, column in columns.items():
        cells = itertools.repeat(None) if isinstance(column, Frame) else column  # two of one name are a frame
        for row, cell in zip(rows, cells, strict=False):
            row[name] = _text(cell)
    return rows


def _text(cell: Any) -> str:
    if _geometry.is_shape(cell):
        return "POINT (0 0)"  # it is read here, in its own CRS, so the server need only see that it is one
    return "" if _frames.is_missing(cell) else str(cell)


def _read_files(question: Question, frame: Frame, rows: list[Row], **query: str) -> Iterator[Row]:
    """Has the server read some rows of a frame in parts, each as GeoJSON that has only properties."""

    def ask(part: Items) -> Row:
        return question.upload("points", {"type": "FeatureCollection", "features": part}, **query)

    features = [{"type": "Feature", "geometry": None, "properties": row} for row in rows]
    try:
        for _, file in in_parts("rows", features, MAX_ITEMS, ask):
            yield file
    except Error as error:
        if error.status != http.HTTPStatus.BAD_REQUEST:
            raise
        reason = _OF_A_FILE.sub("", str(error))
        raise ValueError(f"in the DataFrame with the columns {list(frame.columns)}, {reason}") from None
