"""A list of points, with what the caller calls them."""

import functools
from collections.abc import Hashable, Iterator
from typing import Any

import numpy as np
import numpy.typing as npt

from . import _columns, _frames, _geometry, _labels, _points
from ._frames import Frame
from ._items import as_tuple, several
from ._labels import Labels, label_array
from ._points import MissingPointError
from ._question import Question

_SAME_PLACE = 1e-6  # degrees, which allows for reprojecting


class PointList:
    """The points in the argument called `what`. With `keep_missing`, an item without a point has NaN."""

    def __init__(self, question: Question, what: str, points: Any, *, keep_missing: bool = False) -> None:
        self._question = question
        self._what = what
        self._side: _columns.Side = "target" if what == "targets" else "source"
        self._keep_missing = keep_missing
        self._given = points
        self._columns: _columns.Columns = []  # of a frame, that hold the points
        self._trip: _columns.Trip | None = None  # of a frame of trips
        self._has_rows = isinstance(points, Frame) or _geometry.has_shapes(points)
        if not self._has_rows and not hasattr(points, "ndim"):  # it may be an iterator
            self._given = several(points)
        self._degrees = self._read_frame(points) if isinstance(points, Frame) else self._read(self._given)

    def __len__(self) -> int:
        return len(self._degrees)

    @functools.cached_property
    def names(self) -> list[str]:
        """The names of the points that are not missing."""
        return [_points.name(lat, lon) for lat, lon in self._degrees[~self.missing()].tolist()]

    def numbers(self) -> npt.NDArray[np.float64]:
        """Returns a row of latitude and longitude for each point."""
        return self._degrees

    def missing(self) -> npt.NDArray[np.bool_]:
        return np.isnan(self._degrees[:, 0])

    def labels(self, beside: object = None) -> Labels:
        """Returns what the caller calls the points, which outside a table have no names.

        Rows that were taken from the question's other list, `beside`, have the names that they have there.
        """
        if isinstance(beside, PointList) and (rows := _frames.rows_in(self._given, beside._given)):
            return beside.labels()[rows]
        if not self._has_rows:
            return label_array(map(_bare_label, self._given, self._degrees))
        if self._name_column is not None:
            return _labels.of_column(self._given[self._name_column])
        return label_array(self._given.index if _frames.has_index(self._given) else range(len(self)))

    def states(self, beside: object = None) -> Labels:
        """Is `labels`, since a table has no names of its own for points."""
        return self.labels(beside)

    def other_columns(self) -> Iterator[tuple[str, list[Any]]]:
        """Yields the name and the cells of each column that has neither the points nor their names."""
        if isinstance(self._given, Frame):
            for name in self._given.columns:
                if name not in (*self._columns, self._name_column):
                    yield str(name), _frames.column(self._given, name)

    @functools.cached_property
    def _name_column(self) -> Hashable | None:
        if not isinstance(self._given, Frame):
            return None
        return _labels.name_column(self._question, self._given, self._columns, self._trip, self._side)

    def _read_frame(self, frame: Any) -> npt.NDArray[np.float64]:
        if len(frame) == 0:  # it has no cells by which to know a column of points
            return np.empty((0, 2))
        self._trip = _columns.of_trips(self._question, self._given)
        if _geometry.has_shapes(frame):
            self._columns = [frame.geometry.name]
        else:
            self._columns = _columns.of_list(self._question, frame, self._side)
        degrees = self._read_columns(self._columns)
        side = self._trip[self._side] if self._trip else self._columns
        if side != self._columns and not _are_same(degrees, self._read_columns(side)):
            raise ValueError(
                f"the {self._what} could be in {self._columns} or in {side}, which differ: "
                "drop the columns that you do not mean"
            )
        return degrees

    def _read_columns(self, columns: _columns.Columns) -> npt.NDArray[np.float64]:
        return self._read(_columns.read(self._question, self._given, columns))

    def _read(self, points: Any) -> npt.NDArray[np.float64]:
        """Returns the degrees of each item, and names the one that has none."""
        if _geometry.has_shapes(points):
            points = _geometry.places(points)
        if _are_degrees(points):
            return np.asarray(points, dtype=np.float64)
        degrees: list[tuple[float, float]] = []
        for item in points:
            try:
                degrees.append(_points.degrees(as_tuple(item)))
            except TypeError as error:
                if not (self._keep_missing and isinstance(error, MissingPointError)):
                    raise TypeError(self._describe(len(degrees), error)) from None
                degrees.append((np.nan, np.nan))
        return np.array(degrees, dtype=np.float64).reshape(-1, 2)

    def _describe(self, position: int, error: TypeError) -> str:
        place = f"{self._what}[{position}]"
        if self._has_rows:
            place += f": id {self.labels().tolist()[position]!r}"
        if isinstance(error, MissingPointError):
            return f'{place}: {error}; t.snap(points)["far"] marks all such points'
        if not self._has_rows and _frames.has_index(self._given):
            return f"{place}: {error}; for one row of a frame, give frame.iloc[[i]] or the row's .geometry"
        return f"{place}: {error}"


def _bare_label(item: Any, degrees: npt.NDArray[np.float64]) -> Any:
    return tuple(degrees.tolist()) if _geometry.is_shape(item) else as_tuple(item)


def _are_same(left: npt.NDArray[np.float64], right: npt.NDArray[np.float64]) -> bool:
    return np.allclose(left, right, rtol=0, atol=_SAME_PLACE, equal_nan=True)


def _are_degrees(points: object) -> bool:
    if type(points) is not np.ndarray or points.shape[1:] != (2,) or points.dtype.kind not in "fiu":
        return False
    return bool((np.abs(points) <= 360).all())
