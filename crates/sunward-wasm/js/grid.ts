import * as native from "#native";
import { Handle, checkLoaded, demand, floats, isIterable } from "./module.js";
import { type Limits, type Outcome, SunwardError } from "./outcome.js";

/** The column and then the row, from `[0, 0]` at the top left. */
export type Cell = readonly [x: number, y: number];

export interface GridPath {
  cost: number;
  /** The x and the y of each cell in turn, with both ends. */
  cells: Uint32Array;
}

/** How an agent moves. */
export interface Movement {
  /** 8 by default. "any" is at any angle, between the corners of cells; "hex" has its odd rows shifted. */
  moves?: 4 | 8 | "any" | "hex" | "hex-even-r" | "hex-odd-q" | "hex-even-q";
  /** What a diagonal step may pass: no wall (the default), the corner of one, or even two that touch. */
  corners?: "avoid" | "cut" | "squeeze";
  /** The side of a square agent in cells. Its place is its top-left cell. */
  agentSize?: number;
  /** Ignore paths that cost more. */
  maxCost?: number;
}

export interface GridOptions extends Movement, Limits {
  /** "auto" is the fastest exact search for the map. */
  algorithm?: "auto" | "bfs" | "dfs" | "dijkstra" | "greedy" | "astar" | "weighted" | "jps";
  /** One that can overestimate leaves the answer with no guarantee. */
  heuristic?: "auto" | "manhattan" | "octile" | "euclidean" | "chebyshev" | "zero";
  /** For weighted A*: the most that a path may cost, as a multiple of the shortest. */
  weight?: number;
  /** List only the ends and the cells where the path turns. */
  waypoints?: boolean;
  /** If no goal can be reached, find the path to the closest cell that can. The last cell tells which it was. */
  closest?: boolean;
  /** Among the cheapest paths, find one with the fewest turns. `sunward/grid` refuses this. */
  fewestTurns?: boolean;
}

function isCell(value: unknown): value is Cell {
  const cell = value as Partial<Cell> | null | undefined;
  return cell?.length === 2 && typeof cell[0] === "number" && typeof cell[1] === "number";
}

function checked(cell: Cell): Cell {
  if (isCell(cell)) return cell;
  throw new SunwardError("invalid", "a cell must be an array of two numbers, [x, y]");
}

/** @internal */
export function flat(goals: Cell | readonly Cell[]): Float64Array {
  const cells = Array.isArray(goals) && !isCell(goals) ? (goals as Cell[]) : [goals as Cell];
  return Float64Array.from(cells.flatMap((cell) => [checked(cell)[0], cell[1]]));
}

/** WebAssembly would take `null` and `false` for 0. */
function checkedCost(cost: number): number {
  if (typeof cost === "number") return cost;
  throw new SunwardError("invalid_cost", "a cost must be a number");
}

/**
 * A rectangle of cells, each a wall or open at a cost. A step costs its length times the cost of the cell that it
 * enters. Keep one grid for all queries: it is never cloned, and an edit takes effect at once.
 */
export class Grid extends Handle {
  readonly width: number;
  readonly height: number;

  /** A grid whose cells are all open, at a cost of 1. */
  constructor(width: number, height: number);
  /** @internal */
  constructor(inner: native.Grid);
  constructor(width: number | native.Grid, height = NaN) {
    checkLoaded();
    super(width instanceof native.Grid ? width : native.Grid.empty(width, height));
    this.width = this.native.width();
    this.height = this.native.height();
  }

  /** @internal */
  get native(): native.Grid {
    return this.inner as native.Grid;
  }

  /** From a value for each cell, row by row: 0 or false is open, and any other is a wall. */
  static fromWalls(width: number, height: number, walls: ArrayLike<number | boolean>): Grid {
    checkLoaded();
    demand(isIterable(walls), "`Grid.fromWalls` takes the width, the height, and a flat array of the cells");
    const isWall = (wall: number | boolean): number => {
      if (typeof wall === "boolean" || (typeof wall === "number" && !Number.isNaN(wall))) return wall ? 1 : 0;
      throw new SunwardError("invalid", "the walls must be a flat array of numbers or booleans");
    };
    return new Grid(
      native.Grid.fromWalls(width, height, walls instanceof Uint8Array ? walls : Uint8Array.from(walls, isWall)),
    );
  }

  /** From a cost for each cell, row by row. `Infinity` is a wall. If any cost is 0, `zero` must say what that means. */
  static fromCosts(
    width: number,
    height: number,
    costs: ArrayLike<number>,
    options?: { zero?: "wall" | "cost" },
  ): Grid {
    checkLoaded();
    return new Grid(native.Grid.fromCosts(width, height, floats(costs, "the costs"), options));
  }

  /** The cheapest path to a cell, or to the nearest of several. */
  path(from: Cell, to: Cell | readonly Cell[], options?: GridOptions): Outcome<GridPath> {
    checked(from);
    const outcome: unknown = isCell(to)
      ? this.native.path(from[0], from[1], to[0], to[1], options)
      : this.native.pathToAny(from[0], from[1], flat(to), options);
    return outcome as Outcome<GridPath>;
  }

  /** Begins a search that is run a little at a time, while the grid changes. */
  start(from: Cell, to: Cell | readonly Cell[], options?: GridOptions): GridRun {
    return new GridRun(this, this.native.start(checked(from)[0], from[1], flat(to), options));
  }

  /** What it costs to enter a cell. `Infinity` for a wall, or off the map. */
  cost(cell: Cell): number {
    return this.native.cost(checked(cell)[0], cell[1]);
  }

  /** Every cell's cost, row by row. */
  costs(): Float64Array {
    return this.native.costs();
  }

  /** Gives a cell a cost of 0 or more, or with `Infinity` makes it a wall. */
  setCost(cell: Cell, cost: number): void {
    this.native.setCost(checked(cell)[0], cell[1], checkedCost(cost));
  }

  /** Makes a cell a wall. */
  block(cell: Cell): void {
    this.setCost(cell, Infinity);
  }

  /** Opens a cell, at a cost of 1. */
  unblock(cell: Cell): void {
    this.setCost(cell, 1);
  }

  /** Shuts a door on a cell, which keeps the terrain beneath it. */
  shut(cell: Cell): void {
    this.native.door(checked(cell)[0], cell[1], true);
  }

  /** Opens a door that was shut. */
  open(cell: Cell): void {
    this.native.door(checked(cell)[0], cell[1], false);
  }

  /** Adds a one-way link, such as a teleporter, with the whole cost of taking it. */
  link(from: Cell, to: Cell, cost: number): void {
    this.native.link(checked(from)[0], from[1], checked(to)[0], to[1], checkedCost(cost));
  }

  unlink(from: Cell, to: Cell): void {
    this.native.link(checked(from)[0], from[1], checked(to)[0], to[1], undefined);
  }

  /** Joins opposite edges, so that a step off the one enters at the other. */
  setWrap(wrap: "none" | "x" | "y" | "both"): void {
    this.native.setWrap(String(wrap));
  }
}

/** A search in progress. Its `maxMilliseconds` counts the pauses too. To give it up, call `free`. */
export class GridRun extends Handle {
  readonly #grid: Grid;

  /** @internal */
  constructor(grid: Grid, inner: native.Run) {
    super(inner);
    this.#grid = grid;
  }

  /**
   * Expands at most this many nodes. Returns the outcome, or `undefined` if there is more to do. The outcome is for
   * the grid as it is now, whatever was edited since the search began.
   */
  step(expansions: number): Outcome<GridPath> | undefined {
    const outcome = (this.inner as native.Run).step(this.#grid.native, expansions) as Outcome<GridPath> | undefined;
    if (outcome !== undefined) this.free();
    return outcome;
  }

  /** The path to the cell that is nearest to the goal so far, for a unit to set off along. */
  partial(): GridPath | undefined {
    return (this.inner as native.Run).partial(this.#grid.native) as GridPath | undefined;
  }
}
