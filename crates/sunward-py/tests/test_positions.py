import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest

from sunward import Graph, InputError, InputWarning, Stops

pytestmark = pytest.mark.filterwarnings("error")
FRAMES = [pd.DataFrame, pl.DataFrame]
NAMES, LON, LAT = ["Zurich", "Bern", "Geneva"], [8.54, 7.44, 6.14], [47.38, 46.95, 46.21]
POINTS = dict(zip(NAMES, zip(LON, LAT, strict=True), strict=True))
RAILS = Graph.from_edges([("Bern", "Zurich"), ("Bern", "Geneva")], directed=False)
SWISS = RAILS.with_positions(POINTS, degrees=True)


@pytest.mark.parametrize("frame", FRAMES)
@pytest.mark.parametrize(("y", "x"), [("lat", "lon"), ("Latitude", "Longitude"), ("LAT", "lng"), ("y", "x")])
def test_columns_are_read_by_name(frame, y, x):
    metres = Stops(POINTS, degrees=True).tour().cost
    assert Stops(frame({y: LAT, x: LON}), degrees=True).tour().cost == metres
    named = frame({y: LAT, "height": [408, 540, 375], x: LON, "Name": NAMES})
    assert Stops(named, degrees=True).names == NAMES
    assert RAILS.with_positions(named, degrees=True).positions.tolist() == SWISS.positions.tolist()
    assert SWISS.snap(named) == NAMES


def test_other_columns_are_read_in_order_and_an_index_names_the_rows():
    for frame in (
        pd.DataFrame({"a": LON, "b": LAT}, NAMES),
        pd.DataFrame({"y": LAT, "x": LON, "id": [7, 8, 9]}, NAMES),
    ):
        assert RAILS.with_positions(frame).positions.tolist() == SWISS.positions.tolist()


def test_degrees_on_a_plane_are_noted():
    with pytest.warns(InputWarning, match="degrees=True") as caught:
        Stops(pd.DataFrame({"lat": LAT, "lon": LON}))
    assert (caught[0].message.code, caught[0].filename) == ("degrees_on_plane", __file__)


def test_positions_off_the_map_are_refused():
    with pytest.raises(InputError, match=r"off the map.*max_distance="):
        SWISS.nearest(-74, 40.7)
    with pytest.raises(InputError, match=r"in row 1.*swap"):
        SWISS.snap([(8.5, 47.4), (47.4, 8.5)])
    assert SWISS.nearest(-74, 40.7, max_distance=np.inf) == "Geneva"
    with pytest.raises(InputError, match="max_distance="):
        SWISS.nearest(8.5, 47.4, max_distance=100)
    utm = RAILS.with_positions([(381e3, 5200e3), (465e3, 5247e3), (279e3, 5121e3)])
    with pytest.raises(InputError, match="projected"):
        utm.nearest(8.5, 47.4)
    assert utm.nearest(460e3, 5240e3) == "Zurich"


def test_closed_nodes_are_passed_over():
    graph = Graph.from_networkx(nx.grid_2d_graph(6, 6))
    closed = [node for node in graph.nodes if sum(node) % 3]
    graph = graph.with_positions({node: node for node in graph.nodes}).avoid(closed)
    points = np.random.default_rng(0).random((100, 2)) * 5
    opened = [node for node in graph.nodes if node not in closed]
    assert graph.snap(points) == [min(opened, key=lambda node: np.hypot(*(node - it))) for it in points]
    with pytest.raises(InputError, match="closed"):
        SWISS.avoid(NAMES).nearest(8.5, 47.4)
