"""Spreads a large batch of queries, and the sources of betweenness, over a Dask cluster.

    python examples/dask_batch.py [SCHEDULER_ADDRESS]

Without an address it starts a cluster on this machine. It needs `pip install "dask[distributed]"`.
"""

import sys
from typing import Any

import numpy as np
from distributed import Client, LocalCluster
from numpy.typing import NDArray

import sunward


def spread_costs(
    client: Client, graph: sunward.Graph, sources: NDArray[Any], targets: NDArray[Any], chunk: int = 5_000
) -> Any:
    """As `graph.costs(sources, targets)`, by the cluster's workers."""
    # Each worker gets the graph and its index once.
    shared = client.scatter(graph, broadcast=True, hash=False)
    parts = [
        # Dask already runs a task on each core.
        client.submit(
            sunward.Graph.costs, shared, sources[at : at + chunk], targets[at : at + chunk], threads=1
        )
        for at in range(0, len(sources), chunk)
    ]
    costs = client.gather(parts)
    return np.ma.MaskedArray(np.concatenate(costs), np.concatenate([part.mask for part in costs]))


def spread_betweenness(client: Client, graph: sunward.Graph, chunk: int = 500) -> Any:
    """As `graph.betweenness()`, which is a sum over the sources."""
    shared, nodes = client.scatter(graph, broadcast=True, hash=False), graph.nodes
    parts = [
        client.submit(sunward.Graph.betweenness, shared, nodes[at : at + chunk], threads=1)
        for at in range(0, len(nodes), chunk)
    ]
    return sum(client.gather(parts))


def street_grid(side: int, random: np.random.Generator) -> sunward.Graph:
    corners = np.arange(side * side).reshape(side, side)
    across = np.column_stack([corners[:, :-1].ravel(), corners[:, 1:].ravel()])
    down = np.column_stack([corners[:-1].ravel(), corners[1:].ravel()])
    streets = np.vstack([across, down])
    return sunward.Graph.from_edges(streets, random.integers(10, 100, len(streets)), directed=False)


def main() -> None:
    random = np.random.default_rng(0)
    graph = street_grid(60, random).prepare()
    sources, targets = random.integers(graph.node_count, size=(2, 50_000))
    cluster = sys.argv[1] if len(sys.argv) > 1 else LocalCluster(host="127.0.0.1", dashboard_address=None)
    with Client(cluster) as client:
        costs = spread_costs(client, graph, sources, targets)
        busiest = graph.nodes[spread_betweenness(client, graph).argmax()]
    print(f"{len(costs)} routes; the mean cost is {costs.mean():.1f}, and the busiest corner is {busiest}")


if __name__ == "__main__":
    main()
