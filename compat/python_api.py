"""Compares the Python package with the release's. As a script, it describes the one that `import` finds."""

import dis
import inspect
import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from functools import cached_property
from importlib import import_module
from inspect import Parameter
from pathlib import Path
from types import ModuleType
from typing import Any, is_typeddict

# What is known of each public thing, by its dotted name.
Api = dict[str, dict[str, Any]]
# A parameter's name, its `inspect` kind, and whether a call may leave it out.
Signature = list[tuple[str, int, bool]]

MODULES = ["sunward", "sunward.nx", "sunward.operators"]
# Their constructors take private types, and are no part of the API.
MADE_BY_THE_PACKAGE = {
    "Alternative", "Dag", "Edges", "Field", "Graph", "GraphPath", "GraphPaths", "GridPath", "GridRun", "PuzzlePath",
    "Reach", "Solution", "StatePath", "Tour",
}  # fmt: skip
PROTOCOLS = {
    "__bool__", "__call__", "__contains__", "__enter__", "__eq__", "__exit__", "__getitem__", "__hash__",
    "__iter__", "__len__", "__next__", "__setitem__", "_repr_html_", "_repr_svg_",
}  # fmt: skip


def use_stubs(workspace: Path) -> Path:
    """Makes a copy's package importable with no build, by running its native module's stubs.

    The release's own tests hold those stubs to the native module.
    """
    package = workspace / "crates/sunward-py/python/sunward"
    stubs = (package / "_native.pyi").read_text(encoding="utf-8")
    constants = "".join(f"{name} = 0\n" for name in re.findall(r"^([A-Z][A-Z_]*):", stubs, re.MULTILINE))
    source = f"from __future__ import annotations\n{stubs}\n{constants}"
    (package / "_native.py").write_text(source, encoding="utf-8")
    return package


def describe(package: Path | None = None) -> Api:
    """The API of this package, or of the installed one."""
    env = None if package is None else {**os.environ, "PYTHONPATH": str(package.parent)}
    api: Api = json.loads(subprocess.check_output([sys.executable, "-B", __file__], env=env))
    return api


def module_entries(module: ModuleType) -> Iterator[tuple[str, dict[str, Any]]]:
    for name in module.__all__:
        thing, path = getattr(module, name), f"{module.__name__}.{name}"
        if is_typeddict(thing):
            yield path, {"kind": "TypedDict", "keys": keywords(thing)}
        elif isinstance(thing, type):
            yield from class_entries(thing, path)
        elif callable(thing):
            yield path, {"kind": "function", "parameters": parameters(thing)}
        else:
            yield path, {"kind": "value"}
    if hasattr(module, "__version__"):
        yield f"{module.__name__}.__version__", {"kind": "value"}


def class_entries(cls: type, path: str) -> Iterator[tuple[str, dict[str, Any]]]:
    bases = [it.__name__ for it in cls.__mro__[1:] if not it.__module__.startswith("sunward._")]
    entry = {"kind": "class", "bases": bases, "fields": getattr(cls, "_fields", None)}
    if cls.__name__ not in MADE_BY_THE_PACKAGE:
        entry["parameters"] = parameters(cls)
    yield path, entry

    for base in cls.__mro__:
        names = list(inspect.get_annotations(base))
        if inspect.isfunction(init := vars(base).get("__init__")):
            names += [it.argval for it in dis.get_instructions(init) if it.opname == "STORE_ATTR"]
        yield from ((f"{path}.{name}", {"kind": "attribute"}) for name in names if name[0] != "_")
    for name in dir(cls):
        member = getattr(cls, name, None)
        if name in PROTOCOLS:
            if member is not None and member is not getattr(object, name, None):
                yield f"{path}.{name}", {"kind": "protocol"}
        elif name[0] == "_":
            continue
        elif not inspect.isroutine(member) or isinstance(member, cached_property):
            yield f"{path}.{name}", {"kind": "attribute"}
        elif inspect.ismethod(member) or isinstance(inspect.getattr_static(cls, name), staticmethod):
            yield f"{path}.{name}", {"kind": "class method", "parameters": parameters(member)}
        else:
            with_self = parameters(member)
            yield f"{path}.{name}", {"kind": "method", "parameters": with_self and with_self[1:]}


def keywords(options: Any) -> Signature:
    return [
        (key, Parameter.KEYWORD_ONLY, key in options.__optional_keys__) for key in options.__annotations__
    ]


def parameters(function: Any) -> Signature | None:
    """`**options: Unpack[T]` counts as the keys of `T`. Some built-in functions tell no signature."""
    try:
        signature = inspect.signature(function)
    except ValueError:
        return None
    found: Signature = []
    for it in signature.parameters.values():
        if unpacked := re.search(r"Unpack\[(?:\w+\.)*(\w+)\]", str(it.annotation)):
            scope = {**vars(import_module("sunward")), **getattr(function, "__globals__", {})}
            found += keywords(scope[unpacked[1]])
        else:
            is_variadic = it.kind in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
            found.append((it.name, it.kind, is_variadic or it.default is not Parameter.empty))
    return found


def breaks(released: Api, today: Api) -> list[str]:
    """Each way in which a program written for the release could fail today."""
    return [f"{path}: {it}" for path, old in released.items() for it in entry_breaks(old, today.get(path))]


def entry_breaks(old: dict[str, Any], new: dict[str, Any] | None) -> Iterator[str]:
    if new is None:
        yield "is gone"
    elif new["kind"] != old["kind"]:
        yield f"changed from {old['kind']} to {new['kind']}"
    else:
        yield from (f"no longer derives from {it}" for it in old.get("bases", []) if it not in new["bases"])
        # Even one more field breaks unpacking.
        if old.get("fields") and old["fields"] != new["fields"]:
            yield "has other fields"
        for part in ("parameters", "keys"):
            if old.get(part) is not None:
                yield from signature_breaks(old[part], new.get(part) or [])


def signature_breaks(old: Signature, new: Signature) -> Iterator[str]:
    by_position = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
    by_name = (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)
    positions = [name for name, kind, _ in new if kind in by_position]
    names = [name for name, kind, _ in new if kind in by_name]
    always_given = set()
    for at, (name, kind, is_optional) in enumerate(old):
        if kind == Parameter.POSITIONAL_ONLY and at < len(positions):
            name = positions[at]
        elif kind in by_name and name not in names:
            yield f"no longer takes {name}"
        elif kind in by_position and positions[at : at + 1] != [name]:
            yield f"no longer takes {name} in position {at + 1}"
        elif kind not in (*by_position, *by_name) and kind not in [it[1] for it in new]:
            yield f"no longer takes any number of {name}"
        if not is_optional:
            always_given.add(name)
    yield from (f"now needs {name}" for name, _, optional in new if not optional and name not in always_given)


if __name__ == "__main__":
    print(json.dumps(dict(entry for name in MODULES for entry in module_entries(import_module(name)))))
