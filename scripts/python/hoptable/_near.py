"""The targets near each source."""

import functools
import operator
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt

from ._lists import Listed
from ._names import Points
from ._question import Distances, Limit, Question, Row, limit_text, measures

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
    within: Limit | None,
    nearest: int | None,
    measure: str | None,
) -> Near:
    if measure is not None:
        question.check_measure(measure)
    found = question.near(
        sources.names,
        None if targets is None else targets.names,
        within=None if within is None else limit_text(within),
        nearest=None if nearest is None else operator.index(nearest),
    )
    names = question.names
    state = functools.cache(names.state)
    label_targets = _target_labels(question, targets)
    from_sources, to_targets, distances = [], [], []
    for label, rows in zip(sources.labels, found, strict=True):
        if not rows:
            continue
        # They may be of several requests.
        rows = sorted(rows, key=operator.itemgetter(_key(rows[0], None)))[:nearest]
        key = _key(rows[0], measure)
        from_sources += [label if isinstance(names, Points) else state(rows[0]["source"])] * len(rows)
        to_targets += label_targets(rows)
        distances += [row[key] for row in rows]
    return Near(state_array(from_sources), state_array(to_targets), np.array(distances, dtype=np.float64))


def state_array(states: Iterable[Any]) -> States:
    """Returns an array of one dimension, even of tuples."""
    return np.fromiter(states, dtype=object)


def _target_labels(question: Question, targets: Listed | None) -> Callable[[list[Row]], list[Any]]:
    """Returns a function from the rows of one source to what the caller calls their targets."""
    names = question.names
    if targets is None or not isinstance(names, Points):
        state = functools.cache(names.state)
        return lambda rows: [state(row["target"]) for row in rows]

    at_point: dict[str, list[Any]] = {}
    for name, label in zip(*targets, strict=True):
        at_point.setdefault(name, []).append(label)
    labels_at = functools.cache(lambda point: at_point[names.name(point)])

    def labels(rows: list[Row]) -> list[Any]:
        """The rows of one point come in the order of the list."""
        unused = functools.cache(lambda point: iter(labels_at(point)))
        return [next(unused(row["target"])) for row in rows]

    return labels


def _key(row: Row, measure: str | None) -> str:
    """Returns the key of a measure that the table has.

    The first always has its own name. The second may not, if that is the name of another field.
    """
    first, *others = measures(row)
    spellings = {first.lower(), "meters"} if first == "metres" else {first.lower()}
    return first if measure is None or measure.lower() in spellings else others[0]
