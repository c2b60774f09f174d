"""The items of a list, whether they are nodes or points."""

from collections.abc import Iterable
from typing import Any

import numpy as np


def as_tuple(state: Any) -> Any:
    """Lets a list or a row of an array stand for a point, or for a node that is a tuple."""
    if isinstance(state, np.ndarray) and state.ndim > 0:
        return tuple(state.tolist())
    return tuple(state) if isinstance(state, list) else state


def several(states: Iterable[Any]) -> list[Any]:
    if isinstance(states, str | bytes):
        raise TypeError(f"expected several states, not the string {states!r}")
    return list(states)
