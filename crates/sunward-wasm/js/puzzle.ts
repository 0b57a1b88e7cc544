import * as native from "#native";
import { Handle, checkLoaded, demand, isIterable } from "./module.js";
import type { Limits, Outcome } from "./outcome.js";

/** Text such as "283 104 765", the tiles row by row, or an array of rows. The blank is 0. */
export type Board = string | ArrayLike<number> | readonly ArrayLike<number>[];

export interface Solution {
  /** The number of moves. */
  cost: number;
  /** The ways that the blank moves: U, D, L and R. */
  moves: string;
}

export interface PuzzleOptions {
  /** By default 1, 2, … with the blank last. */
  goal?: Board;
  /** For boards that are given flat and are not square. */
  width?: number;
  height?: number;
  /** "quick" is immediate, and has no guarantee. */
  algorithm?: "auto" | "idastar" | "astar" | "quick";
  /** "auto" turns to pattern databases when a board proves hard. They take some seconds to build. */
  heuristic?: "auto" | "misplaced" | "manhattan" | "linear-conflict" | "patterns";
  tables?: "none" | "small" | "large";
  /** Ignore solutions of more moves. */
  maxCost?: number;
}

function textOf(board: Board): string {
  if (typeof board === "string") return board;
  demand(isIterable(board), "a board must be a string, an array of tiles, or an array of rows");
  const items = Array.from<number | ArrayLike<number>>(board);
  return items.map((it) => (typeof it === "object" ? `${Array.from(it).join(" ")}\n` : `${it} `)).join("");
}

/** A solver of sliding puzzles: optimal up to 25 cells, and quick up to 10 by 10. Keep one, as it keeps its tables. */
export class Puzzle extends Handle {
  constructor(options: PuzzleOptions = {}) {
    checkLoaded();
    const { goal, ...rest } = options;
    super(new native.Puzzle(goal === undefined ? undefined : textOf(goal), rest));
  }

  /** @internal */
  get native(): native.Puzzle {
    return this.inner as native.Puzzle;
  }

  /** Half of all boards are unreachable, which is known at once. If a limit stops the search, `best` is a quick solution. */
  solve(board: Board, limits?: Limits): Outcome<Solution> {
    return this.native.solve(textOf(board), limits) as Outcome<Solution>;
  }
}
