"""What NetworkX's dispatcher calls."""

from __future__ import annotations

from collections.abc import Iterator, Sized
from inspect import signature
from typing import Any

import networkx

from . import FUNCTIONS, _centrality, _paths, _simple_paths
from ._graph import IS_SUPPORTED, LEAST_NODES, Converted, forget, native

_IMPLEMENTED = {
    name: next(getattr(it, name) for it in (_simple_paths, _centrality, _paths) if hasattr(it, name))
    for name in FUNCTIONS
}
_POSITIONS = {
    name: {parameter: at for at, parameter in enumerate(it.__code__.co_varnames[: it.__code__.co_argcount])}
    for name, it in _IMPLEMENTED.items()
}
_FROM_MANY = {name for name in FUNCTIONS if "centrality" in name} | {"diameter", "eccentricity"}
# The functions that take a collection, or distances that are known.
_CHOOSY = {
    name for name, own in _POSITIONS.items() if own.keys() & {"sp", "e", "u", "sources", "center_nodes"}
}


def _has_all_parameters(name: str) -> bool:
    """A later NetworkX may add one, and would pass it in every call."""
    theirs = signature(getattr(networkx, name).orig_func).parameters
    return theirs.keys() <= signature(_IMPLEMENTED[name]).parameters.keys()


if IS_SUPPORTED:
    globals().update({name: it for name, it in _IMPLEMENTED.items() if _has_all_parameters(name)})


def _weight_parameter(name: str) -> tuple[str, int, Any]:
    """Its name, position and default."""
    parameter = "distance" if "distance" in _POSITIONS[name] else "weight"
    is_default = "dijkstra" in name or "astar" in name or name == "voronoi_cells"
    return parameter, _POSITIONS[name].get(parameter, 99), "weight" if is_default else None


_WEIGHTS = {name: _weight_parameter(name) for name in FUNCTIONS}
_METHODS = {name: own["method"] for name, own in _POSITIONS.items() if "method" in own}


def convert_from_nx(graph: Any, **_: Any) -> Converted:
    return Converted(graph)


def convert_to_nx(result: Any, *, name: str | None = None) -> Any:
    return result.graph if isinstance(result, Converted) else result


def _given(name: str, args: Any, kwargs: Any, parameter: str) -> Any:
    """An argument, or None if it is left out or the function has no such parameter."""
    at = _POSITIONS[name].get(parameter, len(args))
    return args[at] if at < len(args) else kwargs.get(parameter)


def can_run(name: str, args: Any, kwargs: Any) -> bool | str:
    """Whether the answer would be NetworkX's own, or else why not.

    It runs before every call, however short, so it looks at few weights, and in a small graph at none. A search hands
    back any other that it meets.
    """
    if name in _METHODS and (len(args) > _METHODS[name] or "method" in kwargs):
        method = _given(name, args, kwargs, "method")
        is_mean = name == "average_shortest_path_length"
        if method != "dijkstra" and not (is_mean and method in (None, "unweighted")):
            return "only Dijkstra's algorithm is implemented"
    if name in _CHOOSY:
        if name in _FROM_MANY and any(_given(name, args, kwargs, it) is not None for it in ("sp", "e")):
            return "the distances are known already"
        if any(isinstance(it, Iterator) for it in (*args[1:], *kwargs.values())):
            return "an iterator could not be handed back"
    graph = args[0] if args else kwargs["G"]
    if type(graph) is Converted or len(graph._adj) < LEAST_NODES:
        return True
    parameter, at, default = _WEIGHTS[name]
    weight = args[at] if at < len(args) else kwargs.get(parameter, default)
    is_named = weight is not None and not callable(weight)
    if is_named and native().has_odd_weight(graph._adj, weight, graph.is_multigraph()):
        return "a weight is negative, not finite, or neither an int nor a float"
    return True


def should_run(name: str, args: Any, kwargs: Any) -> bool | str:
    """Whether it would be faster, or else why not. NetworkX's own function may still call ours for its searches."""
    graph = args[0] if args else kwargs["G"]
    if len(graph._adj) < LEAST_NODES:
        return "the graph is small"
    if name not in _FROM_MANY:
        return True
    # A sum sees every edit, even if NetworkX makes it of our searches.
    forget(graph)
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
