"""The NetworkX backend against NetworkX itself, and against the libraries that users move to for speed."""

import gc
import os
import random
import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any
from unittest.mock import patch

import igraph
import networkit
import networkx as nx
import numpy as np
from inputs import bay_arcs
from measure import Timing, at_most, faster, timed
from scipy.sparse import csgraph

import sunward
import sunward.csgraph

SOURCES = 500
# NetworkX's time for each source is the same, so it searches from this many, and its time is scaled.
SOURCES_OF_NETWORKX = 20

Ask = Callable[..., Any]
Queries = Sequence[Sequence[Any]]


def graphs(data: Path) -> Iterator[tuple[str, Any]]:
    """Gnutella has no weights, and gets seeded ones. Chicago's connectors of no time get a hundredth of a minute."""
    chicago = sunward.Graph.read(data / "tntp/ChicagoRegional_net.tntp")
    yield "Chicago", weighted((u, v, max(weight, 0.01)) for u, v, weight in chicago.edges)
    pairs, rng = np.loadtxt(data / "graphs/p2p-Gnutella31.txt", int).tolist(), random.Random(1)
    yield "Gnutella", weighted((u, v, rng.randint(1, 100)) for u, v in pairs)
    yield "BAY", weighted(bay_arcs(data).tolist())


def weighted(edges: Any) -> Any:
    G = nx.DiGraph()
    G.add_weighted_edges_from(edges)
    G = nx.convert_node_labels_to_integers(G)
    # Otherwise the collector's walks through the graph would fall on either side by chance.
    gc.collect()
    gc.freeze()
    return G


def by(priority: list[str], ask: Ask, queries: Queries = ((),)) -> Timing:
    with nx.config.backend_priority(algos=priority), warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*conversions to backend graphs")
        return timed(ask, queries)


ours, plain = partial(by, ["sunward"]), partial(by, [])


def betweenness(name: str, G: Any) -> None:
    def sampled(k: int) -> Any:
        return nx.betweenness_centrality(G, k, weight="weight", seed=1)

    G.__networkx_cache__.clear()
    mine, few = ours(sampled, [(SOURCES,)]), plain(sampled, [(SOURCES_OF_NETWORKX,)])
    found, expected = (list(it.answers[0].values()) for it in (ours(sampled, [(SOURCES_OF_NETWORKX,)]), few))
    assert np.allclose(found, expected, atol=0), "the answers differ"
    work = f"{name}: betweenness from {SOURCES} sources"
    faster(f"{work}, against NetworkX", mine, Timing(few.seconds * SOURCES / SOURCES_OF_NETWORKX, []), 100)

    sources, (tails, heads, weights) = (
        random.Random(1).sample(list(G), SOURCES),
        zip(*G.edges(data="weight"), strict=True),
    )
    ig = igraph.Graph(len(G), list(zip(tails, heads, strict=True)), directed=True)
    graph = sunward.Graph.from_networkx(G)
    one = timed(lambda: graph.betweenness(sources, threads=1), [()])
    peer = timed(lambda: ig.betweenness(weights=weights, sources=sources), [()])
    faster(f"{work}, one thread, converted, against igraph", one, peer, 2)
    kit = networkit.Graph(len(G), weighted=True, directed=True)
    for tail, head, weight in zip(tails, heads, weights, strict=True):
        kit.addEdge(tail, head, weight)
    networkit.setNumberOfThreads(os.cpu_count())
    peer = timed(lambda: networkit.centrality.EstimateBetweenness(kit, SOURCES, False, True).run(), [()])
    faster(
        f"{work}, all threads, converted, against NetworKit", timed(graph.betweenness, [(sources,)]), peer, 2
    )


def cached(work: str, ask: Ask, queries: Queries, target: float) -> None:
    """The first half of the queries warms both sides."""
    warm_up, rest = queries[: len(queries) // 2], queries[len(queries) // 2 :]
    assert ours(ask, warm_up).answers == plain(ask, warm_up).answers, "the answers differ"
    mine, theirs = (side(lambda *query: ask(*query) is None, rest) for side in (ours, plain))
    faster(work, mine, theirs, target)


def script(G: Any, sources: Sequence[Any], pairs: Queries) -> None:
    nx.betweenness_centrality(G, 50, weight="weight", seed=1)
    for source in sources[:10]:
        nx.single_source_dijkstra_path_length(G, source)
    for pair in pairs:
        nx.shortest_path(G, *pair, weight="weight")


def all_pairs(name: str, matrix: Any) -> None:
    """Only some rows are kept, so that the two arrays are never in memory together."""
    mine, theirs = (
        timed(lambda module: module.dijkstra(matrix)[::97].copy(), [(it,)])
        for it in (sunward.csgraph, csgraph)
    )
    assert np.allclose(mine.answers, theirs.answers), "the answers differ"
    faster(f"{name}: all pairs as an array, against SciPy", mine, theirs, 10)


def backend(data: Path) -> None:
    for name, G in graphs(data):
        betweenness(name, G)
        rng, core = random.Random(1), sorted(max(nx.strongly_connected_components(G), key=len))
        sources, graph = rng.sample(core, 40), sunward.Graph.from_networkx(G)
        # The target is among the farthest tenth.
        reached = (graph.reach(source).nodes.tolist() for source in sources)
        pairs = [(nodes[0], rng.choice(nodes[-len(nodes) // 10 :])) for nodes in reached]
        lengths, path = (
            partial(nx.single_source_dijkstra_path_length, G),
            partial(nx.shortest_path, G, weight="weight"),
        )
        cached(f"{name}: lengths from one source, cached", lengths, [(it,) for it in sources[:16]], 10)
        cached(f"{name}: a path between far nodes, cached", path, pairs, 50)
        G.__networkx_cache__.clear()
        mine, theirs = (side(script, [(G, sources, pairs)]) for side in (ours, plain))
        faster(f"{name}: a script that mixes these, from cold", mine, theirs, 30)
        if name == "Chicago":
            all_pairs(name, nx.to_scipy_sparse_array(G))


def short_calls(G: Any, a: Any, b: Any) -> dict[str, Ask]:
    return {
        "has_path": lambda: nx.has_path(G, a, b),
        "shortest_path": lambda: nx.shortest_path(G, a, b, "weight"),
        "dijkstra_path": lambda: nx.dijkstra_path(G, a, b),
        "astar_path": lambda: nx.astar_path(G, a, b, lambda u, v: 0),
        "lengths with a cutoff": lambda: nx.single_source_shortest_path_length(G, a, 2),
        "3 loopless paths": lambda: list(islice(nx.shortest_simple_paths(G, a, b, "weight"), 3)),
    }


def never_slower(data: Path) -> None:
    """The worst of some first calls. Ours is less NetworkX's dispatch to a backend that does nothing."""
    from sunward_networkx import FUNCTIONS, interface

    def dispatch(is_taken: bool, ask: Ask) -> Timing:
        """If it declines, this includes NetworkX's own search."""
        idle: dict[str, Any] = dict.fromkeys(FUNCTIONS, lambda *_, **__: ())
        idle |= {"can_run": lambda *_: True, "should_run": lambda *_: is_taken}
        with patch.multiple(interface, **idle):
            return ours(ask)

    def first(G: Any, side: Callable[[Ask], Timing], ask: Ask) -> float:
        G.__networkx_cache__.clear()
        return side(ask).seconds

    for side in (3, 6, 500):
        rng = random.Random(1)
        G = weighted((u, v, rng.randint(1, 9)) for u, v in nx.grid_2d_graph(side, side).to_directed().edges)
        for steps in (1, 4):
            a = len(G) // 2 * (side > 6)
            b, rows = list(nx.single_source_shortest_path_length(G, a, steps))[-1], []
            for name, ask in short_calls(G, a, b).items():
                is_taken = interface.should_run("has_path", (G,), {}) is True
                sides = ours, plain, partial(dispatch, is_taken)
                rounds = [[first(G, it, ask) for it in sides] for _ in range(201)]
                whole, theirs, idle = map(median, zip(*rounds, strict=True))
                mine = whole - (idle if is_taken else idle - theirs)
                rows.append((mine / theirs, name, Timing(mine, []), Timing(theirs, [])))
            _, name, *timings = max(rows)
            at_most(f"{len(G):,} nodes, ends {steps} apart: {name}", timings[0], timings[1], 1.3)
