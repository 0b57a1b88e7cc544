"""What crossing between Python and the engine costs."""

import heapq
import itertools
import os
import signal
import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from measure import Timing, at_most, timed

import sunward

Board = tuple[int, ...]
GOAL = (1, 2, 3, 8, 0, 4, 7, 6, 5)
APART = [[abs(a // 3 - b // 3) + abs(a % 3 - b % 3) for b in range(9)] for a in range(9)]
BESIDE = [[b for b in range(9) if APART[a][b] == 1] for a in range(9)]
FROM_HOME = [[APART[cell][GOAL.index(tile)] if tile else 0 for tile in range(9)] for cell in range(9)]


def slides(board: Board) -> list[tuple[Board, int]]:
    blank, moves = board.index(0), []
    for cell in BESIDE[blank]:
        tiles = list(board)
        tiles[blank], tiles[cell] = tiles[cell], 0
        moves.append((tuple(tiles), 1))
    return moves


def manhattan(board: Board) -> int:
    return sum(map(list.__getitem__, FROM_HOME, board))


def steps(cell: tuple[int, int]) -> list[tuple[tuple[int, int], int]]:
    x, y = cell
    cost = 1 + (x * 7 + y * 13) % 5
    return [((x + 1, y), cost), ((x - 1, y), cost), ((x, y + 1), cost), ((x, y - 1), cost)]


def by_hand(start: Any, successors: Callable[[Any], Any], goal: Any, heuristic: Callable[[Any], int]) -> int:
    """Breaks ties towards the goal, as the engine does."""
    queue, costs, parents, count = [(heuristic(start), 0, 0, start)], {start: 0}, {}, itertools.count(1)
    push, pop = heapq.heappush, heapq.heappop
    while True:
        _, cost, _, state = pop(queue)
        cost = -cost
        if cost > costs[state]:
            continue
        if state == goal:
            return cost
        for after, step in successors(state):
            total = cost + step
            known = costs.get(after)
            if known is None or total < known:
                costs[after], parents[after] = total, state
                push(queue, (total + heuristic(after), -total, next(count), after))


def best(ask: Callable[..., Any], queries: list[Any]) -> Timing:
    return min(timed(ask, queries) for _ in range(5))


def scrambled(seed: int) -> Board:
    """One board's search depends on luck among ties, so it takes many."""
    random, board = Random(seed), tuple(GOAL)
    for _ in range(random.randrange(100, 300)):
        board = random.choice(slides(board))[0]
    return board


def callbacks(_: Path) -> None:
    problems: dict[str, list[Any]] = {
        "100 random 8-puzzles": [(scrambled(seed), slides, GOAL, manhattan) for seed in range(100)],
        "a weighted plane": [((0, 0), steps, (90, 90), lambda it: abs(90 - it[0]) + abs(90 - it[1]))],
    }
    for name, queries in problems.items():
        ours, peer = best(lambda *query: sunward.astar(*query).cost, queries), best(by_hand, queries)
        assert ours.answers == peer.answers
        at_most(f"`astar` over callbacks, against a `heapq` loop: {name}", ours, peer, 1)


def trivial(_: Path) -> None:
    graph, grid, small = sunward.Graph.from_edges([("a", "b")]), sunward.Grid([[1, 1]]), np.ones(4)
    calls = [()] * 50_000
    peer = best(lambda: np.add(small, small), calls)
    at_most(
        "a graph's path of one step, against `numpy.add` of four numbers",
        best(lambda: graph.path("a", "b").cost, calls),
        peer,
        5,
    )
    at_most(
        "a grid's path of one step, against the same",
        best(lambda: grid.path((0, 0), (0, 1)).cost, calls),
        peer,
        5,
    )


def delay_of_interrupt(search: Callable[[], object]) -> float:
    sent = []

    def interrupt() -> None:
        sent.append(time.perf_counter())
        os.kill(os.getpid(), signal.SIGINT)

    threading.Timer(0.2, interrupt).start()
    try:
        search()
    except KeyboardInterrupt:
        return time.perf_counter() - sent[0]
    raise AssertionError("the search ended too soon")


def interrupts(data: Path) -> None:
    graph, random = sunward.Graph.read(data / "graphs/USA-road-d.BAY.gr.gz"), np.random.default_rng(0)
    grid, nodes = sunward.Grid(random.integers(1, 5, (3000, 3000))), random.integers(1, 300_000, (2, 2000))
    searches: list[Callable[[], object]] = [
        graph.prepare,
        partial(graph.costs, *nodes),
        partial(graph.matrix, *nodes),
        partial(graph.walks(1, 300_000).costs, 10**8),
        partial(grid.path, (0, 0), (2999, 2999)),
        partial(grid.field, (0, 0)),
        partial(sunward.Puzzle(tables="none").solve, [0, 12, 9, 13, 15, 11, 10, 14, 3, 7, 2, 5, 4, 8, 6, 1]),
        partial(sunward.Stops(random.random((100_000, 2))).tour),
    ]
    worst = max(map(delay_of_interrupt, searches))
    verdict = "met" if worst <= 0.1 else "MISSED"
    print(f"| the longest wait for Ctrl-C in eight searches | {Timing(worst, [])} | | | 100ms: {verdict} |")
