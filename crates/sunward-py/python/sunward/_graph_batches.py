"""Many queries of a graph at once."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from . import _graph_paths, _native
from ._arguments import Costs, masked, thread_count, whole
from ._graph_base import GraphBase
from ._graph_paths import Alternatives, GraphPath
from ._limits import Limits
from ._progress import Progress, reporter
from ._results import answers

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _reporting(limits: Limits, progress: Progress) -> dict[str, Any]:
    return {**limits, "batch progress": reporter(progress)}


class BatchMethods(GraphBase):
    def batch(
        self,
        sources: Iterable[Hashable],
        targets: Iterable[Hashable],
        *,
        threads: int | None = None,
        progress: Progress = None,
        **limits: Unpack[Limits],
    ) -> list[GraphPath | None]:
        """A shortest path from each source to the target in the same place, or None, on all cores.

        Args:
            progress: Called now and then with the share that is done. True shows a bar.

        Raises:
            LimitReached: Limits hold for each query. If any is stopped, `best` is the whole list, with an
                exception of its own in that query's place. Cancelling leaves no `best`.
        """
        native, pairs = self._pairs(sources, targets)
        batch = native.batch(pairs, True, thread_count(threads), _reporting(limits, progress))
        return answers(batch, partial(GraphPath, self))

    def batch_paths(
        self,
        sources: Iterable[Hashable],
        targets: Iterable[Hashable],
        k: int,
        *,
        parallel_edges: bool = False,
        max_cost: float | None = None,
        threads: int | None = None,
        progress: Progress = None,
        **limits: Unpack[Limits],
    ) -> list[list[GraphPath]]:
        """The first `k` of `paths` for each pair, on all cores. A pair with no path has an empty list.

        Raises:
            LimitReached: As for `batch`. A stopped query's own `best` has the paths that it found.
        """
        native, pairs = self._pairs(sources, targets)
        request = pairs, max_cost, thread_count(threads), _reporting(limits, progress)
        kind = "edges" if parallel_edges else "nodes"
        batch = _native.batch_paths(native, request, kind, whole(k, "k", 2**63))
        return cast("list[list[GraphPath]]", answers(batch, partial(_graph_paths.ranked, self)))

    def batch_alternatives(
        self,
        sources: Iterable[Hashable],
        targets: Iterable[Hashable],
        k: int = 3,
        *,
        max_overlap: float | None = None,
        max_stretch: float | None = None,
        max_cost: float | None = None,
        threads: int | None = None,
        progress: Progress = None,
        **limits: Unpack[Limits],
    ) -> list[Alternatives | None]:
        """`alternatives` for each pair, with the same defaults, or None where there is no path, on all cores.

        Raises:
            LimitReached: As for `batch`.
        """
        native, pairs = self._pairs(sources, targets)
        request = pairs, max_cost, thread_count(threads), _reporting(limits, progress)
        batch = _native.batch_alternatives(native, request, whole(k, "k"), max_overlap, max_stretch)
        return answers(batch, partial(_graph_paths.alternatives, self))

    def costs(
        self,
        sources: Iterable[Hashable],
        targets: Iterable[Hashable],
        *,
        threads: int | None = None,
        progress: Progress = None,
        **limits: Unpack[Limits],
    ) -> Costs:
        """As `batch`, but just the costs, in an array that is masked where there is no path.

        Raises:
            LimitReached: In its `best`, the stopped queries are masked too.
        """
        native, pairs = self._pairs(sources, targets)
        return masked(*native.batch(pairs, False, thread_count(threads), _reporting(limits, progress)))

    def matrix(
        self,
        sources: Iterable[Hashable],
        targets: Iterable[Hashable] | None = None,
        *,
        threads: int | None = None,
        progress: Progress = None,
        **limits: Unpack[Limits],
    ) -> Costs:
        """The cost from every source (a row) to every target (a column), masked where there is no path.

        Without targets, the sources are the targets too.
        """
        native, ends = self._lists(sources) if targets is None else self._lists(sources, targets)
        rows, columns = ends[0].tolist(), ends[-1].tolist()
        report = reporter(progress)
        # Each part searches from the targets again, so there are few.
        size, parts = max(1, -(-len(rows) // (10 if report else 1))), []
        deadline = None if (time := limits.get("time")) is None else monotonic() + time
        for start in range(0, max(len(rows), 1), size):
            if deadline is not None and start:
                limits["time"] = max(0.0, deadline - monotonic())
            parts.append(native.matrix(rows[start : start + size], columns, thread_count(threads), limits))
            if report:
                report(min(1.0, (start + size) / max(len(rows), 1)))
        return masked(
            (np.concatenate(parts) if len(parts) > 1 else parts[0]).reshape(len(rows), len(columns))
        )
