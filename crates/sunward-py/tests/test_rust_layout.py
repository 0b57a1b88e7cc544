"""The top-level modules of each Rust crate import one another in no circle."""

import graphlib
import re
from pathlib import Path

import pytest

CRATES = Path(__file__).parents[2]


def first_segments(path):
    """What `crate::` followed by this text names: `a` for `a::b`, and `a` and `c` for `{a::{b, x}, c}`."""
    if not path.startswith("{"):
        return re.findall(r"^\w+", path)
    names, depth = [], 0
    for match in re.finditer(r"([{,])\s*(\w*)|}", path):
        depth += {"{": 1, ",": 0, None: -1}[match[1]]
        if depth == 0:
            break
        if depth == 1 and match[2]:
            names.append(match[2])
    return names


def imports(source):
    modules = {path.stem for path in source.iterdir()} - {"lib", "main"}
    owners = {module: module for module in modules}
    for module, items in re.findall(r"use (\w+)::([^;]+);", (source / "lib.rs").read_text(encoding="utf-8")):
        if module in modules:
            owners = dict.fromkeys(re.findall(r"\w+", items), module) | owners
    graph = {module: set() for module in modules}
    for file in source.rglob("*.rs"):
        module = Path(file.relative_to(source).parts[0]).stem
        code = re.sub(r"//.*", "", file.read_text(encoding="utf-8"))
        for path in re.split(r"(?<![$\w])crate::", code)[1:] if module in modules else []:
            graph[module] |= {owners[name] for name in first_segments(path) if name in owners} - {module}
    return graph


@pytest.mark.parametrize("crate", sorted(root.parts[-3] for root in CRATES.glob("*/src/lib.rs")))
def test_modules_import_in_no_circle(crate):
    graph = imports(CRATES / crate / "src")
    assert any(graph.values())
    graphlib.TopologicalSorter(graph).prepare()


def test_a_circle_through_a_re_export_is_found(tmp_path):
    (tmp_path / "lib.rs").write_text("mod a; mod b; pub use a::Thing;")
    (tmp_path / "a.rs").write_text("use crate::b::helper;")
    (tmp_path / "b.rs").write_text("use crate::{Other, Thing};")
    with pytest.raises(graphlib.CycleError):
        graphlib.TopologicalSorter(imports(tmp_path)).prepare()
