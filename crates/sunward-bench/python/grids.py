"""Grids, against pyastar2d and tcod."""

from math import isclose
from pathlib import Path
from statistics import geometric_mean

import numpy as np
import pyastar2d
import tcod.path
from measure import Timing, faster, timed

import sunward

MAPS = ["brc202d", "Aurora", "Boston_0_512", "maze512-8-0", "32room_000"]
ROWS = 200


def on_map(file: Path) -> list[Timing]:
    scenario = [
        line.split("\t") for line in file.with_suffix(".map.scen").read_text().splitlines()[1:] if line
    ]
    spread = [scenario[at * len(scenario) // (2 * ROWS)] for at in range(2 * ROWS)]
    trips = [((int(row[5]), int(row[4])), (int(row[7]), int(row[6]))) for row in spread]
    others, queries, rows = trips[0::2], trips[1::2], spread[1::2]
    grid = sunward.Grid.read(file)
    costs, prepared = grid.to_array().astype(np.float32), grid.prepare()
    finder = tcod.path.AStar((costs == 1).astype(np.int8), diagonal=2**0.5)
    asks = [
        lambda a, b: len(grid.path(a, b).array),
        lambda a, b: len(prepared.path(a, b).array),
        lambda a, b: len(pyastar2d.astar_path(costs, a, b, allow_diagonal=True)),
        lambda a, b: len(finder.get_path(*a, *b)),
    ]
    timings = []
    for ask in asks:
        timed(ask, others)
        timings.append(timed(ask, queries))
    assert all(
        isclose(grid.path(*query).cost, float(row[8]), rel_tol=1e-5)
        for query, row in zip(queries, rows, strict=True)
    )
    return timings


def grids(data: Path) -> None:
    by_map = [on_map(data / f"grids/{name}.map") for name in MAPS]
    plain, prepared, *peers = (
        Timing(geometric_mean(it.seconds for it in row), []) for row in zip(*by_map, strict=True)
    )
    for name, peer in zip(("pyastar2d", "tcod"), peers, strict=True):
        faster(f"five grid maps: jump point search, against {name}'s plain A*", plain, peer, 60)
        faster("the same, prepared", prepared, peer)
