// The part of a sheet that is in view. Sheets that are compared share one camera.

import type { Point } from "./scene.js";
import { clamp } from "./text.js";

export class Camera {
  zoom = 1;
  /** The top left of the view, on the sheet. */
  corner: Point;
  readonly #origin: Point;
  readonly #size: Point;
  readonly #mostZoom: number;

  constructor(origin: Point, size: Point, mostZoom: number) {
    this.corner = this.#origin = origin;
    this.#size = size;
    this.#mostZoom = mostZoom;
  }

  get span(): Point {
    return [this.#size[0] / this.zoom, this.#size[1] / this.zoom];
  }

  /** The point that lies so far across the view and so far down, each from 0 to 1. */
  pointAt(shares: Point): Point {
    const span = this.span;
    return [this.corner[0] + shares[0] * span[0], this.corner[1] + shares[1] * span[1]];
  }

  sharesOf(point: Point): Point {
    const span = this.span;
    return [(point[0] - this.corner[0]) / span[0], (point[1] - this.corner[1]) / span[1]];
  }

  /** Zooms by a factor, and moves what was at `from` in the view to `to`. */
  move(factor: number, from: Point, to: Point = from): void {
    const held = this.pointAt(from);
    this.zoom = clamp(this.zoom * factor, 1, this.#mostZoom);
    const span = this.span;
    const along = (axis: number): number => {
      const least = this.#origin[axis];
      return clamp(held[axis] - to[axis] * span[axis], least, least + this.#size[axis] - span[axis]);
    };
    this.corner = [along(0), along(1)];
  }

  /** Pans no further than it takes to show a point. */
  reveal(point: Point): void {
    const shares = this.sharesOf(point);
    this.move(1, shares, [clamp(shares[0], 0.1, 0.9), clamp(shares[1], 0.1, 0.9)]);
  }
}
