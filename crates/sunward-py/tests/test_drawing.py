import pickle
from xml.etree import ElementTree

import numpy as np
import pytest

import sunward
from sunward import Graph, Grid, InputError, Puzzle, Stops

NAME = "<b>&'x"
TOWN = Graph.from_edges(
    [(NAME, 7, 5), (7, "7", 5), (NAME, "b", 1), ("b", "c", 9), ("c", "7", 1)], directed=False
)


def words(answer):
    return " | ".join(ElementTree.fromstring(answer._repr_svg_()).itertext())


@pytest.mark.parametrize(
    ("answer", "shown"),
    [
        (TOWN.path(NAME, "7"), f"From {NAME} to 7"),
        (TOWN.prepare().avoid([7]).batch([NAME], ["7"])[0], "cost 11"),
        (TOWN.paths(NAME, "7"), "2. cost 11"),
        (list(TOWN.paths(NAME, "7"))[1], "number 2 in order of cost"),
        (sunward.astar(0, lambda n: [(n + 1, 2**53 + 1, "go")], 1), f"go, +{2**53 + 1}"),
        (TOWN.walks(NAME, "7", 3), "3. cost"),
        (TOWN.avoid(["7"]).paths(NAME, "7"), "unreachable"),
        (TOWN.alternatives(NAME, "7"), "2. cost 11"),
        (TOWN.tour([NAME, "c", 7]), "cost 21"),
        (Grid(np.ones((3, 9))).path((2, 0), iter([(0, 8)]), moves=4), "From (2, 0) to (0, 8)"),
        (Grid(np.ones((3, 9))).batch((2, 0), [(0, 8)], moves="any")[0], "closed"),
        (Puzzle().solve("413726580"), "8 moves"),
        (Stops({NAME: (0, 0), "b": (3, 4)}).tour(), NAME),
        (Stops.from_matrix([[0, 1], [2, 0]]).tour(), "cost 3"),
        (sunward.astar(NAME, lambda text: [(text + "\udc80", 2.5)], lambda text: len(text) > 6), "+2.5"),
    ],
)
def test_answers_draw_themselves(answer, shown, tmp_path):
    assert shown in words(answer)
    for extension, start in {"svg": b"<svg", "png": b"\x89PNG", "html": b"<!doctype html"}.items():
        answer.draw(tmp_path / f"a.{extension}")
        content = (tmp_path / f"a.{extension}").read_bytes()
        assert content.lower().startswith(start.lower()) and NAME.encode() not in content
    if not isinstance(answer, sunward.GraphPaths):
        assert "A path of" in words(pickle.loads(pickle.dumps(answer)))


def test_drawing_uses_up_no_paths():
    paths = TOWN.paths(NAME, "7")
    words(paths)
    assert [path.cost for path in paths] == [10, 11]


def test_an_edit_is_owned_up_to(tmp_path):
    grid = Grid(np.ones((3, 9)))
    path = grid.path((0, 0), (0, 8))
    grid.block((0, 0))
    assert "before the grid was last edited" in words(path)
    with pytest.raises(InputError, match="must end in"):
        path.draw(tmp_path / "a.jpg")


def test_alternatives_are_drawn_with_their_overlap_and_stretch():
    town = sunward.Graph.from_edges([("s", "a", 5), ("a", "t", 5), ("s", "b", 6), ("b", "t", 5)])
    assert "cost 11 (overlap 0%, stretch 1.100)" in town.alternatives("s", "t", 2)._repr_svg_()
