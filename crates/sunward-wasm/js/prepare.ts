// These are not methods, since `sunward/grid` shares the class `Grid` and has no index.

import { Graph } from "./graph.js";
import { Grid } from "./grid.js";
import { type Limits, SunwardError } from "./outcome.js";

/** @internal */
export function own<T extends Grid | Graph<unknown>>(it: T): T {
  if (it instanceof Grid || it instanceof Graph) return it;
  throw new SunwardError(
    "invalid",
    `this takes a Grid or a Graph itself, imported from "sunward" and not from "sunward/grid"`,
  );
}

/** A copy with an index, which makes paths with these moves several times faster. Its first edit drops the index. */
export function prepare(grid: Grid, options?: { moves?: 4 | 8 } & Limits): Grid;
/** A copy with an index, which makes paths on roads some hundred times faster. */
export function prepare<Nodes>(graph: Graph<Nodes>, limits?: Limits): Graph<Nodes>;
export function prepare(it: Grid | Graph<unknown>, options?: Limits): Grid | Graph<unknown> {
  own(it);
  return it instanceof Grid ? new Grid(it.native.prepare(options)) : it.around(it.native.prepare(options));
}

/** Whether it has an index. A large and open map with terrain gets none. */
export function isPrepared(it: Grid | Graph<unknown>): boolean {
  return own(it).native.isPrepared();
}
