"""The areas within some limits of each point."""

import functools

from . import _frames, _geometry
from ._limits import Limits, limit_texts
from ._point_list import PointList
from ._question import Question, Row, in_parts

_AREAS = 2000  # of one request, which mostly fit an answer


def isochrones(question: Question, sources: PointList, within: Limits, *, inbound: bool, merge: bool) -> Row:
    limits = limit_texts(within)
    ask = functools.partial(question.post, "isochrones", within=limits, inbound=inbound, merge=merge)
    if merge:
        return ask(sources=sources.names)
    collection = ask(sources=[])
    most = max(_AREAS // len(limits), 1)
    for _, part in in_parts("sources", sources.names, most, lambda names: ask(sources=names)):
        collection["features"] += part["features"]
    properties = _properties(sources)
    for i, feature in enumerate(collection["features"]):
        feature["properties"] |= properties[i // len(limits)]
    return collection


def _properties(sources: PointList) -> list[Row]:
    """Returns the name of each source, and the other cells of its row that are neither empty nor shapes."""
    rows = [{"source": label} for label in sources.labels().tolist()]
    taken = {"source", "within"}
    for name, cells in sources.other_columns():
        while name in taken:
            name += "_2"
        taken.add(name)
        for row, cell in zip(rows, cells, strict=True):
            if not _frames.is_empty(cell) and not _geometry.is_shape(cell):
                row[name] = cell if isinstance(cell, str | int | float) else str(cell)
    return rows
