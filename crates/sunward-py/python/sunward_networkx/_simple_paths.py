"""The loopless paths in order of length."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import networkx as nx

from ._graph import LEAST_NODES, OWN, Converted

Paths = Iterator[list[Any]]


def listed(G: Converted, source: Any, target: Any, weight: Any, fallback: Callable[[Any], Paths]) -> Paths:
    """The library's listing needs the whole graph. Until that is worth reading, NetworkX's own is quicker.

    Args:
        fallback: From a weight to the listing for weights that the library does not take.
    """
    graph = G.graph
    if source not in graph or target not in graph or source == target:
        yield from nx.shortest_simple_paths(graph, source, target, weight, **OWN)
        return
    given: set[tuple[Any, ...]] = set()
    with suppress(NotImplementedError):
        snapshot = G.under(weight)
        found = snapshot.between((source, target), False, len(graph))
        if found is None:
            raise nx.NetworkXNoPath(f"No path between {source} and {target}.")
        work, path = snapshot.last_work(), found[1]
        given.add(tuple(path))
        # Yen's algorithm searches once from each node of the path before. This counts that in nodes to read.
        step, spent = (0 if work is None else len(path) * (work // 2 + 4)), 0
        yield path
        if work is not None and step < len(graph):
            for path in nx.shortest_simple_paths(graph, source, target, weight, **OWN):
                if tuple(path) not in given:
                    given.add(tuple(path))
                    yield path
                    if (spent := spent + step) > 4 * len(graph):
                        break
            else:
                return
        start, end = snapshot.numbers((source, target))
        listing = snapshot.whole().ranked(start, end, "nodes", None, {})
        while (raw := listing.advance()) is not None:
            if tuple(path := snapshot.named(raw[1][1])) not in given:
                yield path
        return
    yield from (path for path in fallback(weight) if tuple(path) not in given)


def shortest_simple_paths(G: Converted, source: Any, target: Any, weight: Any = None) -> Paths:
    def own(weight: Any) -> Paths:
        paths: Paths = nx.shortest_simple_paths(G.graph, source, target, weight, **OWN)
        return paths

    # A small graph keeps NetworkX's order of ties, at little cost.
    return own(weight) if len(G.graph) < LEAST_NODES else listed(G, source, target, weight, own)
