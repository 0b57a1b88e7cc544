"""Compares the command with a recording of the release's, which would take minutes to build.

`python compat/command_api.py PATH/TO/RELEASED/sunward` makes the recording.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from release import COMMIT, HERE, unpack

CASES = HERE / "command_cases.txt"
RECORDING = HERE / "command_recording.json"

# Programs branch on the values of these fields, so the values are kept as well as the types.
CODES = {"algorithm", "format", "guarantee", "method", "reason", "status", "type"}
# Values to try for a flag, by the placeholder that its help shows.
SAMPLES = {
    "DURATION": ["2", "0.5", "500ms", "2s", "1m"],
    "SIZE": ["1000", "500MB", "2GiB"],
    "SHARE": ["0.5", "60%"],
    "FACTOR": ["1.5", "2"],
    "COST": ["2", "2.5", "inf"],
    "WxH": ["4x3"],
    "X,Y": ["1,2"],
    "NAME": ["utf-8"],
    "FILE": ["file.svg"],
}


def run(line: str, program: Path, folder: Path) -> subprocess.CompletedProcess[str]:
    """Runs a line of shell in which `sunward` is `program`."""
    binaries = folder / "bin"
    binaries.mkdir(exist_ok=True)
    (binaries / "sunward").unlink(missing_ok=True)
    (binaries / "sunward").symlink_to(program.resolve())
    env = {**os.environ, "PATH": f"{binaries}:{os.environ['PATH']}", "SUNWARD_CACHE": str(folder)}
    return subprocess.run(
        line, shell=True, cwd=folder, env=env, input="", capture_output=True, encoding="utf-8", timeout=120
    )


def fields(value: Any, path: str = "") -> Iterator[str]:
    """Each place in a JSON value, with its type."""
    if isinstance(value, dict):
        yield f"{path}: object"
        for key, item in value.items():
            yield from fields(item, f"{path}.{key}")
    elif isinstance(value, list):
        yield f"{path}: list"
        for item in value:
            yield from fields(item, f"{path}[]")
    elif value is None or path.rpartition(".")[2] in CODES:
        yield f"{path}: {json.dumps(value)}"
    else:
        yield f"{path}: {type(value).__name__}"


def behaviour(line: str, program: Path, folder: Path) -> list[str]:
    """The exit status, and the fields of any JSON."""
    ran = run(line, program, folder)
    facts = {f"exit status {ran.returncode}"}
    if "--json" in line or "--geojson" in line:
        try:
            for text in [ran.stdout] if "--geojson" in line else ran.stdout.splitlines():
                facts.update(fields(json.loads(text)))
            facts.add("only JSON on standard output")
        except json.JSONDecodeError:
            pass
    return sorted(facts)


def spellings(help_text: str) -> Iterator[str]:
    """Each flag of a subcommand's `-h`, in each form and with each value that it lists."""
    for entry in re.split(r"\n(?= {2,6}-)", help_text.partition("\nExample")[0])[1:]:
        head = re.match(r" *((?:-[\w-]+(?:, )?)+)(?: <(.+?)>)?", entry)
        assert head is not None, entry
        flags = head[1].split(", ") + re.findall(r"\[alias: (--[\w-]+)\]", entry)
        choices = re.search(r"\[possible values: (.+?)\]", entry)
        if choices is not None:
            values = [case for it in choices[1].split(", ") for case in dict.fromkeys([it, it.upper()])]
        else:
            values = SAMPLES.get(head[2], ["2"]) if head[2] else [""]
        yield from (f"{flag} {value}".strip() for flag in flags for value in values)


def is_accepted(arguments: str, program: Path) -> bool:
    # The parser refuses an unknown flag or value before it comes to --help.
    return subprocess.run([program, *arguments.split(), "--help"], capture_output=True).returncode == 0


def read_cases() -> tuple[list[str], list[str]]:
    """The lines to run, and the arguments that need only be accepted."""
    lines = [it for it in CASES.read_text(encoding="utf-8").splitlines() if it and it[0] != "#"]
    runs = [it for it in lines if not it.startswith("accept ")]
    accepted = []
    for _, subcommand, flag, *values in (it.split() for it in lines if it.startswith("accept ")):
        accepted += [f"{subcommand} {flag} {value}".strip() for value in values or [""]]
    return runs, accepted


def record(program: Path, folder: Path) -> dict[str, Any]:
    runs, accepted = read_cases()
    overview = run("sunward -h", program, folder).stdout
    for name in re.findall(r"^  (?!help)([a-z]+) ", overview, re.MULTILINE):
        accepted += [f"{name} {it}" for it in spellings(run(f"sunward {name} -h", program, folder).stdout)]
    if refused := [it for it in accepted if not is_accepted(it, program)]:
        sys.exit(f"the release refuses {refused}")
    return {
        "commit": COMMIT,
        "accepted": accepted,
        "runs": {it: behaviour(it, program, folder) for it in runs},
    }


def breaks(recording: dict[str, Any], program: Path, folder: Path) -> list[str]:
    """What the release accepted or printed, and `program` does not. It runs in `folder`, a copy of the release."""
    found = [f"{it}: refused" for it in recording["accepted"] if not is_accepted(it, program)]
    for line, facts in recording["runs"].items():
        today = behaviour(line, program, folder)
        found += [f"{line}: lost {fact}" for fact in facts if fact not in today]
    return found


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        recorded = record(Path(sys.argv[1]), unpack(Path(scratch)))
    RECORDING.write_text(json.dumps(recorded, indent=0) + "\n", encoding="utf-8")
