import pytest
from python_api import breaks, describe, use_stubs
from release import replace, unpack


@pytest.fixture(scope="module")
def before(tmp_path_factory):
    return describe(use_stubs(unpack(tmp_path_factory.mktemp("release"))))


def test_the_installed_package_keeps_the_releases_api(before):
    assert breaks(before, describe()) == []


BREAKS = {
    "sunward.beam: is gone": ("__init__.py", '"beam", ', ""),
    "sunward.Graph.tour: is gone": ("_graph.py", "def tour(", "def visit("),
    "sunward.Cancel.is_cancelled: is gone": ("_native.py", "def is_cancelled", "def is_set"),
    "sunward.GridPath.__len__: is gone": ("_results.py", "def __len__", "def _len"),
    "sunward.LimitReached.lower_bound: is gone": ("_errors.py", "self.lower_bound =", "self.bound ="),
    "sunward.Tour.stats: changed from attribute to method": (
        "_results.py", "@property\n    def stats", "def stats",
    ),
    "sunward.UnknownNode: no longer derives from LookupError": ("_errors.py", ", LookupError", ""),
    "sunward.Stats: has other fields": ("_results.py", "    generated: int\n", "    generated: int\n    held: int\n"),
    "sunward.Limits: no longer takes expansions": ("_limits.py", "    expansions: int | None\n", ""),
    "sunward.Graph.path: no longer takes memory": ("_limits.py", "    memory: int | None\n", ""),
    "sunward.Budget: now needs seed": ("_limits.py", "Budget(TypedDict, total=False)", "Budget(TypedDict)"),
    "sunward.nx.astar_path: no longer takes cutoff": ("nx.py", "cutoff: float | None =", "most: float | None ="),
    "sunward.nx.astar_path: now needs cutoff": ("nx.py", "cutoff: float | None = None", "cutoff: float | None"),
    "sunward.operators.Bits: now needs odds": ("operators.py", "length: int)", "length: int, odds: float)"),
    "sunward.operators.Bits.mutate: no longer takes bits in position 1": (
        "operators.py", "bits: Sequence[bool], random: Random", "random: Random, bits: Sequence[bool]",
    ),
}  # fmt: skip


@pytest.mark.parametrize("expected", BREAKS)
def test_a_broken_copy_is_refused(expected, before, released):
    package, (file, old, new) = use_stubs(released), BREAKS[expected]
    replace(package / file, old, new)
    assert expected in breaks(before, describe(package))


def test_additions_and_moves_are_no_break(before, released):
    package = use_stubs(released)
    replace(package / "operators.py", "length: int)", "length: int, odds: float = 0.5)")
    replace(package / "_limits.py", "    seed: int\n", "    seed: int\n    threads: int\n")
    replace(package / "__init__.py", "._audit", "._moved")
    (package / "_audit.py").rename(package / "_moved.py")
    assert breaks(before, describe(package)) == []
