"""Splits a question of any size into requests that fit the server's limits."""

import contextlib
import decimal
import functools
import io
import json
import math
import re
import urllib.parse
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

import numpy as np
import numpy.typing as npt

from ._client import Error, UnknownStateError
from ._names import Names
from ._session import Session

Distances = npt.NDArray[np.float64]
Row = dict[str, Any]
Limit = float | str

_MAX_PAIRS = 100_000
_MAX_CELLS = 4_000_000
_MAX_LIST = (2 << 20) - 1000  # bytes of each of the two lists in a body of 4 MiB

_CELLS_A_MINUTE = 500_000_000  # which is how long the server works on one request

_TOO_MUCH = "too_large", "out_of_time"  # the causes that asking for less may cure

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

        def ask(part: Sequence[list[str]]) -> Any:
            return json.loads(self._post(route, pairs=part, **options))[route]

        return [found for _, part in _in_parts("pairs", pairs, _MAX_PAIRS, ask) for found in part]

    def blocks(
        self, sources: list[str], targets: list[str], measure: str | None = None
    ) -> Iterator[tuple[slice, slice, Distances]]:
        """Yields the blocks of a matrix, each after its rows and its columns."""
        for across, columns in _split(targets, _MAX_CELLS):
            ask = functools.partial(self._block, targets=columns, measure=measure)
            with _located("targets", range(len(targets))[across]):
                for down, block in _in_parts("sources", sources, _MAX_CELLS // len(columns), ask):
                    yield down, across, block

    def check(self, what: str, names: list[str]) -> None:
        """Raises the error of the first name that is no state. They are the "sources" or the "targets"."""
        for place, part in _split(names, _MAX_PAIRS):
            with _located(what, range(len(names))[place]):
                self._post("matrix", "application/json", **{"sources": [], "targets": [], what: part})

    def check_measure(self, measure: str) -> None:
        self._post("distances", pairs=[], measure=measure)

    def totals(
        self,
        route: str,
        sources: list[str],
        targets: list[str] | None,
        join: Callable[[Row, Row], Row],
        amounts: Mapping[str, list[str | None]] | None = None,
        **options: object,
    ) -> list[Row]:
        """Returns the rows of a question that sums up the targets, with decimals for their fractions.

        If the targets do not fit in one request, `join` makes one row of those for two parts.
        """
        if targets is None:
            most = math.ceil(_CELLS_A_MINUTE / self.get("info")["states"])
            return self._rows(route, sources, most, decimal.Decimal, options)
        totals: list[Row] = []
        for indexes in _target_parts(targets, *(amounts or {}).values()):
            part: Row = {"targets": [targets[i] for i in indexes]}
            if amounts:
                part["amounts"] = {name: [column[i] for i in indexes] for name, column in amounts.items()}
            most = _CELLS_A_MINUTE // max(len(indexes), 1)
            with _located("targets", indexes):
                rows = self._rows(route, sources, most, decimal.Decimal, options | part)
            totals = list(map(join, totals, rows)) if totals else rows
        return totals

    def near(self, sources: list[str], targets: list[str] | None, **options: object) -> list[list[Row]]:
        """Returns the rows of each source, which is asked about one part of the targets after another."""
        try:
            spelled = [self._spell(name) for name in sources]
            rows = list(self._near(list(dict.fromkeys(spelled)), targets, options))
        except UnknownStateError:
            self.check("sources", sources)  # to name the place in the caller's list
            raise
        by_spelling: dict[Any, list[Row]] = {}
        for row in rows:
            by_spelling.setdefault(row["source"], []).append(row)
        names = self.names
        by_name = {names.name(names.state(source)): found for source, found in by_spelling.items()}
        return [by_name.get(name, []) for name in spelled]

    def _near(self, sources: list[str], targets: list[str] | None, options: Row) -> Iterator[Row]:
        if targets is None:
            yield from self._near_all(sources, options)
            return
        for indexes in _target_parts(targets):
            part = {"targets": [targets[i] for i in indexes]}
            with _located("targets", indexes):
                yield from self._rows("near", sources, _MAX_PAIRS, float, options | part)

    def _near_all(self, sources: list[str], options: Row) -> Iterator[Row]:
        """Lists the states in parts for a source whose rows alone are too many."""

        def ask(part: Sequence[str]) -> Any:
            try:
                return json.loads(self._post("near", sources=part, **options))["near"]
            except Error as error:
                if error.cause not in _TOO_MUCH or len(part) > 1:
                    raise
            return list(self._near(list(part), self.all_names(), options))

        for _, rows in _in_parts("sources", sources, _MAX_PAIRS, ask):
            yield from rows

    def _rows(
        self, route: str, sources: list[str], most: int, fraction: Callable[[str], Any], request: Row
    ) -> list[Row]:
        """Returns the rows of all sources, of which a request has at most `most`."""

        def ask(part: Sequence[str]) -> Any:
            return json.loads(self._post(route, sources=part, **request), parse_float=fraction)[route]

        return [row for _, rows in _in_parts("sources", sources, min(most, _MAX_PAIRS), ask) for row in rows]

    def _block(self, sources: Sequence[str], **request: object) -> Distances:
        npy = self._post("matrix", "application/x-npy", sources=sources, **request)
        block: Distances = np.load(io.BytesIO(npy))
        return block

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


def limit_text(limit: Limit) -> str:
    """Returns a limit for the server to read, which knows the units of text such as "15m"."""
    return limit if isinstance(limit, str) else repr(float(limit) + 0.0)  # the sum turns -0.0 into 0.0


def add(a: Any, b: Any) -> Any:
    """Adds two numbers of the server's, for which None is infinite."""
    return None if a is None or b is None else a + b


def _order(name: str) -> tuple[bool, int, str]:
    """Sorts as a table does: numbers by value, and then other names."""
    is_number = re.fullmatch("-?[0-9]{1,19}", name)
    return not is_number, int(name) if is_number else 0, name


def _encode(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":"), allow_nan=False).encode()


@contextlib.contextmanager
def _located(what: str, indexes: Sequence[int]) -> Iterator[None]:
    """Gives an error about an item of a part the index that the item has in the caller's list."""
    try:
        yield
    except Error as error:
        if error.list == what and error.index is not None:
            error.move(indexes[error.index])
        raise


def _in_parts(
    what: str, items: Sequence[_T], most: int, ask: Callable[[Sequence[_T]], Any]
) -> Iterator[tuple[slice, Any]]:
    """Yields the place and the answer of each part of a list.

    Nothing tells how much the server has room for, so it asks for less whenever that refuses.
    """
    done = 0
    while done < len(items):
        rest = range(done, len(items))
        for place, part in _split(items[done:], most):
            indexes = rest[place]
            try:
                with _located(what, indexes):
                    answer = ask(part)
            except Error as error:
                if error.cause not in _TOO_MUCH or len(part) == 1:
                    raise
                most = len(part) // 2
                break
            yield slice(indexes.start, indexes.stop), answer
            done = indexes.stop


def _target_parts(targets: list[str], *columns: list[str | None]) -> Iterator[Sequence[int]]:
    """Yields the indexes of parts that each fit in a request, together with their cells of some columns.

    Several parts are in the table's order, which settles ties. Equal names stay in one if they fit,
    since the server leaves a point out of its own centrality once in each request.
    """
    rows = list(zip(targets, *columns, strict=True))
    if len(list(_split(rows, _MAX_PAIRS))) <= 1:
        yield range(len(targets))
        return
    order = sorted(range(len(targets)), key=lambda i: _order(targets[i]))
    while order:
        _, part = next(_split([rows[i] for i in order[:_MAX_PAIRS]], _MAX_PAIRS))
        count = len(part)
        if count < len(order):
            following = targets[order[count]]
            count -= sum(name == following for name, *_ in part)
        count = count or len(part)
        yield order[:count]
        order = order[count:]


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
