"""The NetworkX backend against NetworkX itself: the same values, types, order and exceptions."""

import copy
import gc
import math
import os
import pickle
import random
import subprocess
import sys
import weakref
from collections.abc import Iterator
from decimal import Decimal
from itertools import islice

import networkx as nx
import pytest
from conftest import KINDS

from sunward_networkx import FUNCTIONS, interface
from sunward_networkx._graph import IS_SUPPORTED

pytestmark = [
    pytest.mark.skipif(not IS_SUPPORTED, reason="the backend needs NetworkX 3.6"),
    pytest.mark.filterwarnings("ignore:.*conversions to backend graphs"),
]

WEIGHTS = {
    "ties": lambda rng: rng.randrange(1, 4),
    "zeros": lambda rng: rng.randrange(3),
    "mixed": lambda rng: rng.choice([1, 2, 1.0, 0.5, 0.1, 0.2, 0.3, 10**9]),
    "floats": lambda rng: rng.random() * 10 ** rng.randrange(-3, 4),
}


@pytest.fixture(autouse=True)
def preferred():
    with nx.config.backend_priority(algos=["sunward"]):
        yield


def drawn(kind, rng, size):
    nodes = [rng.choice([at, str(at), (at, 0)]) for at in range(size)]
    G, weigh = kind(), rng.choice(list(WEIGHTS.values()))
    G.add_nodes_from(rng.sample(nodes, size))
    ring = nx.utils.pairwise(nodes, cyclic=True) if rng.random() < 0.6 else ()
    for u, v in [*ring, *(rng.choices(nodes, k=2) for _ in range(rng.randrange(2 * size)))]:
        G.add_edge(u, v, **({"weight": weigh(rng)} if rng.random() < 0.95 else {}))
    return G


def lopsided(u, v, data):
    value = (len(repr(u)) * 3 + len(repr(v)) + len(data)) % 7
    return None if value == 6 else value + 1


def calls(G, rng):
    def node():
        return rng.choice(list(G)) if rng.random() < 0.97 else "absent"

    weight = rng.choice(["weight", "weight", "weight", None, "other", lopsided])
    a, b, some, others = node(), node(), [node() for _ in range(5)], [node() for _ in range(6)]
    cutoff, flag = rng.choice([None, None, 0, 2, 2.5]), lambda: rng.random() < 0.5
    guesses = {it: rng.choice([0, 0, 1, 3]) for it in G}
    weighted, bounded = {"weight": weight}, {"weight": weight, "cutoff": cutoff}
    for name in ("shortest_path", "shortest_path_length"):
        for ends in ((a, b), (a, None), (None, b), (None, None)):
            yield name, ends, weighted
    for name in ("has_path", "bidirectional_shortest_path"):
        yield name, (a, b), {}
    for name in ("dijkstra_path", "dijkstra_path_length", "bidirectional_dijkstra", "all_shortest_paths"):
        yield name, (a, b), weighted
    for name in ("astar_path", "astar_path_length"):
        yield name, (a, b, rng.choice([None, lambda u, _: guesses[u]])), bounded
    for end in ("", "_path", "_path_length"):
        yield f"single_source_dijkstra{end}", (a,), bounded
        yield f"multi_source_dijkstra{end}", (some,), bounded
        yield f"all_pairs_dijkstra{end}", (), bounded
    for end in ("", "_length"):
        yield f"single_source_shortest_path{end}", (a, cutoff), {}
        yield f"single_target_shortest_path{end}", (a, cutoff), {}
        yield f"all_pairs_shortest_path{end}", (cutoff,), {}
    yield "single_source_dijkstra", (a, b), bounded
    yield "multi_source_dijkstra", (set(some), b), bounded
    yield "dijkstra_predecessor_and_distance", (a,), bounded
    yield "single_source_all_shortest_paths", (a,), weighted
    yield "all_pairs_all_shortest_paths", (), weighted
    yield "voronoi_cells", (some,), weighted
    sampled = {"k": rng.choice([None, None, 0, 1, 4, 5]), "normalized": flag(), "seed": 1, **weighted}
    yield "betweenness_centrality", (), {"endpoints": flag(), **sampled}
    yield "edge_betweenness_centrality", (), sampled
    yield "betweenness_centrality_subset", (some, others, flag()), weighted
    yield "edge_betweenness_centrality_subset", (some, others, flag()), weighted
    yield "closeness_centrality", (rng.choice([None, a]), weight, flag()), {}
    yield "harmonic_centrality", (rng.choice([None, some]), weight, rng.choice([None, others])), {}
    yield "eccentricity", (rng.choice([None, a, some]),), weighted
    yield "diameter", (), weighted
    yield "average_shortest_path_length", (), weighted


def spelt(value, is_sum):
    """Shows order and types. The order of adding changes a sum's last digits."""
    if isinstance(value, Iterator):
        return "iterator", [spelt(it, is_sum) for it in islice(value, 50)]
    if isinstance(value, dict):
        return dict, [(key, spelt(it, is_sum)) for key, it in value.items()]
    if isinstance(value, list | tuple):
        return type(value), [spelt(it, is_sum) for it in value]
    is_rounded = is_sum and isinstance(value, float)
    return type(value), pytest.approx(value, rel=1e-9, abs=1e-12, nan_ok=True) if is_rounded else value


def outcome(name, G, args, keywords, priority):
    try:
        with nx.config.backend_priority(algos=priority):
            is_sum = not priority and ("centrality" in name or "average" in name)
            return spelt(getattr(nx, name)(G, *args, **keywords), is_sum)
    except Exception as error:
        return type(error), str(error)


@pytest.mark.parametrize("kind", KINDS)
def test_every_function_answers_as_networkx_does(kind, monkeypatch):
    monkeypatch.setattr(interface, "LEAST_NODES", 0)
    names = {"shortest_simple_paths"}
    for seed in range(int(os.environ.get("SUNWARD_ROUNDS", 1)) * 40):
        rng = random.Random(seed)
        G = drawn(kind, rng, rng.choice([6, 9, 16]))
        if seed % 7 == 0:
            G = nx.restricted_view(G, [next(iter(G))], [])
        for name, args, keywords in [*calls(G, rng), *calls(G, rng)]:
            # NetworkX repeats paths if a cycle that costs nothing passes the source.
            if "all_shortest" in name and any(weight == 0 for *_, weight in G.edges(data="weight")):
                continue
            found, expected = (outcome(name, G, args, keywords, it) for it in (["sunward"], []))
            assert found == expected, (seed, name, args, keywords)
            names.add(name)
    assert names == set(FUNCTIONS)


@pytest.mark.parametrize("weights", WEIGHTS)
def test_paths_stay_the_same_once_the_whole_graph_is_read(weights):
    rng, G = random.Random(1), nx.grid_2d_graph(30, 30)
    nx.set_edge_attributes(G, {edge: WEIGHTS[weights](rng) for edge in G.edges}, "weight")
    for _ in range(40):
        ends = rng.sample(list(G), 2)
        for name in ("shortest_path", "dijkstra_path", "dijkstra_path_length", "bidirectional_dijkstra"):
            found, expected = (outcome(name, G, ends, {"weight": "weight"}, it) for it in (["sunward"], []))
            assert found == expected


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
def test_loopless_paths_come_once_each_in_order(kind):
    for seed in range(30):
        rng = random.Random(seed)
        G = drawn(kind, rng, 40)
        nx.set_edge_attributes(G, {edge: rng.randrange(4) for edge in G.edges}, "weight")
        a, b = rng.sample(list(G), 2)
        if nx.has_path(G, a, b):
            found, expected = (
                list(islice(nx.shortest_simple_paths(G, a, b, "weight", backend=it), 60))
                for it in ("sunward", "networkx")
            )
            assert len(set(map(tuple, found))) == len(found)
            assert all(nx.is_simple_path(G, it) and (it[0], it[-1]) == (a, b) for it in found)
            assert [nx.path_weight(G, it, "weight") for it in found] == [
                nx.path_weight(G, it, "weight") for it in expected
            ]


def ring(weight=1):
    G = nx.cycle_graph(100)
    nx.set_edge_attributes(G, weight, "weight")
    return G


@pytest.mark.parametrize("odd", [-1, Decimal(2), math.inf, math.nan, 2**60, "3"])
@pytest.mark.parametrize("edge", [(0, 1), (60, 61)])
def test_other_weights_are_handed_back(odd, edge):
    G = ring().to_directed()
    G.edges[edge]["weight"] = odd
    for name, args in [
        ("single_source_dijkstra", (0,)),
        ("all_pairs_dijkstra_path_length", ()),
        ("diameter", ()),
    ]:
        found, expected = (outcome(name, G, args, {"weight": "weight"}, it) for it in (["sunward"], []))
        assert repr(found) == repr(expected)


def test_what_would_be_slower_or_inexact_is_declined():
    assert interface.should_run("shortest_path", (nx.path_graph(5), 0, 4), {}) == "the graph is small"
    assert interface.should_run("shortest_path", (ring(), 0, 4), {}) is True
    assert "negative" in interface.can_run("dijkstra_path", (ring(-1), 0, 4), {})
    assert "Dijkstra" in interface.can_run("shortest_path", (ring(), 0, 4), {"method": "bellman-ford"})


def test_a_cycle_that_costs_nothing_repeats_no_path():
    G = ring()
    G.add_edge(0, "twin", weight=0)
    assert list(nx.all_shortest_paths(G, 0, 1, "weight")) == [[0, 1]]


def test_a_function_with_a_new_parameter_is_left_to_networkx(monkeypatch):
    assert all(hasattr(interface, name) for name in FUNCTIONS)
    monkeypatch.setattr(nx.has_path, "orig_func", lambda G, source, target, new=None: None)
    assert not interface._has_all_parameters("has_path")


def test_edits_are_seen():
    G = ring()
    assert nx.dijkstra_path_length(G, 0, 40) == 40
    assert "sunward" in G.__networkx_cache__["backends"]
    G.add_edge(0, 39, weight=1)
    assert nx.dijkstra_path_length(G, 0, 40) == 2
    G[0][39]["weight"] = 100
    assert nx.dijkstra_path_length(G, 0, 40) == 40
    G[0][39]["weight"] = 1
    assert nx.diameter(G, weight="weight") == nx.diameter(G, weight="weight", backend="networkx")


@pytest.mark.parametrize(
    "ask",
    [
        lambda G: nx.diameter(G, usebounds=True, weight="weight"),
        lambda G: nx.eccentricity(G, 0, weight="weight"),
        lambda G: nx.eccentricity(G, [0, 1], weight="weight"),
        lambda G: nx.closeness_centrality(G, 0, "weight"),
    ],
)
def test_every_sum_sees_an_edit_that_networkx_does_not(ask):
    G = ring()
    before = ask(G)
    G[0][1]["weight"] = 100
    found = ask(G)
    with nx.config.backend_priority(algos=[]):
        assert before != found == pytest.approx(ask(G))


def test_a_generator_sees_edits():
    G = ring()
    nx.shortest_path(G, 0)
    paths, rows = nx.shortest_simple_paths(G, 0, 3), nx.all_pairs_shortest_path_length(G)
    next(rows)
    G.remove_edge(1, 2)
    assert (len(next(paths)), next(rows)[1][2]) == (98, 99)


def test_another_search_cannot_renumber_the_nodes_of_a_sum():
    converted = interface.convert_from_nx(ring())
    unread = converted.afresh(None)
    converted.under(None).lengths([50], None)
    assert unread.numbers([0]) == converted.whole(None).numbers([0]) == [0]


def test_a_graph_that_refers_to_itself_is_freed():
    G = ring()
    G[0][1]["owner"] = G
    assert nx.has_path(G, 0, 9)
    alive = weakref.ref(G)
    del G
    gc.collect()
    assert alive() is None


def test_a_graph_with_a_cache_copies_and_pickles():
    G = ring()
    nx.dijkstra_path(G, 0, 9)
    assert b"sunward_networkx" not in pickle.dumps(G)
    for other in (pickle.loads(pickle.dumps(G)), copy.deepcopy(G)):
        other[0][1]["weight"] = 5
        assert (nx.dijkstra_path_length(other, 0, 9), nx.dijkstra_path_length(G, 0, 9)) == (13, 9)


def test_a_heuristic_may_search_the_same_graph():
    G = ring()
    assert nx.astar_path_length(G, 0, 30, lambda u, v: nx.dijkstra_path_length(G, u, v)) == 30


def test_the_variable_is_enough_and_little_is_imported():
    code = """
import sys, networkx as nx
assert [it for it in sys.modules if "sunward" in it] == ["sunward_networkx"]
assert nx.shortest_path_length(nx.path_graph(99), 0, 98) == 98
assert "sunward._native" in sys.modules and "numpy" not in sys.modules
import sunward
assert sunward.Graph.from_edges([(0, 1, 5)]).cost(0, 1) == 5
"""
    subprocess.run(
        [sys.executable, "-c", code], check=True, env={**os.environ, "NETWORKX_BACKEND_PRIORITY": "sunward"}
    )


@pytest.mark.parametrize("seed", range(60))
def test_ties_are_networkxs_once_every_edge_is_known(seed):
    rng = random.Random(seed)
    G = drawn(rng.choice(KINDS), rng, 40)
    for source in rng.sample(list(G), 8):
        nx.single_source_dijkstra_path_length(G, source)
    for pair in (rng.sample(list(G), 2) for _ in range(40)):
        if nx.has_path(G, *pair, backend="networkx"):
            assert nx.bidirectional_dijkstra(G, *pair) == nx.bidirectional_dijkstra(
                G, *pair, backend="networkx"
            )
        else:
            with pytest.raises(nx.NetworkXNoPath):
                nx.bidirectional_dijkstra(G, *pair)
