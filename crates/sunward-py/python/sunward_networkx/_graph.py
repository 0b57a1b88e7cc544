"""A NetworkX graph as the backend holds it."""

from __future__ import annotations

import sys
from functools import cache
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from typing import TYPE_CHECKING, Any

import networkx

if TYPE_CHECKING:
    from sunward._native import Snapshot

# Earlier releases have other return types and other scaling.
IS_SUPPORTED = tuple(map(int, networkx.__version__.split(".")[:2])) >= (3, 6)
# The keywords that make NetworkX do a call itself.
OWN = {"backend": "networkx"} if IS_SUPPORTED else {}
# On fewer nodes, NetworkX is done before a search here has been set up.
LEAST_NODES = 32


@cache
def native() -> Any:
    """`sunward._native` without the rest of the package, whose import of NumPy takes longer than most searches."""
    name = "sunward._native"
    if name not in sys.modules:
        package = find_spec("sunward")
        spec = package and PathFinder.find_spec(name, package.submodule_search_locations)
        if spec is None or spec.loader is None:
            raise ImportError(f"{name} is missing; install sunward again")
        module = module_from_spec(spec)
        spec.loader.exec_module(module)
        sys.modules[name] = module
    return sys.modules[name]


class Converted:
    """What NetworkX caches for a graph, and drops when the graph is edited. Edges are read when a search meets them."""

    __networkx_backend__ = "sunward"
    __slots__ = ("_snapshots", "graph")

    def __init__(self, graph: Any) -> None:
        self.graph = graph
        self._snapshots: dict[Any, Snapshot] = {}

    def under(self, weight: Any, is_reversed: bool = False) -> Snapshot:
        """The graph, or its reverse, with this weight."""
        snapshot = None if callable(weight) else self._snapshots.get((weight, is_reversed))
        return snapshot or self.afresh(weight, is_reversed)

    def afresh(self, weight: Any, is_reversed: bool = False) -> Snapshot:
        """Likewise, with nothing read yet."""
        graph = self.graph
        sides = graph._adj, getattr(graph, "_pred", graph._adj)
        snapshot: Snapshot = native().Snapshot(
            sides[is_reversed], sides[not is_reversed], weight, graph.is_multigraph()
        )
        # A function may answer otherwise next time, and nothing tells a view that its graph was edited.
        if not callable(weight) and not hasattr(graph, "_graph"):
            self._snapshots[weight, is_reversed] = snapshot
        return snapshot

    def __reduce__(self) -> tuple[Any, ...]:
        # NetworkX pickles its cache with the graph.
        return Converted, (self.graph,)
