import math
import pickle
import random
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest
from conftest import KINDS, random_graph
from scipy.sparse import csgraph, csr_array

from sunward import Graph, InputError, LimitReached, NoPath, UnknownNode

pytestmark = pytest.mark.filterwarnings("ignore::sunward.InputWarning")

LINE = Graph.from_edges([(node, node + 1, 2) for node in range(3000)])


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(25))
def test_reach_agrees_with_networkx(kind, seed):
    G, first, second = random_graph(kind, seed)
    rng, graph = random.Random(seed), Graph.from_networkx(G)
    graph = graph.prepare() if seed % 2 else graph
    backward, ceiling = rng.random() < 0.5, rng.choice([None, None, 1, 4.5])
    offsets = {first: rng.randrange(3), second: 0}
    closed = rng.sample(list(G), rng.randrange(2))
    G.remove_nodes_from(closed)
    searched = G.reverse() if backward and G.is_directed() else G
    alone = {it: nx.single_source_dijkstra_path_length(searched, it) for it in offsets if it in G}
    expected = {
        node: min((offsets[it] + alone[it].get(node, math.inf) for it in alone), default=math.inf)
        for node in G
    }
    expected = {node: cost for node, cost in expected.items() if cost <= (ceiling or 1e9)}

    reach = graph.avoid(closed).reach(offsets, max_cost=ceiling, backward=backward)

    assert dict(zip(reach.nodes, reach.costs, strict=True)) == expected
    assert list(reach.costs) == sorted(expected.values()) and len(reach) == len(expected)
    assert list(reach) == reach.nodes.tolist()
    dense = [expected.get(node) for node in graph.nodes]
    assert reach.costs_by_node.tolist() == list(map(reach.cost, graph.nodes)) == dense
    assert [node in reach for node in graph.nodes] == [node in expected for node in graph.nodes]
    for node, source, parent in zip(reach, reach.sources, reach.parents.tolist(), strict=True):
        path, place = reach.path(node), graph.nodes.index(node)
        outward = path.nodes[::-1] if backward else path.nodes
        assert (outward[0], outward[-1], [None, *outward][-2]) == (source, node, parent)
        assert path.cost == expected[node] == offsets[source] + graph.edges.weights[path.edge_ids].sum()
        assert all(G.has_edge(*edge) for edge in path.edges)
        assert (reach.sources_by_node[place], reach.parents_by_node.tolist()[place]) == (source, parent)


@pytest.mark.parametrize("prepared", [False, True])
@pytest.mark.parametrize("limit", [np.inf, 0.7])
def test_the_dense_arrays_are_scipys(prepared, limit):
    rng = np.random.default_rng(1)
    matrix = csr_array(
        (rng.random(900), tuple(rng.integers(400, size=(2, 900), dtype=np.int32))), shape=(400, 400)
    )
    graph, sources = Graph.from_scipy(matrix), np.array([3, 50, 399])
    reach = (graph.prepare() if prepared else graph).reach(sources, max_cost=limit)
    costs, parents, nearest = csgraph.dijkstra(
        matrix, indices=sources, limit=limit, min_only=True, return_predecessors=True
    )
    assert 3 < len(reach) < 400 and np.allclose(reach.costs_by_node.filled(), costs)
    assert np.array_equal(reach.parents_by_node.filled(-9999), parents)
    assert np.array_equal(reach.sources_by_node.filled(-9999), nearest)


@pytest.mark.parametrize("seed", range(12))
def test_the_dag_holds_all_shortest_paths(seed):
    rng, G = random.Random(seed), nx.gnp_random_graph(12, 0.3, seed, directed=seed % 2)
    nx.set_edge_attributes(G, {edge: rng.randint(1, 2) for edge in G.edges}, "weight")
    graph, backward = Graph.from_networkx(G), seed % 3 == 0
    reach = graph.reach(0, backward=backward)
    whole, used = reach.dag(), set()
    for node in reach:
        paths = list(nx.all_shortest_paths(G, *((node, 0) if backward else (0, node)), "weight"))
        dag, edges = reach.dag(node), {edge for path in paths for edge in nx.utils.pairwise(path)}
        assert whole.count(node) == dag.count(node) == len(paths)
        assert set(dag.edges) == edges and set(dag.nodes) == {it for path in paths for it in path}
        assert [set(graph.edges[it][:2]) for it in dag.edge_ids] == list(map(set, dag.edges))
        used |= edges
    assert sorted(whole.edges) == sorted(used) == sorted(reach.dag(reach.nodes).edges)


def test_counts_are_exact_then_rounded_or_endless():
    doubled = Graph.from_networkx(nx.MultiDiGraph([(node, node + 1) for node in range(130)] * 2))
    dag = doubled.reach(0).dag()
    assert [repr(dag.count(node)) for node in (127, 130)] == [repr(2**127), repr(2.0**130)]
    assert dag.edges[:2] == [(0, 1, 0), (0, 1, 1)] and doubled.reach(1).dag().count(0) == 0
    assert Graph.from_edges([(0, 1, 0)], directed=False).reach(0).dag().count(1) == math.inf


def test_a_tuple_is_one_node_or_many():
    grid = Graph.from_networkx(nx.grid_2d_graph(3, 3))
    assert grid.reach((0, 0), max_cost=0).nodes.tolist() == [(0, 0)]
    assert grid.reach(((0, 0), (2, 2)), max_cost=0).nodes.tolist() == [(0, 0), (2, 2)]
    for sources in [(1, 2), {1, 2}, range(1, 3), iter([1, 2]), np.array([2, 1, 2])]:
        assert LINE.reach(sources, max_cost=0).nodes.tolist() == [1, 2]
    with pytest.raises(UnknownNode, match=r"no node \(9, 9\)"):
        grid.reach((9, 9))


def test_arrays_keep_nodes_and_costs_as_they_are(tmp_path):
    (tmp_path / "a.gr").write_text("p sp 3 1\na 2 3 7\n")
    reach = Graph.read(tmp_path / "a.gr").reach("2")
    assert (reach.nodes.tolist(), reach.parents.tolist()) == ([2, 3], [None, 2])
    assert (
        reach.nodes.dtype
        == reach.costs.dtype
        == reach.costs_by_node.dtype
        == LINE.reach(0).nodes.dtype
        == np.int64
    )
    assert Graph.from_edges([(2**70, -1)]).reach(2**70).nodes.tolist() == [2**70, -1]
    for cost in (2**63 - 2, 2**63 - 1, 2**63 + 1):
        reach = Graph.from_edges([(0, 1, cost), (2, 0, 1)]).reach(0)
        assert (reach.costs.tolist(), reach.costs_by_node.tolist()) == ([0, cost], [0, cost, None])


def test_a_ceiling_costs_what_it_touches_and_never_looks_like_no_path():
    reach = LINE.reach(5, max_cost=20)
    assert len(reach) == 11 and reach.stats.expanded < 50
    with pytest.raises(LimitReached) as caught:
        reach.path(16)
    assert (caught.value.reason, caught.value.lower_bound) == ("cost", 20)
    with pytest.raises(NoPath, match="from a source to 4"):
        LINE.reach(5).path(4)


def test_isochrones_cut_edges_part_way():
    road = Graph.from_edges([("a", "b", 10), ("b", "c", 10)])
    placed = road.with_positions({"a": (0, 0), "b": (1000, 0)})
    areas = placed.reach("a", max_cost=7).isochrones(np.array([7, 4]))
    assert areas["type"] == "FeatureCollection" and len(areas["features"]) == 2
    for area, band in zip(areas["features"], [7, 4], strict=True):
        ((ring,),) = area["geometry"]["coordinates"]
        assert area["properties"] == {"cost": band} and ring[0] == ring[-1]
        assert 100 * band <= max(x for x, _ in ring) < 100 * (band + 1)
    for reach, bands, fault in [
        (road.reach("a"), 4, "with_positions"),
        (placed.reach("a"), 15, 'node "c" has no position'),
        (placed.reach("a", max_cost=7), [8], "max_cost="),
        (placed.reach("a"), [2.5], "a band is 2.5, but must be whole"),
        (placed.reach("a"), [math.nan], "a band is nan"),
    ]:
        with pytest.raises(InputError, match=fault):
            reach.isochrones(bands)


def test_a_reach_draws_itself_under_the_nodes_names(tmp_path):
    town = Graph.from_edges([("<b>", "park", 4), ("park", "work", 5), ("<b>", "work", 20)])
    for graph, shown in [(town.prepare(), "work (9)"), (town.avoid(["park"]), "work (20)")]:
        words = " | ".join(ElementTree.fromstring(graph.reach("<b>")._repr_svg_()).itertext())
        assert "Reached from <b>" in words and shown in words
    grid = Graph.from_networkx(nx.grid_2d_graph(12, 12))
    reach = grid.with_positions(grid.nodes).reach((5, 5))
    for extension, start in {"svg": b"<svg", "png": b"\x89png", "html": b"<!doctype html"}.items():
        reach.draw(tmp_path / f"a.{extension}", bands=[2, 4])
        assert (tmp_path / f"a.{extension}").read_bytes().lower().startswith(start)
    assert "up to 4" in (tmp_path / "a.svg").read_text(encoding="utf-8")


def test_a_stop_has_what_is_final():
    with pytest.raises(LimitReached) as caught:
        LINE.reach(0, expansions=100)
    best = caught.value.best
    assert caught.value.lower_bound / 2 <= len(best) < 200 and np.array_equal(best.costs, 2 * best.nodes)
    with pytest.raises(LimitReached, match="expansions"):
        best.path(2000)
    assert "stopped by" in best._repr_svg_()
    assert pickle.loads(pickle.dumps(caught.value)).best is None
    for thing in (best, best.dag(), LINE.edges):
        with pytest.raises(TypeError, match="does not pickle"):
            pickle.dumps(thing)


@pytest.mark.parametrize(
    ("sources", "ceiling", "fault"),
    [
        ([0, "x"], None, "no node 'x'"),
        ("xy", None, "no node 'xy'"),
        ({-1: 0}, None, "no node -1"),
        ([], None, "no sources"),
        ({0: 1, 7: math.nan}, None, "offset of 7 is nan"),
        ({7: -1}, None, "offset of 7 is -1"),
        ({7: 0.5}, None, "offset of 7 is 0.5, but must be whole"),
        ({7: (1, 2)}, None, "one number"),
        (0, math.nan, "ceiling is nan"),
    ],
)
def test_bad_input_is_named(sources, ceiling, fault):
    with pytest.raises(InputError, match=fault):
        LINE.reach(sources, max_cost=ceiling)
