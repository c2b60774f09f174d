"""Exact shortest distances from a hoptable table, by name.

    with hoptable.open("routes.hop") as t:
        t.distance("Bergen", "Aarhus")

The program `hoptable` reads the table, and this package asks it over HTTP.
"""

from ._client import Error, UnknownStateError
from ._table import Near, State, Table, connect, open

__all__ = ["Error", "Near", "State", "Table", "UnknownStateError", "connect", "open"]
