"""Compares the library crates with the release's."""

import json
import os
import re
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from shutil import copyfile
from typing import Any

from release import HERE, replace

Rustdoc = dict[str, Any]

# The flags that cargo-semver-checks gives rustdoc when it runs it itself.
RUSTDOC_FLAGS = (
    "-Z unstable-options --output-format json "
    "--document-private-items --document-hidden-items --cap-lints allow"
)


def set_apart(workspace: Path) -> None:
    """Gives a copy of the release a version of its own, so that it can share today's build folder."""
    manifest = workspace / "Cargo.toml"
    (version,) = re.findall(r'^version = ".*"', manifest.read_text(encoding="utf-8"), re.MULTILINE)
    replace(manifest, version, 'version = "0.0.0"')


def document(workspace: Path, build: Path) -> dict[str, Rustdoc]:
    """Rustdoc's JSON for each library that `workspace` builds by default, by the crate's name."""
    env = {
        **os.environ,
        "CARGO_BUILD_BUILD_DIR": str(build),
        "RUSTDOC": str(HERE / "unstable-rustdoc"),
        "RUSTDOCFLAGS": RUSTDOC_FLAGS,
    }
    with tempfile.TemporaryDirectory() as output:
        command = ["cargo", "doc", "--quiet", "--lib", "--no-deps", "--target-dir", output]
        subprocess.run(command, cwd=workspace, env=env, check=True)
        crates = {file.stem: json.loads(file.read_bytes()) for file in Path(output).glob("doc/*.json")}
    if "sunward_core" in crates:
        crates["sunward"] = inline(crates["sunward_core"], into=crates["sunward"])
    return crates


def inline(inner: Rustdoc, into: Rustdoc) -> Rustdoc:
    """One crate that also holds the items of `inner`, since cargo-semver-checks sees only one crate's."""
    first_id = 1 + max(map(int, [*into["index"], *into["paths"]]))
    first_crate = max(map(int, into["external_crates"]))

    def inner_id(old: int) -> int:
        return first_id + old

    def inner_crate(old: int) -> int:
        return 0 if old == 0 else first_crate + old

    def place(summary: dict[str, Any]) -> tuple[str, ...]:
        return (summary["kind"], *summary["path"])

    # What both crates name gets one id, be it an item of `inner` or of the standard library.
    known = {place(it): inner_id(int(key)) for key, it in inner["paths"].items()}
    moved = {int(key): known[place(it)] for key, it in into["paths"].items() if place(it) in known}

    index, paths, crates = {}, {}, {}
    parts: list[tuple[Rustdoc, Callable[[int], int], Callable[[int], int]]] = [
        (into, lambda old: moved.get(old, old), lambda old: old),
        (inner, inner_id, inner_crate),
    ]
    for crate, new_id, new_crate in parts:
        for key, item in crate["index"].items():
            # In these fields, every whole number is an item's id.
            ids = {field: renumber(item[field], new_id) for field in ("id", "inner", "links", "visibility")}
            index[str(new_id(int(key)))] = {**item, **ids, "crate_id": new_crate(item["crate_id"])}
        for key, summary in crate["paths"].items():
            paths[str(new_id(int(key)))] = {**summary, "crate_id": new_crate(summary["crate_id"])}
        crates.update({str(new_crate(int(key))): it for key, it in crate["external_crates"].items()})
    return {**into, "index": index, "paths": paths, "external_crates": crates}


def renumber(value: Any, new_id: Callable[[int], int]) -> Any:
    if isinstance(value, dict):
        return {key: renumber(it, new_id) for key, it in value.items()}
    if isinstance(value, list):
        return [renumber(it, new_id) for it in value]
    return new_id(value) if type(value) is int else value


def semver_breaks(released: Rustdoc, today: Rustdoc) -> str:
    """What cargo-semver-checks refuses, or nothing."""
    with tempfile.TemporaryDirectory() as folder:
        # Left to judge by the versions, it would allow any break once they differ.
        command = ["cargo", "semver-checks", "--release-type", "minor", "--color", "never"]
        for role, crate in (("baseline", released), ("current", today)):
            file = Path(folder, f"{role}.json")
            file.write_text(json.dumps(crate), encoding="utf-8")
            command += [f"--{role}-rustdoc", str(file)]
        return failure(command, Path(folder))


def compile_breaks(released: Path, today: Path, libraries: Sequence[str], build: Path) -> str:
    """The compiler's errors in the release's tests, examples and command on today's libraries, or nothing.

    This sees changed types, which cargo-semver-checks does not. It alters the copy in `released`.
    """
    set_apart(released)
    copyfile(today / "Cargo.lock", released / "Cargo.lock")
    for name in libraries:
        crate = released / "crates" / name
        (crate / "src/lib.rs").write_text("pub use today::*;\n", encoding="utf-8")
        with (crate / "Cargo.toml").open("a", encoding="utf-8") as manifest:
            manifest.write(
                f"\n[dependencies.today]\npackage = '{name}'\npath = '{today / 'crates' / name}'\n"
            )
    return failure(["cargo", "check", "--quiet", "--all-targets", "--target-dir", str(build)], released)


def failure(command: Sequence[str], folder: Path) -> str:
    ran = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    return "" if ran.returncode == 0 else f"exit status {ran.returncode}\n{ran.stdout}{ran.stderr}"
