"""Frames and geography, in and out."""

import pickle

import geopandas
import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import shapely

import sunward

COLUMNS = {"source": ["a", "b", "a"], "target": ["b", "c", "c"], "weight": [1, 2, 9], "toll": [5, 0, 1]}
FRAMES = [pd.DataFrame, pl.DataFrame, pa.table]
BEND = [(8.5, 47.3), (8.505, 47.31), (8.51, 47.3)]


@pytest.mark.parametrize("frame", [*FRAMES, pl.LazyFrame, lambda it: pa.table(it).to_reader()])
def test_any_frame_goes_in(frame):
    graph = sunward.Graph.from_pandas(frame(COLUMNS), keep="toll")
    assert (graph.path("a", "c").nodes, graph.path("a", "c").total("toll")) == (["a", "b", "c"], 5)
    assert sunward.Graph.from_edges(frame({it: COLUMNS[it] for it in list(COLUMNS)[:3]})).cost("a", "c") == 3


@pytest.mark.parametrize("frame", FRAMES)
def test_tables_come_out(frame):
    graph = sunward.Graph.from_pandas(pd.DataFrame(COLUMNS), keep="toll")
    assert pa.table(frame(graph.edges.table())).to_pydict() == COLUMNS
    assert pa.table(frame(graph.reach("a").table())).to_pydict() == {
        "node": ["a", "b", "c"],
        "cost": [0, 1, 3],
        "source": ["a", "a", "a"],
        "parent": [None, "a", "b"],
    }
    paths = pa.table(frame(sunward.table(graph.batch(["a", "c"], ["c", "a"])))).to_pydict()
    assert (paths["cost"], paths["nodes"]) == ([3, None], [["a", "b", "c"], None])
    assert sunward.table(graph.pareto("a", "c", "toll"))["total_toll"] == [5, 1]


def as_osmnx_has_it():
    G = nx.MultiDiGraph(crs="epsg:4326")
    G.add_nodes_from([(1, {"x": 8.5, "y": 47.3}), (2, {"x": 8.51, "y": 47.3}), (3, {"x": 8.52, "y": 47.3})])
    G.add_edges_from([(1, 2, {"length": 5.0, "geometry": shapely.LineString(BEND)}), (2, 3, {"length": 2.0})])
    return sunward.Graph.from_networkx(G, "length")


def as_a_geodataframe(step=1):
    lines = [shapely.LineString(BEND), shapely.LineString([BEND[-1], (8.52, 47.3)][::step])]
    index = pd.MultiIndex.from_tuples([(1, 2, 0), (2, 3, 0)], names=["u", "v", "key"])
    frame = geopandas.GeoDataFrame({"length": [5.0, 2.0]}, index=index, geometry=lines, crs=4326)
    return sunward.Graph.from_pandas(frame, "u", "v", "length")


@pytest.mark.parametrize("make", [as_osmnx_has_it, as_a_geodataframe, lambda: as_a_geodataframe(-1)])
def test_geography_is_kept(make):
    for graph in (make(), pickle.loads(pickle.dumps(make().prepare()))):
        assert (graph.crs.upper(), graph.nearest(8.511, 47.3)) == ("EPSG:4326", 2)
        line = shapely.geometry.shape(graph.path(1, 3))
        assert np.allclose(line.coords, [*BEND, (8.52, 47.3)], rtol=0, atol=1e-7)
        areas = geopandas.GeoDataFrame.from_features(graph.reach(1).isochrones([7]), crs=graph.crs)
        assert areas.cost.tolist() == [7] and areas.intersects(line).all()
        assert "<svg" in graph.path(1, 3)._repr_svg_()


def test_points_give_their_system():
    points = geopandas.GeoSeries.from_xy([0, 500], [0, 0], index=["a", "b"], crs=3857)
    graph = sunward.Graph.from_edges([("a", "b", 1)]).with_positions(points)
    assert (graph.crs, graph.nearest(400, 10)) == ("EPSG:3857", "b")


@pytest.mark.parametrize(
    "make",
    [
        lambda: sunward.Stops({"a": (0, 0), "b": (3, 4), "c": (9, 1), "d": (2, 8)}),
        lambda: sunward.Stops(np.random.default_rng(1).random((6, 2)), degrees=True),
        lambda: sunward.Stops.from_matrix([[0, 1, 2**60], [4, 0, 1], [1, 7, 0]]),
        lambda: sunward.Stops.from_matrix([[0, 1.5, np.inf], [4, 0, 1], [1, 7, 0]]),
    ],
)
def test_stops_pickle(make):
    before, after = make().tour(), pickle.loads(pickle.dumps(make())).tour()
    assert (after.cost, after.order) == (before.cost, before.order)
