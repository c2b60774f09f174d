"""The targets near each source."""

import functools
import math
import operator
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt

from ._lists import Listed
from ._names import Points
from ._question import Distances, Question, Row, measures

States = npt.NDArray[np.object_]


class Near(NamedTuple):
    """Three columns of equal length: source by source, and nearest first."""

    sources: States
    targets: States
    distances: Distances


def near(
    question: Question,
    sources: Listed,
    targets: Listed | None,
    within: float | None,
    nearest: int | None,
    measure: str | None,
) -> Near:
    if measure is not None:
        question.check_measure(measure)
    found = question.rows_by_source(
        "near",
        sources.names,
        None if targets is None else targets.names,
        len(sources.names),
        within=None if within is None or within == math.inf else float(within),
        nearest=None if nearest is None else operator.index(nearest),
    )
    names = question.names
    state = functools.cache(names.state)
    labels = functools.cache(_target_labels(question, targets))
    from_sources, to_targets, distances = [], [], []
    for label, rows in zip(sources.labels, found, strict=True):
        if not rows:
            continue
        rows.sort(key=operator.itemgetter(_key(rows[0], None)))  # they may be of several requests
        key = _key(rows[0], measure)
        listed = [(target, row[key]) for row in rows for target in labels(row["target"])][:nearest]
        from_sources += [label if isinstance(names, Points) else state(rows[0]["source"])] * len(listed)
        to_targets += [target for target, _ in listed]
        distances += [distance for _, distance in listed]
    return Near(state_array(from_sources), state_array(to_targets), np.array(distances, dtype=np.float64))


def state_array(states: Iterable[Any]) -> States:
    """Returns an array of one dimension, even of tuples."""
    return np.fromiter(states, dtype=object)


def _target_labels(question: Question, targets: Listed | None) -> Callable[[Any], list[Any]]:
    """Returns a function from a target in an answer to all that the caller has there."""
    names = question.names
    if targets is None or not isinstance(names, Points):
        return lambda target: [names.state(target)]
    at_point: dict[str, list[Any]] = {}
    for name, label in zip(*targets, strict=True):
        at_point.setdefault(name, []).append(label)
    return lambda target: at_point[names.name(target)]


def _key(row: Row, measure: str | None) -> str:
    """Returns the key of a measure. It ends in _2 if the measure has the name of another field."""
    first, *others = measures(row)
    return first if measure is None or measure.lower() == first.lower() else others[0]
