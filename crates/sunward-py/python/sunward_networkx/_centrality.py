"""NetworkX's functions that sum over the shortest paths from many sources.

Beside their searches, reading the graph costs little. So they read it afresh, and see any edit of a weight.
"""

from __future__ import annotations

from collections.abc import Iterable
from math import nan
from typing import TYPE_CHECKING, Any

import networkx as nx

from ._graph import OWN, Converted, native
from ._paths import weight_function

if TYPE_CHECKING:
    from sunward._native import Snapshot


def _run(function: Any, snapshot: Snapshot, kind: Any, sources: Any = None, targets: Any = None) -> Any:
    graph = snapshot.whole()
    ends = [None if nodes is None else snapshot.numbers(nodes) for nodes in (sources, targets)]
    try:
        return function(graph, kind, (*ends, None, None, {}))
    except ValueError as error:
        raise NotImplementedError(f"sunward leaves this to NetworkX, since {error}") from None


def _countable(G: Converted, weight: Any) -> Snapshot:
    snapshot = G.whole(weight)
    if not snapshot.are_positive():
        raise NotImplementedError(
            "with a weight of zero, NetworkX's count of paths depends on the order of its search"
        )
    return snapshot


def _scale(graph: Any, ends: int, sources: int, normalized: bool) -> float:
    """For a sum over so many sources, where each of `ends` nodes could be a source or a target."""
    if ends < 2:
        return 1
    if sources == 0:
        return nan
    return 1 / (sources * (ends - 1)) if normalized else ends / (sources * (1 if graph.is_directed() else 2))


def _by_edge(graph: Any, sums: Iterable[float], scale: float, weight: Any) -> dict[Any, float]:
    """`sums` has each direction of an undirected edge, and one entry for parallel edges."""
    pairs: dict[Any, float] = {}
    is_directed = graph.is_directed()
    for (u, v), total in zip(((u, v) for u, row in graph.adjacency() for v in row), sums, strict=True):
        if not is_directed and (v, u) in pairs:
            pairs[v, u] += total * scale
        else:
            pairs[u, v] = total * scale
    if not graph.is_multigraph():
        return pairs
    edges, weigh = dict.fromkeys(graph.edges, 0.0), weight_function(graph, weight)
    for (u, v), total in pairs.items():
        parallel = graph._adj[u][v]
        least = weigh(u, v, parallel)
        keys = [key for key, data in parallel.items() if weigh(u, v, {key: data}) == least]
        if not keys:
            raise NotImplementedError("no single edge has the weight that the function gives to all the keys")
        edges.update({(u, v, key): total / len(keys) for key in keys})
    return edges


def betweenness_centrality(
    G: Converted,
    k: Any = None,
    normalized: bool = True,
    weight: Any = None,
    endpoints: bool = False,
    seed: Any = None,
) -> Any:
    if k == 0:
        return nx.betweenness_centrality(G.graph, k, normalized, weight, endpoints, seed, **OWN)
    graph, snapshot = G.graph, _countable(G, weight)
    sample = None if k is None or k == len(graph) else seed.sample(list(graph), k)
    sums = _run(native().betweenness, snapshot, "nodes and ends" if endpoints else "nodes", sample)
    ends = len(graph) - (not endpoints)
    scale = _scale(graph, ends, ends if sample is None else k, normalized)
    scaled = dict(zip(graph, [total * scale for total in sums], strict=True))
    if sample is not None and not endpoints:
        # A source does not count for itself.
        own = _scale(graph, ends, k - 1, normalized)
        scaled.update(
            {node: sums[at] * own for node, at in zip(sample, snapshot.numbers(sample), strict=True)}
        )
    return scaled


def edge_betweenness_centrality(
    G: Converted, k: Any = None, normalized: bool = True, weight: Any = None, seed: Any = None
) -> Any:
    if k == 0:
        return nx.edge_betweenness_centrality(G.graph, k, normalized, weight, seed, **OWN)
    graph, snapshot = G.graph, _countable(G, weight)
    sums = _run(native().betweenness, snapshot, "edges", None if k is None else seed.sample(list(graph), k))
    return _by_edge(
        graph, sums, _scale(graph, len(graph), len(graph) if k is None else k, normalized), weight
    )


def betweenness_centrality_subset(
    G: Converted, sources: Any, targets: Any, normalized: bool = False, weight: Any = None
) -> Any:
    graph = G.graph
    if not all(map(graph.__contains__, sources)):
        return nx.betweenness_centrality_subset(graph, sources, targets, normalized, weight, **OWN)
    sums = _run(
        native().betweenness, _countable(G, weight), "nodes", sources, filter(graph.__contains__, targets)
    )
    scale = _scale(graph, len(graph) - 1, len(graph) - 1, normalized)
    return dict(zip(graph, [total * scale for total in sums], strict=True))


def edge_betweenness_centrality_subset(
    G: Converted, sources: Any, targets: Any, normalized: bool = False, weight: Any = None
) -> Any:
    graph, kind = G.graph, "edges, split evenly"
    if not all(map(graph.__contains__, sources)):
        return nx.edge_betweenness_centrality_subset(graph, sources, targets, normalized, weight, **OWN)
    sums = _run(
        native().betweenness, _countable(G, weight), kind, sources, filter(graph.__contains__, targets)
    )
    return _by_edge(graph, sums, _scale(graph, len(graph), len(graph), normalized), weight)


def closeness_centrality(
    G: Converted, u: Any = None, distance: Any = None, wf_improved: bool = True, *, sp: None = None
) -> Any:
    graph = G.graph

    def closeness(count: int, total: float) -> float:
        return count / total * (count / (len(graph) - 1) if wf_improved else 1) if total > 0 else 0.0

    if u is None:
        sums = _run(native().distances, G.whole(distance, True), False)
        return {node: closeness(count, total) for node, (count, total, *_) in zip(graph, sums, strict=True)}
    if u not in graph:
        return nx.closeness_centrality(graph, u, distance, wf_improved, **OWN)
    lengths = G.afresh(distance, True).lengths((u,), None)
    return closeness(len(lengths) - 1, sum(lengths.values()))


def harmonic_centrality(G: Converted, nbunch: Any = None, distance: Any = None, sources: Any = None) -> Any:
    nodes, origins = (set(G.graph.nbunch_iter(it)) for it in (nbunch, sources))
    # NetworkX searches from the fewer, which decides the order of a weight function's arguments.
    is_reversed = len(nodes) < len(origins)
    sums = _run(native().distances, G.whole(distance, is_reversed), not is_reversed, nodes, origins)
    return {node: row[2] or 0 for node, row in zip(nodes, sums, strict=True)}


def _is_connected(G: Converted, weight: Any) -> bool:
    """Strongly, if it is directed. It has a node."""
    graph = G.graph
    sides = (False, True) if graph.is_directed() and not callable(weight) else (False,)
    return all(
        len(G.afresh(weight, side).lengths((next(iter(graph)),), None)) == len(graph) for side in sides
    )


def eccentricity(G: Converted, v: Any = None, sp: Any = None, weight: Any = None) -> Any:
    graph = G.graph
    if not graph:
        return nx.eccentricity(graph, v, sp, weight, **OWN)
    nodes = list(graph.nbunch_iter(v))
    if v in graph:
        lengths = G.afresh(weight).lengths(nodes, None)
        rows = [(len(lengths) - 1, max(lengths.values()))]
    elif nodes and v is None and not _is_connected(G, weight):
        rows = [(-1, 0)]
    else:
        snapshot = G.whole(weight)
        rows = [(row[0], row[3]) for row in _run(native().distances, snapshot, False, nodes)]
        if snapshot.are_mixed():
            # A whole distance is an int if its path has no float.
            rows = [
                (count, farthest if farthest % 1 else max(snapshot.lengths((node,), None).values()))
                for node, (count, farthest) in zip(nodes, rows, strict=True)
            ]
    if any(count < len(graph) - 1 for count, _ in rows):
        kind = "digraph is not strongly connected" if graph.is_directed() else "graph is not connected"
        raise nx.NetworkXError(f"Found infinite path length because the {kind}")
    return (
        rows[0][1]
        if v in graph
        else {node: farthest or 0 for node, (_, farthest) in zip(nodes, rows, strict=True)}
    )


def diameter(G: Converted, e: Any = None, usebounds: bool = False, weight: Any = None) -> Any:
    if usebounds and not (len(G.graph) and _is_connected(G, weight)):
        return nx.diameter(G.graph, e, usebounds, weight, **OWN)
    return max(eccentricity(G, weight=weight).values())


def average_shortest_path_length(G: Converted, weight: Any = None, method: str | None = None) -> Any:
    graph = G.graph
    if len(graph) < 2 or not _is_connected(G, None):
        return nx.average_shortest_path_length(graph, weight, method, **OWN)
    sums = _run(native().distances, G.whole(None if method == "unweighted" else weight), False)
    return sum(row[1] for row in sums) / (len(graph) * (len(graph) - 1))
