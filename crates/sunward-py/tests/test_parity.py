"""One table of requests, put to the command and to Python."""

import json
import re
import subprocess
import sys
import warnings
from typing import get_args, get_type_hints

import pytest

import sunward
from sunward import Graph, Grid, InputError, LimitReached, NoPath, Puzzle, Stops

FILES = {
    "town.txt": "a b 4\na b 6\nb d 5\na c 7\nc d 3\nb c 2\nd a 9\nd e 1\ne a 11\nz a 1\n",
    "places.csv": "id,x,y\na,0,0\nb,2,1\nc,3,0\nd,5,1\ne,6,1\nz,0,1\n",
    "maze.txt": "S.....#....\n......#....\n..#...#....\n...#.......\n......#...G\n......#....\n",
    "walled.txt": "S.#G\n",
    "six.csv": "name,x,y\na,0,0\nb,4,3\nc,4,0\nd,0,3\ne,9,1\nf,2,8\n",
    "three.csv": "name,x,y\na,0,0\nb,4,3\nc,4,0\n",
}

FOUND, UNREACHABLE, STOPPED = "found", "unreachable", "stopped"
UNUSED = "found with option_not_used"

# The subcommand, its options under Python's names, and how it must end. A refusal is by the option that it names.
REQUESTS = [
    ("route", {}, FOUND),
    ("route", {"to": "z"}, UNREACHABLE),
    ("route", {"algorithm": "Dijkstra"}, FOUND),
    ("route", {"algorithm": "a*", "coords": "places.csv"}, FOUND),
    ("route", {"algorithm": "astar"}, "refused algorithm"),
    ("route", {"algorithm": "jps"}, "refused algorithm"),
    ("route", {"max_cost": 8.5}, STOPPED),
    ("route", {"expansions": 1, "algorithm": "dijkstra"}, STOPPED),
    ("route", {"k": 9}, FOUND),
    ("route", {"k": 9, "max_cost": 9}, FOUND),
    ("route", {"k": 9, "parallel_edges": True, "algorithm": "bidirectional"}, FOUND),
    ("route", {"k": 9, "algorithm": "astar"}, FOUND),
    ("route", {"k": 9, "walks": True, "algorithm": "dijkstra"}, FOUND),
    ("route", {"alternatives": 3}, FOUND),
    ("route", {"alternatives": 3, "algorithm": "dijkstra", "max_overlap": 0}, FOUND),
    ("route", {"alternatives": 3, "max_stretch": 1}, FOUND),
    ("route", {"alternatives": 3, "algorithm": "astar"}, "refused algorithm"),
    ("route", {"alternatives": 3, "max_overlap": 60}, "refused max_overlap"),
    ("route", {"alternatives": 3, "max_stretch": 0.3}, "refused max_stretch"),
    ("matrix", {"stops": "a d z"}, FOUND),
    ("matrix", {"stops": "a d z", "threads": 3}, FOUND),
    ("matrix", {"stops": "a d z", "threads": 0}, "refused threads"),
    ("matrix", {"stops": "a d z", "expansions": 1}, STOPPED),
    ("grid", {}, FOUND),
    ("grid", {"map": "walled.txt"}, UNREACHABLE),
    ("grid", {"moves": 4, "algorithm": "breadth-first"}, FOUND),
    ("grid", {"moves": "any"}, FOUND),
    ("grid", {"moves": "eight", "corners": "squeeze", "waypoints": True}, FOUND),
    ("grid", {"fewest_turns": True}, FOUND),
    ("grid", {"fewest_turns": True, "moves": "any"}, "refused fewest_turns moves"),
    ("grid", {"moves": "hex-odd-q", "fewest_turns": True}, FOUND),
    ("grid", {"moves": "hex", "agent_size": 2}, "refused agent_size moves"),
    ("grid", {"moves": 6}, "refused moves"),
    ("grid", {"moves": 4, "corners": "cut"}, "refused corners"),
    ("grid", {"agent_size": 0}, "refused agent_size"),
    ("grid", {"agent_size": 65}, "refused agent_size"),
    ("grid", {"algorithm": "weighted"}, FOUND),
    ("grid", {"algorithm": "astar", "weight": 2}, FOUND),
    ("grid", {"weight": 3}, FOUND),
    ("grid", {"weight": 0.5}, "refused weight"),
    ("grid", {"algorithm": "bfs", "weight": 2}, "refused weight"),
    ("grid", {"heuristic": "manhattan"}, FOUND),
    ("grid", {"algorithm": "dijkstra", "heuristic": "none"}, FOUND),
    ("grid", {"algorithm": "dijkstra", "heuristic": "diagonal"}, UNUSED),
    ("grid", {"max_cost": float("inf")}, FOUND),
    ("grid", {"max_cost": 3}, STOPPED),
    ("grid", {"max_cost": -1}, "refused max_cost"),
    ("grid", {"max_cost": float("nan")}, "refused max_cost"),
    ("field", {}, FOUND),
    ("field", {"corners": "cut", "max_cost": 6}, FOUND),
    ("field", {"algorithm": "astar"}, "refused algorithm"),
    ("field", {"waypoints": True}, "refused waypoints"),
    ("puzzle", {}, FOUND),
    ("puzzle", {"board": "213456780"}, UNREACHABLE),
    ("puzzle", {"algorithm": "IDA*", "heuristic": "conflict"}, FOUND),
    ("puzzle", {"algorithm": "astar", "heuristic": "pdb", "tables": "large"}, FOUND),
    ("puzzle", {"algorithm": "quick", "tables": "none"}, FOUND),
    ("puzzle", {"algorithm": "quick", "heuristic": "manhattan"}, UNUSED),
    ("puzzle", {"algorithm": "astar", "tables": "large"}, UNUSED),
    ("puzzle", {"heuristic": "manhattan", "tables": "large"}, UNUSED),
    ("puzzle", {"max_cost": 3}, STOPPED),
    ("puzzle", {"tables": "huge"}, "refused tables"),
    ("tour", {}, FOUND),
    ("tour", {"start": "c", "open": True, "seed": 1}, FOUND),
    ("tour", {"start": "c", "end": "a"}, FOUND),
    ("tour", {"method": "annealing", "seed": 4, "steps": 50}, FOUND),
    ("tour", {"method": "exact", "seed": 4}, UNUSED),
    ("tour", {"points": "three.csv", "method": "ants"}, UNUSED),
    ("tour", {"method": "luck"}, "refused method"),
    ("tour", {"stops": "b d", "start": "a", "end": "e"}, FOUND),
    ("tour", {"stops": "b d b"}, "found with repeated_stop"),
    ("tour", {"stops": "a z"}, UNREACHABLE),
]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)


def command(*arguments, given=""):
    program = [sys.executable, "-m", "sunward", *arguments]
    return subprocess.run(program, input=given, capture_output=True, text=True)


def flag(name):
    special = {"algorithm": "--algo", "k": "-k", "expansions": "--max-expansions"}
    return special.get(name, "--" + name.replace("_", "-"))


def by_command(kind, options):
    """The status, the answer, and the codes of the notes; or "refused" and the message."""
    stops = options.pop("stops", "")
    listed = ["town.txt", "--stops", "-"]
    arguments = {
        "route": lambda: ["route", "town.txt", "--from", "a", "--to", options.pop("to", "d")],
        "matrix": lambda: ["matrix", *listed],
        "grid": lambda: ["grid", options.pop("map", "maze.txt")],
        "field": lambda: ["grid", "maze.txt", "--field", "distance"],
        "puzzle": lambda: ["puzzle", options.pop("board", "413726580")],
        "tour": lambda: ["tour", *(listed if stops else [options.pop("points", "six.csv")])],
    }[kind]()
    arguments += [flag(name) + ("" if value is True else f"={value}") for name, value in options.items()]
    ran = command(*arguments, "--json", given=stops.replace(" ", "\n"))
    if ran.returncode == 2:
        return "refused", ran.stderr, []
    result = json.loads(ran.stdout)
    codes = [note["code"] for note in result.get("notes", [])]
    if result["status"] != FOUND:
        return result["status"], result.get("reason"), codes
    claim = result["guarantee"], result["stats"]["expanded"]
    answer = {
        "route": lambda: [(path["cost"], path["nodes"], path["edges"]) for path in result["paths"]],
        "matrix": lambda: result["costs"],
        "grid": lambda: (
            result["cost"],
            [(y, x) for x, y in result["path"]],
            result.get("factor", 1),
            *claim,
        ),
        "field": lambda: result["distance"],
        "puzzle": lambda: (result["cost"], result["moves"], *claim),
        "tour": lambda: (result["cost"], result["order"], result["closed"], result["method"], *claim),
    }[kind]()
    return FOUND, answer, codes


def claim(answer):
    return answer.guarantee, answer.stats.expanded


def route(to="d", coords=None, k=None, walks=False, alternatives=None, **options):
    graph = Graph.read("town.txt", coords=coords)
    if alternatives:
        paths = graph.alternatives("a", to, alternatives, **options)
    elif k:
        paths = (graph.walks if walks else graph.paths)("a", to, k, **options)
    else:
        paths = [graph.path("a", to, **options)]
    return [(path.cost, path.nodes, path.edge_ids) for path in paths]


def matrix(stops, **options):
    return Graph.read("town.txt").matrix(stops.split(), **options).tolist(None)


def grid(map="maze.txt", **options):
    path = Grid.read(map).path(**options)
    return path.cost, path.nodes, path.factor or 1, *claim(path)


def field(**options):
    distances = Grid.read("maze.txt").field((4, 10), **options).distances
    return [[None if it == float("inf") else it for it in row] for row in distances.tolist()]


def puzzle(board="413726580", **options):
    path = Puzzle(**options).solve(board)
    return path.cost, path.moves, *claim(path)


def tour(stops=None, points="six.csv", **options):
    best = (
        Graph.read("town.txt").tour(stops.split(), **options) if stops else Stops.read(points).tour(**options)
    )
    return best.cost, best.order, best.is_closed, best.method, *claim(best)


def by_python(kind, options):
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always")
        try:
            status, answer = FOUND, globals()[kind](**options)
        except InputError as error:
            return "refused", str(error), []
        except NoPath:
            status, answer = UNREACHABLE, None
        except LimitReached as limit:
            status, answer = STOPPED, limit.reason
    return status, answer, [note.message.code for note in notes]


@pytest.mark.parametrize(("kind", "options", "end"), REQUESTS, ids=str)
def test_the_command_and_python_agree(kind, options, end):
    ran, called = by_command(kind, dict(options)), by_python(kind, options)
    if end.startswith("refused"):
        name = end.split()[1]
        assert ran[0] == called[0] == "refused"
        assert flag(name) in ran[1] and called[1].startswith(name)
    else:
        assert ran == called
        assert " with ".join([ran[0], *ran[2]]) == end


@pytest.mark.parametrize(
    ("subcommand", "typed"),
    [
        ("route", sunward.RouteOptions),
        ("grid", sunward.GridOptions),
        ("grid", Grid.read),
        ("puzzle", Puzzle.__init__),
        ("tour", sunward.TourOptions),
        ("tour", Stops.read),
    ],
)
def test_pythons_types_list_the_choices_that_the_help_does(subcommand, typed):
    def literals(hint):
        if isinstance(hint, str | int):
            return {str(hint)}
        return {value for part in get_args(hint) for value in literals(part)}

    found = re.findall(
        r"(--[\w-]+) <\w+>(?:(?!\n +-).)*\[possible values: (.+?)\]", command(subcommand, "-h").stdout, re.S
    )
    listed = {name: set(values.split(", ")) for name, values in found}
    choices = {
        flag(name): values for name, hint in get_type_hints(typed).items() if (values := literals(hint))
    }
    assert choices and choices == {name: listed.get(name) for name in choices}
