"""What the answers call the items of a list."""

import contextlib
import logging
import re
from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
import numpy.typing as npt

from . import _frames, _geometry
from ._columns import Columns, Side, Trip
from ._frames import Frame
from ._question import Question, Row

Labels = npt.NDArray[Any]

_NUMBER = re.compile(r"0|-?[1-9][0-9]*([.,][0-9]+)?")  # and not a code such as 0101


def label_array(labels: Iterable[Any]) -> Labels:
    """Returns an array of one dimension, even of tuples. Numbers keep their type, and integers get one."""
    dtype = getattr(labels, "dtype", None)
    if isinstance(dtype, np.dtype) and dtype.kind in "fiu":
        return np.array(labels)
    objects = np.fromiter(labels, dtype=object)
    if all(type(label) is int or isinstance(label, np.integer) for label in objects):
        with contextlib.suppress(OverflowError):
            return np.fromiter(map(int, objects), np.int64)
    return objects


def name_column(
    question: Question, frame: Frame, points: Columns, trip: Trip | None, side: Side
) -> Hashable | None:
    """Returns the column that names the rows by the command's rule, unless the caller set an index."""
    if _frames.has_named_index(frame):
        return None
    points = trip[side] if trip else points
    names = [name for name in frame.columns if [name] != points and not _geometry.has_shapes(frame[name])]
    columns: list[Row] = [{"name": str(name)} | _summary(frame[name]) for name in names]
    if len(points) == 1:
        # The rule heeds what the points are called, which this route sees only in the names of two axes.
        stems = ["from", "to"] if trip else points
        columns += [{"name": f"{stem} {axis}", "distinct": 0} for stem in stems for axis in ("lat", "lon")]
    found = question.post("columns", rows=len(frame), columns=columns, side=side)
    if found["name_column"] is None:
        return None
    logging.getLogger("hoptable").info("%s", found["notice"])
    name: Hashable = names[found["name_column"]]
    return name


def of_column(cells: Any) -> Labels:
    """Returns the names in a column. An empty one is as the command has it, but numbers keep their NaN."""
    if np.asarray(cells).dtype.kind in "fiu" or not any(map(_frames.is_empty, cells)):
        return label_array(cells)
    return label_array(f"row {i}" if _frames.is_empty(cell) else cell for i, cell in enumerate(cells, 1))


def _summary(cells: Any) -> Row:
    """Returns what the rule for names needs to know of a column, without its empty cells."""
    try:
        values = [value for value in set(cells.to_list()) if not _frames.is_empty(value)]
    except (TypeError, AttributeError):  # its cells are lists, or it is two columns of one name
        return {"distinct": 0}
    are_numbers = all(isinstance(value, int | float) or _NUMBER.fullmatch(str(value)) for value in values)
    return {"distinct": len(values), "numbers": are_numbers}
