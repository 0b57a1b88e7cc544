import { type Cell, Grid, type Movement, flat } from "./grid.js";
import { demand } from "./module.js";
import type { Limits } from "./outcome.js";

/** Row by row, each cell's distance to the nearest goal. It is `Infinity` where there is no way, or none within `maxCost`. */
export function distances(grid: Grid, goals: Cell | readonly Cell[], options?: Movement & Limits): Float64Array {
  demand(grid instanceof Grid, `this takes a Grid, imported from "sunward" and not from "sunward/grid"`);
  return grid.native.distances(flat(goals), options);
}
