"""How central each source is."""

import math
from typing import TypedDict

import numpy as np
import numpy.typing as npt

from ._lists import Listed
from ._near import state_array
from ._question import Distances, Question, Row, add


class Centrality(TypedDict):
    """The columns of `hoptable centrality`, with a row for each source."""

    source: npt.NDArray[np.object_]
    reach: npt.NDArray[np.int64]
    sum: Distances
    eccentricity: Distances
    closeness: npt.NDArray[np.float64]
    harmonic: npt.NDArray[np.float64]


def centrality(question: Question, sources: Listed, targets: list[str] | None) -> Centrality:
    rows = question.totals("centrality", sources.names, targets, _join)

    def column(key: str) -> npt.NDArray[np.float64]:
        return np.array([math.inf if row[key] is None else row[key] for row in rows], dtype=np.float64)

    return Centrality(
        source=state_array(sources.labels),
        reach=column("reach").astype(np.int64),
        sum=column("sum"),
        eccentricity=column("eccentricity"),
        closeness=column("closeness"),
        harmonic=column("harmonic"),
    )


def _join(a: Row, b: Row) -> Row:
    """Returns the row for two parts of the targets together."""
    row = {key: add(a[key], b[key]) for key in ("reach", "sum", "harmonic")}
    row["eccentricity"] = max(a["eccentricity"], b["eccentricity"])
    row["closeness"] = row["reach"] / float(row["sum"]) if row["sum"] else None if row["reach"] else 0
    return row
