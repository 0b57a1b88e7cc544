"""What NetworkX's dispatcher calls."""

from __future__ import annotations

from collections.abc import Iterator, Sized
from itertools import chain, islice
from math import inf
from typing import Any

from . import FUNCTIONS, _centrality, _paths, _simple_paths
from ._graph import IS_SUPPORTED, Converted

# On fewer nodes, NetworkX is done before a search here has been set up.
LEAST_NODES = 32
# `can_run` looks at the weights of this many edges. A search hands back any other that it meets and cannot take.
SAMPLE = 24

_IMPLEMENTED = {
    name: next(getattr(it, name) for it in (_simple_paths, _centrality, _paths) if hasattr(it, name))
    for name in FUNCTIONS
}
globals().update(_IMPLEMENTED)
_POSITIONS = {
    name: {parameter: at for at, parameter in enumerate(it.__code__.co_varnames[: it.__code__.co_argcount])}
    for name, it in _IMPLEMENTED.items()
}
# The functions with arguments that may rule them out.
_CHOOSY = {
    name for name, own in _POSITIONS.items() if own.keys() & {"method", "sp", "e", "sources", "center_nodes"}
}
_FROM_MANY = {name for name in FUNCTIONS if "centrality" in name} | {"diameter", "eccentricity"}


def convert_from_nx(graph: Any, **_: Any) -> Converted:
    return Converted(graph)


def convert_to_nx(result: Any, *, name: str | None = None) -> Any:
    return result.graph if isinstance(result, Converted) else result


def _given(name: str, args: Any, kwargs: Any, parameter: str) -> Any:
    """An argument, or None if it is left out or the function has no such parameter."""
    at = _POSITIONS[name].get(parameter, len(args))
    return args[at] if at < len(args) else kwargs.get(parameter)


def _has_odd_weight(graph: Any, weight: Any) -> bool:
    edges = chain.from_iterable(row.values() for row in islice(graph._adj.values(), SAMPLE))
    if graph.is_multigraph():
        edges = chain.from_iterable(keys.values() for keys in edges)
    for data in islice(edges, SAMPLE):
        value = data.get(weight)
        if value is not None and not (
            (isinstance(value, float) or hasattr(value, "__index__")) and 0 <= value < inf
        ):
            return True
    return False


def can_run(name: str, args: Any, kwargs: Any) -> bool | str:
    """Whether the answer would be NetworkX's own, or else why not."""
    if not IS_SUPPORTED:
        return "it needs NetworkX 3.6 or later"
    if name in _CHOOSY:
        method = _given(name, args, kwargs, "method")
        if method not in (None, "dijkstra") and (name, method) != (
            "average_shortest_path_length",
            "unweighted",
        ):
            return "only Dijkstra's algorithm is implemented"
        if name in _FROM_MANY and any(_given(name, args, kwargs, it) is not None for it in ("sp", "e")):
            return "the distances are known already"
        if any(isinstance(it, Iterator) for it in (*args, *kwargs.values())):
            return "an iterator could not be handed back"
    graph = args[0] if args else kwargs["G"]
    cache = getattr(graph, "__networkx_cache__", None)
    weight = _given(name, args, kwargs, "distance" if "distance" in _POSITIONS[name] else "weight")
    if weight is None and ("dijkstra" in name or "astar" in name or name == "voronoi_cells"):
        weight = "weight"
    if (
        weight is None
        or callable(weight)
        or isinstance(graph, Converted)
        or (cache and ("sunward", weight) in cache)
    ):
        return True
    if _has_odd_weight(graph, weight):
        return "a weight is negative, not finite, or neither an int nor a float"
    if cache is not None:
        cache["sunward", weight] = True
    return True


def should_run(name: str, args: Any, kwargs: Any) -> bool | str:
    """Whether it would be faster, or else why not. NetworkX's own function may still call ours for its searches."""
    graph = args[0] if args else kwargs["G"]
    if len(graph) < LEAST_NODES:
        return "the graph is small"
    if name not in _FROM_MANY:
        return True
    if _given(name, args, kwargs, "usebounds"):
        return "bounds need only a few searches"
    k, sources, nbunch, v = (_given(name, args, kwargs, it) for it in ("k", "sources", "nbunch", "v"))
    counts = [len(it) if isinstance(it, Sized) else 1 for it in (sources, nbunch, v) if it is not None]
    if v not in graph and min([*counts, len(graph) if k is None else k]) < 4:
        return "a few searches do not pay for reading the whole graph"
    if (
        name == "harmonic_centrality"
        and sources is not None
        and 16 * counts[0] < (counts[-1] if nbunch is not None else len(graph))
    ):
        return "the sources are few"
    return True
