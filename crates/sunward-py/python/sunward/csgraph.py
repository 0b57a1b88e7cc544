"""SciPy's `csgraph` functions for shortest paths, with its signatures and results, on all cores.

>>> from sunward.csgraph import dijkstra
>>> dijkstra([[0, 1, 5], [0, 0, 2], [0, 0, 0]], indices=0).tolist()
[0.0, 1.0, 3.0]

In a dense matrix, 0, infinity and NaN are no edge; in a masked one, the masked cells; and in a sparse one, the cells
that are not stored. Of several equally short paths, these may pick another than SciPy does, and a sum may differ in
its last digits. A matrix with a negative weight is handed to SciPy.
"""

from __future__ import annotations

from importlib import import_module
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._edges import Parts
from ._errors import InputError
from ._graph import Graph
from ._nodes import Numbering

__all__ = ["dijkstra", "shortest_path", "yen"]

NO_PREDECESSOR = -9999
# An index takes about as long to build as this many searches.
LEAST_SOURCES_FOR_INDEX = 1000
# On a graph with more edges for each node, or with hubs, it would not pay.
MOST_DEGREE_FOR_INDEX, MOST_HUB_DEGREE_FOR_INDEX = 6, 64


def _graph(csgraph: Any, directed: bool, unweighted: bool) -> Graph | None:
    """None if a weight is negative."""
    matrix: Any = csgraph.tocsr() if hasattr(csgraph, "tocsr") else np.asanyarray(csgraph, np.float64)
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise InputError(f"the graph must be a matrix of the shape (N, N), not {matrix.shape}")
    if hasattr(matrix, "indptr"):
        count = matrix.indptr[-1]
        rows, columns = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr)), matrix.indices[:count]
        weights = matrix.data[:count].astype(np.float64)
    else:
        cells = np.asarray(matrix)
        rows, columns = np.nonzero(
            ~np.ma.getmaskarray(matrix) if np.ma.isMA(matrix) else np.isfinite(cells) & (cells != 0)
        )
        weights = cells[rows, columns]
    if unweighted:
        weights = np.ones(len(weights))
    if (weights < 0).any():
        return None
    is_open = np.isfinite(weights)
    ends, weights = np.column_stack([rows, columns]).astype(np.uint32)[is_open], weights[is_open]
    if (weights == np.floor(weights)).all() and weights.sum() < 2**53:
        weights = weights.astype(np.uint64)
    size = matrix.shape[0]
    return Graph(
        Parts(
            _native.Graph(size, np.ascontiguousarray(ends), weights, bool(directed)), Numbering(range(size))
        )
    )


def _sources(indices: ArrayLike | None, count: int) -> NDArray[Any]:
    sources = np.arange(count) if indices is None else np.array(indices, np.int64)
    if ((sources < -count) | (sources >= count)).any():
        raise InputError(f"indices must lie from 0 to {count - 1}")
    return np.where(sources < 0, sources + count, sources)


def _suits_index(graph: Graph, source_count: int) -> bool:
    degrees = np.bincount(graph._native.edges()[0], minlength=1) / (2 if graph.is_directed else 1)
    is_sparse = degrees.mean() <= MOST_DEGREE_FOR_INDEX and degrees.max() <= MOST_HUB_DEGREE_FOR_INDEX
    return source_count >= LEAST_SOURCES_FOR_INDEX and bool(is_sparse)


def dijkstra(
    csgraph: Any,
    directed: bool = True,
    indices: ArrayLike | None = None,
    return_predecessors: bool = False,
    unweighted: bool = False,
    limit: float = np.inf,
    min_only: bool = False,
) -> Any:
    """The distances from some nodes or all, as `scipy.sparse.csgraph.dijkstra`."""
    graph = _graph(csgraph, directed, unweighted)
    if graph is None:
        arguments = directed, indices, return_predecessors, unweighted, limit, min_only
        return import_module("scipy.sparse.csgraph").dijkstra(csgraph, *arguments)
    if not limit >= 0:
        raise InputError("limit must be 0 or more")
    sources = _sources(indices, graph.node_count)
    if min_only:
        return _from_nearest(graph, sources.ravel(), return_predecessors, limit)
    if limit == np.inf and not return_predecessors and _suits_index(graph, sources.size):
        graph = graph.prepare()
    costs = np.empty((sources.size, graph.node_count))
    parents = np.empty(costs.shape, np.int32) if return_predecessors else None
    _native.fill_rows(graph._native, sources.ravel().tolist(), limit, costs, parents)
    shape = (*sources.shape, graph.node_count)
    return costs.reshape(shape) if parents is None else (costs.reshape(shape), parents.reshape(shape))


def _from_nearest(graph: Graph, sources: NDArray[Any], return_predecessors: bool, limit: float) -> Any:
    costs, others = (
        np.full(graph.node_count, np.inf),
        np.full((2, graph.node_count), NO_PREDECESSOR, np.int32),
    )
    if len(sources):
        reach = graph.reach(sources, max_cost=limit)
        costs = np.ma.filled(reach.costs_by_node.astype(np.float64), np.inf)
        costs[costs > limit] = np.inf
        for row, name in zip(
            others, ("parents_by_node", "sources_by_node")[: 2 * return_predecessors], strict=False
        ):
            row[:] = np.where(costs < np.inf, getattr(reach, name).filled(NO_PREDECESSOR), NO_PREDECESSOR)
    return (costs, *others) if return_predecessors else costs


def shortest_path(
    csgraph: Any,
    method: str = "auto",
    directed: bool = True,
    return_predecessors: bool = False,
    unweighted: bool = False,
    overwrite: bool = False,
    indices: ArrayLike | None = None,
) -> Any:
    """The distances between all nodes, as `scipy.sparse.csgraph.shortest_path`. Every method gives the same."""
    if method not in ("auto", "FW", "D", "BF", "J"):
        raise InputError(f"method is {method!r}, but must be one of 'auto', 'FW', 'D', 'BF' and 'J'")
    weights = csgraph.tocsr().data if hasattr(csgraph, "tocsr") else np.asanyarray(csgraph)
    if not unweighted and (weights < 0).any():
        arguments = method, directed, return_predecessors, unweighted, overwrite, indices
        return import_module("scipy.sparse.csgraph").shortest_path(csgraph, *arguments)
    return dijkstra(csgraph, directed, indices, return_predecessors, unweighted)


def yen(
    csgraph: Any,
    source: int,
    sink: int,
    K: int,
    *,
    directed: bool = True,
    return_predecessors: bool = False,
    unweighted: bool = False,
) -> Any:
    """The lengths of the `K` shortest loopless paths, as `scipy.sparse.csgraph.yen`."""
    graph = _graph(csgraph, directed, unweighted)
    if graph is None:
        keywords = {
            "directed": directed,
            "return_predecessors": return_predecessors,
            "unweighted": unweighted,
        }
        return import_module("scipy.sparse.csgraph").yen(csgraph, source, sink, K, **keywords)
    if not return_predecessors:
        return graph.paths(source, sink).costs(K).astype(np.float64)
    paths = list(graph.paths(source, sink, K))
    parents = np.full((len(paths), graph.node_count), NO_PREDECESSOR, np.int32)
    for row, path in zip(parents, paths, strict=True):
        row[path.nodes[1:]] = path.nodes[:-1]
    return np.array([path.cost for path in paths], np.float64), parents
