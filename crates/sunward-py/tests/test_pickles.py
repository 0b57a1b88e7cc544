import pickle
import runpy
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from conftest import ROOT
from distributed import Client, LocalCluster

import sunward
from sunward import Graph, Grid


def samples():
    G = nx.MultiDiGraph(
        [("a", (1, 2), "x", {"weight": 2}), ((1, 2), 3, "y", {}), ("a", 3, "z", {"weight": 9})]
    )
    graph = Graph.from_networkx(G).with_positions([[0, 0], [1, 0], [2, 0]])
    grid = Grid([[1, 1, 1], [1, 0, 1]])
    return [
        graph,
        graph.prepare(),
        graph.avoid([(1, 2)]),
        grid,
        grid.prepare(),
        graph.path("a", 3),
        grid.path((1, 0), (1, 2)),
    ]


@pytest.mark.parametrize("stored", [False, True])
def test_graphs_grids_and_paths_pickle(stored):
    content = (
        (Path(__file__).parent / "fixtures/v1.pickle").read_bytes() if stored else pickle.dumps(samples())
    )
    graph, prepared, closed, grid, prepared_grid, path, grid_path = pickle.loads(content)
    assert path.edges == [("a", (1, 2), "x"), ((1, 2), 3, "y")]
    assert graph.path("a", 3) == prepared.path("a", 3) == path
    assert graph.nearest(2, 1) == prepared.nearest(2, 1) == 3
    assert closed.path("a", 3).cost == 9
    assert grid.path((1, 0), (1, 2)) == prepared_grid.path((1, 0), (1, 2)) == grid_path
    assert [it.is_prepared for it in (graph, prepared, grid, prepared_grid)] == [False, True, False, True]


def test_exceptions_pickle():
    with pytest.raises(sunward.LimitReached) as caught:
        sunward.Puzzle().solve("413726580", expansions=1)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (str(copy), copy.best, copy.stats) == (str(caught.value), caught.value.best, caught.value.stats)


def test_the_dask_example_agrees_with_one_process():
    example, random = runpy.run_path(str(ROOT / "examples/dask_batch.py")), np.random.default_rng(1)
    graph = example["street_grid"](20, random).prepare().avoid([0])
    sources, targets = random.integers(400, size=(2, 3000))
    with (
        LocalCluster(n_workers=2, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        costs = example["spread_costs"](client, graph, sources, targets, chunk=700)
    assert costs.mask.any() and costs.tolist() == graph.costs(sources, targets).tolist()
