"""Builds a table from a graph in memory, or from a file."""

import datetime
import itertools
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from typing import IO

from . import _frames, _graphs, _program, _roads
from ._graphs import Graph
from ._names import Objects, State, name_nodes
from ._program import Path, Server, flag
from ._session import File, Session
from ._table import Table


def build(
    graph: object,
    path: Path | None = None,
    *,
    weight: str | bool | None = None,
    along: str | None = None,
    directed: bool | None = None,
    profile: Path | None = None,
    vehicle: Mapping[str, float] | None = None,
    speed: float | None = None,
    avoid: str | Iterable[str] = (),
    shortest: bool = False,
    at: datetime.datetime | str | None = None,
    changes: Path | Iterable[Path] = (),
    skip_unknown: bool = False,
    drive_on: str | None = None,
    snap: float | None = None,
    kerb: bool = False,
    force: bool = False,
    program: Path | None = None,
) -> Table:
    """Builds the table of a graph, and opens it. Without `path`, the table is temporary.

    `graph` is a NetworkX or igraph graph, a SciPy sparse matrix, a DataFrame with the columns
    `source` and `target`, or the path of a graph file or of an OpenStreetMap file.

    `weight` names the attribute or column with the costs; without it, distances are hops, or the
    values of a sparse matrix. `along` names a second measure, to add up along the shortest route.
    Only `force` lets the table replace a file.

    The arguments from `profile` to `drive_on` are for a map, and mean what the command's flags do.
    `snap` and `kerb` are those of `open`.
    """
    if directed not in (None, True, False):
        raise TypeError(f"directed is True, False or None, not {directed!r}")
    road_flags = _roads.build_flags(
        profile=profile,
        vehicle=vehicle,
        speed=speed,
        avoid=avoid,
        shortest=shortest,
        at=at,
        changes=changes,
        skip_unknown=skip_unknown,
        drive_on=drive_on,
    )
    serve_flags = _roads.serve_flags(snap=snap, kerb=kerb)
    if (road_flags or serve_flags) and not isinstance(graph, str | os.PathLike):
        raise ValueError(
            "a profile and the other arguments about roads are for the path of an OpenStreetMap file"
        )
    recipe = graph, weight, along, None if directed is None else bool(directed)
    program = _program.find(program)
    if path is not None:
        file = File(program, os.path.abspath(path), serve_flags)
        objects = _write(file, [*road_flags, "--force"] if force else road_flags, *recipe)
        return Table(Session(file, objects, server=Server(*file)))

    folder = tempfile.mkdtemp(prefix="hoptable-")  # only this user can enter it
    try:
        file = File(program, os.path.join(folder, "table.hop"), serve_flags)
        objects = _write(file, road_flags, *recipe)
        server = _program.serve_and_remove(*file)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return Table(Session(server.url, objects, server=server))


def _write(
    file: File,
    flags: list[str],
    graph: object,
    weight: str | bool | None,
    along: str | None,
    directed: bool | None,
) -> Objects:
    """Writes the table, and returns the nodes that it cannot give back by itself."""
    flags = [*flags, f"--output={file.path}"]
    if isinstance(graph, str | os.PathLike):
        flags += [f"--graph={os.path.abspath(graph)}", *_direction(directed)]
        flags += ["--weighted"] if weight is True else flag("weight", weight or None)
        flags += flag("along", along)
        _program.build(file.program, flags)
        return {}

    edges = _graphs.read(graph, weight, along, directed)
    if not edges.nodes:
        raise ValueError("the graph has no nodes")
    names, name_type, objects = name_nodes(edges.nodes)
    # These flags leave the reader nothing to guess.
    flags += ["--graph=-", "--graph-format=edgelist", "--header=yes", "--columns=1,2", "--exact-names"]
    flags += _direction(edges.directed) + flag("name-type", name_type)
    header = ["source", "target"]
    while header[0] in names:  # or an edge could be taken for a repeat of the header
        header[0] += "_"
    if len(edges.measures) > (along is not None):
        header.append("weight")
        flags.append("--weight=3")
    if along is not None:
        header.append(along)
        flags.append(f"--along={len(header)}")
    # Through a pipe, the death of Python would look like the end of the edges.
    with tempfile.TemporaryFile("w+", encoding="utf-8", newline="") as csv:
        csv.write(",".join(map(_quoted, header)) + "\n")
        _write_edges(csv, edges, names, _graphs.measure_names(weight, along) or ["value"])
        csv.seek(0)
        _program.build(file.program, flags, csv)
    return objects


def _write_edges(csv: IO[str], graph: Graph, names: dict[State, str], measures: list[str]) -> None:
    cells = {node: _quoted(name) for node, name in names.items()}
    columns: list[Iterator[str]] = [map(cells.__getitem__, ends) for ends in (graph.sources, graph.targets)]
    columns += [_costs(graph, i, measures[i]) for i in range(len(graph.measures))]
    csv.writelines(",".join(row) + "\n" for row in zip(*columns, strict=True))
    # A node without edges is written as a loop, of which only the node is kept.
    linked = set(itertools.chain(graph.sources, graph.targets))
    free = ",0" * len(graph.measures)
    csv.writelines(f"{cell},{cell}{free}\n" for node, cell in cells.items() if node not in linked)


def _costs(graph: Graph, measure: int, name: str) -> Iterator[str]:
    """Yields the shortest text that reads back as the same float, for each edge."""
    for i, value in enumerate(graph.measures[measure]):
        if type(value) not in (int, float) and _frames.is_number(value):
            value = float(value)
        if type(value) in (int, float) and value >= 0:
            yield repr(abs(float(value)))  # abs turns -0.0 into 0.0
            continue
        edge = f"the edge from {graph.sources[i]!r} to {graph.targets[i]!r}"
        if value is None:
            raise ValueError(f"{edge} has no {name!r}")
        raise ValueError(f"{edge} has the {name!r} {value!r}, and a cost is a number of 0 or more")


def _quoted(name: str) -> str:
    if name.isascii() and name.isdigit():
        return name  # which the program reads fastest
    return '"' + name.replace('"', '""') + '"'


def _direction(directed: bool | None) -> list[str]:
    return {None: [], True: ["--directed"], False: ["--undirected"]}[directed]
