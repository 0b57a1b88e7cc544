import csv
from itertools import islice

import networkx as nx
import numpy as np
import pytest
from conftest import KINDS, ROOT, random_graph

from sunward import Cancel, CostOverflow, Graph, InputError, LimitReached, NoPath, UnknownNode


@pytest.fixture
def town():
    return Graph.read(ROOT / "examples/town.txt", directed=False)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.filterwarnings("ignore:.* edges have no attribute")
def test_paths_agree_with_brute_force(kind):
    for seed in range(120):
        G, a, b = random_graph(kind, seed)
        graph = Graph.from_networkx(G)
        graph = graph.prepare() if seed % 2 else graph

        def cost(edges, G=G):
            return sum(G.edges[edge].get("weight", 1) for edge in edges)

        expected = sorted(map(cost, nx.all_simple_edge_paths(G, a, b)))
        paths = list(graph.paths(a, b, parallel_edges=True))
        assert [path.cost for path in paths] == expected == [cost(path.edges) for path in paths]
        assert graph.paths(a, b, parallel_edges=True).costs(10**6).tolist() == expected
        assert (
            graph.costs([a], [b]).tolist() == graph.matrix([a], [b])[0].tolist() == (expected or [None])[:1]
        )
        if expected:
            best = graph.path(a, b)
            assert (best.cost, best.guarantee) == (expected[0], "optimal")
            assert [{*list(G.edges)[edge][:2]} for edge in best.edge_ids] == [
                {*edge[:2]} for edge in best.edges
            ]
            assert graph.batch([a], [b]) == [best]
        else:
            assert graph.batch([a], [b]) == [None]
            with pytest.raises(NoPath):
                graph.path(a, b)


def test_nodes_and_keys_come_back_as_the_same_objects():
    a, b, key = object(), (1, [2].count), ("lane", 2)
    G = nx.MultiDiGraph([(a, b, "slow", {"length": 5}), (a, b, key, {"length": 2})])
    path = Graph.from_networkx(G, weight="length").path(a, b)
    assert path.nodes[0] is a and path.nodes[1] is b and path.edges[0][2] is key
    assert type(path.cost) is int


def test_integers_stay_exact():
    graph = Graph.from_edges([(0, 1, 2**63 + 1), (1, 2, 2), (2, 3, 2**63)])
    assert graph.path(0, 2).cost == graph.costs([0], [2])[0] == 2**63 + 3
    with pytest.raises(CostOverflow):
        graph.path(0, 3)
    with pytest.raises(CostOverflow):
        Graph.from_edges([(0, 1, 2**64)])
    assert Graph.from_edges([(0, 1, 3)]).matrix([0, 1]).dtype == np.int64


def test_walks_repeat_nodes():
    walks = Graph.from_edges([(1, 2, 5), (2, 1, 4)]).walks(1, 2)
    assert [walk.nodes for walk in islice(walks, 2)] == [[1, 2], [1, 2, 1, 2]]
    assert walks.costs(2).tolist() == [23, 32]


def test_a_stopped_iterator_never_looks_finished():
    walks = Graph.from_edges([(1, 2, 5), (2, 1, 4)]).walks(1, 2, expansions=50)
    with pytest.raises(LimitReached) as caught:
        walks.costs(1000)
    assert caught.value.best[:2].tolist() == [5, 14]
    with pytest.raises(LimitReached):
        next(walks)


def test_limits_are_not_a_lack_of_paths(town):
    cancel = Cancel()
    cancel.cancel()
    cases = {
        "expansions": {"expansions": 1},
        "time": {"time": 0},
        "cost": {"max_cost": 14.5},
        "cancelled": {"cancel": cancel},
    }
    for reason, limit in cases.items():
        with pytest.raises(LimitReached) as caught:
            town.path("Harbour", "Castle", **limit)
        assert caught.value.reason == reason
    with pytest.raises(LimitReached) as caught:
        town.batch(["Mill", "Harbour"], ["Mill", "Castle"], expansions=1)
    assert caught.value.best[0].cost == 0 and isinstance(caught.value.best[1], LimitReached)
    with pytest.raises(TypeError, match="timeout"):
        town.path("Harbour", "Castle", timeout=1)
    with pytest.raises(InputError):
        town.path("Harbour", "Castle", time=-1)


def test_unknown_nodes_are_named(town):
    with pytest.raises(UnknownNode, match="did you mean 'Harbour'"):
        town.path("harbor", "Castle")


def test_closures_add_up_and_leave_the_graph_alone(town):
    closed = town.avoid(edges=[("Market", "Mill")])
    assert closed.prepare().path("Harbour", "Castle").cost == 16
    assert closed.avoid(["Mill"]).path("Harbour", "Castle").cost == 17
    assert town.avoid(weights={("Bridge", "Castle"): 100}).path("Bridge", "Castle").cost > 3
    best = town.path("Harbour", "Castle")
    assert best.cost == 15 and town.avoid(edge_ids=best.edge_ids[:1]).path("Harbour", "Castle").cost == 16
    with pytest.raises(InputError, match="no edge"):
        town.avoid(edges=[("Harbour", "Castle")])


def test_a_saved_graph_opens_prepared(town, tmp_path):
    town.save(tmp_path / "town.sunward")
    opened = Graph.read(tmp_path / "town.sunward")
    assert opened.is_prepared and list(opened.paths("Harbour", "Castle", 3)) == list(
        town.paths("Harbour", "Castle", 3)
    )
    with pytest.raises(InputError, match="both called '7'"):
        Graph.from_edges([(7, "7")]).save(tmp_path / "clash.sunward")


def test_alternatives_differ():
    graph = Graph.from_edges([("s", "a", 5), ("a", "t", 5), ("s", "b", 1), ("b", "c", 9), ("c", "t", 1)])
    routes = graph.alternatives("s", "t")
    assert [(route.cost, route.overlap, route.stretch) for route in routes] == [(10, 0, 1), (11, 0, 1.1)]


def test_positions_guide_and_snap():
    graph = Graph.from_networkx(nx.grid_2d_graph(5, 5))
    graph = graph.with_positions({node: node for node in graph.nodes})
    assert graph.path(graph.nearest(0.1, -0.2), (4, 3), algorithm="astar").cost == 7
    assert len(set(graph.components())) == 1


def test_known_answers_on_a_real_town(data):
    graph = Graph.from_networkx(
        nx.read_graphml(data / "graphs/Adliswil.graphml"), lambda u, v, edge: float(edge["length"])
    )
    with open(data / "graphs/answers/Adliswil.length.simple20.tsv") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            cost = graph.paths(row["source"], row["target"]).costs(int(row["rank"]))[-1]
            assert cost == pytest.approx(float(row["cost"]))


def test_one_edge_is_not_taken_for_two_ids():
    graph = Graph.from_edges([(1, 2), (5, 6), (6, 7)])
    for closures in ({"edges": (1, 2)}, {"edge_ids": [True, False, False]}):
        with pytest.raises(InputError):
            graph.avoid(**closures)


@pytest.mark.parametrize("is_prepared", [False, True])
def test_a_cost_alone_is_that_of_the_path(is_prepared):
    graph = Graph.from_edges([("a", "b", 4), ("b", "c", 5), ("a", "c", 10)])
    graph = graph.prepare() if is_prepared else graph
    assert graph.cost("a", "c") == graph.path("a", "c").cost == 9
    assert graph.avoid(nodes=["b"]).cost("a", "c") == 10
    assert graph.costs(["a", "c"], ["c", "a"]).tolist() == [9, None]
    with pytest.raises(NoPath):
        graph.cost("c", "a")
    with pytest.raises(LimitReached):
        graph.cost("a", "c", max_cost=8)
