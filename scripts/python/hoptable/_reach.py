"""What lies within some limits of each source."""

import decimal
import math
import numbers
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import numpy.typing as npt

from . import _frames
from ._frames import Frame
from ._limits import Limits, limit_texts
from ._lists import Listed, States, read_list
from ._question import Question

Sums = str | Iterable[str] | Mapping[str, npt.ArrayLike]

_LEAST = 1e-99  # that the server reads; a weight that decays with distance can be less


def reach(
    question: Question, sources: States, targets: States, within: Limits, sums: Sums
) -> dict[str, npt.NDArray[Any]]:
    limits = limit_texts(within)
    columns = _columns(targets, sums)
    from_ = read_list(question, "sources", sources)
    to = read_list(question, "targets", targets, columns)
    amounts = {str(name): _amounts(name, values, len(to)) for name, values in columns.items()}
    for name, values in columns.items():
        if _frames.has_index(values) and not _is_in_order(values, targets, to):
            raise ValueError(
                f"the sum {name!r} has another index than the targets: give series.loc[targets.index] "
                "to put it in their order, or series.to_numpy() if it is in that order"
            )
    rows = question.totals("reach", from_.names, to.names, amounts=amounts, within=limits)

    answer: dict[str, npt.NDArray[Any]] = {
        "source": from_.labels(to).repeat(len(limits)),
        "within": np.array(
            [math.inf if row["within"] is None else row["within"] for row in rows], np.float64
        ),
        "count": np.array([row["count"] for row in rows], np.int64),
    }
    # The server has the sums after those three, in the order of their names.
    positions = {name: i for i, name in enumerate(sorted(amounts), len(answer))}
    cells = [list(row.values()) for row in rows]
    for name in columns:
        position = positions[str(name)]
        while name in answer:
            name += "_2"
        answer[name] = np.array([row[position] for row in cells], np.float64)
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


def _is_in_order(series: Any, given: Any, targets: Listed) -> bool:
    """Reports whether the index of a Series lets each value go to the target at the same position."""
    if _frames.has_index(given) and series.index.equals(given.index):
        return True
    index, labels = series.index.tolist(), targets.labels().tolist()
    if index == labels:
        return True
    if _frames.has_index(given):
        return False
    # A plain list has no index to compare, so only one that has its items in another order is wrong.
    return index == list(range(len(index))) or set(index) != set(labels)


def _amounts(name: str, values: Any, targets: int) -> list[str | None]:
    """Returns the digits of each value, or None for one that is missing."""
    if isinstance(values, Mapping) or len(values) != targets:
        raise ValueError(f"the sum {name!r} needs a list with a value for each of the {targets} targets")
    amounts: list[str | None] = []
    for i, value in enumerate(values):
        if _frames.is_missing(value):
            amounts.append(None)
        elif _frames.is_number(value) and not math.isinf(value):
            amounts.append(_digits(value))
        else:
            raise ValueError(f"targets[{i}]: its {name!r} is {value!r}, which is not a finite number")
    return amounts


def _digits(number: Any) -> str:
    if isinstance(number, numbers.Integral):
        return str(int(number))
    if abs(number) < _LEAST:
        return "0"
    return str(number if isinstance(number, decimal.Decimal) else float(number))
