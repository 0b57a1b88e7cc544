// A grid's cells: where they lie on a sheet, and what they cost.

import type { LatticeData, Point } from "./scene.js";
import { figure } from "./text.js";
import { inflate } from "./visits.js";

/** A place is a cell's number, row by row in the part of the grid that is shown. */
export class Lattice {
  readonly data: LatticeData;
  readonly #levels: Uint8Array;

  private constructor(data: LatticeData, levels: Uint8Array) {
    this.data = data;
    this.#levels = levels;
  }

  static async read(data: LatticeData): Promise<Lattice> {
    return new Lattice(data, await inflate(data.levels));
  }

  #local(place: number): Point {
    return [place % this.data.size[0], Math.floor(place / this.data.size[0])];
  }

  cell(place: number): Point {
    const [x, y] = this.#local(place);
    return [x + this.data.corner[0], y + this.data.corner[1]];
  }

  centre(place: number): Point {
    const [[x, y], { first, pitch, stagger }] = [this.#local(place), this.data];
    return [first[0] + x * pitch[0] + (y & 1) * stagger[0], first[1] + y * pitch[1] + (x & 1) * stagger[1]];
  }

  /** The place that is so many columns and rows from another, if it is shown. */
  beside(place: number, [across, down]: Point): number | undefined {
    const [x, y] = this.#local(place);
    return this.#place(x + across, y + down);
  }

  #place(x: number, y: number): number | undefined {
    const [columns, rows] = this.data.size;
    return x >= 0 && y >= 0 && x < columns && y < rows ? y * columns + x : undefined;
  }

  placeAt(point: Point): number | undefined {
    const { first, pitch, stagger } = this.data;
    const [x, y] = [0, 1].map((axis) => Math.round((point[axis] - first[axis]) / pitch[axis]));
    if (stagger[0] === 0 && stagger[1] === 0) return this.#place(x, y);
    let [nearest, least]: [number | undefined, number] = [undefined, 0.6 * Math.max(...pitch)];
    for (let near = 0; near < 9; near++) {
      const place = this.#place(x + (near % 3) - 1, y + Math.floor(near / 3) - 1);
      const gap = place === undefined ? Infinity : distance(this.centre(place), point);
      if (gap < least) [nearest, least] = [place, gap];
    }
    return nearest;
  }

  isWall(place: number): boolean {
    return this.#levels[place] === 0;
  }

  /** Nothing where every open cell costs 1. */
  describeCost(place: number): string[] {
    const { costs, isRough } = this.data;
    const cost = costs.at(this.#levels[place] - 1);
    if (cost === undefined || costs.every((it) => it === 1)) return [];
    return [`costs ${isRough ? `about ${Number(cost.toPrecision(2))}` : figure(cost)} to enter`];
  }
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/** The index of the nearest point that is within `reach`. */
export function nearest(
  points: Point[],
  to: Point,
  reach: number,
  isWanted = (at: number) => at >= 0,
): number | undefined {
  let found: number | undefined;
  points.forEach((point, at) => {
    const gap = distance(point, to);
    if (gap <= reach && isWanted(at)) [found, reach] = [at, gap];
  });
  return found;
}
