"""Waypoints, limits on columns, Pareto fronts and disjoint paths."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from . import _locations, _native
from ._arguments import whole
from ._drawing import Drawable
from ._errors import InputError, NoPath
from ._graph_base import GraphBase
from ._graph_paths import GraphPath, GraphPaths, RouteOptions, draw, ranked, with_totals
from ._results import answer, failure

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._native import _Raw as Raw

CONDITIONS = frozenset(("via", "limit", "allow"))


class Cut(NamedTuple):
    """Nodes and edges without which there is no path. There are as many in all as there are disjoint paths."""

    nodes: list[Any]
    edges: list[tuple[Any, ...]]
    edge_ids: list[int]


class DisjointPaths(list[GraphPath], Drawable):
    """The list that `Graph.disjoint` returns, cheapest first. It draws its paths together.

    Attributes:
        cost: The sum of their costs.
        cut: What prevents more, if there are fewer than were asked for. None if that is `max_cost`, turn rules alone,
            or that the two ends are one.
    """

    cost: float
    cut: Cut | None

    def _drawing(self, is_replay: bool) -> _native.Drawing:
        return draw(self, None)


def no_path(source: Hashable, target: Hashable) -> str:
    return f"no path leads from {source!r} to {target!r}"


class ConditionMethods(GraphBase):
    def pareto(
        self,
        source: Hashable,
        target: Hashable,
        column: str,
        k: int | None = None,
        *,
        thin: float | None = None,
        max_cost: float | None = None,
        **options: Unpack[RouteOptions],
    ) -> GraphPaths:
        """A path for each best trade-off between cost and a column, cheapest first, lazily: all, or the first `k`.

        Each has its sum in `totals`. Drawing the iterator shows the front beside some of its routes.

        Args:
            column: One of `columns`, or "hops", or on roads "length" or "time".
            thin: Leaves a trade-off out if a cheaper one that is given has at most this multiple of its total.
        """
        if not isinstance(column, str):
            raise InputError(f"column is {column!r}, but must be the name of one")
        return self._listing(source, target, (column, thin), max_cost, options, k)

    def disjoint(
        self,
        source: Hashable,
        target: Hashable,
        k: int = 2,
        *,
        by: Literal["edges", "nodes"] = "edges",
        max_cost: float | None = None,
        **options: Unpack[RouteOptions],
    ) -> DisjointPaths:
        """`k` paths of least total cost that share no edge, or no inner node. If there are fewer, it gives those.

        Args:
            max_cost: A ceiling on the total.

        Raises:
            NoPath: There is not even one.
        """
        native, start, end, keywords = self._query(source, target, options)
        raw = _native.disjoint(native, (start, end), (by, whole(k, "k", 2**63)), max_cost, keywords)
        return answer(raw, self._disjoint_paths, no_path(source, target))

    def _disjoint_paths(self, raw: Raw) -> DisjointPaths:
        found, cost, cut = raw[1]
        paths = DisjointPaths(ranked(self, (None, found, *raw[2:])))
        paths.cost, paths.cut = cost, None
        if cut is not None:
            keys, named = self._keys, self._numbering.named
            edges = [(*named(ends), *([] if keys is None else [keys[edge]])) for edge, *ends in cut[1]]
            paths.cut = Cut(named(cut[0]), edges, [edge for edge, *_ in cut[1]])
        return paths

    def _query(
        self, source: Any, target: Any, options: Mapping[str, Any]
    ) -> tuple[_native.Graph, int, int, Mapping[str, Any]]:
        """`_pair`, and the keywords as the native graph takes them."""
        if CONDITIONS.isdisjoint(options):
            return *self._pair(source, target), options
        via, limit, allow = options.get("via"), options.get("limit"), options.get("allow")
        if not (
            limit is None
            or (isinstance(limit, Mapping) and all(hasattr(it, "__float__") for it in limit.values()))
        ):
            raise InputError(f'limit is {limit!r}, but must map columns to numbers, as in {{"hops": 5}}')
        if not (allow is None or callable(allow)):
            raise InputError(f"allow is {allow!r}, but must be a function of a path")
        native, (ends, waypoints) = self._lists([source, target], self._waypoints(via))
        test = allow and (lambda prefix: allow(GraphPath(self, (None, prefix, None, None, 0, 0, 0.0))))
        keywords = {**options, "via": waypoints.tolist(), "limit": limit and dict(limit), "allow": test}
        return native, int(ends[0]), int(ends[1]), keywords

    def _waypoints(self, via: Any) -> Any:
        """A list, where one was given alone."""
        if isinstance(via, set):
            raise InputError("waypoints are passed in order, so via must be a list and not a set")
        if via is None or self._profile is not None:
            return [] if via is None else _locations.as_many(via)
        is_node = isinstance(via, tuple) and self._numbering.find(via) is not None
        return [via] if is_node or isinstance(via, str | bytes) or not isinstance(via, Iterable) else via

    def _listing(
        self, source: Any, target: Any, kind: Any, max_cost: Any, options: Mapping[str, Any], k: int | None
    ) -> GraphPaths:
        native, start, end, keywords = self._query(source, target, options)
        return GraphPaths(self, (native, start, end, kind, max_cost, keywords), k)

    def _conditioned_path(
        self, source: Any, target: Any, max_cost: Any, options: Mapping[str, Any]
    ) -> GraphPath:
        native, start, end, keywords = self._query(source, target, options)
        raw = native.path(start, end, max_cost, keywords)
        build = partial(with_totals, self, columns=keywords["limit"] or ())
        if raw[0] is None:
            path = build(raw)
            path._origin = self, keywords, native
            return path
        error = failure(raw, build, no_path(source, target) + " past the waypoints" * bool(keywords["via"]))
        if isinstance(error, NoPath) and keywords["limit"]:
            least = _native.least_totals(native, (start, end), keywords)
            if least is not None:
                error.args = (f"no path from {source!r} to {target!r} fits the limits; {least[0]}",)
                error.least_totals = dict(least[1])
        raise error
