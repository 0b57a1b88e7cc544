"""All that some sources reach on BAY, against SciPy's `dijkstra`. Both sides use one thread."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from inputs import bay_arcs, sparse
from measure import Timing, faster, timed
from scipy.sparse import csgraph

import sunward

QUERIES = 30
NODES_WITHIN_CEILING = 2000
DEPOTS = 200

Ask = Callable[..., Any]


def compare(
    work: str,
    sides: tuple[Ask, Ask],
    agree: Callable[[Any, Any], bool],
    queries: Sequence[Sequence[Any]],
    target: float | None = None,
) -> None:
    """Comparing the answers warms both sides alike. The timed runs keep none, so that neither waits for memory."""

    def run(ask: Ask) -> Timing:
        return timed(lambda *query: ask(*query) is None, queries)

    ours, theirs = sides
    assert all(agree(ours(*query), theirs(*query)) for query in queries), "the answers differ"
    faster(f"BAY: {work}", run(ours), run(theirs), target)


def same_costs(ours: Any, theirs: Any) -> bool:
    return np.array_equal(ours.astype(float).filled(np.inf), theirs)


def reach(data: Path) -> None:
    arcs = bay_arcs(data)
    matrix = sparse(arcs[:, :2], arcs[:, 2])
    graph = sunward.Graph.from_scipy(matrix.astype(np.int64))
    prepared, random = graph.prepare(), np.random.default_rng(1)
    nodes = np.unique(arcs[:, 0])
    sources = random.choice(nodes, QUERIES, replace=False).tolist()
    unlimited = [(source, None) for source in sources]
    limited = [(source, int(graph.reach(source).costs[NODES_WITHIN_CEILING - 1])) for source in sources]
    depots = [(random.choice(nodes, DEPOTS, replace=False),) for _ in range(QUERIES)]

    def scipy_costs(source: int, ceiling: int | None, **options: bool) -> Any:
        return csgraph.dijkstra(
            matrix, indices=source, limit=np.inf if ceiling is None else ceiling, **options
        )

    def dense(graph: sunward.Graph) -> tuple[Ask, Ask]:
        return lambda source, ceiling: graph.reach(source, max_cost=ceiling).costs_by_node, scipy_costs

    def our_tree(source: int, ceiling: int | None) -> Any:
        found = graph.reach(source, max_cost=ceiling)
        return found.nodes, found.costs, found.parents

    def scipy_tree(source: int, ceiling: int | None) -> Any:
        return scipy_costs(source, ceiling, return_predecessors=True)

    # Ties leave parents and sources open, so those are checked by their costs.
    def are_parents(nodes: Any, parents: Any, costs: Any) -> bool:
        children, parents = nodes[~parents.mask], parents.compressed()
        return np.array_equal(costs[parents] + matrix[parents, children], costs[children])

    def same_tree(ours: Any, theirs: Any) -> bool:
        (nodes, costs, parents), dense = ours, theirs[0]
        order = np.argsort(dense, kind="stable")[: np.isfinite(dense).sum()]
        return (
            np.array_equal(nodes, order)
            and np.array_equal(costs, dense[order])
            and are_parents(nodes, parents, dense)
        )

    def our_nearest(depots: Any) -> Any:
        found = graph.reach(depots)
        return found.costs_by_node, found.parents_by_node, found.sources_by_node

    def scipy_nearest(depots: Any) -> Any:
        return csgraph.dijkstra(matrix, indices=depots, min_only=True, return_predecessors=True)

    def same_nearest(ours: Any, theirs: Any) -> bool:
        costs, parents, sources = ours
        return (
            same_costs(costs, theirs[0])
            and are_parents(np.arange(len(costs)), parents, theirs[0])
            and np.array_equal(sources[~parents.mask], sources[parents.compressed()])
            and np.array_equal(np.unique(sources.compressed()), np.flatnonzero(theirs[0] == 0))
        )

    compare("one source to all, costs by node, against SciPy", dense(graph), same_costs, unlimited, 4)
    compare("the same, prepared", dense(prepared), same_costs, unlimited, 20)
    trees, sorted_tree = (
        (our_tree, scipy_tree),
        "sorted nodes, costs and parents, against SciPy's unsorted arrays",
    )
    compare(f"one source to all, {sorted_tree}", trees, same_tree, unlimited)
    within = f"a ceiling that reaches {NODES_WITHIN_CEILING} nodes"
    compare(f"{within}, costs by node, against SciPy's `limit`", dense(graph), same_costs, limited, 5)
    compare(f"{within}, {sorted_tree}", trees, same_tree, limited, 5)
    nearest = f"nearest of {DEPOTS} sources, costs, parents and sources by node, against SciPy's `min_only`"
    compare(nearest, (our_nearest, scipy_nearest), same_nearest, depots, 4)
