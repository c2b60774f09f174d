"""Takes points out of the shapes of shapely and GeoPandas, which only a caller who has some needs."""

import importlib
import math
import sys
from typing import Any, Protocol, TypeGuard

import numpy as np

_WGS84 = "EPSG:4326"


class Shapes(Protocol):
    """What is needed of a GeoDataFrame or a GeoSeries."""

    @property
    def geometry(self) -> Any: ...

    @property
    def crs(self) -> Any: ...


def is_shape(value: object) -> bool:
    shapes = sys.modules.get("shapely.geometry.base")
    return shapes is not None and isinstance(value, shapes.BaseGeometry)


def has_shapes(states: object) -> TypeGuard[Shapes]:
    """Knows a GeoDataFrame, a GeoSeries, and whatever else has their `geometry` and `crs`."""
    states = _unwrapped(states)
    if hasattr(states, "to_crs"):
        return hasattr(states, "crs")  # which a GeoDataFrame without a geometry lacks
    is_column = "crs" in getattr(states, "columns", ())  # a plain DataFrame has those as attributes
    return hasattr(states, "geometry") and hasattr(states, "crs") and not is_column


def places(states: Shapes) -> Any:
    """Returns the shapes of a list in WGS 84, or if all are points, an array of their (lat, lon)."""
    states = _unwrapped(states)
    geopandas = importlib.import_module("geopandas")
    series = geopandas.GeoSeries(getattr(states, "geometry", states), crs=states.crs)
    if series.crs is not None:
        series = series.to_crs(_WGS84)
    if (series.geom_type == "Point").all():
        points = np.column_stack([series.y, series.x])
        if (np.abs(points) <= (90, 180)).all():
            return points
    return list(series)


def is_empty(shape: Any) -> bool:
    """Also knows the point that `points_from_xy` makes of NaN."""
    return bool(shape.is_empty) or math.isnan(sum(shape.bounds))


def degrees(shape: Any) -> tuple[float, float]:
    """Returns the latitude and the longitude of a point, or of a point inside a polygon."""
    kind = "Point" if shape.geom_type == "MultiPoint" and len(shape.geoms) == 1 else shape.geom_type
    if kind not in ("Point", "Polygon", "MultiPolygon"):
        raise TypeError(f"a {kind} is no one place: choose a point for it, such as its centroid")
    point = shape.representative_point()  # which the command takes too
    if not (abs(point.x) <= 180 and abs(point.y) <= 90):
        raise TypeError(f"{point} is no longitude and latitude: give a GeoSeries that has the right crs")
    return point.y, point.x


def _unwrapped(states: Any) -> Any:
    """Returns the array of a Series, which has the CRS of its shapes even if the Series is a plain one."""
    return states.array if hasattr(type(states), "array") else states
