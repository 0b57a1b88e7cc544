import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest
import scipy.sparse as sparse
from scipy.sparse.csgraph import dijkstra

from sunward import Graph, InputError, InputWarning, Stops, UnknownNode


@pytest.mark.filterwarnings("error")
def test_a_missing_attribute_counts_one_but_a_wrong_name_is_an_error():
    G = nx.path_graph(3)
    G.edges[0, 1]["road"] = "High Street"
    assert Graph.from_networkx(G).path(0, 2).cost == 2
    G.edges[0, 1]["length"] = 5
    with pytest.warns(InputWarning, match="1 of 2 edges have no attribute 'length'"):
        assert Graph.from_networkx(G, "length").path(0, 2).cost == 6
    with pytest.warns(InputWarning, match="choose 'length' with weight="):
        assert Graph.from_networkx(G).path(0, 2).cost == 2
    with pytest.warns(InputWarning, match="1 of 2 edges have no weight"):
        assert Graph.from_edges([(0, 1, 5), (1, 2)]).path(0, 2).cost == 6
    assert Graph.from_networkx(G, None).path(0, 2).cost == 2
    for name in ("lenght", "weight"):
        with pytest.raises(InputError, match="they have 'length'"):
            Graph.from_networkx(G, name)


@pytest.mark.parametrize("weight", [-1, float("nan"), "5", 1j])
def test_bad_weights_are_refused(weight):
    with pytest.raises(InputError, match="from 'a' to 'b'"):
        Graph.from_networkx(nx.Graph([("a", "b", {"weight": weight})]))
    with pytest.raises(InputError):
        Graph.from_edges([("a", "b", weight)])


@pytest.mark.parametrize("form", ["csr", "csc", "coo", "lil", "dok"])
@pytest.mark.parametrize("directed", [True, False])
def test_sparse_matrices_agree_with_scipy(form, directed):
    matrix = sparse.random(30, 30, 0.07, form, random_state=1)
    costs = Graph.from_scipy(matrix, directed=directed).matrix(np.arange(30))
    np.testing.assert_allclose(costs.filled(), dijkstra(matrix.tocsr(), directed))


def test_stored_zeros_are_edges_and_mirror_images_are_one():
    matrix = sparse.csr_array(([0, 0, 2], ([0, 1, 1], [1, 0, 2])), shape=(4, 4))
    graph = Graph.from_scipy(matrix, directed=False)
    assert (graph.edge_count, graph.path(2, 0).cost, 3 in graph) == (2, 2, True)
    for node in (-1, 4, "1", 0.5, 2**70):
        with pytest.raises(UnknownNode):
            graph.path(0, node)
    with pytest.raises(UnknownNode):
        graph.costs(np.array([0]), np.array([2**32]))


@pytest.mark.parametrize("dtype", ["i1", "u2", ">i4", "u8", "f2", "f4", ">f8", "g", "O"])
def test_arrays_of_any_layout(dtype):
    rows = np.array([[1, 2, 100], [2, 3, 100], [1, 3, 127]], dtype)
    for array in (rows, np.asfortranarray(rows), rows[::-1], np.repeat(rows, 2, axis=1)[:, ::2]):
        for graph in (Graph.from_edges(array), Graph.from_edges(array[:, :2], array[:, 2])):
            assert [(path.cost, path.nodes) for path in graph.paths(1, 3)] == [
                (127, [1, 3]),
                (200, [1, 2, 3]),
            ]
            assert graph.costs(rows[::2, 0], rows[::2, 1]).tolist() == [100, 127]


def test_data_frames():
    frame = pd.DataFrame({"source": ["007", "7"], "target": ["7", "x"], "km": pd.array([2, 3], "Int64")})
    path = Graph.from_pandas(frame, weight="km").path("007", "x")
    assert (path.cost, type(path.cost), path.edge_ids) == (5, int, [0, 1])
    assert Graph.from_pandas(frame[["source", "target"]], directed=False).path("x", "007").cost == 2
    with pytest.raises(InputError, match="weight="):
        Graph.from_pandas(frame)
    frame.loc[1, "km"] = None
    with pytest.raises(InputError, match="row 1"):
        Graph.from_pandas(frame, weight="km")


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_a_frames_rows_are_edges(frame):
    ends, weights = {"from": [1, 2, 1], "to": [2, 3, 3]}, [2**53 + 1, 2, 2**60]
    for graph in (
        Graph.from_edges(frame({**ends, "km": weights})),
        Graph.from_edges(frame({"km": weights, "to": ends["to"], "from": ends["from"]})),
        Graph.from_edges(frame({"a": ends["from"], "b": ends["to"]}), weights),
        Graph.from_pandas(frame({**ends, "km": weights, "lanes": [1, 1, 2]}), "from", "to", "km"),
    ):
        assert (graph.path(1, 3).cost, graph.nodes) == (2**53 + 3, (1, 2, 3))
    for columns in ({**ends, "km": [1, None, 2]}, {"from": ["a", None], "to": ["b", "c"]}):
        with pytest.raises(InputError, match="row 1"):
            Graph.from_edges(frame(columns))
    with pytest.raises(InputError, match="from_pandas"):
        Graph.from_edges(frame({**ends, "km": weights, "lanes": [1, 1, 2]}))


def test_empty_graphs():
    assert Graph.from_edges([], nodes=["a"]).path("a", "a").edges == []
    assert Graph.from_networkx(nx.Graph()).costs([], []).size == 0
    assert Graph.from_scipy(sparse.csr_array((2, 2)), directed=False).matrix([0, 1]).tolist() == [
        [0, None],
        [None, 0],
    ]


def test_files(tmp_path):
    file = tmp_path / "edges.csv"
    with pytest.raises(FileNotFoundError):
        Graph.read(file)
    file.write_text("from,to,length,cost\n1,5,2,3\n")
    with pytest.raises(InputError, match="weight="):
        Graph.read(file)
    assert Graph.read(file, weight="cost").path(1, 5).nodes == ["1", "5"]
    path = Graph.read(file, weight=None, nodetype=int).path("1", 5)
    assert (path.cost, path.nodes) == (1, [1, 5])


def test_nothing_is_dropped_or_rounded_on_the_way_in():
    assert Graph.from_edges({("a", "b"): 5, ("b", "c"): 7}).path("a", "c").cost == 12
    assert Graph.from_edges([(0, 1, 2**53 + 1), (1, 2, np.uint64(2))]).path(0, 2).cost == 2**53 + 3
    assert (
        Graph.from_scipy(sparse.coo_array((np.array([200, 100], "u1"), ([0, 0], [1, 1])), (2, 2)))
        .path(0, 1)
        .cost
        == 300
    )
    for edges in (nx.MultiDiGraph([("a", "b")]).edges, np.ma.masked_equal([[1, 2, 9]], 9)):
        with pytest.raises(InputError):
            Graph.from_edges(edges)
    with pytest.raises(InputError, match="empty rows"):
        Graph.from_scipy(sparse.coo_array((2 * 10**9, 2 * 10**9)))


def test_a_frames_labels_are_kept():
    points = pd.DataFrame({"x": [0, 5, 9], "y": 0}, index=list("abc"))
    assert Graph.from_edges([("b", "a"), ("a", "c")]).with_positions(points).nearest(0, 0) == "a"
    assert Stops(points).tour(start="c", open=True).order == list("cba")
    costs = pd.DataFrame({"b": [1, 0], "a": [0, 7]}, index=list("ab"))
    assert Stops.from_matrix(costs).tour(start="b", open=True).cost == 7
