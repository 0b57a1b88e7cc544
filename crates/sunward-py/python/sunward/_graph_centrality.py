"""Sums over the shortest paths between many nodes."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import Costs, thread_count
from ._errors import InputError, NoPath
from ._limits import Limits
from ._progress import Progress, reporter
from ._reach import ReachMethods

if TYPE_CHECKING:
    from typing_extensions import Unpack

Nodes = Iterable[Hashable] | None


class CentralityOptions(Limits, total=False):
    """Keywords of a graph's `betweenness`, `closeness` and the like, beside those of `Limits`.

    Time covers all the sources, and expansions each one's search.

    Attributes:
        threads: All cores by default. The answer does not depend on it.
        progress: Called now and then with the share that is done. True shows a bar.
    """

    threads: int | None
    progress: Progress


class CentralityMethods(ReachMethods):
    def _request(self, sources: Nodes, targets: Nodes, options: CentralityOptions) -> tuple[Any, ...]:
        ends = [
            None if nodes is None else self._numbering.numbers(nodes).tolist() for nodes in (sources, targets)
        ]
        limits = {name: value for name, value in options.items() if name not in ("threads", "progress")}
        return *ends, thread_count(options.get("threads")), reporter(options.get("progress")), limits

    def _distances(self, nodes: Nodes, backward: bool, options: CentralityOptions) -> list[tuple[Any, ...]]:
        return _native.distances(self._native, backward, self._request(nodes, None, options))

    def betweenness(
        self,
        sources: Nodes = None,
        targets: Nodes = None,
        *,
        endpoints: bool = False,
        **options: Unpack[CentralityOptions],
    ) -> NDArray[np.float64]:
        """For each of `nodes`, the sum over all pairs of the share of their shortest paths that pass through it.

        It is not normalised, so sums over parts of the sources add up. In an undirected graph, a pair counts half in
        each direction. Parallel edges make different paths.

        Args:
            sources: Counts only the paths from these. Each takes one search.
            targets: Counts only the paths to these.
            endpoints: Whether a path counts for its two ends too.

        Raises:
            InputError: Shortest paths can go round a cycle that costs nothing.
        """
        kind = "nodes and ends" if endpoints else "nodes"
        return np.array(_native.betweenness(self._native, kind, self._request(sources, targets, options)))

    def edge_betweenness(
        self, sources: Nodes = None, targets: Nodes = None, **options: Unpack[CentralityOptions]
    ) -> NDArray[np.float64]:
        """As `betweenness`, for each of `edges`."""
        return np.array(_native.betweenness(self._native, "edges", self._request(sources, targets, options)))

    def closeness(
        self, nodes: Nodes = None, *, outward: bool = False, **options: Unpack[CentralityOptions]
    ) -> NDArray[np.float64]:
        """For each node, the reciprocal of its mean distance from the others that reach it, times their share of all.

        Args:
            outward: Takes the distances from it instead.
        """
        others = self._native.size()[0] - 1
        rows = self._distances(nodes, not outward, options)
        return np.array([count / total * count / others if total else 0.0 for count, total, *_ in rows])

    def harmonic(
        self, nodes: Nodes = None, *, outward: bool = False, **options: Unpack[CentralityOptions]
    ) -> NDArray[np.float64]:
        """For each node, the sum of the reciprocals of its distances from the others, or with `outward` to them."""
        return np.array([row[2] for row in self._distances(nodes, not outward, options)])

    def eccentricity(self, nodes: Nodes = None, **options: Unpack[CentralityOptions]) -> Costs:
        """For each node, its distance to the farthest. It is masked for a node that does not reach all."""
        rows, others = self._distances(nodes, False, options), self._native.size()[0] - 1
        return np.ma.MaskedArray([row[3] for row in rows], [row[0] < others for row in rows])

    def _all_distances(self, options: CentralityOptions) -> list[tuple[Any, ...]]:
        count = self._native.size()[0]
        if count < 2:
            raise InputError("the graph has no two nodes")
        # Two searches tell whether all the others are worth making.
        first, quiet = [self._numbering.nodes[0]], options.copy()
        quiet["progress"] = None
        if all(self._distances(first, backward, quiet)[0][0] == count - 1 for backward in (False, True)):
            rows = self._distances(None, False, options)
            if all(row[0] == count - 1 for row in rows):
                return rows
        raise NoPath("some node does not reach all others; see components()")

    def diameter(self, **options: Unpack[CentralityOptions]) -> float:
        """The greatest distance between two nodes.

        Raises:
            NoPath: Some node does not reach all others.
        """
        greatest: float = max(row[3] for row in self._all_distances(options))
        return greatest

    def mean_distance(self, **options: Unpack[CentralityOptions]) -> float:
        """The mean over all pairs of distinct nodes. It raises as `diameter` does."""
        rows = self._all_distances(options)
        return float(sum(row[1] for row in rows) / (len(rows) * (len(rows) - 1)))

    def voronoi_cells(self, centers: Iterable[Hashable], **limits: Unpack[Limits]) -> dict[Any, list[Any]]:
        """For each centre, the nodes that it is nearest to, in order. Those that none reaches are left out."""
        centers = list(centers)
        reach = self.reach(centers, **limits)
        cells: dict[Any, list[Any]] = {}
        for node, center in zip(reach.nodes.tolist(), reach.sources.tolist(), strict=True):
            cells.setdefault(center, []).append(node)
        return cells
