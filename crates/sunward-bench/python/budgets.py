"""The cheapest path within a budget, against cspy's bidirectional labelling."""

import multiprocessing
import time
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import mean
from typing import Any

import networkx as nx
import numpy as np
from inputs import bay_arcs
from measure import Timing, faster, timed

import sunward

CAP = 5.0


def by_cspy(G: Any, source: int, target: int, most: float, pipe: Connection) -> None:
    """Sends a word once cspy holds the graph, and then the time and the cost of its search."""
    import cspy

    ends = {source: "Source", target: "Sink"}
    G.remove_edges_from([*G.in_edges(source), *G.out_edges(target)])
    nx.relabel_nodes(G, ends, copy=False)
    search = cspy.BiDirectional(G, [most], [0.0])
    pipe.send(None)
    began = time.perf_counter()
    search.run()
    pipe.send(Timing(time.perf_counter() - began, [search.total_cost]))


def compare(name: str, ends: Any, costs: Any, amounts: Any, count: int) -> None:
    graph = sunward.Graph.from_edges(list(zip(*ends.T.tolist(), costs.tolist(), strict=True))).with_column(
        "second", amounts
    )
    thriftiest, queries = graph.with_weights(amounts), []
    for source, target in np.random.default_rng(1).choice(np.intersect1d(*ends.T), (count, 2)).tolist():
        most = (thriftiest.cost(source, target) + graph.path(source, target).total("second")) / 2
        queries.append((source, target, most))
    ours = timed(lambda a, b, most: graph.path(a, b, limit={"second": most}).cost, queries)
    G = nx.DiGraph(n_res=1)
    for (u, v), cost, amount in zip(ends.tolist(), costs.tolist(), amounts.tolist(), strict=True):
        G.add_edge(u, v, weight=cost, res_cost=np.array([float(amount)]))
    context, theirs = multiprocessing.get_context("fork"), []
    for query, cost in zip(queries, ours.answers, strict=True):
        receiver, sender = context.Pipe(duplex=False)
        child = context.Process(target=by_cspy, args=(G, *query, sender))
        child.start()
        sender.close()
        receiver.recv()
        theirs.append(receiver.recv() if receiver.poll(CAP) else Timing(CAP, [None], True))
        child.kill()
        child.join()
        assert theirs[-1].is_capped or theirs[-1].answers[0] >= cost * (1 - 1e-9), "cspy found a cheaper path"
    peer = Timing(mean(it.seconds for it in theirs), [], any(it.is_capped for it in theirs))
    faster(f"{name}: a half-way budget, against cspy", ours, peer, 50)


def budgets(data: Path) -> None:
    chicago = sunward.Graph.read(data / "tntp/ChicagoRegional_net.tntp", keep="length")
    ends = np.column_stack([chicago.edges.sources, chicago.edges.targets])
    # cspy has no nodes that cannot be passed, so both sides do without the zones.
    kept = (ends > 1790).all(axis=1)
    compare("Chicago", ends[kept], chicago.edges.weights[kept], chicago.columns["length"][kept], 8)
    arcs = bay_arcs(data)
    second = np.rint(arcs[:, 2] * np.random.default_rng(1).uniform(0.5, 2, len(arcs))).astype(int)
    # cspy takes about a minute to load BAY, and must do so for each query.
    compare("BAY", arcs[:, :2], arcs[:, 2], second, 2)
