import math
import pickle
from collections import Counter
from datetime import timedelta
from decimal import Decimal
from fractions import Fraction
from itertools import islice

import networkx as nx
import numpy as np
import pytest
from conftest import random_graph

import sunward
from sunward import CostOverflow, InputError, LimitReached, NoPath


def moves_of(G, convert=lambda weight: weight):
    return lambda node: [(other, convert(data.get("weight", 1))) for other, data in G[node].items()]


def count_up(n):
    return [(n + 1, 1)]


def test_traversals_agree_with_networkx():
    for seed in range(100):
        G, a, b = random_graph(nx.DiGraph, seed)
        ceiling = [None, 0, 4][seed % 3]
        expected = nx.multi_source_dijkstra_path_length(G, {a, b}, cutoff=ceiling)
        reach = sunward.dijkstra_all(a, moves_of(G), also_from=[b], max_cost=ceiling)
        assert reach.costs == pytest.approx(expected)
        for state in pickle.loads(pickle.dumps(reach)):
            path = reach.path(state)
            assert path.nodes[0] in (a, b)
            total = sum(dict(moves_of(G)(u))[v] for u, v in path.edges)
            assert total == pytest.approx(path.cost) == expected[state]
        lazy = sunward.dijkstra_reach(a, moves_of(G), also_from=[b], max_cost=ceiling)
        assert [(it.state, it.cost) for it in lazy] == list(reach.costs.items())

        assert [it.state for it in sunward.dfs_reach(a, G.neighbors)] == list(nx.dfs_preorder_nodes(G, a))
        depths = nx.single_source_shortest_path_length(G, a)
        assert [it[:2] for it in sunward.bfs_reach(a, G.neighbors)] == list(depths.items())
        if b in depths:
            assert sunward.bfs(a, G.neighbors, b).cost == depths[b]
            assert list(sunward.dijkstra_all(a, moves_of(G), until=b))[-1] == b


def test_the_dag_agrees_with_brute_force():
    for seed in range(150):
        G, a, b = random_graph(nx.DiGraph, seed)
        moves = moves_of(G, lambda weight: int(weight) % 3)
        paths = [[a]] if a == b else nx.all_simple_paths(G, a, b)
        costs = {tuple(it): sum(dict(moves(u))[v] for u, v in nx.utils.pairwise(it)) for it in paths}
        if not costs:
            with pytest.raises(NoPath):
                sunward.astar_dag(a, moves, b)
            continue
        dag = pickle.loads(pickle.dumps(sunward.astar_dag(a, moves, b)))
        best = [path for path, cost in costs.items() if cost == min(costs.values())]
        assert (dag.cost, Counter(map(tuple, dag.paths()))) == (costs[best[0]], Counter(best))
        if dag.count != math.inf:
            assert (dag.count, set(dag.states)) == (len(best), {state for path in best for state in path})


@pytest.mark.parametrize(
    "convert",
    [
        lambda n: timedelta(microseconds=n),
        lambda n: Fraction(n, 3),
        lambda n: Decimal(n) / 10,
        lambda n: n * (10**30 + 1),
        lambda n: (0, n),
    ],
)
def test_costs_of_any_type_are_exact(convert):
    for seed in range(30):
        G, a, b = random_graph(nx.DiGraph, seed)
        if not nx.has_path(G, a, b):
            continue
        best = convert(sunward.dijkstra(a, moves_of(G, int), b).cost)
        moves, zero = moves_of(G, lambda weight: convert(int(weight))), convert(0)
        for search in (sunward.astar, sunward.ida_star, sunward.astar_dag):
            assert search(a, moves, b, zero=zero, max_cost=best).cost == best
        assert next(sunward.optimal_solutions(a, moves, b, zero=zero)).cost == best
        assert sunward.dijkstra_all(a, moves, zero=zero).costs[b] == best


def test_pairs_are_lexicographic_even_in_nested_searches():
    def rides(stop):
        minutes = sunward.dijkstra(0, lambda n: [(n + 1, Fraction(9, 2))], 2, zero=Fraction(0)).cost
        return [(stop + 1, (0, minutes)), (stop + 3, (1, 5))]

    assert sunward.astar(0, rides, 3, lambda stop: (0, 0) if stop <= 3 else None, zero=(0, 0)).cost == (0, 27)


@pytest.mark.parametrize(
    ("step", "zero", "error", "words"),
    [
        ((1, 2), None, TypeError, "zero="),
        ((1, -2), (0, 0), InputError, r"\(1, -2\)"),
        ((1, math.nan), (0, 0), InputError, "nan"),
        ((1, 2, 3), (0, 0), InputError, r"like \(0, 0\)"),
        (1, 1, InputError, "adds nothing"),
        (timedelta.max, timedelta(), CostOverflow, "overflows"),
        ((1e308, 0), (0, 0), CostOverflow, "overflows"),
    ],
)
def test_bad_costs_of_other_types_are_named(step, zero, error, words):
    with pytest.raises(error, match=words):
        sunward.dijkstra(0, lambda n: [(n + 1, step)], 5, zero=zero)


def test_large_integers_are_exact_or_refused():
    def huge(n):
        return [(n + 1, np.int64(2**60 + 1))] if n < 3 else []

    with pytest.raises(CostOverflow, match="zero=0"):
        sunward.dijkstra_all(0, huge)
    assert sunward.dijkstra_all(0, huge, zero=0).costs[3] == 3 * 2**60 + 3


def test_limits_keep_what_was_found():
    with pytest.raises(LimitReached) as caught:
        sunward.dijkstra_all(0, count_up, expansions=2)
    assert caught.value.best.costs == {0: 0, 1: 1, 2: 2}

    visits = sunward.dijkstra_reach(0, count_up, expansions=2)
    assert len(list(islice(visits, 3))) == 3
    with pytest.raises(LimitReached):
        next(visits)

    with pytest.raises(LimitReached) as caught:
        sunward.astar(0, count_up, 100, lambda n: 100 - n, expansions=3)
    stopped = pickle.loads(pickle.dumps(caught.value))
    assert (stopped.best, stopped.partial.nodes, stopped.partial.guarantee) == (None, [0, 1, 2, 3], "none")

    with pytest.raises(LimitReached) as caught:
        sunward.dijkstra(0, lambda n: [(n + 1, (1, 2))], 100, zero=(0, 0), expansions=3)
    assert (caught.value.partial, caught.value.lower_bound) == (None, (3, 6))


def test_equal_states_keep_the_data_of_their_own_path():
    # 1 and True are equal, and only the dear way leads to True.
    moves = {"s": [(True, 5), ("a", 1)], "a": [(1, 1)], 1: [("t", 1)]}
    assert [type(state) for state in sunward.dijkstra("s", moves.get, "t")] == [str, str, int, str]


def test_a_float_among_exact_costs_rounds_nothing():
    moves = {0: [(1, 10**17 + 9)], 1: [(3, 4), (2, 1)], 2: [(3, 1)]}
    assert sunward.astar(0, moves.get, 3, lambda n: float(n < 3), zero=0).cost == 10**17 + 11
    near = sunward.dijkstra_all(0, lambda n: [(n + 1, 1 if n else 10**18)], zero=0, max_cost=1e18)
    assert [(cost, type(cost)) for cost in near.costs.values()] == [(0, int), (10**18, int)]

    tenths = sunward.dijkstra_all(0, lambda n: [(n + 1, (0, 0.1))], zero=(0, 0), max_cost=(0, 0.3))
    assert tenths.costs[3] == (0, 0.3)
    assert sunward.dijkstra(0, lambda n: [(n + 1, (1, np.uint8(200)))], 2, zero=(0, 0)).cost == (2, 400)


def test_integers_near_the_floats_tolerance_do_not_tie():
    cost = 10**13 - 1
    with pytest.raises(CostOverflow):
        sunward.astar_dag(0, lambda _: [(1, cost - 1), (1, cost)], 1)
    with pytest.raises(LimitReached):
        sunward.dijkstra(0, lambda _: [(1, cost)], 1, max_cost=cost - 1)
