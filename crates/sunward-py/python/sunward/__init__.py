"""Fast heuristic search: graphs, grids, puzzles, tours, and any state space that you define.

>>> import sunward
>>> sunward.astar(1, lambda n: [(n + 1, 1), (n * 2, 1)], 20).nodes
[1, 2, 4, 5, 10, 20]

A search returns its answer, raises `NoPath` if it proves that there is none, or raises `LimitReached`.
Every search takes the keywords in `Limits`.
"""

import atexit as _atexit
from importlib import import_module as _import_module
from types import ModuleType as _ModuleType

from . import _native, operators
from ._audit import Audit, audit
from ._course import Street
from ._errors import CostOverflow, InputError, InputWarning, LimitReached, NoPath, SunwardError, UnknownNode
from ._graph import Graph
from ._graph_centrality import CentralityOptions
from ._graph_conditions import Cut, DisjointPaths
from ._graph_paths import Alternative, Alternatives, GraphPath, GraphPaths, RouteOptions, table
from ._graph_roads import Load, Trips
from ._graph_weights import Edges
from ._grid import FieldOptions, Grid, GridOptions
from ._grid_field import Field
from ._grid_paths import GridPath, GridRun
from ._limits import Budget, Limits
from ._locations import Location
from ._native import Cancel
from ._optimize import OptimizerOptions, Solution, anneal, anneal_in_place, ants, genetic
from ._puzzle import Puzzle, PuzzlePath
from ._reach import Dag, Reach
from ._results import Improvement, Path, Result
from ._search import (
    anytime,
    astar,
    beam,
    bfs,
    bidirectional,
    breadth_first,
    depth_first,
    dijkstra,
    greedy,
    ida_star,
    iterative_deepening,
    optimal_solutions,
    solutions,
)
from ._space import Event, SearchOptions, StatePath
from ._state_dag import StateDag, astar_dag
from ._stats import Stats
from ._tour import Stops, Tour, TourOptions
from ._traversals import ReachOptions, StateReach, Visit, bfs_reach, dfs_reach, dijkstra_all, dijkstra_reach
from ._world import World

__version__ = _native.VERSION

__all__ = [
    "Alternative", "Alternatives", "Audit", "Budget", "Cancel", "CentralityOptions", "CostOverflow", "Cut", "Dag",
    "DisjointPaths", "Edges", "Event", "Field", "FieldOptions", "Graph", "GraphPath", "GraphPaths", "Grid",
    "GridOptions", "GridPath", "GridRun", "Improvement", "InputError", "InputWarning", "LimitReached", "Limits",
    "Load", "Location", "NoPath", "OptimizerOptions", "Path", "Puzzle", "PuzzlePath", "Reach", "ReachOptions",
    "Result", "RouteOptions", "SearchOptions", "Solution", "StateDag", "StatePath", "StateReach", "Stats", "Stops",
    "Street", "SunwardError", "Tour", "TourOptions", "Trips", "UnknownNode", "Visit", "World", "anneal",
    "anneal_in_place", "ants", "anytime", "astar", "astar_dag", "audit", "beam", "bfs", "bfs_reach", "bidirectional",
    "breadth_first", "depth_first", "dfs_reach", "dijkstra", "dijkstra_all", "dijkstra_reach", "genetic", "greedy",
    "ida_star", "iterative_deepening", "operators", "optimal_solutions", "solutions", "table",
]  # fmt: skip

# Pickles and tracebacks then name the public place, which leaves the private modules free to move.
for _name in __all__:
    if isinstance(globals()[_name], type) and _name != "Cancel":
        globals()[_name].__module__ = __name__

_atexit.register(_native.stop_other_threads)


def __getattr__(name: str) -> _ModuleType:
    # The first imports NetworkX, which is optional.
    if name in ("nx", "csgraph"):
        return _import_module(f".{name}", __name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
