import json
import shlex

import pytest
from command_api import RECORDING, breaks, read_cases
from release import COMMIT, ROOT

PROGRAM = ROOT / "target/debug/sunward"
RECORDED = json.loads(RECORDING.read_text(encoding="utf-8"))


def test_the_recording_is_of_the_release_and_has_every_case():
    runs, accepted = read_cases()
    assert RECORDED["commit"] == COMMIT
    assert list(RECORDED["runs"]) == runs
    assert RECORDED["accepted"][: len(accepted)] == accepted


def test_the_command_keeps_the_releases_flags_fields_and_statuses(released):
    assert breaks(RECORDED, PROGRAM, released) == []


def renaming(argument):
    """Shell that passes this argument on as one that the command does not know."""
    loop = f'for it; do shift; [ "$it" = {shlex.quote(argument)} ] && it="$it?"; set -- "$@" "$it"; done'
    return f'{loop}; "$real" "$@"'


BREAKS = {
    "route --walks: refused": renaming("--walks"),
    "route --stretch 1.5: refused": renaming("--stretch"),
    "route -k 2: refused": renaming("-k"),
    "route --algo dijkstra: refused": renaming("dijkstra"),
    "route --algo a*: refused": renaming("a*"),
    "lost .paths[].edges: list": '"$real" "$@" | sed s/edges/arcs/',
    "lost .paths[].cost: int": r""""$real" "$@" | sed -E 's/"cost":([0-9]+)/"cost":"\1"/g'""",
    'lost .status: "unreachable"': '"$real" "$@" | sed s/unreachable/none/',
    "lost only JSON on standard output": '"$real" "$@"; echo done',
    "lost exit status 3": '"$real" "$@"; status=$?; [ $status = 3 ] && exit 1; exit $status',
}


@pytest.mark.parametrize("expected", BREAKS)
def test_a_broken_command_is_refused(expected, released):
    broken = released / "broken"
    broken.write_text(f"#!/bin/sh\nreal={shlex.quote(str(PROGRAM))}\n{BREAKS[expected]}\n")
    broken.chmod(0o755)
    routes = {
        "accepted": [it for it in RECORDED["accepted"] if it.startswith("route")],
        "runs": {
            line: facts
            for line, facts in RECORDED["runs"].items()
            if line.startswith("sunward route examples")
        },
    }
    assert any(it.endswith(expected) for it in breaks(routes, broken, released))
