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
@pytest.mark.filterwarnings("ignore:.* edges have no attribute")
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


def raised(call, *arguments, **keywords):
    with pytest.raises(sunward.SunwardError) as caught:
        call(*arguments, **keywords)
    return caught.value


@pytest.mark.filterwarnings("ignore:.* edges have no attribute")
def test_no_pickle_holds_numpys_objects():
    a, b, c = np.int64(1), (np.int32(2), np.str_("x")), np.float32(0.5)
    G = nx.MultiDiGraph([(a, b, np.int8(7), {"weight": np.int64(2)}), (b, c, 0, {"weight": 1})])
    graph, grid = Graph.from_networkx(G).with_positions(np.eye(3, 2)), Grid(np.ones((3, 3)))
    problem = (a, lambda n: [(n + 1, np.float32(1), np.str_("up"))], 3)
    stopped = [
        raised(graph.costs, [a, a], [a, c], expansions=0),
        raised(graph.paths(a, c, expansions=0).costs, 2),
        raised(grid.batch, (0, 0), [(0, 0), (2, 2)], expansions=0, algorithm="dijkstra"),
    ]
    field, changed = grid.field((0, 0)), graph.avoid(weights={0: np.int64(5)})
    things = [
        *samples(),
        *stopped,
        field,
        changed,
        graph.prepare(),
        graph.path(a, c),
        graph.alternatives(a, c),
        graph.tour([a, c], open=True),
        raised(graph.tour, [a, c]),
        sunward.Stops(np.eye(3, 2)).tour(),
        sunward.astar(*problem),
        sunward.audit(*problem, lambda n: 9, budget=9),
        sunward.anneal(0, lambda x, _: x + 1, np.float64, steps=9),
        sunward.Puzzle(np.array([[1, 2], [3, 0]]), max_cost=np.int64(9)),
        sunward.Puzzle().solve(np.array([[1, 2], [0, 3]])),
        sunward.operators.Permutations(np.int64(3), sequence_matters=np.True_),
        sunward.operators.Reals(np.array([[0.0, 1.0]])),
    ]
    for thing in things:
        assert b"numpy" not in pickle.dumps(thing), thing
    costs, listed, field_again, changed_again = pickle.loads(pickle.dumps([*stopped[:2], field, changed]))
    assert (costs.best.tolist(), costs.best.fill_value) == (
        stopped[0].best.tolist(),
        stopped[0].best.fill_value,
    )
    assert costs.best.mask.any() and type(listed.best) is np.ndarray
    assert np.array_equal(field_again.distances, field.distances) and field_again.next((2, 2)) == (1, 1)
    assert changed_again.path(a, c) == changed.path(a, c)


def test_a_field_that_was_pickled_with_its_arrays_opens():
    field, opened = Grid(np.ones((2, 2))).field((0, 0)), sunward.Field.__new__(sunward.Field)
    opened.__setstate__({"distances": field.distances, "steps": field.steps})
    assert opened.next((1, 1)) == (0, 0)


def test_a_puzzle_that_was_pickled_with_its_settings_in_a_tuple_opens():
    opened = sunward.Puzzle.__new__(sunward.Puzzle)
    settings = ("astar", "manhattan", "small", 30, None)
    opened.__setstate__({"_goal": None, "_size": None, "_settings": settings, "_solvers": {}})
    assert opened.solve("123456708").cost == 1
    assert raised(opened.solve, "867254301").reason == "cost"


def test_the_dask_example_agrees_with_one_process():
    example, random = runpy.run_path(str(ROOT / "examples/dask_batch.py")), np.random.default_rng(1)
    graph = example["street_grid"](20, random).prepare().avoid([0])
    sources, targets = random.integers(400, size=(2, 3000))
    with (
        LocalCluster(n_workers=2, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        costs = example["spread_costs"](client, graph, sources, targets, chunk=700)
        betweenness = example["spread_betweenness"](client, graph, chunk=150)
    assert betweenness == pytest.approx(graph.betweenness())
    assert costs.mask.any() and costs.tolist() == graph.costs(sources, targets).tolist()
