import { type Cell, type Grid, type Movement, flat } from "./grid.js";
import type { Limits } from "./outcome.js";
import { own } from "./prepare.js";

/** Row by row, each cell's distance to the nearest goal. It is `Infinity` where there is no way. */
export function distances(grid: Grid, goals: Cell | readonly Cell[], options?: Movement & Limits): Float64Array {
  return own(grid).native.distances(flat(goals), options);
}
