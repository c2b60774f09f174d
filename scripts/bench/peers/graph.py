"""Times a library on a graph, and prints the seconds and then a checksum of its answers.

    graph.py igraph|scipy ARCS NODES SOURCE...   the sum of all finite distances from the sources
    graph.py closeness ARCS NODES                the sum of igraph's closeness over all nodes
    graph.py pandana ARCS NODES PAIRS            the seconds of the build and of the pairs, and their sum
    graph.py read EDGES NODES                    igraph's distance from node 1 to node NODES, or -1

ARCS has "from to cost" on each line, with nodes from 0. EDGES and PAIRS have two nodes on each.
"""

import math
import os
import sys
import time
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import numpy as np
import numpy.typing as npt

T = TypeVar("T")


class Graph(NamedTuple):
    """An undirected graph keeps one arc of each two, as its users would give it."""

    nodes: int
    ends: npt.NDArray[np.int64]
    costs: npt.NDArray[np.float64]
    directed: bool
    weighted: bool


def load(path: str, nodes: str) -> Graph:
    arcs = np.loadtxt(path, dtype=np.int64, ndmin=2)
    directed = not np.array_equal(np.unique(arcs, axis=0), np.unique(arcs[:, [1, 0, 2]], axis=0))
    if not directed:
        arcs = arcs[arcs[:, 0] < arcs[:, 1]]
    return Graph(int(nodes), arcs[:, :2], arcs[:, 2].astype(float), directed, bool((arcs[:, 2] != 1).any()))


def timed(work: Callable[[], T]) -> tuple[float, T]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def finite_sum(distances: npt.ArrayLike) -> int:
    values = np.asarray(distances, dtype=float)
    return int(values[np.isfinite(values)].sum())


def as_igraph(g: Graph) -> Any:
    import igraph

    return igraph.Graph(g.nodes, g.ends.tolist(), directed=g.directed)


def igraph_rows(path: str, nodes: str, *sources: str) -> tuple[float, ...]:
    g = load(path, nodes)
    graph, weights = as_igraph(g), g.costs.tolist() if g.weighted else None
    seconds, rows = timed(lambda: graph.distances([int(x) for x in sources], weights=weights))
    return seconds, finite_sum(rows)


def scipy_rows(path: str, nodes: str, *sources: str) -> tuple[float, ...]:
    from scipy.sparse import csr_matrix
    from scipy.sparse.csgraph import dijkstra

    g = load(path, nodes)
    matrix = csr_matrix((g.costs, tuple(g.ends.T)), (g.nodes, g.nodes))
    indices = [int(x) for x in sources]
    seconds, rows = timed(lambda: dijkstra(matrix, g.directed, indices, unweighted=not g.weighted))
    return seconds, finite_sum(rows)


def closeness(path: str, nodes: str) -> tuple[float, ...]:
    graph = as_igraph(load(path, nodes))
    seconds, values = timed(lambda: graph.closeness(mode="out"))
    return seconds, float(np.nansum(values))


def pandana_pairs(path: str, nodes: str, pairs: str) -> tuple[float, ...]:
    import pandana
    import pandas as pd

    g = load(path, nodes)
    places = pd.Series(np.arange(g.nodes, dtype=float))  # distances do not depend on them
    tails, heads = map(pd.Series, g.ends.T)
    costs = pd.DataFrame({"cost": g.costs})
    build, network = timed(lambda: pandana.Network(places, places, tails, heads, costs, not g.directed))
    sources, targets = np.loadtxt(pairs, dtype=np.int64, ndmin=2).T
    lookup, lengths = timed(lambda: network.shortest_path_lengths(sources, targets))
    unreachable = 4294967  # its largest 32-bit distance, in thousandths
    return build, lookup, sum(round(d) for d in lengths if d < unreachable)


def read(path: str, nodes: str) -> tuple[float, ...]:
    import igraph

    seconds, graph = timed(lambda: igraph.Graph.Read_Edgelist(path, directed=False))
    graph.add_vertices(int(nodes) + 1 - graph.vcount())
    [[distance]] = graph.distances(1, int(nodes))
    return seconds, -1 if math.isinf(distance) else int(distance)


TASKS: dict[str, Callable[..., tuple[float, ...]]] = {
    "igraph": igraph_rows,
    "scipy": scipy_rows,
    "closeness": closeness,
    "pandana": pandana_pairs,
    "read": read,
}

if __name__ == "__main__":
    with os.fdopen(os.dup(1), "w") as results:
        os.dup2(2, 1)  # pandana prints its progress from C++
        print(*TASKS[sys.argv[1]](*sys.argv[2:]), file=results)
