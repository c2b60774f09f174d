"""Writes limits for the server to read, which knows the units of text such as "15m"."""

import datetime
from collections.abc import Iterable
from typing import Any

import numpy as np
import numpy.typing as npt

Limit = float | str | datetime.timedelta
Limits = Limit | npt.ArrayLike | Iterable[Limit]


def limit_text(limit: Limit) -> str:
    if isinstance(limit, str):
        return limit
    if isinstance(limit, datetime.timedelta):
        return f"{limit.total_seconds():f}s"
    if isinstance(limit, np.timedelta64):
        return f"{limit / np.timedelta64(1, 's'):f}s"
    return repr(float(limit) + 0.0)  # the sum turns -0.0 into 0.0


def limit_texts(within: Limits) -> list[str]:
    """Takes one limit, or several."""
    is_one = isinstance(within, str) or not isinstance(within, Iterable) or getattr(within, "ndim", 1) == 0
    limits: list[Any] = [within] if is_one else list(within)  # type: ignore[arg-type]
    if not limits or not all(map(_is_limit, limits)):
        raise ValueError(f"within is a distance of 0 or more, or a list of them, not {within!r}")
    return list(map(limit_text, limits))


def _is_limit(limit: Any) -> bool:
    return isinstance(limit, str | datetime.timedelta) or (np.ndim(limit) == 0 and bool(limit >= 0))
