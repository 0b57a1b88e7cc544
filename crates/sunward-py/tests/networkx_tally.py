"""A pytest plugin for NetworkX's own tests: it counts those in which a search of ours ran and was not handed back."""

import functools
import json
import os
from pathlib import Path

import pytest

# By test, why it cannot pass.
EXPECTED_FAILURES = {}

tally = {"run": 0, "reached": 0, "expected to fail": 0}
searches = []


def watched(function):
    @functools.wraps(function)
    def call(*args, **keywords):
        before = len(searches)
        try:
            return function(*args, **keywords)
        except NotImplementedError:
            del searches[before:]
            raise

    return call


def pytest_collection_modifyitems(items):
    from sunward_networkx import FUNCTIONS, interface

    afresh = interface.Converted.afresh
    interface.Converted.afresh = lambda *args: searches.append(None) or afresh(*args)
    for name in FUNCTIONS:
        setattr(interface, name, watched(getattr(interface, name)))
    for item in items:
        if item.name in EXPECTED_FAILURES:
            item.add_marker(pytest.mark.xfail(reason=EXPECTED_FAILURES[item.name], strict=True))
            tally["expected to fail"] += 1


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    searches.clear()
    try:
        return (yield)
    finally:
        tally["run"] += 1
        tally["reached"] += bool(searches)


def pytest_sessionfinish():
    Path(os.environ["TALLY"]).write_text(json.dumps(tally))
