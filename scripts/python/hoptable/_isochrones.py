"""The areas within some limits of each point."""

import functools

from ._limits import Limits, limit_texts
from ._lists import Listed
from ._question import Question, Row, in_parts

_AREAS = 2000  # of one request, which mostly fit an answer


def isochrones(question: Question, sources: Listed, within: Limits, *, inbound: bool, merge: bool) -> Row:
    limits = limit_texts(within)
    ask = functools.partial(question.post, "isochrones", within=limits, inbound=inbound, merge=merge)
    if merge:
        return ask(sources=sources.names)
    collection = ask(sources=[])
    most = max(_AREAS // len(limits), 1)
    for _, part in in_parts("sources", sources.names, most, lambda names: ask(sources=names)):
        collection["features"] += part["features"]
    for feature, label in zip(collection["features"], sources.labels().repeat(len(limits)), strict=True):
        feature["properties"]["source"] = label
    return collection
