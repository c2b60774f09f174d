"""One point: its degrees, and its name."""

import math
import numbers
from typing import Any

import numpy as np

from . import _frames, _geometry

_UNITS = 1e7  # in a degree


class MissingPointError(TypeError):
    """An item has no point, so that `snap` marks it and every other question refuses it."""


def degrees(point: Any) -> tuple[float, float]:
    """Returns the latitude and the longitude of a shape, of two numbers, or of the text LAT,LON."""
    if _geometry.is_shape(point) and not _geometry.is_empty(point):
        return _geometry.degrees(point)
    try:
        lat, lon = map(float, point.split(",") if isinstance(point, str) else _numbers(point))
    except (TypeError, ValueError, OverflowError):
        lat = lon = math.nan
    if not math.isfinite((abs(lat) + abs(lon)) * _UNITS):
        raise _refusal(point)
    return lat, lon


def name(lat: float, lon: float) -> str:
    return f"{_rounded(lat)},{_rounded(lon)}"


def _refusal(item: Any) -> TypeError:
    """Says why an item is no point."""
    if isinstance(item, MissingPointError):  # the server found none in the text of a row
        return item
    if _frames.has_index(item):
        return TypeError("a row of a frame is no point: give its .geometry in WGS 84, or (row.lat, row.lon)")
    if _geometry.is_shape(item) or any(map(_frames.is_empty, item if isinstance(item, tuple) else [item])):
        return MissingPointError("a point is missing or empty")
    return TypeError(f"a point is two finite numbers, (lat, lon), not {item!r}")


def _numbers(point: object) -> list[Any]:
    if not isinstance(point, tuple | list | np.ndarray):
        raise TypeError
    if not all(isinstance(x, numbers.Real) and not isinstance(x, bool) for x in point):
        raise TypeError
    return list(point)


def _rounded(degrees: float) -> float:
    """Keeps seven decimals just as the program does, which keeps a name short."""
    return math.trunc(degrees * _UNITS + math.copysign(0.5, degrees)) / _UNITS
