"""Limits within one expansion or step."""

import itertools
import threading
import time

import pytest

import sunward
from sunward import LimitReached

# Each generator ends after this many seconds, so that a search which is deaf fails the test and does not hang it.
PATIENCE = 10


def never(_):
    return 0


SEARCHES = [
    lambda moves, goal, h, **limits: sunward.astar(0, moves, goal, h, **limits),
    lambda moves, goal, h, **limits: sunward.astar(0, moves, goal, h, weight=2, **limits),
    lambda moves, goal, h, **limits: sunward.greedy(0, moves, goal, h, **limits),
    lambda moves, goal, h, **limits: sunward.ida_star(0, moves, goal, h, **limits),
    lambda moves, goal, h, **limits: sunward.beam(0, moves, goal, h, **limits),
    lambda moves, goal, h, **limits: sunward.bidirectional(0, moves, goal, h, predecessors=moves, **limits),
    lambda moves, goal, h, **limits: list(sunward.anytime(0, moves, goal, h, **limits)),
    lambda moves, goal, h, **limits: list(sunward.solutions(0, moves, goal, h, **limits)),
]


def endless(_):
    """The goal, -1, comes first at a cost of 100, and last at 1."""
    yield -1, 100
    began = time.monotonic()
    for state in itertools.count(1):
        if time.monotonic() - began > PATIENCE:
            pytest.fail("the generator was not stopped")
        yield state, 50
    yield -1, 1


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize("reason", ["time", "memory", "cancelled"])
def test_an_endless_generator_is_stopped(search, reason):
    cancel = sunward.Cancel()
    threading.Timer(0.05, cancel.cancel).start()
    limits = {"time": {"time": 0.05}, "memory": {"memory": 10**6}, "cancelled": {"cancel": cancel}}[reason]
    with pytest.raises(LimitReached) as caught:
        search(endless, -1, never, **limits)
    assert caught.value.reason == reason and (caught.value.lower_bound or 0) <= 1


@pytest.mark.parametrize("search", SEARCHES[:4] + SEARCHES[5:])
def test_memory_holds_where_each_state_has_many_successors(search):
    fresh = itertools.count(1)

    def moves(_):
        for state in itertools.islice(fresh, 30_000):
            # A successor takes 40 bytes at least.
            assert state < 10**7 // 40 + 10_000
            yield state, 0

    with pytest.raises(LimitReached) as caught:
        search(moves, -1, never, memory=10**7)
    assert caught.value.reason == "memory"


def test_an_audit_reports_what_it_saw_before_an_endless_generator():
    report = sunward.audit(0, endless, -1, never, memory=10**6)
    assert (report.stopped, report.overestimate, report.inconsistency) == ("memory", None, None)


class TurnsSlow:
    """Wraps a function. Once `is_slow` holds, a call outlasts the time limit."""

    TIME = 0.3

    def __init__(self, function, is_slow):
        self.function, self.is_slow, self.slow_calls = function, is_slow, 0

    def __call__(self, *arguments):
        if self.slow_calls or self.is_slow(*arguments):
            self.slow_calls += 1
            assert self.slow_calls < 4
            time.sleep(self.TIME + 0.05)
        return self.function(*arguments)


def after(calls):
    counter = itertools.count()
    return lambda *_: next(counter) >= calls


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize("place", [0, 1])
def test_a_callback_that_turns_slow_is_called_once_more_at_most(search, place):
    callbacks = [lambda n: [(n + step, 1) for step in range(1, 9)], never]
    slow = callbacks[place] = TurnsSlow(callbacks[place], after(300))
    with pytest.raises(LimitReached) as caught:
        search(callbacks[0], -(10**9), callbacks[1], time=slow.TIME)
    assert caught.value.reason == "time" and slow.slow_calls <= 1


def test_the_bound_is_that_of_the_expansion_that_was_cut_short():
    heuristic = TurnsSlow(lambda n: (100 - n) / 2 if n >= 0 else 1000, lambda n: n == -20)
    with pytest.raises(LimitReached) as caught:
        sunward.astar(0, lambda n: [(-n, 1), (n + 1, 1)], 100, heuristic, time=heuristic.TIME)
    assert caught.value.lower_bound == 20 + 40


def test_anytime_keeps_its_best_path():
    def moves(n):
        return [(1, 1), (-1, 1000)] if n == 0 else endless(n)

    with pytest.raises(LimitReached) as caught:
        list(sunward.anytime(0, moves, -1, lambda n: n >= 0, weight=2000, memory=10**6))
    assert caught.value.best.nodes[-1] == -1 and caught.value.lower_bound <= 2


def test_optimizers_end_with_their_best():
    neighbor = TurnsSlow(lambda x, _: x - 1, after(300))
    solution = sunward.anneal(0, neighbor, float, time=neighbor.TIME)
    assert neighbor.slow_calls <= 1 and solution.cost == solution.best

    delta = TurnsSlow(lambda state, move: -1, after(300))
    solution = sunward.anneal_in_place(
        [], lambda *_: 0, delta, list.append, lambda it: -len(it), time=delta.TIME
    )
    assert delta.slow_calls <= 1 and solution.cost == -len(solution.best)

    take = TurnsSlow(list.append, after(305))
    solution = sunward.ants(
        2, lambda _: [], lambda ant: [0, 1] * (len(ant) < 20), take, sum, set, time=take.TIME
    )
    assert take.slow_calls <= 1 and (len(solution.best), solution.cost) == (20, sum(solution.best))
