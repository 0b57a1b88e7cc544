from itertools import pairwise, permutations

import numpy as np
import pytest
from conftest import ROOT

import sunward
from sunward import Graph, InputError, NoPath, Stops
from sunward.operators import Bits, Permutations, Reals

COSTS = np.random.default_rng(0).integers(1, 99, (7, 7))
LEAST_ASSIGNMENT = min(COSTS[range(7), order].sum() for order in permutations(range(7)))


def assignment(order):
    return COSTS[range(7), order].sum()


def swap(order, move):
    order[move[0]], order[move[1]] = order[move[1]], order[move[0]]


def swap_delta(order, move):
    a, b = move
    return COSTS[a, order[b]] + COSTS[b, order[a]] - COSTS[a, order[a]] - COSTS[b, order[b]]


def pick(order, random):
    return random.sample(range(7), 2)


def solvers(cost):
    genome = Permutations(7, sequence_matters=False)

    def free(order):
        return [len(order) * 7 + it for it in range(7) if it not in order]

    return [
        lambda **it: sunward.anneal(list(range(7)), genome.mutate, cost, **it),
        lambda **it: sunward.anneal_in_place(
            list(range(7)), pick, swap_delta, swap, cost, checked=True, **it
        ),
        lambda **it: sunward.genetic(genome.create, cost, genome.cross, genome.mutate, **it),
        lambda **it: sunward.ants(
            49,
            lambda _: [],
            free,
            lambda order, edge: order.append(edge % 7),
            cost,
            lambda order: (7 * task + it for task, it in enumerate(order)),
            **it,
        ),
    ]


@pytest.mark.parametrize("solve", solvers(assignment))
def test_optimisers_find_the_best_assignment_repeatably(solve):
    seen = []
    first, again = (
        solve(steps=5000, seed=3, observer=lambda _, cost: seen.append(cost)),
        solve(steps=5000, seed=3),
    )
    assert first.cost == assignment(first.best) == LEAST_ASSIGNMENT == seen[-1]
    assert first.guarantee == "none"
    assert [it.step for it in first.history] == [it.step for it in again.history]


@pytest.mark.parametrize("number", range(4))
@pytest.mark.parametrize("calls", [0, 40])
def test_a_callbacks_exception_comes_through(number, calls):
    left = iter(range(calls, -1, -1))
    with pytest.raises(ZeroDivisionError):
        solvers(lambda order: assignment(order) + 0 // next(left))[number](time=60)


def test_mistakes_in_callbacks_are_caught():
    with pytest.raises(InputError, match="delta"):
        sunward.anneal_in_place(list(range(7)), pick, lambda *_: -1, swap, assignment, checked=True)
    with pytest.raises(InputError, match="new state"):
        sunward.anneal(list(range(7)), lambda order, random: random.shuffle(order) or order, assignment)


def test_ready_genomes():
    reals, bits = Reals([(-5, 5)] * 2), Bits(30)
    found = sunward.genetic(
        reals.create, lambda x: (x[0] - 1) ** 2 + x[1] ** 2, reals.cross, reals.mutate, steps=5000
    )
    assert found.best == pytest.approx([1, 0], abs=0.01)
    assert (
        sunward.genetic(bits.create, sum, bits.cross, bits.mutate, tournament=2, good_enough=0).best
        == [False] * 30
    )


@pytest.mark.parametrize("method", ["auto", "anneal", "ants", "genetic"])
def test_tours_agree_with_brute_force(method):
    least = min(sum(COSTS[leg] for leg in pairwise((2, *rest))) for rest in permutations({*range(7)} - {2}))
    tour = Stops.from_matrix(np.asfortranarray(COSTS), "abcdefg").tour(
        start="c", open=True, method=method, steps=2000
    )
    assert (tour.cost, type(tour.cost), tour.order[0], sorted(tour.order)) == (
        least,
        int,
        "c",
        list("abcdefg"),
    )


def test_forbidden_legs():
    costs = np.ma.masked_equal([[0, 1, -1], [-1, 0, 1], [9, -1, 0]], -1)
    assert Stops.from_matrix(costs).tour().cost == 11
    with pytest.raises(NoPath) as caught:
        Stops.from_matrix([[0, 1, np.inf], [1, 0, np.inf], [1, 1, 0]]).tour()
    assert caught.value.stops == [2]


def test_tours_of_files_and_graphs():
    assert Stops.read(ROOT / "examples/minutes.csv").tour().cost == 29
    tour = Graph.read(ROOT / "examples/town.txt", directed=False).tour(
        ["Station", "Castle", "Mill"], start="Harbour"
    )
    assert (tour.cost, tour.path.cost, tour.path.nodes[0], tour.is_closed) == (35, 35, "Harbour", True)
