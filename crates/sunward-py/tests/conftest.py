import os
import random
from pathlib import Path

import networkx as nx
import pytest

ROOT = Path(__file__).parents[3]
KINDS = [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]


def random_graph(kind, seed, size=7):
    """Has loops, zero and missing weights, and nodes that cannot be ordered."""
    rng = random.Random(seed)
    nodes = [0, "a", (1, 2), frozenset({3}), 2.5, -1, b"x", 7, "7"][:size]
    graph = kind()
    graph.add_nodes_from(nodes)
    for _ in range(rng.randrange(3, 18)):
        weight = rng.randrange(9) / 4 if seed % 3 == 0 else rng.randrange(9)
        graph.add_edge(
            rng.choice(nodes), rng.choice(nodes), **({"weight": weight} if rng.random() < 0.9 else {})
        )
    return graph, *rng.choices(nodes, k=2)


@pytest.fixture(autouse=True)
def own_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("SUNWARD_CACHE", str(tmp_path_factory.getbasetemp() / "cache"))


@pytest.fixture
def data():
    if "SUNWARD_DATA" not in os.environ:
        pytest.skip("SUNWARD_DATA is not set")
    return Path(os.environ["SUNWARD_DATA"])
