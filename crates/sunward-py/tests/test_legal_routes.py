"""Routes on real extracts, checked against the map as osmium reads it and the rules as they are written here."""

import gzip
from collections import defaultdict
from itertools import pairwise

import numpy as np
import osmium
import pytest

from sunward import Graph

EXTRACTS = [
    "andorra.osm.pbf",
    "baltimore.osm.pbf",
    "liechtenstein.osm.pbf",
    "monaco.osm.pbf",
    "moscow.osm.gz",
]
CAR = ["motorcar", "motor_vehicle", "vehicle", "access"]
FORBIDDEN = {"no", "private", "agricultural", "forestry", "delivery", "emergency", "psv", "bus"}
NOT_FOR_CARS = {"footway", "path", "steps", "cycleway", "pedestrian", "bridleway", "construction", "proposed"}
SOLID = {"bollard", "block", "chain", "cycle_barrier", "fence", "stile", "wall"}


def access(tags):
    return next((tags[key] for key in CAR if key in tags), None)


def directions(tags):
    """Whether a car may go with a way, and against it."""
    is_path = tags.get("highway") in NOT_FOR_CARS and access(tags) is None
    if access(tags) in FORBIDDEN or is_path or tags.get("area") == "yes":
        return False, False
    is_implied = tags.get("highway") == "motorway" or tags.get("junction") == "roundabout"
    oneway = tags.get("oneway", "yes" if is_implied else "no")
    return oneway != "-1", oneway not in ("yes", "true", "1")


class Map:
    def __init__(self, path):
        self.places, self.solid, self.ways, self.rules = {}, set(), {}, defaultdict(list)
        for item in osmium.FileProcessor(str(path)):
            tags = dict(item.tags)
            if item.is_node():
                self.places[item.id] = item.location.x, item.location.y
                if "barrier" in tags and access(tags) in FORBIDDEN | (
                    {None} if tags["barrier"] in SOLID else set()
                ):
                    self.solid.add(item.id)
            elif item.is_way() and ("highway" in tags or tags.get("route") == "ferry"):
                self.ways[item.id] = [node.ref for node in item.nodes], directions(tags)
            elif tags.get("type") == "restriction" and "motorcar" not in tags.get("except", ""):
                kind = tags.get("restriction:motorcar") or tags.get("restriction", "")
                members = {member.role: member.ref for member in item.members}
                if kind.startswith(("no_", "only_")) and members.keys() >= {"from", "via", "to"}:
                    self.rules[members["from"], members["via"]].append((kind, members["to"]))

    def can_take(self, way, node):
        return way in self.ways and node in self.ways[way][0] and any(self.ways[way][1])

    def steps(self, path):
        """The path as (way, node, node), from its positions and its list of ways. Its ends' segments count whole."""
        segments = [
            [
                (way, *ends)
                for pair in pairwise(self.ways[way][0])
                for ends, is_open in zip((pair, pair[::-1]), self.ways[way][1], strict=True)
                if is_open and all(node in self.places for node in pair)
            ]
            for way in path.ways
        ]
        line, steps, at = (path.geometry * 1e7).tolist(), [], 0
        for index, (start, end) in enumerate(pairwise(line)):
            may_be_part = index in (0, len(line) - 2)
            for nearby in range(at, min(at + 2, len(segments))):
                found = [it for it in segments[nearby] if self.holds(it, start, end, may_be_part)]
                if found:
                    break
            assert found, f"no open road leads from {start} to {end} on {path.ways[at : at + 2]}"
            steps, at = [*steps, found[0]], nearby
        return steps

    def holds(self, segment, start, end, may_be_part):
        (ax, ay), (bx, by) = self.places[segment[1]], self.places[segment[2]]
        if not may_be_part:
            return abs(ax - start[0]) + abs(ay - start[1]) + abs(bx - end[0]) + abs(by - end[1]) < 0.1
        a, b, start, end = complex(ax, ay), complex(bx, by), complex(*start), complex(*end)
        return abs(start - a) + abs(end - start) + abs(b - end) < abs(b - a) + 0.01


@pytest.mark.parametrize("name", EXTRACTS)
def test_cars_keep_the_law(name, data, tmp_path):
    file = data / "roads" / name
    roads, copy = Graph.read(file, profile="car"), tmp_path / "map.osm"
    if name.endswith(".gz"):
        copy.write_bytes(gzip.decompress(file.read_bytes()))
    real, random = Map(copy if copy.exists() else file), np.random.default_rng(1)
    # Beside junctions, so that some are nearest to a fragment.
    ends = np.array([real.places[node] for node in random.choice(list(roads.nodes), 2000)]) / 1e7
    ends += random.normal(0, 2e-4, ends.shape)
    paths = roads.prepare().batch(ends[:1000], ends[1000:])
    # Monaco's extract holds a village that no road joins to the rest, too far away to be snapped across.
    assert sum(path is None for path in paths) <= (40 if "monaco" in name else 10)
    plain = roads.costs(ends[:100], ends[1000:1100]).filled(-1)
    assert [-1 if path is None else path.cost for path in paths[:100]] == pytest.approx(plain)
    rules_met = 0
    for path in (path for path in paths if path is not None and path.metres > 0):
        for (way, before, via), (next_way, same, after) in pairwise(real.steps(path)):
            assert real.places[via] == real.places[same] and via not in real.solid
            rules = [it for it in real.rules.get((way, via), []) if real.can_take(it[1], via)]
            taken = [
                kind
                for kind, to in rules
                if next_way == to and (way != to or (after == before) == ("u_turn" in kind))
            ]
            # Where several commands disagree, any of them will do.
            is_commanded = any(kind.startswith("only_") for kind, _ in rules)
            assert all(kind.startswith("only_") for kind in taken) and bool(taken) == is_commanded, (
                way,
                via,
                rules,
            )
            rules_met += len(rules)
    assert rules_met > 0 or not real.rules
