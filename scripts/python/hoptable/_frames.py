"""Finds the columns of a DataFrame by their names, without importing pandas."""

import decimal
import numbers
import re
from collections.abc import Collection, Hashable, Iterable
from typing import Any, Protocol, runtime_checkable

import numpy as np

_SIDES = (
    {"source", "from", "src", "origin", "orig", "start", "pickup", "u"},
    {"target", "to", "dst", "destination", "dest", "end", "dropoff", "v"},
)
_LAT = {"lat", "latitude"}
_MARKS = r"(is)?(oneway|twoway|directed|undirected|bidirectional)|(r|rev)cost.*|reverse(?!d$).+"
_BACK = r"^(reversed?|rev|backward|back|bwd|ba|tf)|(reversed?|rev|backward|back|bwd|ba|tf)$"
_TYPES = {"directed", "undirected", "mutual", "bidirectional", "oneway", "one-way", "twoway", "two-way"}
_DIRECTIONS = {"1", "0", "-1", "ab", "ba", "ft", "tf", "both", "forward", "backward", "reverse"}


@runtime_checkable
class Frame(Protocol):
    """What is needed of a DataFrame."""

    @property
    def columns(self) -> Any: ...

    def __getitem__(self, column: Any, /) -> Any: ...

    def __len__(self) -> int: ...


def column(frame: Frame, name: Hashable) -> list[Any]:
    """Returns the values of the column with exactly that name."""
    return list(cells(frame, name).to_list())


def cells(frame: Frame, name: Hashable) -> Any:
    """Returns the column with exactly that name, as the frame's library has it."""
    return frame[_only_name(frame, [c for c in frame.columns if c == name], f"named {name!r}")]


def called(frame: Frame, *names: str) -> list[Hashable]:
    """Returns the columns with one of the names, in any case and however its words are joined."""
    return [c for c in frame.columns if "".join(_words(c)) in names]


def states(frame: Frame, summed: Collection[Hashable] = ()) -> list[Any]:
    """Returns the state of each row, which is in none of the summed columns."""
    found = called(frame, "node", "nodeid", "state", "vertex")
    if not found and not _mentioning(frame, _LAT):  # the id of a point is no node
        found = called(frame, "id", "name")
    if not found and len(frame.columns) == 1 and not has_named_index(frame):
        found = list(frame.columns)  # beside an index with a name, either could have the states
    return _only(frame, [c for c in found if c not in summed], "of states, such as 'node'")


def ends(frame: Frame) -> list[list[Any]]:
    """Returns the sources and the targets of the rows."""
    found = []
    for side, name in zip(_SIDES, ("source", "target"), strict=True):
        others = called(frame, *(word + noun for word in side for noun in ("", "id", "node", "nodeid")))
        found.append(_only(frame, called(frame, name) or others, f"named {name!r}"))
    return found


def direction_marks(frame: Frame) -> list[Hashable]:
    """Returns the columns that say which way a row goes, or what its way back costs."""
    names = {"".join(_words(c)): c for c in frame.columns}
    found = []
    for name, c in names.items():
        if name in ("direction", "dir", "dirflag", "type"):  # these may be a compass's, or a kind of road
            ways = _TYPES if name == "type" else _TYPES | _DIRECTIONS
            marked = any(str(value).lower().removesuffix(".0") in ways for value in column(frame, c))
        else:
            forth = {re.sub(_BACK, mark, name) for mark in ("", "ab", "ft", "fwd", "forward")} - {name, ""}
            marked = bool(re.fullmatch(_MARKS, name) or forth.intersection(names))
        if marked:
            found.append(c)
    return found


def pairs(frame: Frame) -> list[list[Any]]:
    """Is `ends`, but takes two columns in their order if their names say nothing."""
    if len(frame.columns) == 2 and not _mentioning(frame, _SIDES[0] | _SIDES[1] | _LAT):
        return [column(frame, c) for c in frame.columns]
    return ends(frame)


def has_index(rows: object) -> bool:
    """Knows pandas' frames and Series, whose rows have labels. A list's `index` is a method."""
    return isinstance(_index(rows), Iterable)


def has_named_index(rows: object) -> bool:
    return any(name is not None for name in getattr(_index(rows), "names", ()))


def are_shuffled(left: Any, right: Any) -> bool:
    """Reports whether two frames or Series have the same labels, each once, but not in the same order."""
    if not (has_index(left) and has_index(right)) or left.index.equals(right.index):
        return False
    if len(left) != len(right) or left.index.nlevels != right.index.nlevels:
        return False
    return bool(left.index.is_unique and left.index.isin(right.index).all())


def rows_in(part: Any, whole: Any) -> list[int] | None:
    """Returns the position of each row of a pandas DataFrame in a longer one that has it, or else None."""
    are_frames = all(isinstance(frame, Frame) and hasattr(frame, "iloc") for frame in (part, whole))
    if not are_frames or len(part) >= len(whole) or not whole.index.is_unique:
        return None
    if part.index.nlevels != whole.index.nlevels:
        return None
    rows = whole.index.get_indexer(part.index)
    return list(rows) if (rows >= 0).all() and whole.iloc[rows].equals(part) else None


def is_missing(value: Any) -> bool:
    """Knows None, NaN, and pandas' NA and NaT."""
    try:
        return value is None or bool(value != value)
    except TypeError:
        return True  # NA is neither equal nor unequal
    except ValueError:
        return False  # an array is compared item by item


def is_empty(cell: Any) -> bool:
    return cell == "" if isinstance(cell, str) else is_missing(cell)


def is_number(value: Any) -> bool:
    """Knows real numbers of any type, but not their text, nor a time span, whose unit would be lost."""
    return isinstance(value, numbers.Real | decimal.Decimal | np.bool_) and not isinstance(
        value, np.timedelta64
    )


def _index(frame: object) -> Any:
    return getattr(frame, "index", None)


def _words(name: Hashable) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]+[a-z]*|[a-z]+|[^\W_]", str(name))]


def _mentioning(frame: Frame, words: set[str]) -> list[Hashable]:
    return [c for c in frame.columns if words.intersection(_words(c))]


def _only(frame: Frame, found: list[Hashable], what: str) -> list[Any]:
    return list(frame[_only_name(frame, found, what)].to_list())


def _only_name(frame: Frame, found: list[Hashable], what: str) -> Hashable:
    if len(found) != 1:
        has = f"{found} could be meant" if found else f"it has {list(frame.columns)}"
        raise ValueError(f"the DataFrame needs one column {what}, and {has}")
    return found[0]
