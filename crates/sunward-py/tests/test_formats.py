import zipfile

import pytest

from sunward import Graph, InputError, InputWarning, Stops

IGRAPH = """<graphml><key id="v_name" for="node" attr.name="name"/><graph>
<node id="n0"><data key="v_name">Bern</data></node><node id="n1"><data key="v_name">Chur</data></node>
<edge source="n0" target="n1"/></graph></graphml>"""


def test_names_come_from_a_graphml_attribute(tmp_path):
    path = tmp_path / "towns.graphml"
    path.write_text(IGRAPH)
    with pytest.warns(InputWarning, match='names="name"'):
        assert Graph.read(path).nodes == ("n0", "n1")
    assert Graph.read(path, names="name").nodes == ("Bern", "Chur")


def test_weight_chooses_among_json_matrices(tmp_path):
    path = tmp_path / "table.json"
    path.write_text('{"durations": [[0, 1], [2, 0]], "distances": [[0, 10], [20, 0]]}')
    with pytest.warns(InputWarning, match='weight="distances"'):
        assert Stops.read(path).tour().cost == 3
    assert Stops.read(path, weight="distances").tour().cost == 30


def test_an_archive_is_named(tmp_path):
    with zipfile.ZipFile(tmp_path / "roads.zip", "w") as archive:
        archive.writestr("roads.txt", "a b 1")
    with pytest.raises(InputError, match="this is a zip archive"):
        Graph.read(tmp_path / "roads.zip")
