"""Waypoints, limits, fronts and disjoint paths, against NetworkX."""

import json
import pickle
import random
from itertools import pairwise

import networkx as nx
import pytest
from conftest import ROOT

from sunward import Graph, InputError, LimitReached, NoPath

TOLLS = ROOT / "examples/tolls.csv"


@pytest.fixture
def tolls():
    return Graph.read(TOLLS, directed=False, keep="toll")


def most_disjoint(G, source, target, k, by):
    """How many paths there are, up to k, and their least cost, by NetworkX's min-cost flow."""
    flows = nx.DiGraph()
    for node in G:
        is_shared = by == "edges" or node in (source, target)
        flows.add_edge((node, "in"), (node, "out"), capacity=k if is_shared else 1, weight=0)
    for u, v, weight in G.to_directed().edges(data="weight"):
        flows.add_edge((u, "out"), (v, "in"), capacity=1, weight=weight)
    flow = nx.max_flow_min_cost(flows, (source, "in"), (target, "out"))
    return flow[source, "in"][source, "out"], nx.cost_of_flow(flows, flow)


@pytest.mark.parametrize("seed", range(30))
def test_disjoint_paths_cost_what_a_min_cost_flow_does(seed):
    rng = random.Random(seed)
    G = nx.grid_2d_graph(rng.randrange(3, 25), 12)
    G = G.to_directed() if seed % 2 else G
    G.remove_edges_from([edge for edge in list(G.edges) if rng.random() < 0.2])
    nx.set_edge_attributes(G, {edge: rng.choice([0, 1, 1, 7, 30, 10**6]) for edge in G.edges}, "weight")
    graph = Graph.from_networkx(G).prepare() if seed % 3 else Graph.from_networkx(G)
    for by in ("edges", "nodes"):
        (source, target), k = rng.sample(list(G), 2), rng.randrange(2, 5)
        if not nx.has_path(G, source, target):
            with pytest.raises(NoPath):
                graph.disjoint(source, target, k, by=by)
            continue
        paths = graph.disjoint(source, target, k, by=by)
        assert (len(paths), paths.cost) == most_disjoint(G, source, target, k, by)
        used = [it for path in paths for it in (path.edge_ids if by == "edges" else path.nodes[1:-1])]
        assert len(used) == len(set(used)) and (paths.cut is None) == (len(paths) == k)
        if paths.cut:
            assert len(paths.cut.nodes + paths.cut.edges) == len(paths)
            assert not nx.has_path(nx.restricted_view(G, paths.cut.nodes, paths.cut.edges), source, target)


def test_each_point_of_a_real_front_is_the_best_within_its_length(data):
    graph = Graph.read(data / "tntp/ChicagoSketch_net.tntp", keep="length")
    rng, points = random.Random(1), 0
    for source, target in (rng.sample(range(1, 388), 2) for _ in range(20)):
        front = list(graph.pareto(source, target, "length"))
        assert front[0].cost == pytest.approx(graph.cost(source, target))
        for path, following in pairwise(front):
            assert following.cost > path.cost + 1e-6
            less = {"length": path.totals["length"] - 1e-7}
            assert graph.cost(source, target, limit=less) == pytest.approx(following.cost)
        with pytest.raises(NoPath) as caught:
            graph.path(source, target, limit={"length": front[-1].totals["length"] - 1e-7})
        assert caught.value.least_totals == pytest.approx(front[-1].totals)
        points += len(front)
    assert points > 60


def test_roads_keep_their_turn_rules(data):
    roads = Graph.read(data / "roads/monaco.osm.pbf", profile="car").prepare()
    start, stop, end = (7.4246, 43.7384), (7.4290, 43.7420), (7.4197, 43.7311)
    by_way_of = roads.path(start, end, via=stop)
    assert by_way_of.seconds == pytest.approx(by_way_of.cost)
    assert by_way_of.cost >= roads.cost(start, stop) + roads.cost(stop, end)
    assert next(roads.paths(start, end, via=[stop])).cost == pytest.approx(by_way_of.cost)
    for path in roads.pareto(start, end, "length"):
        assert (path.totals["length"], path.cost) == pytest.approx((path.metres, path.seconds))
    pair = roads.disjoint(start, end)
    assert all(path.seconds == pytest.approx(path.cost) for path in pair) and (len(pair) == 2 or pair.cut)


def test_a_test_on_prefixes_prunes_and_its_exception_comes_through(tolls):
    seen = []

    def avoids_the_bridge(prefix):
        seen.append(prefix.nodes)
        return prefix.nodes[-1] != "Bridge"

    listed = list(tolls.paths("Port", "City", allow=avoids_the_bridge))
    assert listed == list(tolls.avoid(nodes=["Bridge"]).paths("Port", "City"))
    assert not any("Bridge" in nodes[:-1] for nodes in seen)
    with pytest.raises(ZeroDivisionError):
        next(tolls.walks("Port", "City", allow=lambda prefix: 1 / 0))


def test_a_limit_stops_an_exponential_front_with_the_points_so_far():
    steps = [(n, n + 1, cost) for n in range(40) for cost in (0, 2**n)]
    graph = Graph.from_edges(steps).with_column("toll", [2**n - cost for n, _, cost in steps])
    costs = []
    with pytest.raises(LimitReached) as caught:
        for path in graph.pareto(0, 40, "toll", expansions=5000):
            costs.append(path.cost)
    assert costs == list(range(len(costs))) and len(costs) > 50 and caught.value.lower_bound <= len(costs)


def test_answers_pickle_and_draw(tolls, tmp_path):
    path = tolls.path("Port", "City", via="Pass", limit={"toll": 4})
    assert (path.cost, pickle.loads(pickle.dumps(path)).totals, path.total("hops")) == (51, {"toll": 4}, 4)
    pair = tolls.disjoint("Port", "City", 3)
    assert pickle.loads(pickle.dumps(pair)).cut == pair.cut
    for answer in (
        path,
        pair,
        tolls.pareto("Port", "City", "toll"),
        tolls.paths("Port", "City", via=["Pass"]),
    ):
        answer.draw(tmp_path / "replay.html")
        assert "Port" in answer._repr_svg_()


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda g: g.disjoint("Port", "City", via=["Pass"]), "via= cannot be combined with disjoint"),
        (lambda g: g.alternatives("Port", "City", limit={"toll": 1}), "limit= cannot be combined"),
        (lambda g: g.path("Port", "City", limit={"tol": 1}), '"toll", "hops"'),
        (lambda g: g.path("Port", "City", limit={"toll": -1}), "not negative"),
        (lambda g: g.path("Port", "City", limit=3), "must map columns"),
        (lambda g: g.path("Port", "City", allow=bool), "is for paths"),
        (lambda g: g.disjoint("Port", "City", by="roads"), "edges, nodes"),
    ],
)
def test_faults_are_named(tolls, ask, cause):
    with pytest.raises(InputError, match=cause):
        ask(tolls)


@pytest.mark.parametrize("kind", [nx.Graph, nx.MultiDiGraph])
def test_what_networkx_writes_is_read(kind, tmp_path):
    G = kind()
    G.add_weighted_edges_from([("Zürich", 'a "b" & c', 1e-7), ("x y", "Zürich", 2.5), ("x y", "Zürich", 3.0)])
    nx.write_gml(G, tmp_path / "a.gml")
    (tmp_path / "a.json").write_text(json.dumps(nx.node_link_data(G, edges="links")))
    for name in ("a.gml", "a.json"):
        graph = Graph.read(tmp_path / name)
        assert (list(graph.edges), graph.is_directed) == (list(G.edges(data="weight")), G.is_directed())
