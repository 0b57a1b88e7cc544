"""NetworkX's path functions, with its signatures and exceptions.

>>> import networkx
>>> from sunward.nx import astar_path
>>> astar_path(networkx.path_graph(3), 0, 2)
[0, 1, 2]

Of several equally short paths, these may pick another than NetworkX does. A negative or NaN weight raises
`ValueError`, and an infinite one hides its edge. For many queries on one graph, `sunward.Graph` is much faster.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from functools import cache, partial
from math import inf
from typing import Any

import networkx

from . import _native, _networkx
from ._graph import Graph
from ._results import answer
from ._search import search
from ._space import Request, StatePath

__all__ = ["astar_path", "astar_path_length", "bidirectional_dijkstra", "shortest_simple_paths"]

Weight = Hashable | Callable[[Any, Any, Any], float | None]


def astar_path(
    G: Any,
    source: Hashable,
    target: Hashable,
    heuristic: Callable[[Any, Any], float] | None = None,
    weight: Weight = "weight",
    *,
    cutoff: float | None = None,
) -> list[Any]:
    """The nodes of a shortest path, as `networkx.astar_path`. Only what the search meets is read."""
    return _astar(G, source, target, heuristic, weight, cutoff).nodes


def astar_path_length(
    G: Any,
    source: Hashable,
    target: Hashable,
    heuristic: Callable[[Any, Any], float] | None = None,
    weight: Weight = "weight",
    *,
    cutoff: float | None = None,
) -> float:
    """The length of a shortest path, as `networkx.astar_path_length`."""
    return _astar(G, source, target, heuristic, weight, cutoff).cost


def bidirectional_dijkstra(
    G: Any, source: Hashable, target: Hashable, weight: Weight = "weight"
) -> tuple[float, list[Any]]:
    """The length and the nodes of a shortest path, as `networkx.bidirectional_dijkstra`."""
    _check_ends(G, source, target)
    backwards = _native.Adjacency(G._pred if G.is_directed() else G._adj, _per_pair(G, weight), True)
    request = Request(source, _forwards(G, weight), target, None)
    path = search(request, "bidirectional", (backwards, None), partial(_path, source, target))
    return path.cost, path.nodes


def shortest_simple_paths(
    G: Any, source: Hashable, target: Hashable, weight: Weight = None
) -> Iterator[list[Any]]:
    """The nodes of each loopless path, shortest first, as `networkx.shortest_simple_paths`.

    The graph is copied when the first path is asked for, and a weight function is then called for every edge.
    """
    if G.is_multigraph():
        raise networkx.NetworkXNotImplemented("not implemented for multigraph type")

    def generate() -> Iterator[list[Any]]:
        _check_ends(G, source, target)
        # A function may weigh an undirected edge differently each way.
        parts, _ = _networkx.copy(G, weight, G.is_directed() or callable(weight), False)
        path = None
        for path in Graph(parts).paths(source, target):
            yield path.nodes
        if path is None:
            raise _no_path(source, target)

    return generate()


def _astar(
    graph: Any, source: Hashable, target: Hashable, heuristic: Any, weight: Weight, cutoff: float | None
) -> StatePath[Any]:
    _check_ends(graph, source, target)

    def estimate(node: Hashable) -> Any:
        # NetworkX does not estimate the start, and to it an infinite estimate is no dead end.
        return 0 if node == source else min(max(heuristic(node, target), 0), 1e300)

    # To NetworkX a cutoff of 0 is none.
    if cutoff:
        heuristic = None if heuristic is None else cache(heuristic)
    moves = (
        _moves_within(graph, source, target, heuristic, weight, cutoff)
        if cutoff
        else _forwards(graph, weight)
    )
    goal = (lambda node: node == target) if callable(target) else target
    request = Request(source, moves, goal, None if heuristic is None else estimate)
    return search(request, "astar", 1.0, partial(_path, source, target))


def _moves_within(
    graph: Any, source: Hashable, target: Hashable, heuristic: Any, weight: Weight, cutoff: float
) -> Callable[[Hashable], Iterator[tuple[Hashable, float]]]:
    """Leaves out the moves that NetworkX cuts off. `max_cost` would allow for rounding, and cut off the start."""
    weigh, costs = _per_pair(graph, weight), dict[Hashable, float]()

    def moves(node: Hashable) -> Iterator[tuple[Hashable, float]]:
        if node == source:
            # A search may be run twice.
            costs.clear()
            costs[node] = 0
        for neighbor, data in graph._adj[node].items():
            step = weigh(node, neighbor, data) if callable(weigh) else data.get(weigh, 1)
            if step is None:
                continue
            cost = costs[node] + step
            if not step >= 0:
                yield neighbor, step  # For the search to refuse.
            elif cost < costs.get(neighbor, inf) and not (
                cost + (0 if heuristic is None else heuristic(neighbor, target)) > cutoff
            ):
                costs[neighbor] = cost
                yield neighbor, step

    return moves


def _path(source: Hashable, target: Hashable, raw: Any) -> StatePath[Any]:
    if raw[0] == "unreachable":
        raise _no_path(source, target)
    return answer(raw, StatePath)


def _no_path(source: Hashable, target: Hashable) -> Any:
    return networkx.NetworkXNoPath(f"No path between {source} and {target}.")


def _check_ends(graph: Any, source: Hashable, target: Hashable) -> None:
    for role, node in (("Source", source), ("Target", target)):
        if node not in graph:
            raise networkx.NodeNotFound(f"{role} {node} is not in G")


def _forwards(graph: Any, weight: Weight) -> _native.Adjacency:
    return _native.Adjacency(graph._adj, _per_pair(graph, weight), False)


def _per_pair(graph: Any, weight: Weight) -> Weight:
    if callable(weight) or not graph.is_multigraph():
        return weight
    return lambda u, v, edges: min(data.get(weight, 1) for data in edges.values())
