"""Annealing, ants and genetic search, over callbacks."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from copy import deepcopy
from random import Random
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from . import _native
from ._arguments import whole
from ._errors import InputError
from ._limits import Budget
from ._results import Improvement, Result, answer

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._native import _Raw as Raw

S = TypeVar("S")
M = TypeVar("M")


class OptimizerOptions(Budget, total=False):
    """Keywords of the optimisers, beside those of `Budget`. Callbacks run on the calling thread, and those that
    choose at random are passed one seeded `random.Random`.

    Attributes:
        good_enough: Ends the run at this cost or less.
        observer: Called with the state and its cost at each new best. Copy a state that you want to keep.
    """

    good_enough: float
    observer: Callable[[Any, float], object] | None


class Solution(Result, Generic[S]):
    """The best that an optimiser met. It has no guarantee.

    Attributes:
        best: The state.
        history: The improvements of the best cost.
    """

    def __init__(self, raw: Raw) -> None:
        self._raw = raw
        self.best: S
        self.best, self.cost, history = raw[1]
        self.history = [Improvement(*moment) for moment in history]

    def __repr__(self) -> str:
        return f"Solution(cost={self.cost}, best={self.best!r})"


def anneal(
    start: S,
    neighbor: Callable[[S, Random], S],
    cost: Callable[[S], float],
    *,
    temperatures: tuple[float, float] | None = None,
    acceptance: tuple[float, float] | None = None,
    **options: Unpack[OptimizerOptions],
) -> Solution[S]:
    """Minimises a cost by simulated annealing, for a million steps unless a budget is given.

    >>> anneal(0, lambda x, random: x + random.choice([-1, 1]), lambda x: (x - 7) ** 2, steps=1000).best
    7

    Args:
        neighbor: Returns a new state near the given one, which it must leave as it is.
        cost: Taken as a float, and may be negative. Infinity rules a state out, but the start must be finite.
        temperatures: The first and the last. By default they are calibrated.
        acceptance: For the calibration, the shares of uphill moves that pass at first and at last.
        options: See `OptimizerOptions`.
    """
    random, terms = _terms(**options)

    def propose(state: S) -> S:
        proposed = neighbor(state, random)
        if proposed is None or (proposed is state and type(state).__hash__ is None):
            raise InputError("neighbor must return a new state; copy this one first, or use anneal_in_place")
        return proposed

    return answer(
        _native.anneal(start, [cost, propose], None, (temperatures, acceptance, False), terms), Solution
    )


def anneal_in_place(
    start: S,
    propose: Callable[[S, Random], M],
    delta: Callable[[S, M], float],
    apply: Callable[[S, M], object],
    cost: Callable[[S], float],
    *,
    copy: Callable[[S], S] = deepcopy,
    checked: bool = False,
    temperatures: tuple[float, float] | None = None,
    acceptance: tuple[float, float] | None = None,
    **options: Unpack[OptimizerOptions],
) -> Solution[S]:
    """As `anneal`, for a mutable state that is not copied at each step. `start` is left as it is.

    Args:
        propose: Picks a move.
        delta: What the move would add to the cost. Infinity forbids it.
        apply: Makes the move. It may be made again, in order, on an earlier copy of the state.
        copy: Copies a state, which is needed now and then to keep the best.
        checked: Compares each delta with the full costs, and raises `InputError` at the first that is wrong.
    """
    random, terms = _terms(**options)
    functions = [cost, lambda state: propose(state, random), delta, apply]
    return answer(
        _native.anneal(copy(start), functions, copy, (temperatures, acceptance, checked), terms), Solution
    )


def genetic(
    create: Callable[[Random], S],
    cost: Callable[[S], float],
    cross: Callable[[S, S, Random], S],
    mutate: Callable[[S, Random], S | None] | None = None,
    *,
    population: int | tuple[int, int] = (16, 300),
    patience: int = 100,
    agreement: int = 0,
    tournament: int | None = None,
    elite: int = 1,
    **options: Unpack[OptimizerOptions],
) -> Solution[S]:
    """Minimises a cost by a genetic search, for 200,000 genomes unless a budget is given.

    >>> bits = sunward.operators.Bits(20)
    >>> genetic(bits.create, sum, bits.cross, bits.mutate, good_enough=0).cost
    0.0

    Args:
        create: Makes a random genome. `sunward.operators` has this and the next two ready made.
        cross: Makes a child of two parents, which it must leave as they are.
        mutate: Returns the child changed, or changes it in place.
        population: Its size; or that of the first, and the most for those that replace it when it stalls.
        patience: A population stalls after this many generations without improvement.
        agreement: Ends the run once this many populations of the largest size have each reached the best cost.
        tournament: Each parent is the best of this many, and children replace all but the `elite`. By default
            a child replaces only its own parent, which keeps the population diverse.
        options: See `OptimizerOptions`.
    """
    random, terms = _terms(**options)

    def breed(first: S, second: S) -> S:
        child = cross(first, second, random)
        if child is None:
            raise InputError("cross must return the child")
        child = deepcopy(child) if child is first or child is second else child
        mutated = None if mutate is None else mutate(child, random)
        return child if mutated is None else mutated

    sizes = population if isinstance(population, tuple | list) else (population, population)
    settings = [
        *(whole(size, "population") for size in sizes),
        whole(patience, "patience"),
        whole(agreement, "agreement"),
    ]
    survival = None if tournament is None else (whole(tournament, "tournament"), whole(elite, "elite"))
    return answer(_native.genetic([lambda: create(random), cost, breed], settings, survival, terms), Solution)


def ants(
    edge_count: int,
    begin: Callable[[Random], S],
    candidates: Callable[[S], Iterable[int]],
    take: Callable[[S, int], object],
    cost: Callable[[S], float],
    edges_used: Callable[[S], Iterable[int]],
    *,
    appeal: Callable[[int], float] | None = None,
    take_other: Callable[[S, Random], bool] | None = None,
    improve: Callable[[S, Random], object] | None = None,
    colony: int = 16,
    evaporation: float = 0.1,
    deviations: float = 3.0,
    patience: int = 200,
    **options: Unpack[OptimizerOptions],
) -> Solution[S]:
    """Minimises a cost by a MAX-MIN ant colony, for 20,000 ants unless a budget is given.

    An *edge* is any choice that an ant can make, such as "task t on machine m". Edges are numbered from 0.

    Args:
        begin: Makes a new, mutable solution with no choice made yet.
        candidates: The edges that a solution may take next; none when it is complete.
        take: Extends a solution by an edge, in place.
        cost: Of a complete solution. Infinity rules it out.
        edges_used: The edges of a complete solution.
        appeal: How promising an edge looks before any ant has tried it; above 0.
        take_other: Called when there is no candidate: extends the solution some other way, or returns False.
        improve: A local search on a complete solution, in place.
        colony: How many ants walk in a round.
        evaporation: The share of pheromone that fades in a round.
        deviations: About how often an ant of a converged colony leaves the trail.
        patience: Wipes the trails after this many rounds without improvement.
        options: See `OptimizerOptions`.
    """
    random, terms = _terms(**options)
    functions = [
        appeal,
        lambda: begin(random),
        lambda ant: list(candidates(ant)),
        take,
        None if take_other is None else lambda ant: bool(take_other(ant, random)),
        None if improve is None else lambda ant: improve(ant, random),
        cost,
        lambda ant: list(edges_used(ant)),
    ]
    settings = whole(colony, "colony"), evaporation, deviations, whole(patience, "patience")
    return answer(_native.ants(functions, whole(edge_count, "edge_count"), settings, terms), Solution)


def _terms(
    *,
    seed: int = 0,
    good_enough: float = float("-inf"),
    observer: Callable[[Any, float], object] | None = None,
    **limits: Any,
) -> tuple[Random, tuple[Any, ...]]:
    seed = whole(seed, "seed", 2**64)
    return Random(seed), (seed, good_enough, observer, limits)
