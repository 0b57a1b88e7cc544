import itertools
import random

import networkx as nx
import pytest

from sunward import Graph, InputError, LimitReached, NoPath

FORK = Graph.from_edges([("s", "a", 5), ("a", "t", 5), ("s", "b", 1), ("b", "c", 9), ("c", "t", 1)])


@pytest.mark.parametrize("seed", range(6))
def test_batches_agree_with_single_queries_and_networkx(seed):
    rng, G = random.Random(seed), nx.gnp_random_graph(9, 0.35, seed, directed=True)
    nx.set_edge_attributes(G, {edge: rng.randint(3, 6) for edge in G.edges}, "weight")
    graph = Graph.from_networkx(G)
    graph = (graph.prepare() if seed % 2 else graph).avoid([8])
    G.remove_node(8)
    sources, targets = zip(*itertools.permutations(G, 2), strict=True)
    listed = graph.batch_paths(sources, targets, 4, threads=2)
    varied = graph.batch_alternatives(sources, targets, max_stretch=2, threads=2)
    for source, target, paths, routes in zip(sources, targets, listed, varied, strict=True):
        costs = sorted(nx.path_weight(G, it, "weight") for it in nx.all_simple_paths(G, source, target))
        assert [path.cost for path in paths] == costs[:4] and paths == list(graph.paths(source, target, 4))
        if costs:
            assert routes == graph.alternatives(source, target, max_stretch=2)
        else:
            assert routes is None


def test_options_reach_each_query():
    assert len(FORK.alternatives("s", "t")) == len(FORK.batch_alternatives(["s"], ["t"])[0]) == 2
    within = [FORK.path("s", "t")]
    assert FORK.alternatives("s", "t", max_cost=10) == within
    assert FORK.batch_alternatives(["s"], ["t"], max_cost=10) == [within]
    assert FORK.batch_paths(["s"], ["t"], 5, max_cost=10) == [within]
    twins = Graph.from_edges([(0, 1), (0, 1)])
    assert [len(twins.batch_paths([0], [1], 5, parallel_edges=it)[0]) for it in (False, True)] == [1, 2]
    with pytest.raises(LimitReached, match="cost"):
        FORK.alternatives("s", "t", max_cost=9)
    with pytest.raises(NoPath):
        FORK.alternatives("t", "s")
    with pytest.raises(InputError, match="overlap"):
        FORK.batch_alternatives(["s"], ["t"], max_overlap=2)
    with pytest.raises(InputError, match="1 sources but 2 targets"):
        FORK.batch_paths(["s"], ["t", "a"], 1)


def test_a_stopped_query_keeps_its_paths_and_the_others_theirs():
    graph = Graph.from_networkx(nx.complete_graph(9))
    with pytest.raises(LimitReached, match="expansions") as caught:
        graph.batch_paths([0, 0], [0, 1], 10**6, expansions=500)
    done, stopped = caught.value.best
    assert [path.nodes for path in done] == [[0]]
    assert stopped.best and stopped.best == list(graph.paths(0, 1, len(stopped.best)))
    assert stopped.lower_bound >= stopped.best[-1].cost
