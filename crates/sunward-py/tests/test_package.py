import doctest
import importlib
import inspect
import json
import pkgutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ROOT

import sunward

MODULES = [f"sunward.{it.name}" for it in pkgutil.iter_modules(sunward.__path__)]


def test_the_command_works_outside_the_checkout(tmp_path):
    command = [Path(sys.executable).with_name("sunward"), "route", "-", "--from", "a", "--json", "--to"]

    def run(target):
        return subprocess.run(
            [*command, target], input="a b 2\nc a 1\n", capture_output=True, text=True, cwd=tmp_path
        )

    assert json.loads(run("b").stdout)["paths"][0]["cost"] == 2
    assert [run(target).returncode for target in "bcd"] == [0, 1, 2]


def test_numpy_is_all_that_is_imported():
    optional = {"networkx", "pandas", "polars", "scipy", "typing_extensions"}
    code = f"import sunward, sys; assert not {optional} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_stubs_match(tmp_path):
    subprocess.run([sys.executable, "-m", "mypy.stubtest", "sunward._native"], check=True, cwd=tmp_path)


def test_everything_public_has_a_docstring():
    for thing in (getattr(sunward, name) for name in sunward.__all__):
        members = [it for name, it in vars(thing).items() if name[0] != "_" and isinstance(thing, type)]
        for it in [thing, *filter(inspect.isroutine, members)]:
            assert it.__doc__, it


def run_examples(text, name):
    test = doctest.DocTestParser().get_doctest(text, {**vars(sunward), "sunward": sunward}, name, None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test).failed == 0


def test_the_docstrings_examples():
    things = [
        sunward,
        *map(importlib.import_module, MODULES),
        *(getattr(sunward, name) for name in sunward.__all__),
    ]
    for thing in things:
        run_examples(thing.__doc__ or "", thing.__name__)


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/python.md",
        "docs/roads.md",
        "docs/turns.md",
        "docs/traffic.md",
        "docs/conditions.md",
        "docs/networkx.md",
        "docs/centrality.md",
        "docs/tutorial.md",
    ],
)
def test_the_manuals_examples(page, tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    text = (ROOT / page).read_text(encoding="utf-8")
    assert ">>>" in text
    run_examples(text.replace("\n```", "\n\n```"), page)
