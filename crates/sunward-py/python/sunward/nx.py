"""NetworkX's path functions, with its signatures and exceptions.

>>> import networkx
>>> from sunward.nx import astar_path
>>> astar_path(networkx.path_graph(3), 0, 2)
[0, 1, 2]

They read only the edges that a search meets, and keep nothing between calls. A negative or NaN weight among those
raises `ValueError`, and an infinite one hides its edge. Of several equally short paths, `shortest_simple_paths` may
give another first than NetworkX does.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from math import inf
from typing import Any

import networkx

from sunward_networkx import _paths, _simple_paths
from sunward_networkx._graph import OWN, Converted

from ._errors import InputError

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
    """The nodes of a shortest path, as `networkx.astar_path`."""
    try:
        path: list[Any] = _paths.astar_path(Converted(G), source, target, heuristic, weight, cutoff=cutoff)
    except NotImplementedError:
        path = networkx.astar_path(G, source, target, heuristic, _checked(G, weight), cutoff=cutoff, **OWN)
    return path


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
    try:
        length: float = _paths.astar_path_length(
            Converted(G), source, target, heuristic, weight, cutoff=cutoff
        )
    except NotImplementedError:
        length = networkx.astar_path_length(
            G, source, target, heuristic, _checked(G, weight), cutoff=cutoff, **OWN
        )
    return length


def bidirectional_dijkstra(
    G: Any, source: Hashable, target: Hashable, weight: Weight = "weight"
) -> tuple[float, list[Any]]:
    """The length and the nodes of a shortest path, as `networkx.bidirectional_dijkstra`."""
    try:
        found: tuple[float, list[Any]] = _paths.bidirectional_dijkstra(Converted(G), source, target, weight)
    except NotImplementedError:
        found = networkx.bidirectional_dijkstra(G, source, target, _checked(G, weight), **OWN)
    return found


def shortest_simple_paths(
    G: Any, source: Hashable, target: Hashable, weight: Weight = None
) -> Iterator[list[Any]]:
    """The nodes of each loopless path, shortest first, as `networkx.shortest_simple_paths`.

    The whole graph is read once that is quicker than searching on, and a weight function is then called for every edge.
    """
    if G.is_multigraph():
        raise networkx.NetworkXNotImplemented("not implemented for multigraph type")

    def fallback(weight: Weight) -> Any:
        return networkx.shortest_simple_paths(G, source, target, _checked(G, weight), **OWN)

    return _simple_paths.listed(Converted(G), source, target, weight, fallback)


def _checked(graph: Any, weight: Weight) -> Callable[[Any, Any, Any], Any]:
    """For NetworkX's own search, which takes the weights that ours does not, but would trust a negative one."""
    weigh = _paths.weight_function(graph, weight)

    def checked(u: Any, v: Any, data: Any) -> Any:
        value = weigh(u, v, data)
        if value is not None and (isinstance(value, str) or not value >= 0):
            raise InputError(
                f"the weight of the edge from {u!r} to {v!r} is {value!r}, but must be a number that is not negative"
            )
        return None if value == inf else value

    return checked
