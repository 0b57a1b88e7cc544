import copy
import subprocess

import pytest
from release import ROOT, replace, unpack
from rust_api import compile_breaks, document, semver_breaks, set_apart

LIBRARIES = ["sunward", "sunward-io", "sunward-viz"]
BUILD = ROOT / "target"


@pytest.fixture(scope="module")
def before(tmp_path_factory):
    workspace = unpack(tmp_path_factory.mktemp("release"))
    set_apart(workspace)
    return document(workspace, BUILD)


@pytest.fixture(scope="module")
def today():
    return document(ROOT, BUILD)


@pytest.mark.parametrize("crate", ["sunward", "sunward_io", "sunward_viz", "sunward_cli"])
def test_the_api_keeps_to_semver(crate, before, today):
    breaks = semver_breaks(before[crate], today[crate])
    assert not breaks, breaks


def test_the_releases_programs_compile(released):
    breaks = compile_breaks(released, ROOT, LIBRARIES, BUILD)
    assert not breaks, breaks


def test_a_method_made_private_in_todays_api_is_refused(before, today):
    broken = copy.deepcopy(today["sunward"])
    for item in broken["index"].values():
        if item["name"] == "found":
            item["visibility"] = "crate"
    assert "Outcome::found" in semver_breaks(before["sunward"], broken)


VOCABULARY = """
mod cost {
    pub trait Cost { fn zero() -> Self; }
}
pub use cost::Cost;
pub mod search {
    #[derive(Clone)]
    pub struct Searcher { pub held: u32 }
    impl Searcher { pub fn clear(&mut self) {} }
    pub enum Strategy { AStar, Greedy }
    pub fn beam(_width: u32) {}
}
"""


def workspace(folder, **sources):
    """A small workspace with a crate for each source, where `sunward` depends on the others."""
    names = [name.replace("_", "-") for name in sources]
    for name, source in zip(names, sources.values(), strict=True):
        crate = folder / "crates" / name
        (crate / "src").mkdir(parents=True)
        (crate / "src/lib.rs").write_text(source)
        needs = [f"{it}.path = '../{it}'\n" for it in names if name == "sunward" != it]
        package = f"[package]\nname = '{name}'\nversion.workspace = true\nedition = '2024'\n"
        (crate / "Cargo.toml").write_text(f"{package}[dependencies]\n{''.join(needs)}")
    (folder / "Cargo.toml").write_text(
        '[workspace]\nresolver = "3"\nmembers = ["crates/*"]\n[workspace.package]\nversion = "0.1.0"\n'
    )
    subprocess.run(["cargo", "generate-lockfile", "--quiet", "--offline"], cwd=folder, check=True)
    return folder


def small_api(folder, **sources):
    return document(workspace(folder, **sources), folder / "target")["sunward"]


@pytest.mark.parametrize("exports", ["*", "{Cost, search}"])
def test_moving_items_into_the_core_is_no_break(exports, tmp_path):
    old = small_api(tmp_path / "old", sunward=VOCABULARY)
    new = small_api(tmp_path / "new", sunward=f"pub use sunward_core::{exports};", sunward_core=VOCABULARY)
    assert semver_breaks(old, new) == ""


def test_breaks_inside_the_core_are_refused(tmp_path):
    edits = {
        "trait_method_added": ("fn zero() -> Self;", "fn zero() -> Self; fn one() -> Self;"),
        "derive_trait_impl_removed": ("#[derive(Clone)]", ""),
        "struct_pub_field_missing": ("pub held", "pub kept"),
        "inherent_method_missing": ("fn clear", "fn wipe"),
        "enum_variant_added": ("Greedy", "Greedy, Beam"),
        "function_parameter_count_changed": ("_width: u32", ""),
    }
    broken = VOCABULARY
    for old, new in edits.values():
        broken = broken.replace(old, new)
    breaks = semver_breaks(
        small_api(tmp_path / "old", sunward=VOCABULARY),
        small_api(tmp_path / "new", sunward="pub use sunward_core::*;", sunward_core=broken),
    )
    assert [lint for lint in edits if f"failure {lint}" not in breaks] == [], breaks


def test_an_item_of_the_core_that_is_not_exported_again_is_refused(tmp_path):
    old = small_api(tmp_path / "old", sunward=VOCABULARY)
    new = small_api(tmp_path / "new", sunward="pub use sunward_core::search;", sunward_core=VOCABULARY)
    assert "failure trait_missing" in semver_breaks(old, new)


def test_a_changed_type_is_refused(tmp_path):
    old, new = (workspace(tmp_path / name, sunward=VOCABULARY) for name in ("old", "new"))
    (old / "crates/sunward/examples").mkdir()
    (old / "crates/sunward/examples/use.rs").write_text("fn main() { sunward::search::beam(1u32) }")
    replace(new / "crates/sunward/src/lib.rs", "_width: u32", "_width: u64")
    assert "mismatched types" in compile_breaks(old, new, ["sunward"], tmp_path / "target")
