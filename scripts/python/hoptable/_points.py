"""One point: its degrees, and its name."""

import math
import numbers
from typing import Any

import numpy as np

from . import _geometry

_UNITS = 1e7  # in a degree


def degrees(point: Any) -> tuple[float, float]:
    """Returns the latitude and the longitude of a shape, of two numbers, or of the text LAT,LON."""
    if _geometry.is_shape(point):
        return _geometry.degrees(point)
    if point is None:
        raise TypeError("a point is missing: leave out such rows")
    try:
        lat, lon = map(float, point.split(",") if isinstance(point, str) else _numbers(point))
    except (TypeError, ValueError, OverflowError):
        lat = lon = math.nan
    if not math.isfinite((abs(lat) + abs(lon)) * _UNITS):
        raise TypeError(f"a point is two finite numbers, (lat, lon), not {point!r}")
    return lat, lon


def name(lat: float, lon: float) -> str:
    return f"{_rounded(lat)},{_rounded(lon)}"


def _numbers(point: object) -> list[Any]:
    if not isinstance(point, tuple | list | np.ndarray):
        raise TypeError
    if not all(isinstance(x, numbers.Real) and not isinstance(x, bool) for x in point):
        raise TypeError
    return list(point)


def _rounded(degrees: float) -> float:
    """Keeps seven decimals just as the program does, which keeps a name short."""
    return math.trunc(degrees * _UNITS + math.copysign(0.5, degrees)) / _UNITS
