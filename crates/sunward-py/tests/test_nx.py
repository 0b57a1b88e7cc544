import inspect
import random

import networkx as nx
import pytest
from conftest import KINDS, random_graph

import sunward.nx


def lopsided(u, v, data):
    """Differs by direction, and hides some edges."""
    value = (len(repr(u)) * 3 + len(repr(v)) + len(data)) % 5
    return None if value == 4 else value


def outcome(call, *arguments, **keywords):
    try:
        return call(*arguments, **keywords)
    except nx.NetworkXException as error:
        return type(error)


def length(G, nodes, weight):
    weigh = nx.algorithms.shortest_paths.weighted._weight_function(G, weight)
    return sum(weigh(u, v, G[u][v]) for u, v in nx.utils.pairwise(nodes))


def cases(kind):
    for seed in range(150):
        G, a, b = random_graph(kind, seed)
        if seed % 7 == 0:
            G = nx.restricted_view(G, [2.5], [])
        for weight in ("weight", "absent", None, lopsided):
            yield G, a, b, weight, random.Random(seed)


@pytest.mark.parametrize("name", sunward.nx.__all__)
def test_signatures_are_the_same(name):
    def described(module):
        parameters = inspect.signature(getattr(module, name)).parameters.values()
        return [(it.name, it.kind, it.default) for it in parameters if not it.name.startswith("backend")]

    assert described(sunward.nx) == described(nx)


@pytest.mark.parametrize("kind", KINDS)
def test_astar(kind):
    for G, a, b, weight, rng in cases(kind):
        exact = {node: outcome(nx.dijkstra_path_length, G, node, b, weight) for node in G}
        # Admissible, but not consistent.
        guess = {
            node: 5 if isinstance(cost, type) else cost * rng.choice([-1, 0, 0.5, 1])
            for node, cost in exact.items()
        }
        # The start's own estimate does not count.
        guess[a] = 100 * (a != b)
        arguments = (G, a, b, rng.choice([None, lambda u, v, guess=guess: guess[u]]), weight)
        cutoff = rng.choice([None, -1, 0, 1, 2.5, 6])
        expected = outcome(nx.astar_path_length, *arguments, cutoff=cutoff)
        assert outcome(sunward.nx.astar_path_length, *arguments, cutoff=cutoff) == expected
        nodes = outcome(sunward.nx.astar_path, *arguments, cutoff=cutoff)
        assert nodes is expected or (nodes[0], nodes[-1], length(G, nodes, weight)) == (a, b, expected)


@pytest.mark.parametrize("kind", KINDS)
def test_bidirectional_dijkstra(kind):
    for G, a, b, weight, _ in cases(kind):
        expected = outcome(nx.bidirectional_dijkstra, G, a, b, weight)
        found = outcome(sunward.nx.bidirectional_dijkstra, G, a, b, weight)
        assert found is expected or found[0] == expected[0] == length(G, found[1], weight)


@pytest.mark.parametrize("kind", KINDS)
def test_shortest_simple_paths(kind):
    def listed(module, *arguments):
        return list(module.shortest_simple_paths(*arguments))

    for G, a, b, weight, _ in cases(kind):
        expected, found = (outcome(listed, module, G, a, b, weight) for module in (nx, sunward.nx))
        if found is not expected:
            assert set(map(tuple, found)) == set(map(tuple, expected))
            assert [length(G, it, weight) for it in found] == sorted(length(G, it, weight) for it in expected)


def test_negative_weights_are_refused():
    with pytest.raises(ValueError, match="negative"):
        sunward.nx.bidirectional_dijkstra(nx.Graph([(0, 1, {"weight": -1})]), 0, 1)


def test_an_infinite_estimate_is_no_dead_end():
    assert sunward.nx.astar_path(nx.path_graph(3), 0, 2, lambda u, v: float("inf")) == [0, 1, 2]


def test_a_cutoff_spares_the_start_and_allows_for_no_rounding():
    assert sunward.nx.astar_path(nx.path_graph(2), 0, 1, lambda u, v: 9 * (u == 0), cutoff=1) == [0, 1]
    G = nx.DiGraph([(0, 1, {"weight": 0.1}), (1, 2, {"weight": 0.2})])
    for module in (nx, sunward.nx):
        assert outcome(module.astar_path, G, 0, 2, cutoff=0.3) is nx.NetworkXNoPath


@pytest.mark.filterwarnings("ignore::sunward.InputWarning")
@pytest.mark.parametrize("kind", KINDS)
def test_a_copy_has_the_costs_that_a_weight_function_gives(kind):
    def of_all_keys(u, v, edges):
        return lopsided(u, v, [number for data in edges.values() for number in data.values()] + [edges[0]])

    weight = of_all_keys if kind().is_multigraph() else lopsided
    for seed in range(100):
        G, *_ = random_graph(kind, seed)
        expected = dict(nx.all_pairs_dijkstra_path_length(G, weight=weight))
        costs = sunward.Graph.from_networkx(G, weight).matrix(list(G))
        assert costs.tolist() == [[expected[u].get(v) for v in G] for u in G]


def test_a_copy_is_directed_only_if_the_weights_make_it_so():
    G = nx.path_graph(2)
    graph = sunward.Graph.from_networkx(G, lambda u, v, _: 1 if u < v else 10)
    assert (graph.path(0, 1).cost, graph.path(1, 0).cost, graph.is_directed) == (1, 10, True)
    for weight in (lambda *_: 3, lambda u, v, _: {(0, 1): 3}[u, v]):
        graph = sunward.Graph.from_networkx(G, weight)
        assert (graph.path(1, 0).cost, graph.edge_count, graph.is_directed) == (3, 1, False)


def test_a_multigraphs_function_takes_one_edge_or_all_keys():
    G = nx.MultiGraph([(0, 1, {"km": 5}), (0, 1, {"km": 2})])
    assert sunward.Graph.from_networkx(G, lambda u, v, data: data["km"]).path(1, 0).edges == [(1, 0, 1)]
    with pytest.warns(sunward.InputWarning, match="parallel edges"):
        graph = sunward.Graph.from_networkx(G, lambda u, v, edges: sum(it["km"] for it in edges.values()))
    assert graph.path(1, 0).cost == 7
    with pytest.raises(KeyError, match="miles"):
        sunward.Graph.from_networkx(G, lambda u, v, data: data["miles"])
