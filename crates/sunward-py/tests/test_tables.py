"""Notes on tables, and the keywords that settle them."""

import json
import warnings

import pytest

from sunward import Graph, Grid, InputError, InputWarning, Stops, _native


@pytest.fixture
def write(tmp_path):
    def write(text, name="table.csv"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    ("text", "advice", "keywords", "assumed", "chosen"),
    [
        ("1;2;1.200\n2;3;1.500\n1;3;950\n", 'decimal="comma"', {"decimal": "comma"}, 2.7, 950),
        ("0 1 5\n1 0 2\n0 3 0\n", "adjacency=True", {"adjacency": True, "zero_edges": False}, 2, 3),
        (",1,2,3\n1,0,4,0\n2,4,0,1\n3,0,1,0\n", "zero_edges=True", {"zero_edges": True}, 5, 0),
        (
            "%%MatrixMarket matrix coordinate integer general\n3 3 2\n1 3 2\n1 3 5\n",
            "sum_duplicates=True",
            {"sum_duplicates": True},
            2,
            7,
        ),
    ],
)
def test_the_keyword_that_a_note_names_settles_it(write, text, advice, keywords, assumed, chosen):
    with pytest.warns(InputWarning, match=advice):
        assert Graph.read(write(text)).path(1, 3).cost == assumed
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert Graph.read(write(text), **keywords).path(1, 3).cost == chosen


def test_coordinates_have_keywords_of_their_own(write):
    graph, coords = write("a b 1.5\n"), write("a;1.200;0\nb;950;0\n", "places.csv")
    with pytest.warns(InputWarning, match='coords_decimal="comma"'):
        Graph.read(graph, coords=coords)
    assert Graph.read(graph, coords=coords, coords_decimal=",").positions[0][0] == 1200


def test_every_reader_takes_the_dialect(write):
    dialect = {"delimiter": ":", "decimal": ",", "header": True}
    assert Graph.read(write("von:nach:m\na:b:1.200\n"), **dialect).path("a", "b").cost == 1200
    assert Stops.read(write("7:9\n0:1.200\n950:0\n"), **dialect).tour().cost == 2150
    assert Grid.read(write("7:9\n1.200:1.200\n"), **dialect).path((0, 0), (0, 1)).cost == 1200
    with pytest.raises(InputError, match="must be True or False"):
        Graph.read(write("a b\n"), header=0)


def test_a_name_from_a_file_is_found_in_either_unicode_form(tmp_path):
    (tmp_path / "roads.txt").write_text("Bern Z\u00fcrich 1\nZu\u0308rich Chur 2\n", encoding="utf-8")
    with pytest.warns(InputWarning, match="Unicode"):
        graph = Graph.read(tmp_path / "roads.txt")
    assert [graph.path(name, "Chur").cost for name in ("Z\u00fcrich", "Zu\u0308rich")] == [2, 2]


def test_a_second_run_of_the_command_starts_afresh(write, capfd):
    assert _native.command(["sunward", "info", str(write("a;b;1.200\n", "first.csv"))]) == 0
    assert "decimal point" in capfd.readouterr().err
    second = str(write("a:b:5\n", "second.csv"))
    assert _native.command(["sunward", "info", second, "--json", "--delimiter", ":"]) == 0
    facts = json.loads(capfd.readouterr().out)
    assert facts["edges"] == 1 and "notes" not in facts
