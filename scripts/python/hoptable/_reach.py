"""Figures that sum up each source's distances: centrality and reach."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, TypedDict

import numpy as np
import numpy.typing as npt

from . import _frames
from ._frames import Frame
from ._lists import Listed, States, read_states
from ._near import state_array
from ._question import Distances, Question

Sums = str | Iterable[str] | Mapping[str, npt.ArrayLike]

_CELLS_A_REQUEST = 500_000_000  # few enough for the minute that the server allows


class Centrality(TypedDict):
    """The columns of `hoptable centrality`, with a row for each source."""

    source: npt.NDArray[np.object_]
    reach: npt.NDArray[np.int64]
    sum: Distances
    eccentricity: Distances
    closeness: npt.NDArray[np.float64]
    harmonic: npt.NDArray[np.float64]


def centrality(question: Question, sources: Listed, targets: list[str] | None) -> Centrality:
    columns = question.get("info")["states"] if targets is None else len(targets)
    most = math.ceil(_CELLS_A_REQUEST / max(columns, 1))
    found = question.rows_by_source("centrality", sources.names, targets, most)

    def parts(key: str) -> Iterable[list[float]]:
        return ([math.inf if row[key] is None else row[key] for row in rows] for rows in found)

    reach = np.fromiter(map(sum, parts("reach")), dtype=np.int64)
    total = np.fromiter(map(math.fsum, parts("sum")), dtype=np.float64)
    with np.errstate(divide="ignore"):
        closeness = np.divide(reach, total, out=np.zeros(len(reach)), where=reach > 0)
    return Centrality(
        source=state_array(sources.labels),
        reach=reach,
        sum=total,
        eccentricity=np.array([max(part, default=0) for part in parts("eccentricity")], dtype=np.float64),
        closeness=closeness,
        harmonic=np.fromiter(map(math.fsum, parts("harmonic")), dtype=np.float64),
    )


def reach(
    question: Question, sources: States, targets: States, within: npt.ArrayLike, sums: Sums
) -> dict[str, npt.NDArray[Any]]:
    limits = np.array(within, dtype=np.float64, ndmin=1)
    if limits.ndim > 1 or not limits.size or not (limits >= 0).all():
        raise ValueError(f"within is a distance of 0 or more, or a list of them, not {within!r}")
    columns = _columns(targets, sums)
    rows = read_states(question.names, "sources", sources)
    to = read_states(question.names, "targets", targets, columns).names
    amounts = np.column_stack([np.ones(len(to))] + [_amounts(*column, len(to)) for column in columns.items()])

    totals = np.zeros((len(rows.names), len(limits), amounts.shape[1]))
    for down, across, block in question.blocks(rows.names, to):
        for i, limit in enumerate(limits):
            reached = block <= limit if limit < math.inf else block < limit
            totals[down, i] += reached @ amounts[across]

    answer: dict[str, npt.NDArray[Any]] = {
        "source": state_array(rows.labels).repeat(len(limits)),
        "within": np.tile(limits, len(rows.names)),
        "count": totals[:, :, 0].ravel().astype(np.int64),
    }
    for i, name in enumerate(columns, 1):
        while name in answer:
            name += "_2"
        answer[name] = totals[:, :, i].ravel()
    return answer


def _columns(targets: States, sums: Sums) -> Mapping[str, Any]:
    """Returns the values to add up, by the name of their sum."""
    if isinstance(sums, Mapping):
        return sums
    names = [sums] if isinstance(sums, str) else list(sums)
    if isinstance(targets, Frame):
        return {name: _frames.column(targets, name) for name in names}
    if names:
        raise TypeError(
            "the targets have no columns: give a DataFrame, or sum={name: a value for each target}"
        )
    return {}


def _amounts(name: str, values: Any, targets: int) -> npt.NDArray[np.float64]:
    """Returns the values as numbers, with 0 for one that is missing."""
    if isinstance(values, Mapping) or len(values) != targets:
        raise ValueError(f"the sum {name!r} needs a list with a value for each of the {targets} targets")
    amounts = np.zeros(targets)
    for i, value in enumerate(values):
        if _frames.is_missing(value):
            continue
        if not _frames.is_number(value) or math.isinf(value):
            raise ValueError(f"targets[{i}]: its {name!r} is {value!r}, which is not a finite number")
        amounts[i] = value
    return amounts
