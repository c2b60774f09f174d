"""How Python's values stand for a table's states, whose names are text."""

import ast
import math
import operator
import re
from collections.abc import Collection, Hashable
from typing import Any, ClassVar

import numpy as np

from . import _points

State = Hashable
"""A node, a number of a range, or a point as (lat, lon). It is never a position."""

Objects = dict[str, State]
"""The nodes that cannot be made again from their names, by name."""


class Names:
    """The names of a graph that are strings. A whole number means the string of its digits."""

    name_type: ClassVar[str | None] = None  # what a table records, to be opened with this class

    def name(self, state: object) -> str:
        if isinstance(state, str):
            return str.__str__(state)
        if isinstance(state, bool | np.bool_):
            raise TypeError(f"{state} is not a state: give the states that a mask chooses, not the mask")
        try:
            return str(operator.index(state))  # type: ignore[arg-type]
        except TypeError:
            # A float may have been rounded, and 7157.0 would be another name than 7157.
            raise TypeError(f"a state is a string or a whole number, not {state!r}") from None

    def state(self, name: Any) -> State:
        """Returns the state for what the server's JSON calls it."""
        return name  # type: ignore[no-any-return]


class Numerals(Names):
    """The names of a range or a map: a whole number, or several with colons between."""

    def state(self, name: Any) -> State:
        return name if ":" in str(name) else int(name)


class Integers(Names):
    """The names of a graph whose nodes were all given as integers."""

    name_type = "integer"

    def state(self, name: Any) -> State:
        return int(name)


class Literals(Names):
    """The names of any other graph from Python.

    A node is named by its literal, such as `1`, `'1'` or `(0, 'a')`. A string that cannot
    be taken for a literal needs no quotes.
    """

    name_type = "python"
    _LITERAL = re.compile(r"""-?[0-9]|[('"]|b['"]|(True|False)\Z""")

    def __init__(self, objects: Objects) -> None:
        self._objects = objects
        self._object_names = {node: name for name, node in objects.items()}

    def name(self, state: object) -> str:
        if isinstance(state, bool | np.bool_):
            return str(state)  # and not 0 or 1, so a mask finds no node
        if isinstance(state, Hashable) and state in self._object_names:
            return self._object_names[state]
        value = _plain(state)
        if isinstance(value, str) and _is_fit(value) and not self._LITERAL.match(value):
            return value
        if value is None:
            raise TypeError("None is not a state")
        return repr(value)

    def state(self, name: Any) -> State:
        if name in self._objects:
            return self._objects[name]
        return ast.literal_eval(name) if self._LITERAL.match(name) else name  # type: ignore[no-any-return]


class Points(Names):
    """The names of a road table, which are LAT,LON."""

    def name(self, state: object) -> str:
        return _points.name(*_points.degrees(state))

    def state(self, name: Any) -> State:
        return tuple(map(float, name.split(",")))


def names_of(info: dict[str, Any], objects: Objects) -> Names:
    """Returns the names of the table that `info` describes."""
    if info["space"]["kind"] == "roads":
        return Points()
    if info["space"]["kind"] != "graph" or "width" in info["space"]:
        return Numerals()
    if info.get("name_type") == Literals.name_type:
        return Literals(objects)
    return Integers() if info.get("name_type") == Integers.name_type else Names()


def name_nodes(nodes: Collection[State]) -> tuple[dict[State, str], str | None, Objects]:
    """Returns a different name for each node, the type of the names, and the objects among the nodes."""
    if all(type(node) is int or isinstance(node, np.integer) for node in nodes):
        return {node: str(node) for node in nodes}, Integers.name_type, {}
    if all(type(node) in (str, np.str_) and _is_fit(str(node)) for node in nodes):
        return {node: str(node) for node in nodes}, Names.name_type, {}

    literals = Literals({})
    names: dict[State, str] = {}
    others = []
    for node in nodes:
        try:
            names[node] = literals.name(node)
        except TypeError:
            others.append(node)
    # A node without a literal goes by the string that `repr` gives, with a number if that is taken.
    taken = set(names.values())
    for number, node in enumerate(others):
        text = repr(node)[:200]
        while literals.name(text) in taken:
            text += f" #{number}"
        names[node] = literals.name(text)
        taken.add(names[node])
    objects = {names[node]: node for node in others}
    # A literal gives only the equal of a named tuple or of a member of an enum.
    objects |= {name: node for node, name in names.items() if not _is_builtin(node)}
    return names, Literals.name_type, objects


# An edge list cannot hold these as they are: nothing, what breaks a line, or a spreadsheet's error.
_UNFIT = re.compile(r"\A\Z|[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufeff]|\A#(N/A|[A-Z/0]+[!?]|###)")


def _is_fit(name: str) -> bool:
    return not _UNFIT.search(name)


def _is_builtin(node: State) -> bool:
    return type(node) in (int, str, tuple, float, bool, bytes) or isinstance(node, np.generic)


def _plain(value: object) -> object:
    """Returns a value that has a literal, and is the same for all that are equal, such as 1 and 1.0."""
    if isinstance(value, np.ndarray | np.number | np.bool_) and value.dtype.kind not in "mM":
        value = value.tolist()
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, int):
        return int(value)
    if isinstance(value, float) and math.isfinite(value):
        return int(value) if value.is_integer() else float(value)
    if isinstance(value, tuple | list):
        return tuple(map(_plain, value))
    if isinstance(value, bytes):
        return bytes(value)
    if value is None:
        return None
    raise TypeError(f"{value!r} is no node of this table")
