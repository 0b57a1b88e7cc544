import * as native from "#native";
import { checkLoaded, floats } from "./module.js";
import type { Limits, Outcome } from "./outcome.js";

export type Method = "exact" | "anneal" | "ants" | "genetic";

export interface Tour {
  cost: number;
  /** Each stop once, by its position among those given. */
  order: Uint32Array;
  /** Whether it goes back to its first stop. */
  closed: boolean;
  method: Method;
}

/** Beyond 16 stops, the search runs for `maxMilliseconds` (2,000 by default) or `steps`, and that is its normal end. */
export interface TourOptions extends Limits {
  /** Stops, by their positions. */
  start?: number;
  end?: number;
  /** Do not come back to the start. */
  open?: boolean;
  method?: "auto" | Method;
  seed?: number;
  /** With this limit alone, one seed always gives the same tour. */
  steps?: number;
}

/** A short tour of points: the x and the y of each in turn. With `degrees`, those are longitude and latitude. */
export function tourOfPoints(points: ArrayLike<number>, options?: TourOptions & { degrees?: boolean }): Outcome<Tour> {
  checkLoaded();
  return native.tourOfPoints(floats(points, "the points"), options) as Outcome<Tour>;
}

/** A short tour by a square matrix of costs, with a row for each stop to leave. `Infinity` is no way. */
export function tourOfMatrix(costs: ArrayLike<number>, options?: TourOptions): Outcome<Tour> {
  checkLoaded();
  return native.tourOfMatrix(floats(costs, "the matrix"), options) as Outcome<Tour>;
}
