import pickle
from math import inf

import numpy as np
import pytest

from sunward import Grid, InputError, LimitReached, World


def test_a_field_and_a_search_follow_doors_and_links():
    random = np.random.default_rng(2)
    grid = Grid(random.integers(1, 5, size=(20, 30)))
    field, run = grid.start_field((0, 0), moves="hex"), grid.start((19, 29), (0, 0), moves="hex")
    assert not field.step(10) and not field.is_ready and field.next((0, 1)) is None
    assert run.step(2) is None and run.partial().nodes[0] == (19, 29)
    for edit in (
        lambda: grid.shut(np.s_[:19, 10]),
        lambda: grid.link((18, 28), (3, 2), 1),
        lambda: grid.open((5, 10)),
        lambda: setattr(grid, "wrap", "y"),
    ):
        edit()
        field.repair()
        assert np.array_equal(field.distances, grid.field((0, 0), moves="hex").distances)
    assert run.step(10_000).cost == field.distance((19, 29))
    assert field.steps[18, 28].tolist() == [-15, -26]
    assert pickle.loads(pickle.dumps(field)).next((18, 28)) == field.next((18, 28)) == (3, 2)
    again = pickle.loads(pickle.dumps(grid))
    assert (again.wrap, again.links, again.is_shut((4, 10))) == ("y", [((18, 28), (3, 2), 1.0)], True)
    assert again.is_leap((18, 28), (3, 2)) and not again.is_leap((3, 2), (18, 28))


def test_a_table_of_links_is_added_whole_or_not_at_all(tmp_path):
    grid, table = Grid(np.ones((2, 9))), tmp_path / "links.csv"
    table.write_text("0,1,8,0,2\n0,0,9,0,2\n")
    with pytest.raises(InputError, match=":2:"):
        grid.read_links(table)
    assert grid.links == []
    table.write_text("0,1,8,0,2\n")
    grid.read_links(table)
    assert grid.path((1, 0), (0, 8)).cost == 2


def test_a_robot_sees_edits_inflated():
    grid = Grid(np.ones((9, 20))).inflated(0.1, inflation_radius=0.25, resolution=0.05)
    assert grid.cost((1, 10)) == inf and grid.cost((2, 10)) > grid.cost((4, 10)) > 1
    grid.block((4, 10))
    assert grid.cost((4, 12)) == inf
    with pytest.raises(InputError, match=r"agent_size.*radius"):
        grid.path((4, 3), (4, 5), agent_size=2)


def test_a_stopped_search_has_a_partial_path_and_landmarks_change_none():
    grid = Grid(np.random.default_rng(3).integers(1, 5, size=(90, 90)))
    with pytest.raises(LimitReached) as stopped:
        grid.path((0, 0), (89, 60), expansions=5)
    assert stopped.value.best is None and len(stopped.value.partial.nodes) > 5
    cold = grid.path((0, 0), (89, 60))
    grid.warm_up()
    warm = grid.path((0, 0), (89, 60))
    assert warm.nodes == cold.nodes and warm.stats.expanded < cold.stats.expanded


def test_a_world_is_unchanged_by_a_kind_that_a_unit_lacks():
    world = World(np.zeros((2, 3), int), {"boat": {0: inf, 1: 1, 2: 2}, "cart": {0: 1, 1: inf}})
    with pytest.raises(InputError, match="'cart' has no cost for 2"):
        world.set_kind((0, 1), 2)
    world.set_kind(np.s_[:, 2], 1)
    assert (world.kind((0, 1)), world.kind((1, 2))) == (0, 1)
    assert [grid.to_array()[0].tolist() for grid in world.values()] == [[inf, inf, 1], [1, 1, inf]]
