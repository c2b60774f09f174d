"""Times a library's shortest paths from some sources of an undirected graph.

Usage: graph.py igraph|scipy EDGES NODES SOURCE...

EDGES has two node numbers a line. Prints the seconds that the searches took,
and the sum of all finite distances.
"""

import math
import sys
import time
from collections.abc import Callable, Iterable

Edges = list[tuple[int, int]]
Search = Callable[[list[int]], Iterable[Iterable[float]]]


def with_igraph(nodes: int, edges: Edges) -> Search:
    import igraph

    return igraph.Graph(nodes, edges).distances


def with_scipy(nodes: int, edges: Edges) -> Search:
    from scipy.sparse import coo_matrix
    from scipy.sparse.csgraph import shortest_path

    matrix = coo_matrix(([1.0] * len(edges), tuple(zip(*edges))), (nodes, nodes)).tocsr()
    return lambda sources: shortest_path(matrix, directed=False, unweighted=True, indices=sources)


def main(library: str, path: str, nodes: str, *sources: str) -> None:
    with open(path, encoding="ascii") as file:
        edges = [(int(a), int(b)) for a, b in map(str.split, file)]
    search = {"igraph": with_igraph, "scipy": with_scipy}[library](int(nodes), edges)
    start = time.perf_counter()
    rows = search([int(source) for source in sources])
    seconds = time.perf_counter() - start
    print(seconds, int(sum(d for row in rows for d in row if not math.isinf(d))))


if __name__ == "__main__":
    main(*sys.argv[1:])
