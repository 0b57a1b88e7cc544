// Searches side by side, on a map that the user paints.

import type { Cell, GridOptions } from "../../crates/sunward-wasm/js/index.js";
import { element, figure } from "../viewer/text.js";
import type { Hit, Tool } from "../viewer/viewer.js";
import { GridMap, type SavedMap } from "./grid-map.js";
import { type Host, type Lab, button, choices, labelled, numberInput, row, select, verdict } from "./lab.js";
import { LESSONS, type Lesson, type SearchChoice, search } from "./lessons.js";
import { check, isWhole } from "./link.js";
import type { GridJob, Result } from "./protocol.js";

const MOST_SEARCHES = 4;
const TOOLS = { wall: "Wall", terrain: "Terrain", erase: "Erase", start: "Start", goal: "Goal", look: "Look" };
const MOVES: Record<Lesson["moves"], string> = { 4: "4 ways", 8: "8 ways", any: "any angle", hex: "hexagons" };
const ALGORITHMS = {
  bfs: "Breadth-first",
  dfs: "Depth-first",
  dijkstra: "Dijkstra",
  greedy: "Greedy",
  astar: "A*",
  weighted: "Weighted A*",
  jps: "Jump points",
};
const HEURISTICS = {
  auto: "best fit",
  manhattan: "Manhattan",
  octile: "octile",
  euclidean: "Euclidean",
  chebyshev: "Chebyshev",
  zero: "zero",
};
const OWN_MAP = "own";

interface Saved {
  map: SavedMap;
  moves: Lesson["moves"];
  searches: SearchChoice[];
  lesson: number | null;
}

function isBlind({ algorithm }: SearchChoice): boolean {
  return ["bfs", "dfs", "dijkstra"].includes(algorithm);
}

export class GridLab implements Lab {
  readonly title = "Grid";
  readonly #host: Host;
  #lesson: number | null = 0;
  #map = GridMap.fromRows(LESSONS[0].rows);
  #moves = LESSONS[0].moves;
  #searches = structuredClone(LESSONS[0].searches);
  #tool: keyof typeof TOOLS = "wall";
  #terrain = 5;
  /** What the pointer is doing: moving an end, or painting on from a cell. */
  #stroke: { end: number } | { cost: number; last: Cell } | undefined;

  constructor(host: Host) {
    this.#host = host;
  }

  get tool(): Tool | undefined {
    return this.#tool === "look" ? undefined : (phase, hit) => this.#use(phase, hit);
  }

  /** A user's own map. A large one gets a single search, which is quicker to draw. */
  open(map: GridMap): void {
    [this.#map, this.#lesson] = [map, null];
    if (map.costs.length > 256 * 256) this.#searches = [search("astar")];
  }

  #use(phase: Parameters<Tool>[0], { cell, reachInCells }: Hit): void {
    if (phase === "press") this.#stroke = cell && this.#begin(cell, reachInCells);
    const stroke = this.#stroke;
    if (!stroke || !cell) return;
    if ("end" in stroke ? this.#map.moveEnd(stroke.end, cell) : this.#map.paint(stroke.last, cell, stroke.cost))
      this.#host.search();
    if ("last" in stroke) stroke.last = cell;
  }

  #begin(cell: Cell, reachInCells: number): { end: number } | { cost: number; last: Cell } {
    // A press beside an end takes it only where the cells are too small to tell.
    const gaps = this.#map.ends.map(([x, y]) => Math.hypot(x - cell[0], y - cell[1]));
    const nearest = gaps.indexOf(Math.min(...gaps));
    if (this.#tool === "start" || this.#tool === "goal") return { end: Number(this.#tool === "goal") };
    if (gaps[nearest] <= 0.7 * reachInCells) return { end: nearest };
    const cost = this.#tool === "wall" ? Infinity : this.#tool === "terrain" ? this.#terrain : 1;
    return { cost: this.#map.cost(cell) === cost ? 1 : cost, last: cell };
  }

  #changed(): void {
    this.#host.rebuild();
    this.#host.search();
  }

  #teach(lesson: number): void {
    const { rows, moves, searches } = LESSONS[lesson];
    [this.#lesson, this.#map, this.#moves, this.#searches] = [
      lesson,
      GridMap.fromRows(rows),
      moves,
      structuredClone(searches),
    ];
    this.#changed();
  }

  #searchControls(choice: SearchChoice, at: number): HTMLElement {
    const set = (change: Partial<SearchChoice>): void => {
      Object.assign(choice, change);
      this.#changed();
    };
    const remove = button("×", () => {
      this.#searches.splice(at, 1);
      this.#changed();
    });
    const weight = numberInput(`Weight ${at + 1}`, choice.weight, [1, 100, "any"], (it) => {
      choice.weight = it;
      this.#host.search();
    });
    return element(
      "div",
      { className: "search" },
      select(`Algorithm ${at + 1}`, ALGORITHMS, choice.algorithm, (algorithm) => set({ algorithm })),
      Object.assign(
        select(`Heuristic ${at + 1}`, HEURISTICS, choice.heuristic, (heuristic) => set({ heuristic })),
        { hidden: isBlind(choice) },
      ),
      Object.assign(weight, { hidden: choice.algorithm !== "weighted" }),
      Object.assign(remove, { ariaLabel: `Remove search ${at + 1}`, hidden: this.#searches.length === 1 }),
    );
  }

  controls(): [Node[], Node[]] {
    const titles: Record<string, string> = Object.fromEntries(LESSONS.map(({ title }, at) => [at, title]));
    if (this.#lesson === null) titles[OWN_MAP] = "Your map";
    const lessons = select("Lesson", titles, String(this.#lesson ?? OWN_MAP), (it) => this.#teach(Number(it)));
    const text = element("p", { className: "lesson" }, this.#lesson === null ? "" : LESSONS[this.#lesson].text);
    const tools = choices("Tool", TOOLS, this.#tool, (tool) => {
      this.#tool = tool;
      this.#host.rebuild();
    });
    const terrain = labelled(
      "costs",
      numberInput("Cost of terrain", this.#terrain, [0, 1000, "any"], (it) => (this.#terrain = it)),
    );
    const moves = select("Moves", MOVES, this.#moves, (it) => {
      this.#moves = it;
      this.#changed();
    });
    const clear = button("Clear", () => {
      this.#map.costs.fill(1);
      this.#host.search();
    });
    const add = button("Add a search", () => {
      this.#searches.push(search("astar"));
      this.#changed();
    });
    add.hidden = this.#searches.length >= MOST_SEARCHES;
    terrain.hidden = this.#tool !== "terrain";
    const searches = this.#searches.map((choice, at) => this.#searchControls(choice, at));
    return [[row(lessons, text), row(tools, terrain, labelled("Moves", moves), clear)], [row(...searches, add)]];
  }

  job(): GridJob {
    const { width, height, costs, ends } = this.#map;
    const searches = this.#searches.map((choice): [string, GridOptions] => {
      const { algorithm, heuristic, weight } = choice;
      const options: GridOptions = { algorithm, moves: this.#moves as GridOptions["moves"] };
      const title = [ALGORITHMS[algorithm]];
      if (algorithm === "weighted") title.push(`weight ${(options.weight = weight)}`);
      if (!isBlind(choice) && heuristic !== "auto") title.push(HEURISTICS[(options.heuristic = heuristic)]);
      return [title.join(", "), options];
    });
    return { kind: "grid", width, height, costs, ends, searches };
  }

  caption(result: Result): string {
    return verdict(result, result.status === "found" ? `Cost ${figure(result.cost ?? NaN)}` : "");
  }

  save(): Saved {
    return { map: this.#map.save(), moves: this.#moves, searches: this.#searches, lesson: this.#lesson };
  }

  restore(saved: unknown): void {
    const { map, moves, searches, lesson } = saved as Saved;
    check(Object.hasOwn(MOVES, moves) && isWhole(searches.length, 1, MOST_SEARCHES));
    check(
      searches.every(
        (it) => Object.hasOwn(ALGORITHMS, it.algorithm) && Object.hasOwn(HEURISTICS, it.heuristic) && it.weight >= 1,
      ),
    );
    this.#map = GridMap.restore(map);
    [this.#moves, this.#searches, this.#lesson] = [
      moves,
      searches,
      isWhole(lesson, 0, LESSONS.length - 1) ? lesson : null,
    ];
  }
}
