"""Exact shortest distances from a hoptable table, by name.

    with hoptable.build(graph, weight="minutes") as t:
        t.distance("Bergen", "Aarhus")

The program `hoptable` builds and reads the table, and this package asks it over HTTP.
"""

from ._build import build
from ._centrality import Centrality
from ._client import Error, UnknownStateError
from ._names import State
from ._near import Near
from ._snap import Snap
from ._table import Table, connect, open

__all__ = [
    "Centrality",
    "Error",
    "Near",
    "Snap",
    "State",
    "Table",
    "UnknownStateError",
    "build",
    "connect",
    "open",
]
