"""Cars on five OpenStreetMap extracts, against OSRM with its own car profile and a contraction hierarchy."""

import shutil
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import numpy as np
from measure import Timing, faster, timed

import sunward

EXTRACTS = [
    "andorra.osm.pbf",
    "baltimore.osm.pbf",
    "liechtenstein.osm.pbf",
    "monaco.osm.pbf",
    "moscow.osm.gz",
]
ROUTES, TABLE_SIDE, ROUNDS = 1000, 500, 3
TARGETS = {
    "file to prepared index, two threads": 5,
    "a route with snapping and full geometry": 5,
    f"a table of {TABLE_SIDE} by {TABLE_SIDE} positions": 3,
}


def in_turns(sides: Sequence[Callable[..., Any]], queries: Sequence[Sequence[Any]]) -> list[Timing]:
    """For each side, the median of some rounds after one that warms it up."""
    rounds = [[timed(ask, queries) for ask in sides] for _ in range(ROUNDS + 1)][1:]
    return [sorted(side, key=lambda it: it.seconds)[ROUNDS // 2] for side in zip(*rounds, strict=True)]


def positions_near_roads(graph: sunward.Graph, count: int) -> list[tuple[float, float]]:
    """Each is some 10 m from a random point of a random edge."""
    random = np.random.default_rng(1)
    edges = random.integers(len(graph.edges), size=count)
    paths = graph.batch(graph.edges.sources[edges], graph.edges.targets[edges])
    lines = [path.geometry for path in paths if path is not None and path.geometry is not None]
    points = [line[random.integers(len(line))] + random.normal(0, 1e-4, 2) for line in lines]
    return [(float(x), float(y)) for x, y in points]


def on_extract(file: Path) -> tuple[list[list[Timing]], list[float]]:
    """The two sides' times for each of `TARGETS`, and our routes' lengths over OSRM's."""
    import osrm

    home, base = Path(osrm.__file__).parent, str(file).removesuffix(".pbf").replace(".osm", "") + ".osrm"

    def our_preparation() -> None:
        sunward.Graph.read(file, profile="car").prepare(threads=2).save(file.with_name("ours.sunward"))

    def their_preparation() -> None:
        for step in (["extract", "-p", f"{home}/share/profiles/car.lua", str(file)], ["contract", base]):
            subprocess.run(
                [f"{home}/bin/osrm-{step[0]}", "-t", "2", *step[1:]], check=True, capture_output=True
            )

    preparation = in_turns([our_preparation, their_preparation], [()])
    graph, engine = sunward.Graph.read(file.with_name("ours.sunward")), osrm.OSRM(base)
    points = positions_near_roads(graph, 2 * ROUTES + 100)

    def our_route(start: Any, end: Any) -> Any:
        try:
            path = graph.path(start, end)
        except sunward.NoPath:
            return None
        return path.geometry is not None and path.metres

    def their_route(start: Any, end: Any) -> Any:
        # Its answer stays in C++ objects, with the line as a polyline, which is its fastest form.
        request = osrm.RouteParameters(coordinates=[start, end], overview="full", generate_hints=False)
        try:
            return engine.Route(request)["routes"][0]["distance"]
        except RuntimeError:
            return None

    def our_table() -> None:
        graph.matrix(points[:TABLE_SIDE], threads=1)

    def their_table() -> None:
        engine.Table(osrm.TableParameters(coordinates=points[:TABLE_SIDE], generate_hints=False))

    routes = in_turns([our_route, their_route], list(zip(points[:ROUTES], points[-ROUTES:], strict=True)))
    ratios = [
        ours / theirs for ours, theirs in zip(*(it.answers for it in routes), strict=True) if ours and theirs
    ]
    return [preparation, routes, in_turns([our_table, their_table], [()])], ratios


def roads(data: Path) -> None:
    times, rows = defaultdict(list), []
    for name in EXTRACTS:
        with tempfile.TemporaryDirectory() as folder:
            pairs, ratios = on_extract(Path(shutil.copy(data / "roads" / name, folder)))
        for work, pair in zip(TARGETS, pairs, strict=True):
            times[work].append(pair)
        gains = " | ".join(f"{theirs.seconds / ours.seconds:.1f}x" for ours, theirs in pairs)
        near = np.mean(np.abs(np.array(ratios) - 1) <= 0.1)
        rows.append(
            f"| {name.split('.')[0]} | {gains} | {len(ratios)} | {np.median(ratios):.3f} | {near:.1%} |"
        )
    for work, target in TARGETS.items():
        ours, theirs = (
            Timing(geometric_mean(it.seconds for it in side), []) for side in zip(*times[work], strict=True)
        )
        faster(f"{work}, against OSRM", ours, theirs, target)
    print("\n| extract | preparation | route | table | routes on both sides | median length | within 10% |")
    print("|---" * 7 + "|", *rows, "", sep="\n")
