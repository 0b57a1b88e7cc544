// The map that the user paints.

import type { Cell } from "../../crates/sunward-wasm/js/index.js";
import { check, isWhole } from "./link.js";

const MOST_CELLS = 2048 * 2048;
/** JSON has no infinity. */
const SAVED_WALL = -1;

export interface SavedMap {
  width: number;
  height: number;
  /** A cost, and then how many cells in a row have it. */
  runs: number[];
  ends: [Cell, Cell];
}

export class GridMap {
  readonly width: number;
  readonly height: number;
  readonly costs: Float64Array;
  readonly ends: [start: Cell, goal: Cell];

  /** An end that is not given is the top left cell. */
  constructor(width: number, height: number, costs: Float64Array, start?: Cell, goal?: Cell) {
    [this.width, this.height, this.costs] = [width, height, costs];
    this.ends = [start ?? [0, 0], goal ?? [0, 0]];
  }

  static fromRows(rows: string[]): GridMap {
    const [width, text] = [rows[0].length, rows.join("")];
    const [start, goal] = ["S", "G"].map((mark): Cell => [
      text.indexOf(mark) % width,
      Math.floor(text.indexOf(mark) / width),
    ]);
    return new GridMap(
      width,
      rows.length,
      Float64Array.from(text, (it) => (it === "#" ? Infinity : it === "~" ? 5 : 1)),
      start,
      goal,
    );
  }

  static restore({ width, height, runs, ends }: SavedMap): GridMap {
    check(isWhole(width, 1, MOST_CELLS) && isWhole(height, 1, MOST_CELLS / width));
    check(ends.length === 2 && ends.every(([x, y]) => isWhole(x, 0, width - 1) && isWhole(y, 0, height - 1)));
    const costs = new Float64Array(width * height);
    let filled = 0;
    for (let at = 0; at < runs.length; at += 2) {
      check(isWhole(runs[at + 1], 1, costs.length - filled));
      costs.fill(runs[at] === SAVED_WALL ? Infinity : runs[at], filled, (filled += runs[at + 1]));
    }
    check(filled === costs.length);
    return new GridMap(width, height, costs, [ends[0][0], ends[0][1]], [ends[1][0], ends[1][1]]);
  }

  save(): SavedMap {
    const runs: number[] = [];
    this.costs.forEach((cost, at) => {
      if (cost === this.costs[at - 1]) runs[runs.length - 1]++;
      else runs.push(cost === Infinity ? SAVED_WALL : cost, 1);
    });
    return { width: this.width, height: this.height, runs, ends: this.ends };
  }

  cost([x, y]: Cell): number {
    return this.costs[y * this.width + x];
  }

  /** Paints a straight stroke with no diagonal gaps, which leaves the ends open. Returns whether anything changed. */
  paint(from: Cell, to: Cell, cost: number): boolean {
    let [[x, y], hasChanged] = [from, false];
    const [across, down] = [Math.abs(to[0] - x), Math.abs(to[1] - y)];
    for (let step = 0; step <= across + down; step++) {
      const isEnd = this.ends.some((end) => end[0] === x && end[1] === y);
      if (this.cost([x, y]) !== cost && !(isEnd && cost === Infinity)) {
        [this.costs[y * this.width + x], hasChanged] = [cost, true];
      }
      if ((Math.abs(x - from[0]) + 0.5) * down < (Math.abs(y - from[1]) + 0.5) * across) x += Math.sign(to[0] - x);
      else y += Math.sign(to[1] - y);
    }
    return hasChanged;
  }

  /** An end cannot stand in a wall. Returns whether it moved. */
  moveEnd(end: number, to: Cell): boolean {
    const isMove = this.cost(to) !== Infinity && this.ends[end].join() !== to.join();
    if (isMove) this.ends[end] = to;
    return isMove;
  }
}
