"""Splits a question of any size into requests that fit the server's limits."""

import contextlib
import functools
import io
import json
import math
import urllib.parse
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import numpy.typing as npt

from ._client import JSON, NPY, Error, Request
from ._names import Names
from ._session import Session

Distances = npt.NDArray[np.float64]
Row = dict[str, Any]
Items = Sequence[Any] | npt.NDArray[Any]

MAX_ITEMS = 100_000  # pairs or sources of one request
_MAX_CELLS = 4_000_000
_MAX_LIST = (2 << 20) - 1000  # bytes of each of two lists in the 4 MiB that any server takes

_CELLS_A_MINUTE = 500_000_000  # which is how long the server works on one request
_AT_ONCE = 4  # large requests that the server works on

_TOO_MUCH = "too_large", "out_of_time"  # the causes that asking for less may cure


class Question:
    """The requests for one answer, which all come from one edition of the table."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._editions: set[str] = set()

    @property
    def names(self) -> Names:
        return self._session.names

    def get(self, route: str, **query: str) -> Row:
        answer: Row = json.loads(self._send(Request(f"{route}?{urllib.parse.urlencode(query)}")))
        return answer

    def post(self, route: str, /, **members: object) -> Row:
        """Sends the members that are not None."""
        answer: Row = json.loads(self._send(_json_request(route, JSON, members)))
        return answer

    def upload(self, route: str, file: object, **query: str) -> Row:
        """Sends a file of JSON."""
        answer: Row = json.loads(
            self._send(Request(f"{route}?{urllib.parse.urlencode(query)}", _encode(file)))
        )
        return answer

    def states(self) -> list[Any]:
        """Returns every state, as the server's JSON has it."""
        states: list[Any] = []
        while page := self.get("states", offset=str(len(states)))["states"]:
            states += page
        return states

    def all_names(self) -> list[str]:
        return [str(state) for state in self.states()]

    def distances(self, sources: Items, targets: Items, measure: str | None) -> Distances:
        """Returns the distance of each pair, from two lists of names or two arrays of rows of numbers."""
        distances = np.empty(len(sources))
        ask = functools.partial(self._distances, measure=measure)

        def fill(start: int) -> None:
            run = slice(start, start + MAX_ITEMS)
            pairs = _beside(sources[run], targets[run])
            with located("pairs", range(len(sources))[run]):
                for place, column in in_parts("pairs", pairs, MAX_ITEMS, ask):
                    distances[run][place] = column[:, 0]

        _at_once(fill, range(0, len(sources), MAX_ITEMS))
        return distances

    def blocks(
        self, sources: list[str], targets: list[str], measure: str | None = None
    ) -> Iterator[tuple[slice, slice, Distances]]:
        """Yields the blocks of a matrix, each after its rows and its columns."""
        for across, columns in _split(targets, _MAX_CELLS):
            ask = functools.partial(self._block, targets=columns, measure=measure)
            with located("targets", range(len(targets))[across]):
                for down, block in in_parts("sources", sources, _MAX_CELLS // len(columns), ask):
                    yield down, across, block

    def totals(
        self, route: str, sources: list[str], targets: list[str] | None, **options: object
    ) -> list[Row]:
        """Returns the rows of a question that sums up the targets, so that each request has them all."""
        columns = self.get("info")["states"] if targets is None else len(targets)
        most = min(math.ceil(_CELLS_A_MINUTE / max(columns, 1)), MAX_ITEMS)

        def ask(part: Items) -> Any:
            return self.post(route, sources=part, targets=targets, **options)[route]

        return [row for _, rows in in_parts("sources", sources, most, ask) for row in rows]

    def _distances(self, pairs: Items, measure: str | None) -> Distances:
        if not isinstance(pairs, np.ndarray):
            return self._array(_json_request("distances", NPY, {"pairs": pairs, "measure": measure}))
        file = io.BytesIO()
        np.save(file, np.ascontiguousarray(pairs))
        query = urllib.parse.urlencode({} if measure is None else {"measure": measure})
        return self._array(Request(f"distances?{query}", file.getvalue(), content_type=NPY, accept=NPY))

    def _block(self, sources: Items, **members: object) -> Distances:
        return self._array(_json_request("matrix", NPY, {"sources": sources, **members}))

    def _array(self, request: Request) -> Distances:
        array: Distances = np.load(io.BytesIO(self._send(request)))
        return array

    def _send(self, request: Request) -> bytes:
        return self._session.send(request, self._editions)


def _beside(sources: Items, targets: Items) -> Items:
    if isinstance(sources, np.ndarray):
        return np.hstack([sources, targets])
    return list(zip(sources, targets, strict=True))


def _json_request(route: str, accept: str, members: Row) -> Request:
    given = {key: value for key, value in members.items() if value is not None}
    return Request(route, _encode(given), accept=accept)


def _encode(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":"), allow_nan=False).encode()


@contextlib.contextmanager
def located(what: str, indexes: Sequence[int]) -> Iterator[None]:
    """Gives an error about an item of a part the index that the item has in the caller's list."""
    try:
        yield
    except Error as error:
        if error.list == what and error.index is not None:
            error.move(indexes[error.index])
        raise


def _at_once(work: Callable[[int], None], starts: range) -> None:
    """Keeps several requests under way, so that the server is never idle. It raises the earliest error."""
    if len(starts) == 1:
        return work(starts[0])
    pool = ThreadPoolExecutor(_AT_ONCE)
    try:
        list(pool.map(work, starts))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)  # Ctrl-C must not wait


def in_parts(what: str, items: Items, most: int, ask: Callable[[Items], Any]) -> Iterator[tuple[slice, Any]]:
    """Yields the place and the answer of each part of a list.

    Nothing tells how much the server has room for, so it asks for less whenever that refuses.
    """
    done = 0
    while done < len(items):
        rest = range(done, len(items))
        for place, part in _split(items[done:], most):
            indexes = rest[place]
            try:
                with located(what, indexes):
                    answer = ask(part)
            except Error as error:
                if error.cause not in _TOO_MUCH or len(part) == 1:
                    raise
                most = len(part) // 2
                break
            yield slice(indexes.start, indexes.stop), answer
            done = indexes.stop


def _split(items: Items, most: int) -> Iterator[tuple[slice, Items]]:
    """Yields the places and the items of parts that each fit in a request."""
    start = 0
    while start < len(items):
        part = items[start : start + most]
        if isinstance(part, list) and len(part) > 1 and len(_encode(part)) > _MAX_LIST:
            most = len(part) // 2
        else:
            yield slice(start, start + len(part)), part
            start += len(part)
