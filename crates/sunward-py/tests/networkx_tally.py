"""A pytest plugin for NetworkX's own tests: it counts those in which the backend answered a call."""

import functools
import json
import os
from pathlib import Path

import pytest

# By test, why it cannot pass.
EXPECTED_FAILURES = {}

tally = {"run": 0, "reached": 0, "expected to fail": 0}
answered = []


def watched(function):
    @functools.wraps(function)
    def call(*args, **keywords):
        try:
            answered.append(function)
            return function(*args, **keywords)
        except NotImplementedError:
            answered.pop()
            raise

    return call


def pytest_collection_modifyitems(items):
    from sunward_networkx import FUNCTIONS, interface

    for name in FUNCTIONS:
        setattr(interface, name, watched(getattr(interface, name)))
    for item in items:
        if item.name in EXPECTED_FAILURES:
            item.add_marker(pytest.mark.xfail(reason=EXPECTED_FAILURES[item.name], strict=True))
            tally["expected to fail"] += 1


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    answered.clear()
    try:
        return (yield)
    finally:
        tally["run"] += 1
        tally["reached"] += bool(answered)


def pytest_sessionfinish():
    Path(os.environ["TALLY"]).write_text(json.dumps(tally))
