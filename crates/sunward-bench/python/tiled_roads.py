"""Time and memory as an OpenStreetMap file grows: copies of Liechtenstein, joined by roads."""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

import sunward

SIDES = [3, 5, 9]
ROADS_BETWEEN_TILES = 3

# In a process of its own, so that the peak of memory is its own.
MEASURE = """
import sys, time, sunward
def peak():
    return next(int(line.split()[1]) for line in open("/proc/self/status") if line.startswith("VmHWM")) / 1e3
base, began = peak(), time.perf_counter()
graph = sunward.Graph.read(sys.argv[1], profile="car")
read, read_peak = time.perf_counter() - began, peak() - base
graph.prepare()
print(len(graph.edges), read, read_peak, time.perf_counter() - began - read, peak() - base)
"""


def write_tiles(extract: Path, side: int, file: Path) -> int:
    """Returns how many nodes it wrote. They go by way of OPL, osmium's text format."""
    import osmium

    nodes: dict[int, Any] = {}
    ways: dict[int, Any] = {}
    relations = []
    for item in osmium.FileProcessor(str(extract)):
        tags = ",".join(
            "=".join("".join(it if it.isalnum() else f"%{ord(it):x}%" for it in text) for text in tag)
            for tag in item.tags
        )
        if isinstance(item, osmium.osm.Node):
            nodes[item.id] = (len(nodes), tags, item.lon, item.lat)
        elif isinstance(item, osmium.osm.Way):
            ways[item.id] = (len(ways), tags, [nodes[it.ref][0] for it in item.nodes if it.ref in nodes])
        elif isinstance(item, osmium.osm.Relation) and item.tags.get("type") == "restriction":
            members = [
                (it.type, (nodes if it.type == "n" else ways).get(it.ref), it.role) for it in item.members
            ]
            relations.append((tags, [(kind, found[0], role) for kind, found, role in members if found]))
    graph = sunward.Graph.read(extract, profile="car")
    middle = graph.locate(*np.median([it[2:] for it in nodes.values()], axis=0)).node
    reached = set(graph.reach(middle).nodes.tolist()) & set(graph.reach(middle, backward=True).nodes.tolist())
    numbers = np.array([nodes[node][0] for node in sorted(reached)])
    places = np.array([nodes[node][2:] for node in sorted(reached)])
    # For each axis, the outermost junctions of some strips along it.
    strips = [np.array_split(np.argsort(places[:, 1 - axis]), ROADS_BETWEEN_TILES) for axis in (0, 1)]
    gates = [
        (axis, numbers[strip[places[strip, axis].argmax()]], numbers[strip[places[strip, axis].argmin()]])
        for axis in (0, 1)
        for strip in strips[axis]
    ]
    (width, height), tiles, step = np.ptp(places, axis=0) * 1.05, side * side, len(nodes) + len(ways)
    with open(text := file.with_suffix(".opl"), "w", encoding="utf-8") as out:
        for tile in range(tiles):
            first, east, north = 1 + tile * step, tile % side * width, tile // side * height
            out.writelines(
                f"n{first + at} T{tags} x{x + east:.7f} y{y + north:.7f}\n"
                for at, tags, x, y in nodes.values()
            )
        for tile in range(tiles):
            first = 1 + tile * step
            out.writelines(
                f"w{first + at} T{tags} N{','.join(f'n{first + it}' for it in refs)}\n"
                for at, tags, refs in ways.values()
            )
            for at, (axis, near, far) in enumerate(gates, len(ways)):
                if divmod(tile, side)[1 - axis] + 1 < side:
                    out.write(
                        f"w{first + at} Thighway=primary Nn{first + near},n{first + step * side**axis + far}\n"
                    )
        for first in range(1, tiles * step, step):
            for at, (tags, parts) in enumerate(relations):
                out.write(
                    f"r{first + at} T{tags} M{','.join(f'{kind}{first + it}@{role}' for kind, it, role in parts)}\n"
                )
    with osmium.SimpleWriter(str(file)) as writer:
        osmium.apply(str(text), writer)
    return tiles * len(nodes)


def tiled_roads(data: Path) -> None:
    print(
        "\n| nodes in the file | its size | edges | reading | its peak memory | preparing | the peak with that |"
    )
    print("|---" * 7 + "|")
    for side in SIDES:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "tiles.osm.pbf")
            count = write_tiles(data / "roads/liechtenstein.osm.pbf", side, file)
            output = subprocess.check_output([sys.executable, "-c", MEASURE, file], text=True)
            edges, read, read_peak, prepared, peak = map(float, output.split())
            sizes = f"{count:,} | {file.stat().st_size / 1e6:.0f} MB | {edges:,.0f}"
            print(
                f"| {sizes} | {read:.2f}s | {read_peak:.0f} MB | {prepared:.2f}s | {peak:.0f} MB |",
                flush=True,
            )
