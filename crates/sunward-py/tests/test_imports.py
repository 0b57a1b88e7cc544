import ast
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

import sunward

SOURCES = {file.stem: file.read_text(encoding="utf-8") for file in Path(sunward.__file__).parent.glob("*.py")}


def imported(source, modules):
    """The package's modules that a source imports anywhere. Any other name of the package is `__init__`'s."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            origin = ".".join(filter(None, ["sunward" if node.level else None, node.module]))
            names = [f"{origin}.{alias.name}" for alias in node.names]
        else:
            continue
        for package, module, *_ in (f"{name}.".split(".") for name in names):
            if package == "sunward" and module != "_native":
                yield module if module in modules else "__init__"


def order(sources):
    graph = {name: set(imported(source, sources)) for name, source in sources.items()}
    return list(TopologicalSorter(graph).static_order())


def test_no_modules_import_each_other():
    modules = order(SOURCES)
    assert modules.index("_errors") < modules.index("_graph") < modules.index("__init__")


@pytest.mark.parametrize(
    "addition",
    [
        "if TYPE_CHECKING:\n    from ._graph import Graph",
        "def late():\n    from . import _tour",
        "import sunward._graph",
        "import sunward",
        "from sunward import Graph",
    ],
)
def test_a_circle_would_be_found(addition):
    with pytest.raises(CycleError):
        order({**SOURCES, "_errors": f"{SOURCES['_errors']}\n{addition}"})
