"""Where each point lands on a road."""

from typing import Any, TypedDict

import numpy as np
import numpy.typing as npt

from ._labels import Labels
from ._point_list import PointList
from ._question import MAX_ITEMS, Items, Question, in_parts, located

_NOWHERE = dict.fromkeys(("lat", "lon", "metres", "way_id"))


class Snap(TypedDict):
    """The columns of `hoptable snap`.

    A point that is `far` has NaN as its `lat` and `lon`, and the way 0. One that is missing is far too,
    and has NaN as its `metres`.
    """

    id: Labels
    lat: npt.NDArray[np.float64]
    lon: npt.NDArray[np.float64]
    metres: npt.NDArray[np.float64]
    way_id: npt.NDArray[np.int64]
    far: npt.NDArray[np.bool_]


def snap(question: Question, points: PointList) -> Snap:
    def ask(part: Items) -> Any:
        return question.post("snap", points=part, keep_going=True)["snap"]

    found = (row for _, part in in_parts("points", points.names, MAX_ITEMS, ask) for row in part)
    with located("points", np.flatnonzero(~points.missing()).tolist()):
        rows = [_NOWHERE if missing else next(found) for missing in points.missing()]

    def column(key: str) -> npt.NDArray[np.float64]:
        return np.array([row[key] for row in rows], dtype=np.float64)  # None becomes NaN

    return Snap(
        id=points.labels(),
        lat=column("lat"),
        lon=column("lon"),
        metres=column("metres"),
        way_id=np.array([row["way_id"] or 0 for row in rows], dtype=np.int64),
        far=np.isnan(column("lat")),
    )
