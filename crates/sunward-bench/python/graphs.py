"""Graphs, against SciPy, igraph, NetworkX and rustworkx."""

import csv
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import igraph
import networkx as nx
import numpy as np
import rustworkx
from inputs import bay_arcs, sparse
from measure import Timing, capped, faster, timed
from scipy.sparse import csgraph

import sunward

K = 100


def rows(file: Path, delimiter: str = "\t") -> list[dict[str, str]]:
    with file.open(encoding="utf-8") as text:
        return list(csv.DictReader(text, delimiter=delimiter))


def pairs(data: Path, name: str) -> list[tuple[str, str]]:
    return list(dict.fromkeys((row["source"], row["target"]) for row in rows(data / "graphs/answers" / name)))


def check(ours: Timing, peer: Timing) -> None:
    for mine, theirs in zip(ours.answers, peer.answers, strict=True):
        assert theirs is None or np.allclose(mine, theirs), "the answers differ"


def gnutella(data: Path) -> None:
    edges = np.loadtxt(data / "graphs/p2p-Gnutella31.txt", int)
    queries = [(int(a), int(b)) for a, b in pairs(data, "gnutella31.simple100.tsv")]
    matrix = sparse(edges, np.ones(len(edges)))
    graph, ig, G = (
        sunward.Graph.from_edges(edges),
        igraph.Graph(edges, directed=True),
        nx.DiGraph(edges.tolist()),
    )

    def by_networkx(a: int, b: int, weight: str | None) -> list[int]:
        return [len(path) - 1 for path in islice(nx.shortest_simple_paths(G, a, b, weight), K)]

    ours = capped(lambda a, b: [len(path.nodes) - 1 for path in graph.paths(a, b, K)], queries)
    assert not ours.is_capped
    peers: dict[str, Callable[..., Any]] = {
        "SciPy's `yen`": lambda a, b: csgraph.yen(matrix, a, b, K),
        "igraph": lambda a, b: [len(path) - 1 for path in ig.get_k_shortest_paths(a, b, K)],
        "NetworkX, by weight": partial(by_networkx, weight="weight"),
        "NetworkX, unweighted": partial(by_networkx, weight=None),
    }
    for name, ask in peers.items():
        check(ours, peer := capped(ask, queries))
        faster(f"Gnutella: {K} loopless paths, against {name}", ours, peer, 500)


def converted(name: str, edges: list[tuple[str, str, float]], queries: list[tuple[str, str]]) -> None:
    # NetworkX lists no multigraph's paths, so both get the cheapest of any parallel edges.
    G = nx.DiGraph()
    G.add_weighted_edges_from(sorted(edges, key=lambda edge: -edge[2]))

    def theirs(a: str, b: str) -> list[float]:
        return [
            nx.path_weight(G, path, "weight")
            for path in islice(nx.shortest_simple_paths(G, a, b, "weight"), K)
        ]

    ours = timed(lambda a, b: [path.cost for path in sunward.Graph.from_networkx(G).paths(a, b, K)], queries)
    check(ours, peer := timed(theirs, queries))
    faster(f"{name}: converting, then {K} loopless paths, against NetworkX", ours, peer, 20)


def towns_and_flights(data: Path) -> None:
    streets = nx.read_graphml(data / "graphs/Adliswil.graphml").edges(data="length")
    converted(
        "Adliswil", [(u, v, float(it)) for u, v, it in streets], pairs(data, "Adliswil.length.simple20.tsv")
    )
    flights = [
        (row["source"], row["target"], float(row["km"])) for row in rows(data / "graphs/flights.csv", ",")
    ]
    converted("flights", flights, pairs(data, "flights.simple20.tsv"))


def bay(data: Path) -> None:
    arcs = bay_arcs(data)
    queries = [(int(a), int(b)) for a, b in pairs(data, "BAY.p2p.tsv")][:50]
    matrix, graph = sparse(arcs[:, :2], arcs[:, 2]), sunward.Graph.from_edges(arcs)
    ig = igraph.Graph(arcs[:, :2], directed=True, edge_attrs={"weight": arcs[:, 2].astype(float).tolist()})
    rx = rustworkx.PyDiGraph()
    rx.extend_from_weighted_edge_list([(u, v, float(weight)) for u, v, weight in arcs.tolist()])
    ours = timed(lambda a, b: graph.path(a, b).cost, queries)
    peers = {
        "SciPy": timed(
            lambda a, b: csgraph.dijkstra(matrix, indices=a, return_predecessors=True)[0][b], queries
        ),
        "igraph": timed(lambda a, b: ig.get_shortest_path(a, b, "weight"), queries),
        "rustworkx": timed(
            lambda a, b: rustworkx.dijkstra_shortest_paths(rx, a, b, weight_fn=float)[b], queries
        ),
    }
    check(ours, peers["SciPy"])
    name = min(peers, key=lambda name: peers[name].seconds)
    faster(f"BAY: one path, against the fastest of three, {name}", ours, peers[name], 3)
