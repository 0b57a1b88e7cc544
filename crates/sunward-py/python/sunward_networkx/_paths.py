"""NetworkX's shortest-path functions. Where an end is missing, NetworkX itself raises the error."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import pairwise
from math import ceil, inf
from typing import Any

import networkx as nx

from ._graph import OWN, Converted

Rows = Iterator[tuple[Any, Any]]


def _levels(cutoff: float | None) -> float | None:
    """A breadth-first search goes on by a level while it is under the cutoff."""
    return None if cutoff is None or cutoff == inf else ceil(cutoff)


def _has_all(G: Converted, sources: Any) -> bool:
    return bool(sources) and all(map(G.graph.__contains__, sources))


def _from_each(G: Converted, function: Callable[..., Any], **keywords: Any) -> Rows:
    for source in G.graph:
        try:
            yield source, function(G, source, **keywords)
        except NotImplementedError:
            # By now the dispatcher has returned, and cannot hand the rest back.
            yield source, getattr(nx, function.__name__)(G.graph, source, **keywords, **OWN)


def multi_source_dijkstra(
    G: Converted, sources: Any, target: Any = None, cutoff: float | None = None, weight: Any = "weight"
) -> Any:
    if not _has_all(G, sources) or target in sources or not (target is None or target in G.graph):
        return nx.multi_source_dijkstra(G.graph, sources, target, cutoff, weight, **OWN)
    if target is None:
        return G.under(weight).paths(sources, cutoff, False, True)
    found = G.under(weight).path(sources, target, cutoff, len(G.graph))
    if found is None:
        raise nx.NetworkXNoPath(f"No path to {target}.")
    return found


def multi_source_dijkstra_path(
    G: Converted, sources: Any, cutoff: float | None = None, weight: Any = "weight"
) -> Any:
    if not _has_all(G, sources):
        return nx.multi_source_dijkstra_path(G.graph, sources, cutoff, weight, **OWN)
    return G.under(weight).paths(sources, cutoff, False, False)[1]


def multi_source_dijkstra_path_length(
    G: Converted, sources: Any, cutoff: float | None = None, weight: Any = "weight"
) -> Any:
    if not _has_all(G, sources):
        return nx.multi_source_dijkstra_path_length(G.graph, sources, cutoff, weight, **OWN)
    return G.under(weight).lengths(sources, cutoff)


def single_source_dijkstra(
    G: Converted, source: Any, target: Any = None, cutoff: float | None = None, weight: Any = "weight"
) -> Any:
    return multi_source_dijkstra(G, {source}, target, cutoff, weight)


def single_source_dijkstra_path(
    G: Converted, source: Any, cutoff: float | None = None, weight: Any = "weight"
) -> Any:
    return multi_source_dijkstra_path(G, {source}, cutoff, weight)


def single_source_dijkstra_path_length(
    G: Converted, source: Any, cutoff: float | None = None, weight: Any = "weight"
) -> Any:
    return multi_source_dijkstra_path_length(G, {source}, cutoff, weight)


def dijkstra_path(G: Converted, source: Any, target: Any, weight: Any = "weight") -> Any:
    return multi_source_dijkstra(G, {source}, target, None, weight)[1]


def dijkstra_path_length(G: Converted, source: Any, target: Any, weight: Any = "weight") -> Any:
    if not _has_all(G, (source, target)):
        return nx.dijkstra_path_length(G.graph, source, target, weight, **OWN)
    found = (0,) if source == target else G.under(weight).path((source,), target, None, len(G.graph))
    if found is None:
        raise nx.NetworkXNoPath(f"Node {target} not reachable from {source}")
    return found[0]


def dijkstra_predecessor_and_distance(
    G: Converted, source: Any, cutoff: float | None = None, weight: Any = "weight"
) -> Any:
    if source not in G.graph:
        return nx.dijkstra_predecessor_and_distance(G.graph, source, cutoff, weight, **OWN)
    return G.under(weight).predecessors((source,), cutoff)


def _between(G: Converted, source: Any, target: Any, weight: Any, needs_length: bool) -> Any:
    if source == target:
        return 0, [source]
    # This spares reading all the edges of a hub.
    if weight is None and target in G.graph._adj[source]:
        return 1, [source, target]
    found = G.under(weight).between((source, target), needs_length, len(G.graph))
    if found is None:
        raise nx.NetworkXNoPath(f"No path between {source} and {target}.")
    return found


def bidirectional_dijkstra(G: Converted, source: Any, target: Any, weight: Any = "weight") -> Any:
    if source not in G.graph or target not in G.graph:
        return nx.bidirectional_dijkstra(G.graph, source, target, weight, **OWN)
    return _between(G, source, target, weight, True)


def bidirectional_shortest_path(G: Converted, source: Any, target: Any) -> Any:
    if source not in G.graph or target not in G.graph:
        return nx.bidirectional_shortest_path(G.graph, source, target, **OWN)
    return _between(G, source, target, None, False)[1]


def has_path(G: Converted, source: Any, target: Any) -> bool:
    try:
        shortest_path(G, source, target)
    except nx.NetworkXNoPath:
        return False
    return True


def single_source_shortest_path(G: Converted, source: Any, cutoff: float | None = None) -> Any:
    if source not in G.graph:
        return nx.single_source_shortest_path(G.graph, source, cutoff, **OWN)
    return G.under(None).paths((source,), _levels(cutoff), False, False)[1]


def single_source_shortest_path_length(G: Converted, source: Any, cutoff: float | None = None) -> Any:
    if source not in G.graph:
        return nx.single_source_shortest_path_length(G.graph, source, cutoff, **OWN)
    return G.under(None).lengths((source,), _levels(cutoff))


def single_target_shortest_path(G: Converted, target: Any, cutoff: float | None = None) -> Any:
    if target not in G.graph:
        return nx.single_target_shortest_path(G.graph, target, cutoff, **OWN)
    return G.under(None, True).paths((target,), _levels(cutoff), True, False)[1]


def single_target_shortest_path_length(G: Converted, target: Any, cutoff: float | None = None) -> Any:
    if target not in G.graph:
        return nx.single_target_shortest_path_length(G.graph, target, cutoff, **OWN)
    return G.under(None, True).lengths((target,), _levels(cutoff))


def all_pairs_dijkstra(G: Converted, cutoff: float | None = None, weight: Any = "weight") -> Rows:
    return _from_each(G, single_source_dijkstra, cutoff=cutoff, weight=weight)


def all_pairs_dijkstra_path(G: Converted, cutoff: float | None = None, weight: Any = "weight") -> Rows:
    return _from_each(G, single_source_dijkstra_path, cutoff=cutoff, weight=weight)


def all_pairs_dijkstra_path_length(G: Converted, cutoff: float | None = None, weight: Any = "weight") -> Rows:
    return _from_each(G, single_source_dijkstra_path_length, cutoff=cutoff, weight=weight)


def all_pairs_shortest_path(G: Converted, cutoff: float | None = None) -> Rows:
    return _from_each(G, single_source_shortest_path, cutoff=cutoff)


def all_pairs_shortest_path_length(G: Converted, cutoff: float | None = None) -> Rows:
    return _from_each(G, single_source_shortest_path_length, cutoff=cutoff)


def _are_known(G: Converted, source: Any, target: Any) -> bool:
    return (source is None or source in G.graph) and (target is None or target in G.graph)


def shortest_path(
    G: Converted, source: Any = None, target: Any = None, weight: Any = None, method: str = "dijkstra"
) -> Any:
    if not _are_known(G, source, target):
        return nx.shortest_path(G.graph, source, target, weight, **OWN)
    if source is not None and target is not None:
        return _between(G, source, target, weight, False)[1]
    if source is None and target is None:
        return all_pairs_dijkstra_path(G, None, weight)
    is_reversed = source is None
    origins = (target if is_reversed else source,)
    return G.under(weight, is_reversed).paths(origins, None, is_reversed, False)[1]


def shortest_path_length(
    G: Converted, source: Any = None, target: Any = None, weight: Any = None, method: str = "dijkstra"
) -> Any:
    if not _are_known(G, source, target):
        return nx.shortest_path_length(G.graph, source, target, weight, **OWN)
    if source is not None and target is not None:
        if weight is None:
            return _between(G, source, target, None, False)[0]
        return dijkstra_path_length(G, source, target, weight)
    if source is None and target is None:
        return all_pairs_dijkstra_path_length(G, None, weight)
    return G.under(weight, source is None).lengths((target if source is None else source,), None)


def _paths_by(predecessors: dict[Any, list[Any]], source: Any, target: Any) -> Iterator[list[Any]]:
    """Depth-first from the target. Edges of no weight can lead back to a node, which is then passed over."""
    if target not in predecessors:
        raise nx.NetworkXNoPath(f"Target {target} cannot be reached from given sources")
    if target == source:
        yield [target]
    way = {target: iter(predecessors[target])}
    while way:
        for node in next(reversed(way.values())):
            if node not in way:
                way[node] = iter(predecessors[node])
                if node == source:
                    yield list(reversed(way))
                break
        else:
            way.popitem()


def all_shortest_paths(
    G: Converted, source: Any, target: Any, weight: Any = None, method: str = "dijkstra"
) -> Any:
    if source not in G.graph:
        return nx.all_shortest_paths(G.graph, source, target, weight, **OWN)
    return _paths_by(G.under(weight).predecessors((source,), None)[0], source, target)


def single_source_all_shortest_paths(
    G: Converted, source: Any, weight: Any = None, method: str = "dijkstra"
) -> Any:
    if source not in G.graph:
        return nx.single_source_all_shortest_paths(G.graph, source, weight, **OWN)
    predecessors = G.under(weight).predecessors((source,), None)[0]
    return ((node, list(_paths_by(predecessors, source, node))) for node in predecessors)


def all_pairs_all_shortest_paths(G: Converted, weight: Any = None, method: str = "dijkstra") -> Rows:
    return (
        (node, dict(rows)) for node, rows in _from_each(G, single_source_all_shortest_paths, weight=weight)
    )


def astar_path(
    G: Converted,
    source: Any,
    target: Any,
    heuristic: Any = None,
    weight: Any = "weight",
    *,
    cutoff: float | None = None,
) -> Any:
    if source not in G.graph or target not in G.graph:
        return nx.astar_path(G.graph, source, target, heuristic, weight, cutoff=cutoff, **OWN)
    # To NetworkX a cutoff of 0 is none.
    if heuristic is None:
        found = G.under(weight).path((source,), target, cutoff or None, len(G.graph))
    else:
        found = G.under(weight).astar((source, target), heuristic, cutoff or None)
    if found is None:
        raise nx.NetworkXNoPath(f"Node {target} not reachable from {source}")
    return found[1]


def astar_path_length(
    G: Converted,
    source: Any,
    target: Any,
    heuristic: Any = None,
    weight: Any = "weight",
    *,
    cutoff: float | None = None,
) -> Any:
    if source not in G.graph or target not in G.graph:
        return nx.astar_path_length(G.graph, source, target, heuristic, weight, cutoff=cutoff, **OWN)
    weigh, adjacency = weight_function(G.graph, weight), G.graph._adj
    # Python's sum of floats is not that of adding them in turn.
    return sum(
        weigh(u, v, adjacency[u][v])
        for u, v in pairwise(astar_path(G, source, target, heuristic, weight, cutoff=cutoff))
    )


def weight_function(graph: Any, weight: Any) -> Any:
    if callable(weight):
        return weight
    if graph.is_multigraph():
        return lambda u, v, edges: min(data.get(weight, 1) for data in edges.values())
    return lambda u, v, data: data.get(weight, 1)


def voronoi_cells(G: Converted, center_nodes: Any, weight: Any = "weight") -> Any:
    if not _has_all(G, center_nodes):
        return nx.voronoi_cells(G.graph, center_nodes, weight, **OWN)
    cells = {cell[0]: set(cell) for cell in G.under(weight).cells(center_nodes)}
    if sum(map(len, cells.values())) < len(G.graph):
        cells["unreachable"] = set(G.graph).difference(*cells.values())
    return cells
