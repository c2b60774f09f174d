"""Splits a question of any size into requests that fit the server's limits."""

import contextlib
import io
import json
import re
import urllib.parse
from collections.abc import Iterator, Sequence
from http import HTTPStatus
from typing import Any, TypeVar

import numpy as np
import numpy.typing as npt

from ._client import Error, UnknownStateError
from ._names import Names
from ._session import Session

Distances = npt.NDArray[np.float64]
Row = dict[str, Any]

_MAX_PAIRS = 100_000
_MAX_CELLS = 4_000_000
_MAX_LIST = (2 << 20) - 1000  # bytes of each of the two lists in a body of 4 MiB

_TOO_MUCH = HTTPStatus.REQUEST_ENTITY_TOO_LARGE, HTTPStatus.GATEWAY_TIMEOUT

_T = TypeVar("_T")


class Question:
    """The requests for one answer, which all come from one edition of the table."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._editions: set[str] = set()

    @property
    def names(self) -> Names:
        return self._session.names

    def get(self, route: str, **query: str) -> Row:
        text = self._session.request(f"{route}?{urllib.parse.urlencode(query)}", self._editions)
        answer: Row = json.loads(text)
        return answer

    def states(self) -> list[Any]:
        """Returns every state, as the server's JSON has it."""
        states: list[Any] = []
        while page := self.get("states", offset=str(len(states)))["states"]:
            states += page
        return states

    def all_names(self) -> list[str]:
        return [str(state) for state in self.states()]

    def pairs(self, route: str, pairs: list[list[str]], **options: object) -> list[Any]:
        """Returns the answer for each pair."""
        found = []
        for place, part in _split(pairs, _MAX_PAIRS):
            with _located(pairs=place):
                found += json.loads(self._post(route, pairs=part, **options))[route]
        return found

    def blocks(
        self, sources: list[str], targets: list[str], measure: str | None = None
    ) -> Iterator[tuple[slice, slice, Distances]]:
        """Yields the blocks of a matrix, each after its rows and its columns."""
        for across, columns in _split(targets, _MAX_CELLS):
            for down, rows in _split(sources, _MAX_CELLS // len(columns)):
                with _located(sources=down, targets=across):
                    npy = self._post(
                        "matrix", "application/x-npy", sources=rows, targets=columns, measure=measure
                    )
                yield down, across, np.load(io.BytesIO(npy))

    def check(self, what: str, names: list[str]) -> None:
        """Raises the error of the first name that is no state. They are the "sources" or the "targets"."""
        for place, part in _split(names, _MAX_PAIRS):
            with _located(**{what: place}):
                self._post("matrix", "application/json", **{"sources": [], "targets": [], what: part})

    def check_measure(self, measure: str) -> None:
        self._post("distances", pairs=[], measure=measure)

    def rows_by_source(
        self, route: str, sources: list[str], targets: list[str] | None, most: int, **options: object
    ) -> list[list[Row]]:
        """Returns the rows of each source, which is asked about one part of the targets after another.

        The targets count once each, and their parts are in order. A request has at most `most` sources.
        """
        try:
            spelled = [self._spell(name) for name in sources]
            distinct = None if targets is None else sorted(set(map(self._spell, targets)), key=_order)
            rows = list(self._rows(route, list(dict.fromkeys(spelled)), distinct, most, options))
        except UnknownStateError:
            self.check("sources", sources)  # to name the place in the caller's list
            self.check("targets", targets or [])
            raise
        by_spelling: dict[Any, list[Row]] = {}
        for row in rows:
            by_spelling.setdefault(row["source"], []).append(row)
        names = self.names
        by_name = {names.name(names.state(source)): found for source, found in by_spelling.items()}
        return [by_name.get(name, []) for name in spelled]

    def _rows(
        self, route: str, sources: list[str], targets: list[str] | None, most: int, options: Row
    ) -> Iterator[Row]:
        """Nothing tells how large an answer will be, so it asks for less whenever the server refuses."""
        most = min(most, _MAX_PAIRS)
        parts = [None] if targets is None else [part for _, part in _split(targets, _MAX_PAIRS)]
        for some_targets in parts:
            start = 0
            while start < len(sources):
                _, part = next(_split(sources[start : start + most], most))
                try:
                    yield from json.loads(self._post(route, sources=part, targets=some_targets, **options))[
                        route
                    ]
                except Error as error:
                    if error.status not in _TOO_MUCH or (len(part) == 1 and targets is not None):
                        raise
                    if len(part) > 1:
                        most = len(part) // 2
                        continue
                    yield from self._rows(route, list(part), self.all_names(), 1, options)
                start += len(part)

    def _spell(self, name: str) -> str:
        """Returns a name as the server's answers have it."""
        if self.names.is_certain(name):
            return name
        return str(self.get("distance", source=name, target=name)["source"])

    def _post(self, route: str, accept: str = "application/json", /, **request: object) -> bytes:
        body = _encode({key: value for key, value in request.items() if value is not None})
        return self._session.request(route, self._editions, body, accept)


def measures(row: Row) -> dict[str, Any]:
    """Returns the distances that follow a row's source and target, by the names of their measures."""
    return dict(list(row.items())[2:])


def _order(name: str) -> tuple[bool, int, str]:
    """Sorts as a table does: numbers by value, and then other names."""
    is_number = re.fullmatch("-?[0-9]{1,19}", name)
    return not is_number, int(name) if is_number else 0, name


def _encode(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":"), allow_nan=False).encode()


@contextlib.contextmanager
def _located(**places: slice) -> Iterator[None]:
    """Makes an error about an item of a part, such as pairs[1], count from the start of the caller's list."""
    try:
        yield
    except Error as error:
        if (item := re.match(r"(\w+)\[(\d+)\]", str(error))) and item[1] in places:
            error.args = (f"{item[1]}[{places[item[1]].start + int(item[2])}]{str(error)[item.end() :]}",)
        raise


def _split(items: Sequence[_T], most: int) -> Iterator[tuple[slice, Sequence[_T]]]:
    """Yields the places and the items of parts that each fit in a request."""
    start = 0
    while start < len(items):
        part = items[start : start + most]
        if len(part) > 1 and len(_encode(part)) > _MAX_LIST:
            most = len(part) // 2
        else:
            yield slice(start, start + len(part)), part
            start += len(part)
