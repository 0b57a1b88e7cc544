import math

import networkx as nx
import numpy as np
import pytest
from conftest import ROOT

from sunward import Grid, InputError, LimitReached, NoPath


def distances_to(costs, goal):
    G = nx.grid_2d_graph(*costs.shape)
    G.remove_nodes_from(map(tuple, np.argwhere(costs == 0).tolist()))
    # Searching from the goal, a step pays for the cell that it leaves.
    return nx.single_source_dijkstra_path_length(G, goal, weight=lambda u, v, _: costs[u])


def test_paths_fields_and_batches_agree_with_dijkstra_through_edits():
    random = np.random.default_rng(1)
    costs = random.integers(4, size=(7, 13))
    costs[2, 9] = 1
    grid = Grid(costs)
    for _ in range(20):
        cell = (random.integers(7), random.integers(9))
        costs[cell] = random.integers(4)
        grid.set_cost(cell, costs[cell] or math.inf)
        expected, starts = distances_to(costs, (2, 9)), np.argwhere(costs)
        field = grid.field((2, 9), moves=4)
        assert grid.costs(starts, (2, 9), moves=4).tolist() == [
            expected.get(tuple(it)) for it in starts.tolist()
        ]
        for start, path in zip(map(tuple, starts), grid.batch(starts, (2, 9), moves=4), strict=True):
            assert field.distances[start] == expected.get(start, math.inf)
            if path is not None:
                assert path == grid.path(start, (2, 9), moves=4)
                assert costs[tuple(path.array[1:].T)].sum() == path.cost
                after = field.next(start)
                assert start == (2, 9) if after is None else expected[after] + costs[after] == path.cost


@pytest.mark.parametrize("dtype", ["?", "i1", "u1", ">i4", "u8", "f2", "f4", "O"])
def test_arrays_of_any_layout(dtype):
    cells = np.array([[1, 1, 1], [1, 0, 1]], dtype)
    for array in (cells, np.asfortranarray(cells), cells[:, ::-1], np.repeat(cells, 2, axis=0)[::2]):
        assert Grid(array).path((1, 0), (1, 2)).nodes == [(1, 0), (0, 0), (0, 1), (0, 2), (1, 2)]


def test_what_counts_as_a_wall():
    assert Grid([[0, 7]], zero="floor").to_array().tolist() == [[1, math.inf]]
    assert Grid([[0, math.inf]], zero="cost").to_array().tolist() == [[0, math.inf]]
    assert Grid(np.ma.masked_equal([[-1, 2]], -1)).to_array().tolist() == [[math.inf, 2]]
    with pytest.raises(InputError, match=r"at \(0, 1\) is nan"):
        Grid([[1, math.nan]])


def test_options():
    grid = Grid(np.ones((9, 9)))
    grid.block(np.s_[3:, 4])
    path = grid.path((6, 0), (7, 8), moves="any")
    assert (path.cost, path.nodes) == (11, [(6, 0), (3, 4), (3, 5), (7, 8)])
    assert grid.path((0, 0), [(8, 8), (0, 3)], waypoints=True).nodes == [(0, 0), (0, 3)]
    assert grid.path((6, 0), (7, 8), algorithm="weighted", weight=2).factor == 2
    assert grid.prepare().path((6, 0), (7, 8)).cost == pytest.approx(grid.path((6, 0), (7, 8)).cost)
    with pytest.raises(NoPath):
        grid.path((5, 0), (5, 5), agent_size=4)
    with pytest.raises(LimitReached):
        grid.path((6, 0), (7, 8), max_cost=3)
    grid.block(np.s_[:, 4])
    assert grid.path((0, 0), (2, 8), closest=True).nodes[-1] == (2, 3)


@pytest.mark.parametrize("cell", [(-1, 0), (0, 5), (2, 0), (0.5, 1), (1,), "ab", (2**40, 0), (1, 1)])
def test_bad_ends_are_named(cell):
    with pytest.raises(InputError):
        Grid([[1, 1, 1], [1, 0, 1]]).path((0, 0), cell)


def test_messages_give_rows_first():
    with pytest.raises(InputError, match=r"\(0, 2\)"):
        Grid([[1, 1, 0]]).path((0, 0), (0, 2))


def test_a_bad_edit_changes_nothing_and_copies_are_apart():
    grid = Grid(np.ones((2, 3)))
    copy = grid.copy()
    with pytest.raises(InputError):
        grid.set_cost(np.s_[0, :], [2, 3, -1])
    assert (grid.to_array() == 1).all()
    grid.set_cost(np.s_[:, 1], [2, 3])
    assert (grid.cost((1, 1)), copy.cost((1, 1))) == (3, 1)


def test_a_search_runs_over_several_frames():
    run = Grid(np.ones((1, 300))).start((0, 0), (0, 299), algorithm="astar")
    assert run.step(100) is None
    assert run.step(1000).cost == 299


def test_files(tmp_path):
    maze = Grid.read(ROOT / "examples/maze.txt")
    maze.save(tmp_path / "maze.sunward")
    assert Grid.read(tmp_path / "maze.sunward").path() == maze.path()


def test_ros_positions(data):
    grid = Grid.read(data / "grids/ros/map.yaml")
    assert grid.cell_at(*grid.position_of((3, 20))) == (3, 20)


def test_an_edit_does_not_guess_what_zero_is():
    cells = np.array([[1, 0, 1], [1, 1, 1]])
    grid = Grid(np.ones((2, 3)))
    with pytest.raises(InputError, match="zero="):
        grid.set_cost(np.s_[:, :], cells)
    grid.set_cost(np.s_[:, :], cells, zero="wall")
    assert grid.path((0, 0), (0, 2)).cost == 4


def test_an_index_for_four_moves():
    grid = Grid([[1, 0, 1], [1, 1, 1]])
    prepared = grid.prepare(moves=4)
    assert prepared.is_prepared and prepared.path((0, 0), (0, 2), moves=4).cost == 4
    with pytest.raises(InputError, match="4 or 8"):
        grid.prepare(moves="hex")
