"""How central each source is."""

import math
from typing import TypedDict

import numpy as np
import numpy.typing as npt

from ._labels import Labels
from ._lists import Listed
from ._question import Distances, Question


class Centrality(TypedDict):
    """The columns of `hoptable centrality`, with a row for each source."""

    source: Labels
    reach: npt.NDArray[np.int64]
    sum: Distances
    eccentricity: Distances
    closeness: npt.NDArray[np.float64]
    harmonic: npt.NDArray[np.float64]


def centrality(question: Question, sources: Listed, targets: Listed | None) -> Centrality:
    rows = question.totals("centrality", sources.names, None if targets is None else targets.names)

    def column(key: str) -> npt.NDArray[np.float64]:
        return np.array([math.inf if row[key] is None else row[key] for row in rows], dtype=np.float64)

    return Centrality(
        source=sources.labels(targets),
        reach=column("reach").astype(np.int64),
        sum=column("sum"),
        eccentricity=column("eccentricity"),
        closeness=column("closeness"),
        harmonic=column("harmonic"),
    )
