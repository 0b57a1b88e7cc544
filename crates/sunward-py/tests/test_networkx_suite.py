"""NetworkX's own tests of the modules that the backend serves."""

import json
import os
import subprocess
import sys
from pathlib import Path

import networkx as nx
import pytest

from sunward_networkx._graph import IS_SUPPORTED

CENTRALITIES = [
    "betweenness_centrality",
    "betweenness_centrality_subset",
    "closeness_centrality",
    "harmonic_centrality",
]
MODULES = [
    "shortest_paths.tests",
    *(f"centrality.tests.test_{name}" for name in CENTRALITIES),
    *(f"tests.test_{name}" for name in ("simple_paths", "distance_measures", "voronoi")),
]


@pytest.mark.skipif(not IS_SUPPORTED, reason="the backend needs NetworkX 3.6")
def test_networkxs_own_tests_pass(tmp_path, capsys):
    settings = {
        "NETWORKX_TEST_BACKEND": "sunward",
        "NETWORKX_FALLBACK_TO_NX": "True",
        "PYTHONPATH": os.pathsep.join([str(Path(__file__).parent), *sys.path]),
        "TALLY": str(tmp_path / "tally.json"),
    }
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "-p",
        "networkx_tally",
        "-p",
        "no:cacheprovider",
        "--pyargs",
    ]
    modules = [f"networkx.algorithms.{name}" for name in MODULES]
    run = subprocess.run(
        [*command, *modules], env=os.environ | settings, cwd=tmp_path, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stdout[-6000:] + run.stderr
    tally = json.loads((tmp_path / "tally.json").read_text())
    with capsys.disabled():
        print(f"\nNetworkX {nx.__version__}'s tests: {tally}")
    assert tally["reached"] > 200 and tally["expected to fail"] < 0.02 * tally["reached"]
