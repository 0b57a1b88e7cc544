import math
import pickle
import random

import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest
from conftest import KINDS, random_graph

from sunward import Cancel, Graph, InputError, InputWarning, LimitReached

ROADS = {"source": ["a", "b", "a"], "target": ["b", "c", "c"], "weight": [4, 5, 10], "toll": [3, 0, 1]}
TOWN = Graph.from_pandas(pd.DataFrame(ROADS), directed=False, keep="toll")


@pytest.mark.filterwarnings("ignore::sunward.InputWarning")
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(12))
def test_new_weights_agree_with_networkx(kind, seed):
    (G, source, _), rng = random_graph(kind, seed), random.Random(seed)
    for *_, data in G.edges(data=True):
        data["new"] = rng.randrange(9) if seed % 2 else rng.randrange(9) / 4
    graph = Graph.from_networkx(G, keep=["new"])
    graph = graph.prepare() if seed % 4 < 2 else graph
    assert list(graph.edges) == list(G.edges(data="weight", default=1))
    new = [weight for *_, weight in G.edges(data="new")]
    expected = nx.single_source_dijkstra_path_length(G, source, weight="new")
    for weights in (
        new,
        np.array(new),
        pd.Series(new),
        pl.Series(new),
        "new",
        dict(zip(G.edges, new, strict=True)),
    ):
        other = graph.with_weights(weights)
        assert other.is_prepared == graph.is_prepared and other.edges.weights.tolist() == new
        assert {node: other.path(source, node).cost for node in expected} == expected
    assert type(graph.with_weights(new).path(source, source).cost) is type(new[0])
    assert list(graph.edges) == list(G.edges(data="weight", default=1))


def test_edges_are_rows_and_arrays():
    edges = TOWN.edges
    assert (len(edges), edges[-1], edges[:1], edges.keys) == (3, ("a", "c", 10), [("a", "b", 4)], None)
    assert [it.tolist() for it in (edges.sources, edges.targets, edges.weights)] == list(ROADS.values())[:3]
    assert list(Graph.from_edges(edges).edges) == list(edges)
    assert Graph.from_networkx(nx.MultiGraph([(0, 1, "x", {})])).edges.keys == ("x",)
    assert list(Graph.from_edges([]).with_weights([]).edges) == []
    for array in (edges.sources, edges.weights, TOWN.columns["toll"]):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 1


def test_integers_stay_exact():
    big = 2**63 + 1
    assert TOWN.with_weights([0.5] * 3).with_weights([big, 2, big + 9]).path("a", "c").cost == big + 2
    assert TOWN.with_weights({0: big, 2: big + 9}).path("a", "c").cost == big + 5
    assert TOWN.with_weights({("c", "b"): 0.5}).edges.weights.tolist() == [4, 0.5, 10]
    with pytest.warns(InputWarning, match="summed as floats"):
        TOWN.with_weights([big, 1, 1]).with_weights({1: 0.5})


def test_closures_stay_and_raised_weights_are_replaced():
    assert TOWN.prepare().avoid(["b"]).with_weights([1, 1, 7.5]).path("a", "c").cost == 7.5
    assert TOWN.avoid(edge_ids=[2]).with_weights("toll").path("a", "c").cost == 3
    raised = TOWN.avoid(weights={("a", "b"): 6})
    assert raised.with_weights({("b", "c"): 0.5}).path("a", "c").cost == 6.5
    assert raised.with_column("x", [1, 1, 1]).path("a", "b").cost == 6
    for weights in ([1, 1, 9], {0: 1}):
        with pytest.warns(InputWarning, match="replace the 1 that avoid"):
            assert raised.with_weights(weights).path("a", "b").cost == 1


def test_edges_that_were_left_out_have_no_place():
    G = nx.Graph(
        [(0, 1, {"weight": None}), (1, 2, {"weight": 2, "toll": 7}), (2, 3, {"weight": 1, "toll": 8})]
    )
    graph = Graph.from_networkx(G, keep="toll")
    assert list(graph.with_weights("toll").edges) == [(1, 2, 7), (2, 3, 8)]
    uphill = Graph.from_networkx(G, lambda u, v, data: data["weight"] and u, keep="toll")
    assert list(uphill.with_weights("toll").edges) == [(1, 2, 7), (2, 1, 7), (2, 3, 8), (3, 2, 8)]
    with pytest.raises(InputError, match=r"edge \(0, 1\) has no 'toll'"):
        Graph.from_networkx(G, None, keep="toll")


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_columns_are_kept_and_pickled(frame):
    graph = Graph.from_pandas(frame(ROADS), keep=["toll", "weight"]).with_column("minutes", [0.5, 1, 2])
    graph = graph.with_weights("minutes").with_positions(np.eye(3, 2))
    expected = {"toll": [3, 0, 1], "weight": [4, 5, 10], "minutes": [0.5, 1, 2]}
    for it in (graph, graph.prepare(), graph.avoid(["b"])):
        assert {name: column.tolist() for name, column in it.columns.items()} == expected
        content = pickle.dumps(it)
        assert {name: column.tolist() for name, column in pickle.loads(content).columns.items()} == expected
        assert b"numpy" not in content and pickle.loads(content).columns["toll"].dtype == np.int64
    for keep, fault in [
        ("tol", "no column 'tol'"),
        ("source", "values of 'source' must be"),
        ("gap", "row 1"),
    ]:
        with pytest.raises(InputError, match=fault):
            Graph.from_pandas(frame({**ROADS, "gap": [1, None, 2]}), keep=keep)


def test_a_series_that_names_the_edges_is_not_read_in_another_order():
    tolls = pd.DataFrame(ROADS).set_index(["source", "target"])["toll"]
    assert list(TOWN.with_weights(tolls).edges) == list(TOWN.with_weights(tolls[::-1].to_dict()).edges)
    with pytest.raises(InputError, match="to_dict"):
        TOWN.with_weights(tolls[::-1])


@pytest.mark.parametrize(
    ("weights", "fault"),
    [
        ([1, 2], "3 edges need as many weights"),
        ([1, math.nan, 2], "edge 1, from 'b' to 'c', is nan"),
        (pl.Series([1, None, 2]), "edge 1, from 'b' to 'c', is nan"),
        ([1, 2, -1], "edge 2, from 'a' to 'c', is -1"),
        ([math.inf, 1, 1], "edge 0, from 'a' to 'b', is inf"),
        (np.ma.masked_equal([1, 2, 3], 2), "masked"),
        (["1", "2", "3"], "must be real numbers"),
        (None, "3 edges need as many"),
        ("tolls", 'no column "tolls"; the graph keeps "toll"'),
        ({0: 1, ("a", "x"): 1}, "no node 'x'"),
        ({3: 1}, "id is 3"),
        ({("a", "b"): math.nan}, r"edge \('a', 'b'\) is nan"),
        ({("a", "b"): 1, ("b", "a"): 2}, "two weights, 1 and 2"),
    ],
)
def test_bad_weights_are_named_and_change_nothing(weights, fault):
    with pytest.raises(InputError, match=fault):
        TOWN.with_weights(weights)
    assert TOWN.path("a", "c").cost == 9


def test_a_bad_column_is_named():
    with pytest.raises(InputError, match="the 'x' of edge 1, from 'b' to 'c', is nan"):
        TOWN.with_column("x", [1, math.nan, 2])
    with pytest.raises(InputError, match="3 edges need as many values of 'x'"):
        TOWN.with_column("x", [1])
    assert list(TOWN.columns) == ["toll"]


def test_work_on_the_index_can_be_cancelled():
    graph, cancel = Graph.from_networkx(nx.grid_2d_graph(25, 25)).prepare(), Cancel()
    cancel.cancel()
    with pytest.raises(LimitReached, match="cancel"):
        graph.with_weights(graph.edges.weights * 2, cancel=cancel)
