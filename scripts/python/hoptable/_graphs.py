"""Takes the nodes and edges out of other libraries' graphs, without importing the libraries."""

import collections
import sys
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from . import _frames
from ._frames import Frame
from ._names import State


class Graph(NamedTuple):
    """All nodes, and the edges as columns. `directed` is None if nothing says."""

    nodes: Sequence[State]
    sources: Sequence[State]
    targets: Sequence[State]
    measures: list[Sequence[Any]]  # the values of each one that was asked for; None where an edge has none
    directed: bool | None


def read(graph: object, weight: str | bool | None, along: str | None, directed: bool | None) -> Graph:
    sparse = sys.modules.get("scipy.sparse")
    if sparse and sparse.issparse(graph):
        if isinstance(weight, str) or along is not None:
            raise ValueError("a sparse matrix has no named measures: its values are the costs")
        return _from_sparse(graph, weight is not False, directed is not False)
    measures = measure_names(weight, along)
    if _is(graph, "networkx", "Graph"):
        return _from_networkx(graph, measures, directed is not False)
    if _is(graph, "igraph", "Graph"):
        return _from_igraph(graph, measures, directed is not False)
    if isinstance(graph, Frame):
        return _from_frame(graph, measures, directed)
    raise TypeError(
        "expected a NetworkX or igraph graph, a SciPy sparse matrix, a DataFrame or a path, "
        f"not {type(graph).__name__}"
    )


def measure_names(weight: str | bool | None, along: str | None) -> list[str]:
    """Returns the attributes or columns to read, the costs first."""
    names = ["weight" if weight is True else weight, along]
    return [name for name in names if name is not None and name is not False]


def _is(graph: object, module: str, kind: str) -> bool:
    return module in sys.modules and isinstance(graph, getattr(sys.modules[module], kind))


def _from_networkx(graph: Any, measures: list[str], may_direct: bool) -> Graph:
    edges = list(graph.edges(data=True))
    return Graph(
        list(graph),
        [source for source, _, _ in edges],
        [target for _, target, _ in edges],
        [[data.get(name) for _, _, data in edges] for name in measures],
        may_direct and graph.is_directed(),
    )


def _from_igraph(graph: Any, measures: list[str], may_direct: bool) -> Graph:
    nodes = graph.vs["name"] if "name" in graph.vertex_attributes() else range(graph.vcount())
    counts = collections.Counter(nodes)
    for index, name in enumerate(nodes):
        if _frames.is_missing(name) or counts[name] > 1:
            raise ValueError(
                f"vertex {index} has no name of its own, but {name!r}: "
                'name every vertex, or `del graph.vs["name"]` to go by index'
            )
    edges = graph.get_edgelist()
    return Graph(
        nodes,
        [nodes[source] for source, _ in edges],
        [nodes[target] for _, target in edges],
        [graph.es[name] if name in graph.edge_attributes() else [None] * len(edges) for name in measures],
        may_direct and graph.is_directed(),
    )


def _from_sparse(matrix: Any, weighted: bool, directed: bool) -> Graph:
    if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
        raise ValueError(f"the matrix of a graph is square, and this one has the shape {matrix.shape}")
    # This is SciPy's own way into csgraph, so repeated entries add up just where they do there.
    rows = matrix.tocsr(copy=True).astype(np.float64, casting="same_kind", copy=False)
    entries = rows.tocoo()
    if matrix.format in ("bsr", "dia"):
        entries.eliminate_zeros()  # they only fill up a block or a diagonal
    measures = [entries.data.tolist()] if weighted else []
    return Graph(range(matrix.shape[0]), entries.row.tolist(), entries.col.tolist(), measures, directed)


def _from_frame(frame: Frame, measures: list[str], directed: bool | None) -> Graph:
    marks = [] if directed is False else _frames.direction_marks(frame)
    if marks:
        raise ValueError(
            f"the column {marks[0]!r} is not read: save the DataFrame as CSV and give its path, "
            "or drop the column and give a row for each way with directed=True, "
            "or make every edge two-way with directed=False"
        )
    sources, targets = _frames.ends(frame)
    nodes = list(dict.fromkeys(sources + targets))
    if any(map(_frames.is_missing, nodes)):
        for row, ends in enumerate(zip(sources, targets, strict=True)):
            if any(map(_frames.is_missing, ends)):
                raise ValueError(f"row {row} of the DataFrame, counting from 0, lacks a node: it has {ends}")
    return Graph(nodes, sources, targets, [_frames.column(frame, name) for name in measures], directed)
