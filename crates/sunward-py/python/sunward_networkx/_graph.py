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
# Our key in a graph's own cache.
MARK = "sunward"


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
    __slots__ = ("_mark", "_snapshots", "graph")

    def __init__(self, graph: Any) -> None:
        self.graph = graph
        self._mark: object = None
        self._snapshots: dict[Any, Snapshot] = {}

    def _kept(self) -> dict[Any, Snapshot]:
        """Where snapshots under a named weight are kept. A function may answer otherwise next time, so it has none."""
        cache = getattr(self.graph, "__networkx_cache__", None)
        # Nothing tells a view that its graph was edited.
        if cache is None or hasattr(self.graph, "_graph"):
            return {}
        # A generator outlives an edit, and learns of it by the loss of this mark.
        mark = cache.setdefault(MARK, object())
        if mark is not self._mark:
            self._mark, self._snapshots = mark, {}
        return self._snapshots

    def under(self, weight: Any, is_reversed: bool = False) -> Snapshot:
        """The graph, or its reverse, with this weight."""
        if callable(weight):
            return self.afresh(weight, is_reversed)
        kept, key = self._kept(), (weight, is_reversed)
        return kept.get(key) or kept.setdefault(key, self.afresh(weight, is_reversed))

    def afresh(self, weight: Any, is_reversed: bool = False) -> Snapshot:
        """Likewise, with nothing read yet, and for this call alone."""
        graph = self.graph
        sides = graph._adj, getattr(graph, "_pred", graph._adj)
        snapshot: Snapshot = native().Snapshot(
            sides[is_reversed], sides[not is_reversed], weight, graph.is_multigraph()
        )
        return snapshot

    def whole(self, weight: Any, is_reversed: bool = False) -> Snapshot:
        """Likewise, read anew in the graph's order. Only then may other threads see it, as they would number nodes."""
        snapshot = self.afresh(weight, is_reversed)
        snapshot.whole()
        if not callable(weight):
            self._kept()[weight, is_reversed] = snapshot
        return snapshot

    def __reduce__(self) -> tuple[Any, ...]:
        # NetworkX pickles its cache with the graph. None is no entry to it, and opens without Sunward.
        return type(None), ()


def forget(graph: Any) -> None:
    """Makes the next search read the graph again."""
    (getattr(graph, "__networkx_cache__", None) or {}).pop(MARK, None)
