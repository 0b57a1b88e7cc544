// Maps that each show one thing.

import type { GridOptions } from "../../crates/sunward-wasm/js/index.js";

export interface SearchChoice {
  algorithm: Exclude<GridOptions["algorithm"], "auto" | undefined>;
  heuristic: Exclude<GridOptions["heuristic"], undefined>;
  weight: number;
}

export interface Lesson {
  title: string;
  text: string;
  moves: "4" | "8" | "any" | "hex";
  searches: SearchChoice[];
  /** `#` is a wall, and `~` costs 5. */
  rows: string[];
}

export function search(
  algorithm: SearchChoice["algorithm"],
  heuristic: SearchChoice["heuristic"] = "auto",
): SearchChoice {
  return { algorithm, heuristic, weight: 2 };
}

const TRAP = [
  "........................",
  "........................",
  "........................",
  "........##########......",
  ".................#......",
  ".................#......",
  ".................#......",
  "..S..............#...G..",
  ".................#......",
  ".................#......",
  ".................#......",
  ".................#......",
  "......############......",
  "........................",
  "........................",
  "........................",
];

const SWAMP = [
  "........................",
  "........................",
  "..........~~~...........",
  ".........~~~~~~.........",
  "........~~~~~~~~........",
  ".......~~~~~~~~~~.......",
  ".......~~~~~~~~~~.......",
  "..S....~~~~~~~~~~....G..",
  ".......~~~~~~~~~~.......",
  "........~~~~~~~~~.......",
  "........~~~~~~~~........",
  ".........~~~~~~#........",
  "..........~~~~.#........",
  "...............#........",
  "...............#........",
  "........................",
];

const DETOUR = [
  "........................",
  ".S......................",
  "........................",
  "........................",
  "........................",
  "........................",
  "........................",
  "...........#............",
  "...........#............",
  "...........#............",
  "...........#............",
  "...........#............",
  ".....#######............",
  "......................G.",
  "........................",
  "........................",
];

const FORK = [
  "........................",
  "........................",
  "......................G.",
  "........................",
  ".....#..................",
  ".....#.......#..........",
  ".....#.......#..........",
  ".....#.......#..........",
  ".....#.......#..........",
  ".....#.......#..........",
  ".....#.......#..........",
  ".....#.......#..........",
  ".....#..................",
  ".S......................",
  "........#...............",
  "........#...............",
];

const ROOMS = [
  ".......#.......#........",
  ".S.....#.......#........",
  ".......#................",
  ".......#.......#........",
  "...............#........",
  ".......#.......#........",
  ".......#.......#........",
  "###.#######.########.###",
  ".......#.......#........",
  ".......#.......#........",
  ".......#.......#........",
  ".......#.......#........",
  "...............#........",
  ".......#.......#......G.",
  ".......#................",
  ".......#.......#........",
];

const FIELD = TRAP.map((row) => row.replaceAll("#", "."));

export const LESSONS: Lesson[] = [
  {
    title: "1. Three ways to search",
    text: "Dijkstra spreads evenly. Greedy search runs at the goal, and into the trap. A* weighs both, and is still optimal. Paint walls, drag S or G, and press Play.",
    moves: "8",
    searches: [search("dijkstra"), search("greedy"), search("astar")],
    rows: TRAP,
  },
  {
    title: "2. Terrain",
    text: "A step into the swamp costs 5. Breadth-first search counts only steps, and wades through. Dijkstra and A* count costs, and go round.",
    moves: "4",
    searches: [search("bfs"), search("dijkstra"), search("astar")],
    rows: SWAMP,
  },
  {
    title: "3. Better estimates",
    text: "None of these overestimates, so all three paths are optimal. The nearer an estimate comes to the true distance, the fewer cells A* expands.",
    moves: "4",
    searches: [search("astar", "chebyshev"), search("astar", "euclidean"), search("astar", "manhattan")],
    rows: DETOUR,
  },
  {
    title: "4. An estimate that is too high",
    text: "With diagonal moves, Manhattan distance overestimates. A* then expands less, and can miss the shortest path, shown in blue. A weight does the same, within a known bound.",
    moves: "8",
    searches: [search("astar", "octile"), search("astar", "manhattan"), search("weighted", "octile")],
    rows: FORK,
  },
  {
    title: "5. Jump point search",
    text: "Open ground has many equally short paths, and A* looks at them all. Jump point search queues only the cells where a path may have to turn.",
    moves: "8",
    searches: [search("astar"), search("jps")],
    rows: ROOMS,
  },
  {
    title: "An empty field",
    text: "Paint your own map, or drop in a file. Zoom in, and each cell shows its g, h and f.",
    moves: "8",
    searches: [search("astar")],
    rows: FIELD,
  },
];
