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
        arguments = (G, a, b, rng.choice([None, lambda u, v, guess=guess: guess[u]]), weight)
        cutoff = rng.choice([None, 0, 1, 2.5, 6])
        expected = outcome(nx.astar_path_length, *arguments, cutoff=cutoff)
        if not isinstance(expected, type) and cutoff and expected > cutoff:
            continue  # With a negative estimate at the target, NetworkX passes its own cutoff.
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
