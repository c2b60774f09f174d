"""The targets near each source."""

import functools
import operator
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import numpy.typing as npt

from ._labels import Labels, label_array
from ._limits import Limit, limit_text
from ._lists import Listed
from ._names import Points
from ._question import MAX_ITEMS, Distances, Items, Question, Row, in_parts

Columns = dict[str, npt.NDArray[Any]]


class Near(Columns):
    """The columns of `hoptable near`: `source`, `target` and each measure, with the nearest target first.

    It is a dict, which is what a DataFrame takes, but it unpacks as `sources, targets, distances`.
    """

    def __init__(self, columns: Columns, measure: str) -> None:
        super().__init__(columns)
        self.sources: Labels = columns["source"]
        self.targets: Labels = columns["target"]
        self.distances: Distances = columns[measure]

    def __iter__(self) -> Iterator[Any]:
        return iter((self.sources, self.targets, self.distances))

    def __getitem__(self, key: str | int | slice) -> Any:
        return super().__getitem__(key) if isinstance(key, str) else tuple(self)[key]


def near(
    question: Question,
    sources: Listed,
    targets: Listed | None,
    within: Limit | None,
    nearest: int | None,
    measure: str | None,
) -> Near:
    ask = functools.partial(
        question.post,
        "near/page",
        targets=None if targets is None else targets.names,
        within=None if within is None else limit_text(within),
        nearest=None if nearest is None else operator.index(nearest),
    )
    pages = [_arrays(ask(sources=[], targets=[])["near"], listed=True)]  # which names the columns
    _source, _target, *measures = pages[0]
    chosen = _choose(question, measures, measure)
    if within is not None and chosen != measures[0]:
        raise ValueError(_ambiguous_limit(question, measures[0], chosen))

    read = functools.partial(_read_pages, ask, listed=targets is not None)
    for place, part in in_parts("sources", sources.names, MAX_ITEMS, read):
        pages += [page | {"source": page["source"] + place.start} for page in part]
    columns = {key: np.concatenate([page[key] for page in pages]) for key in pages[0]}
    columns["source"] = sources.states(targets)[columns["source"]]
    if targets is None:
        columns["target"] = label_array(map(functools.cache(question.names.state), columns["target"]))
    else:
        columns["target"] = targets.states(sources)[columns["target"]]
    return Near(columns, chosen)


def _read_pages(ask: Callable[..., Row], sources: Items, *, listed: bool) -> list[Columns]:
    """Asks for one page after another, each from the source and the row where the last one ended."""
    pages, first, offset = [], 0, 0
    while True:
        answer = ask(sources=sources[first:], offset=offset)
        page = _arrays(answer["near"], listed)
        page["source"] += first
        pages.append(page)
        if not answer["more"]:
            return pages
        last = int(page["source"][-1])
        offset = int(np.count_nonzero(page["source"] == last)) + (offset if last == first else 0)
        first = last


def _arrays(page: Row, listed: bool) -> Columns:
    """A source is an index into its list, and so is a target that was listed."""
    types = {"source": np.intp, "target": np.intp if listed else object}
    return {key: np.array(values, types.get(key, np.float64)) for key, values in page.items()}


def _choose(question: Question, columns: list[str], measure: str | None) -> str:
    """Returns the column of a measure. The first always has its own name, and the second may not."""
    if measure is None:
        return columns[0]
    question.post("distances", pairs=[], measure=measure)  # which refuses one that the table lacks
    return columns[0 if measure.lower().replace("meters", "metres") == columns[0].lower() else -1]


def _ambiguous_limit(question: Question, first: str, second: str) -> str:
    message = (
        f"within limits {first!r}, and not {second!r}: leave out measure, and take the column {second!r}"
    )
    if isinstance(question.names, Points):
        message += f", or to limit {second}, build the table with shortest={second == 'metres'}"
    return message
