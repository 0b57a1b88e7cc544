"""Python's integers on their way to and from floats."""

import warnings
from decimal import Decimal
from fractions import Fraction

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sparse

import sunward
import sunward.nx
from sunward import CostOverflow, Graph, Grid, InputError, InputWarning, LimitReached, Stops

pytestmark = pytest.mark.filterwarnings("error")
EDGE = 2**53


def line(steps):
    return lambda n: [(n + 1, steps[n])] if n < len(steps) else []


@pytest.mark.parametrize("first", [EDGE - 1, EDGE + 1, EDGE + 3, 2**60 + 129])
@pytest.mark.parametrize(
    "search",
    [
        sunward.astar,
        sunward.ida_star,
        lambda *problem, **limits: list(sunward.anytime(*problem, lambda n: 0, weight=1, **limits)),
    ],
)
def test_a_lower_bound_is_never_rounded_past_the_optimum(search, first):
    # Each sum is rounded up.
    steps = [first, *[3] * 40, 0, 0]
    for expansions in (1, 2, 20, 41, 42):
        with pytest.raises(LimitReached) as caught:
            search(0, line(steps), len(steps), expansions=expansions)
        assert caught.value.lower_bound is None or caught.value.lower_bound <= sum(steps)


def test_a_ceiling_holds_to_the_last_digit_however_long_the_path():
    steps = [EDGE, *[3] * 5000]
    assert sunward.dijkstra(0, line(steps), len(steps), max_cost=sum(steps)).cost == sum(steps)
    with pytest.raises(LimitReached) as caught:
        sunward.dijkstra(0, line(steps), len(steps), max_cost=sum(steps) - 1)
    assert caught.value.lower_bound == sum(steps)


@pytest.mark.parametrize("kind", [int, np.uint64, Decimal, Fraction])
def test_ceilings_and_raised_weights_keep_every_digit(kind):
    graph = Graph.from_edges([(0, 1, EDGE + 3)])
    assert graph.path(0, 1, max_cost=kind(EDGE + 3)).cost == EDGE + 3
    with pytest.raises(LimitReached):
        graph.avoid(weights={0: kind(EDGE + 4)}).path(0, 1, max_cost=kind(EDGE + 3))
    assert graph.avoid(weights={0: kind(EDGE + 5)}).path(0, 1).cost == EDGE + 5
    with pytest.raises(InputError, match="whole number"):
        graph.avoid(weights={0: EDGE + Fraction(9, 2)})


def test_a_float_ceiling_that_python_rounded_is_noted():
    graph = Graph.from_edges([(0, 1, EDGE + 1)])
    with pytest.warns(InputWarning, match="rounded to 9007199254740992"), pytest.raises(LimitReached):
        graph.path(0, 1, max_cost=9007199254740993.0)
    assert graph.path(0, 1, max_cost=1e18).cost == EDGE + 1


@pytest.mark.parametrize("huge", [2**64, 10**400], ids=["for integers", "for floats"])
def test_a_huge_limit_is_none(huge):
    limits = dict.fromkeys(["max_cost", "expansions", "memory", "time"], huge)
    assert Graph.from_edges([(0, 1, 2)]).path(0, 1, **limits).cost == 2
    assert Graph.from_edges([(0, 1, 2.5)]).path(0, 1, **limits).cost == 2.5
    assert Grid([[1, 1]]).path((0, 0), (0, 1), **limits).cost == 1
    assert Grid([[1, 1]]).field((0, 0), **limits).distances[0, 1] == 1
    assert sunward.astar(0, line([EDGE + 1]), 1, **limits).cost == EDGE + 1


def test_a_huge_estimate_is_no_dead_end_in_integers():
    G = nx.DiGraph([(0, 1, {"weight": EDGE}), (1, 2, {"weight": 1})])
    assert sunward.nx.astar_path_length(G, 0, 2, lambda u, v: float("inf")) == EDGE + 1


def as_networkx(edges):
    return Graph.from_networkx(nx.DiGraph([(u, v, {"weight": weight}) for u, v, weight in edges]))


@pytest.mark.parametrize("build", [Graph.from_edges, as_networkx])
def test_whole_numbers_are_exact_as_integers_and_noted_as_floats(build):
    def diamond(large, small=1):
        return build([("a", "b", large), ("b", "c", 5), ("a", "d", large), ("d", "c", small)])

    path = diamond(10**17).path("a", "c")
    assert (path.nodes, path.cost) == (["a", "d", "c"], 10**17 + 1)
    for weights in [(1e17, 1), (10**17, 1.0), (EDGE + 1, 0.5)]:
        with pytest.warns(InputWarning) as caught:
            diamond(*weights)
        assert [it.message.code for it in caught] == ["rounded_costs"]
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert [diamond(*it).path("a", "c").cost for it in [(2.0, 1.0), (1e17, 0.5)]] == [3, 1e17]


def test_matrices_are_not_rounded_or_wrapped_in_silence():
    with pytest.warns(InputWarning, match="floats"):
        Stops.from_matrix([[0, EDGE + 1], [0.5, 0]])
    frame = pd.DataFrame({0: np.array([0, EDGE + 1], "u8"), 1: np.array([2, 0], "i8")})
    assert Stops.from_matrix(frame).tour().cost == EDGE + 3
    with pytest.raises(CostOverflow):
        Graph.from_scipy(sparse.coo_array((np.array([2**63, 2**63 + 5], "u8"), ([0, 0], [1, 1])), (2, 2)))
