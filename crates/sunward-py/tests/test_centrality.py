import random

import networkx as nx
import pytest

import sunward


@pytest.mark.parametrize("is_directed", [False, True])
def test_the_measures_are_networkxs(is_directed):
    for seed in range(25):
        G, rng = nx.gnm_random_graph(9, 22, seed, is_directed), random.Random(seed)
        G = nx.relabel_nodes(G, str)
        nx.set_edge_attributes(G, {edge: rng.choice([1, 2, 3, 10**9]) for edge in G.edges}, "weight")
        graph, some = sunward.Graph.from_networkx(G), rng.sample(list(G), 3)
        graph = graph.prepare() if seed % 2 else graph
        pairs = [
            (graph.betweenness(endpoints=True), nx.betweenness_centrality(G, None, False, "weight", True)),
            (
                graph.betweenness(some, ["0", "1"]),
                nx.betweenness_centrality_subset(G, some, ["0", "1"], False, "weight"),
            ),
            (graph.closeness(), nx.closeness_centrality(G, distance="weight")),
            (graph.harmonic(), nx.harmonic_centrality(G, distance="weight")),
        ]
        for found, expected in pairs:
            assert found.tolist() == pytest.approx([expected[node] for node in graph.nodes])
        by_edge = nx.edge_betweenness_centrality(G, None, False, "weight")
        assert graph.edge_betweenness().tolist() == pytest.approx([by_edge[u, v] for u, v, _ in graph.edges])
        if nx.is_strongly_connected(G.to_directed()):
            assert graph.eccentricity().tolist() == list(nx.eccentricity(G, weight="weight").values())
            assert graph.diameter() == nx.diameter(G, weight="weight")
            assert graph.mean_distance() == pytest.approx(nx.average_shortest_path_length(G, "weight"))
        else:
            assert graph.eccentricity().mask.any()
            with pytest.raises(sunward.NoPath):
                graph.diameter()


def test_closures_limits_and_cells():
    line = sunward.Graph.from_edges([("a", "b", 1), ("b", "c", 3), ("c", "d", 1)], directed=False)
    assert line.avoid(["d"]).betweenness().tolist() == [0, 1, 0, 0]
    assert line.voronoi_cells(["a", "d"]) == {"a": ["a", "b"], "d": ["d", "c"]}
    assert line.closeness(["a"], outward=True).tolist() == [0.3]
    with pytest.raises(sunward.LimitReached):
        line.betweenness(expansions=1)
    with pytest.raises(sunward.UnknownNode):
        line.harmonic(["e"])
    with pytest.raises(TypeError, match="thread"):
        line.betweenness(thread=1)


@pytest.mark.parametrize(
    "work",
    [
        lambda graph, progress: graph.betweenness(progress=progress),
        lambda graph, progress: graph.diameter(progress=progress),
        lambda graph, progress: graph.prepare(progress=progress),
        lambda graph, progress: graph.matrix(graph.nodes, progress=progress),
        lambda graph, progress: graph.costs(graph.nodes, graph.nodes[::-1], progress=progress),
        lambda graph, progress: graph.batch_paths(graph.nodes, graph.nodes[::-1], 2, progress=progress),
    ],
)
def test_long_work_shows_its_progress(work, capsys):
    graph, shares = sunward.Graph.from_networkx(nx.grid_2d_graph(12, 12)), []
    work(graph, shares.append)
    assert shares == sorted(shares) and shares[0] >= 0 and shares[-1] == 1
    work(graph, True)
    assert capsys.readouterr().err.endswith("100%\n")
