"""Roads from OpenStreetMap, turn rules and loading."""

import csv
import json
import pickle
import runpy
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from conftest import ROOT

from sunward import Graph, InputError, InputWarning, NoPath

VILLAGE = ROOT / "examples/village.osm"
# On High Street, east of Baker Lane; and on Chapel Road, into which a car may not turn left from there.
HERE, THERE = (8.005, 47.0001), (8.0061, 47.001)


@pytest.fixture(params=[False, True], ids=["plain", "prepared"])
def village(request):
    graph = Graph.read(VILLAGE, profile="car")
    return graph.prepare() if request.param else graph


def command(*arguments):
    ran = subprocess.run(
        [sys.executable, "-m", "sunward", *map(str, arguments), "--json"], capture_output=True
    )
    return json.loads(ran.stdout)


def test_a_route_goes_round_the_banned_turn(village):
    path = village.path(HERE, THERE)
    assert [street.name for street in path.streets] == [
        "High Street",
        "Baker Lane",
        "Market Row",
        "Chapel Road",
    ]
    assert path.ways == [102, 104, 106, 105]
    assert path.seconds == pytest.approx(path.cost)
    assert sum(street.metres for street in path.streets) == pytest.approx(path.metres)
    assert path.geometry[[0, -1]] == pytest.approx(np.array([[8.005, 47.0], [8.006, 47.001]]))
    assert path.__geo_interface__["geometry"]["coordinates"] == path.geometry.tolist()
    assert Graph.read(VILLAGE, profile="bike").path(HERE, THERE).ways == [102, 105]


def test_the_command_agrees(village):
    ends = ["--from", "47.0001,8.005", "--to", "47.001,8.0061"]
    for flags, paths in [
        ([], [village.path(HERE, THERE)]),
        (["-k", 4], list(village.paths(HERE, THERE, k=4))),
        (["-k", 4, "--walks"], list(village.walks(HERE, THERE, k=4))),
    ]:
        theirs = command("route", VILLAGE, "--profile", "car", *ends, *flags)["paths"]
        assert [it["ways"] for it in theirs] == [it.ways for it in paths]
        assert [it["metres"] for it in theirs] == pytest.approx([it.metres for it in paths], abs=0.1)
        assert [it["cost"] for it in theirs] == pytest.approx([it.cost for it in paths])


def test_every_query_takes_positions(village):
    cost, there = village.path(HERE, THERE).cost, village.locate(*THERE)
    assert (there.node in (3, 6), round(there.distance)) == (True, 8)
    answers = [
        village.cost(HERE, there),
        village.path(np.array(HERE), list(THERE), algorithm="astar").cost,
        village.alternatives(HERE, THERE, k=2)[0].cost,
        village.costs(np.array([HERE]), [there])[0],
        village.batch([HERE], [THERE])[0].cost,
        village.batch_paths([HERE], [THERE], k=2)[0][0].cost,
        village.matrix([HERE, 1, THERE])[0, 2],
        village.matrix(pd.DataFrame({"lat": [HERE[1]], "lon": [HERE[0]]}), {"shop": THERE})[0, 0],
        village.reach(HERE).path(THERE).cost,
        village.reach(THERE, backward=True).cost(HERE),
        village.load([HERE], [THERE], 2).cost / 2,
        village.tour({"home": HERE, "shop": THERE}, start="home").legs[0].cost,
    ]
    assert answers == pytest.approx([cost] * len(answers))


def test_the_shortest_way_is_in_metres():
    path = Graph.read(VILLAGE, profile="car", weight="length").path(HERE, THERE)
    assert path.cost == pytest.approx(path.metres) and path.seconds < path.metres / 5


def test_closures(village):
    assert 106 not in village.avoid(ways=[106]).path(HERE, THERE).ways
    assert 106 not in village.avoid(positions=[(8.0045, 47.002)]).path(HERE, THERE).ways
    assert village.avoid(ways=[105]).locate(*THERE).distance > 50
    with pytest.raises(InputError, match="111"):
        village.avoid(ways=[111])


def test_roads_and_their_paths_pickle_and_save(village, tmp_path):
    path = village.path(HERE, THERE)
    copy = pickle.loads(pickle.dumps(path))
    assert (copy.streets, copy.geometry.tolist()) == (path.streets, path.geometry.tolist())
    assert pickle.loads(pickle.dumps(village)).path(HERE, THERE).ways == path.ways
    village.prepare().save(tmp_path / "village.sunward")
    opened = Graph.read(tmp_path / "village.sunward")
    assert (opened.profile, opened.path(HERE, THERE).streets) == ("car", path.streets)


def test_pictures_and_areas_give_credit(village, tmp_path):
    for answer in (
        village.path(HERE, THERE),
        village.reach(HERE, max_cost=60),
        village.tour([HERE, THERE, 13]),
    ):
        answer.draw(tmp_path / "picture.svg")
        assert "OpenStreetMap" in (tmp_path / "picture.svg").read_text(encoding="utf-8")
    assert "OpenStreetMap" in json.dumps(village.reach(HERE).isochrones([30]))


def test_mistakes_are_named(village):
    with pytest.raises(InputError, match="longitude"):
        village.path(HERE[::-1], THERE)
    with pytest.raises(InputError, match="car"):
        Graph.read(VILLAGE, profile="horse")
    with pytest.raises(InputError, match="profile"):
        Graph.read(ROOT / "examples/town.txt", profile="car")
    with pytest.warns(InputWarning, match="for a car"):
        Graph.read(VILLAGE)


def test_turn_rules_on_any_graph():
    graph = Graph.from_edges([("a", "x", 1), ("x", "b", 1), ("x", "c", 1), ("c", "b", 4)], directed=False)
    banned = graph.with_turns([("a", "x", "b")])
    assert [(it.cost, "".join(it.nodes)) for it in banned.paths("a", "b")] == [(4, "axcxb"), (6, "axcb")]
    assert pickle.loads(pickle.dumps(banned)).path("a", "b").cost == 4
    assert banned.with_turns(u_turns=False).prepare().path("a", "b").cost == 6
    assert graph.with_turns(costs={("a", "x", "b"): 0.5}).path("a", "b").cost == 2.5
    assert banned.with_weights([1, 1, 9, 4]).path("a", "b").cost == 14
    with pytest.raises(NoPath):
        graph.with_turns(no_through=["x"]).path("a", "b")
    with pytest.raises(InputError, match="each with an edge"):
        graph.with_turns([("a", "b", "c")])


def test_shapes_on_any_graph():
    graph = Graph.from_edges([("a", "b", 5)], directed=False).with_positions({"a": (0, 0), "b": (4, 0)})
    assert graph.with_shapes([[(0, 0), (2, 1), (4, 0)]]).path("b", "a").geometry.tolist() == [
        [4, 0],
        [2, 1],
        [0, 0],
    ]


def test_anaheims_zones_are_never_crossed(data):
    graph = Graph.read(data / "tntp/Anaheim_net.tntp")
    assert (graph.node_count, len(graph.edges)) == (416, 914)
    trips = graph.read_trips(data / "tntp/Anaheim_trips.tntp")
    paths, flows = graph.batch(trips.sources, trips.targets), np.zeros(914)
    assert min(node for path in paths for node in path.nodes[1:-1]) == 39
    for path, amount in zip(paths, trips.amounts, strict=True):
        flows[path.edge_ids] += amount
    load = graph.load(*trips)
    assert [load.cost, load.flows @ graph.edges.weights] == pytest.approx([flows @ graph.edges.weights] * 2)


def test_sioux_falls_reaches_its_published_equilibrium(data):
    assign = runpy.run_path(str(ROOT / "examples/traffic_assignment.py"))["assign"]
    found = assign(*(str(data / f"tntp/SiouxFalls_{part}.tntp") for part in ("net", "trips")))
    assert found.objective == pytest.approx(42.3134e5, rel=1e-4)
    assert found.flows == pytest.approx(
        np.loadtxt(data / "tntp/SiouxFalls_flow.tntp", skiprows=1)[:, 2], rel=0.02
    )


def test_the_vans_keep_their_windows_and_capacities(village):
    pytest.importorskip("pyvrp", reason="PyVRP needs Python 3.11")
    recipe = runpy.run_path(str(ROOT / "examples/vans.py"))
    with open(ROOT / "examples/deliveries.csv", encoding="utf-8") as file:
        rows = {row["name"]: row for row in csv.DictReader(file)}
    vans = recipe["plan"](village, list(rows.values()))
    assert sorted(stop for van in vans for stop in van.stops[1:-1]) == sorted(rows.keys() - {"Depot"})
    for van in vans:
        assert sum(int(rows[stop]["crates"]) for stop in van.stops) <= recipe["CRATES_PER_VAN"]
        clock = 0
        for stop, leg in zip(van.stops[1:], van.legs, strict=True):
            clock = max(clock + leg.seconds, int(rows[stop]["opens"]))
            assert clock <= int(rows[stop]["closes"])
            clock += recipe["SECONDS_PER_STOP"]
