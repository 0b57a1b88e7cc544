import gc
import weakref
from fractions import Fraction
from functools import partial

import networkx as nx
import numpy as np
import pytest
from conftest import random_graph

import sunward
from sunward import InputError, LimitReached, NoPath, Puzzle


def moves_of(neighbors):
    return lambda node: [(other, data.get("weight", 1)) for other, data in neighbors[node].items()]


def count_up(n):
    return [(n + 1, 1)]


def zero(_):
    return 0


def test_the_family_agrees_with_brute_force():
    for seed in range(150):
        G, a, b = random_graph(nx.DiGraph, seed)
        expected = sorted(
            sum(G.edges[it].get("weight", 1) for it in edges) for edges in nx.all_simple_edge_paths(G, a, b)
        )
        problem = (a, moves_of(G.succ), b)
        assert [path.cost for path in sunward.solutions(*problem)] == expected
        assert [path.cost for path in sunward.optimal_solutions(*problem)] == [
            it for it in expected if it == expected[0]
        ]
        if not expected:
            with pytest.raises(NoPath):
                sunward.astar(*problem)
            continue
        optimal = [search(*problem) for search in (sunward.astar, sunward.dijkstra, sunward.ida_star)]
        optimal += [
            sunward.bidirectional(*problem, predecessors=moves_of(G.pred)),
            list(sunward.anytime(*problem, zero))[-1],
        ]
        assert {(path.cost, path.guarantee) for path in optimal} == {(expected[0], "optimal")}
        for search in (sunward.breadth_first, sunward.iterative_deepening):
            assert len(search(*problem).edges) == nx.shortest_path_length(G, a, b)
        for path in (
            sunward.depth_first(*problem),
            sunward.greedy(*problem, zero),
            sunward.beam(*problem, zero),
        ):
            assert nx.is_path(G, path.nodes) and path.nodes[-1] == b


def test_costs_keep_their_type_and_integers_their_last_digit():
    def two_ways(n):
        return [(1, 2**60 + 1, "dear"), (1, 2**60, "cheap")] if n == 0 else []

    path = sunward.astar(0, two_ways, 1)
    assert (path.cost, path.edges) == (2**60, [(0, 1, "cheap")])
    assert sunward.astar(0, lambda n: [(n + 1, Fraction(1, 3))], 3).cost == Fraction(1)
    assert sunward.astar(0, lambda n: [(n + 1, np.int8(100))], 3).cost == 300


class Boom(Exception):
    pass


class Touchy:
    def __hash__(self):
        return 0

    def __eq__(self, other):
        raise Boom


@pytest.mark.parametrize(
    "search",
    [sunward.astar, sunward.ida_star, sunward.beam, sunward.audit, sunward.solutions, sunward.anytime],
)
@pytest.mark.parametrize("place", range(3))
def test_a_callbacks_exception_comes_through_unchanged(search, place):
    error, callbacks = Boom(), [count_up, lambda n: False, zero]
    working = callbacks[place]

    def failing(n):
        if n == 3:
            raise error
        return working(n)

    callbacks[place] = failing
    with pytest.raises(Boom) as caught:
        list(search(0, *callbacks))
    assert caught.value is error
    assert sunward.astar(0, count_up, 2).cost == 2


def test_bad_successors():
    with pytest.raises(Boom):
        sunward.astar(Touchy(), lambda _: [(Touchy(), 1)], lambda _: False)
    for moves, error in [
        ([1], TypeError),
        ([([], 1)], TypeError),
        (None, TypeError),
        ([(1, -1)], InputError),
        ([(1, float("nan"))], InputError),
    ]:
        with pytest.raises(error):
            sunward.astar(0, lambda _, moves=moves: moves, 1)


def test_a_callback_may_search():
    assert sunward.astar(0, count_up, 5, lambda n: sunward.dijkstra(n, count_up, 5).cost).cost == 5


def test_a_limit_carries_the_best_so_far():
    with pytest.raises(LimitReached) as caught:
        sunward.astar(0, count_up, -1, expansions=10)
    assert (caught.value.reason, caught.value.lower_bound, caught.value.stats.expanded) == (
        "expansions",
        10,
        10,
    )
    with pytest.raises(LimitReached) as caught:
        list(
            sunward.anytime(
                0, lambda n: [(n + 1, 1), (-1, 1000)], -1, lambda n: n >= 0, weight=2000, expansions=10
            )
        )
    assert caught.value.best.cost == 1000


def test_options():
    events = []
    path = sunward.astar(
        0, count_up, 9, also_from=[8], admissible=False, heuristic=zero, observer=events.append
    )
    assert (path.nodes, path.guarantee) == ([8, 9], "none")
    assert sunward.Event("opened", 9, 8, 1, 0) in events


def test_an_audit_tells_sound_from_unsound():
    def line(n):
        return [(n + 1, 1)] if n < 5 else []

    sound = sunward.audit(0, line, 5, lambda n: 5 - n)
    assert (sound.overestimate, sound.inconsistency, sound.stopped, sound.states) == (None, None, None, 6)
    unsound = sunward.audit(0, line, 5, lambda n: 2 * (5 - n))
    assert unsound.overestimate.nodes == [4, 5] and str(unsound).startswith("Not admissible")


def test_puzzles():
    puzzle = Puzzle("123804765")
    for board in (
        "627143508",
        [6, 2, 7, 1, 4, 3, 5, 0, 8],
        np.array([[6, 1, 5], [2, 4, 0], [7, 3, 8]], "u1").T,
    ):
        path = puzzle.solve(board)
        assert (path.cost, len(path.moves), path.nodes[-1]) == (21, 21, ((1, 2, 3), (8, 0, 4), (7, 6, 5)))
    assert (
        Puzzle(shape=(2, 3)).solve([1, 2, 0, 4, 5, 3]).moves
        == Puzzle().solve([[1, 2, 0], [4, 5, 3]]).moves
        == "D"
    )
    with pytest.raises(NoPath):
        Puzzle().solve("213456780")
    with pytest.raises(InputError):
        Puzzle().solve("113456780")
    with pytest.raises(LimitReached) as caught:
        puzzle.solve("627143508", expansions=5)
    assert caught.value.lower_bound <= 21 <= caught.value.best.cost


def test_a_callbacks_stop_iteration_is_not_the_end_of_the_list():
    with pytest.raises(RuntimeError):
        list(sunward.solutions(0, lambda _: next(iter([])), 4))


def test_large_integers_are_exact_or_refused():
    assert sunward.astar(0, lambda n: [(1, 10**13), (2, 0.5)] if n == 0 else [], 1).cost == 10**13
    with pytest.raises(LimitReached):
        sunward.greedy(0, lambda n: [(1, 10**14 + 1)], 1, zero, max_cost=10**14)
    with pytest.raises(sunward.CostOverflow):
        sunward.audit(0, lambda n: [(1, 10**15)], 1, lambda n: 0 if n else 10**15 + 1)


def test_a_bad_limit_is_named_by_every_kind_of_search():
    for search in (
        partial(sunward.astar, 0, count_up, 1),
        partial(sunward.anneal, 0, max, abs),
        sunward.Stops([[0, 0]]).tour,
    ):
        with pytest.raises(InputError, match="time is -1"):
            search(time=-1)


def test_an_iterator_in_a_cycle_is_collected():
    class Planner:
        def moves(self, n):
            return count_up(n)

    planner = Planner()
    planner.plans, alive = sunward.solutions(0, planner.moves, lambda n: n == 3), weakref.ref(planner)
    assert next(planner.plans).cost == 3
    del planner
    gc.collect()
    assert alive() is None
